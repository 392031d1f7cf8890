//! The camera: it follows the player, who can also zoom and pan it.

use std::time::{Duration, Instant};

use crate::controls::Action;
use crate::render::{BoardPoint, Camera, HitMap, Point, Viewport, Zoom, middle_of};
use crate::world::{Dir, Orientation, Pos};

/// By how much one step zooms.
const ZOOM_STEP: f32 = 1.25;
/// The share of the way from the middle to the edge that the player can go before the camera follows.
const SLACK: f32 = 0.5;
/// The share of that way that a key pans by.
const NUDGE: f32 = 0.25;

#[derive(Default)]
pub struct Viewpoint {
    /// The last frame of the level, which is what a click aims at.
    pub drawn: HitMap,
    /// What the player has chosen.
    pub orientation: Orientation,
    zoom: Option<Zoom>,
    /// The player taps cells with a finger, so they must be large.
    pub is_tapped: bool,
    /// Where what is followed was last seen.
    focus: Option<Pos>,
    middle: BoardPoint,
    /// The way to `middle`: from where, since when, and for how long.
    glide: Option<(BoardPoint, Instant, Duration)>,
}

impl Viewpoint {
    pub fn camera(&self, now: Instant) -> Camera {
        let zoom = self.zoom.unwrap_or(match self.focus {
            Some(_) if self.is_tapped => Zoom::Touchable,
            Some(_) => Zoom::Legible,
            None => Zoom::Whole,
        });
        let Some(((x, y), start, length)) = self.glide.filter(|&(_, start, length)| now < start + length)
        else {
            return Camera { zoom, middle: self.middle, is_gliding: false, orientation: self.orientation };
        };
        let share = now.saturating_duration_since(start).div_duration_f32(length);
        Camera {
            zoom,
            middle: (x + (self.middle.0 - x) * share, y + (self.middle.1 - y) * share),
            is_gliding: true,
            orientation: self.orientation,
        }
    }

    /// Once the focus has moved, takes some time to bring it well within sight.
    pub fn follow(&mut self, focus: Option<Pos>, now: Instant, time: Duration) {
        let Some(focus) = focus.filter(|&focus| self.focus.replace(focus) != Some(focus)) else { return };
        let Some(grid) = self.drawn.grid.filter(|grid| grid.overflows()) else {
            return self.look_at(middle_of(focus));
        };
        let ((x, y), (across, down), aimed) =
            (middle_of(focus), grid.reach(), grid.centred_on(self.middle).middle());
        let near =
            |middle: f32, focus: f32, reach: f32| middle.clamp(focus - reach * SLACK, focus + reach * SLACK);
        self.middle = grid.centred_on((near(aimed.0, x, across), near(aimed.1, y, down))).middle();
        self.glide = (self.middle != grid.middle()).then_some((grid.middle(), now, time));
    }

    /// Looks at the focus if a change of the layout has put it out of sight, and says whether it did.
    pub fn recover_focus(&mut self, drawn: &HitMap) -> bool {
        let (Some(focus), Some(before), Some(after)) = (self.focus, self.drawn.grid, drawn.grid) else {
            return false;
        };
        let shows_focus = |grid: Viewport| {
            let ((x, y), middle, reach) = (middle_of(focus), grid.middle(), grid.reach());
            (x - middle.0).abs() < reach.0 && (y - middle.1).abs() < reach.1
        };
        let is_lost = before.reach() != after.reach() && shows_focus(before) && !shows_focus(after);
        if is_lost {
            self.look_at(middle_of(focus));
        }
        is_lost
    }

    pub fn is_adjusted(&self) -> bool {
        self.zoom.is_some()
    }

    /// Zooms, pans or shows the whole board, if that is what an action asks for.
    pub fn act(&mut self, action: Action, focus: Option<Pos>) {
        match action {
            Action::Zoom(steps) => self.zoom(steps, None, focus),
            Action::Overview => self.toggle_overview(),
            Action::Pan(dir) => self.nudge(dir),
            _ => {}
        }
    }

    fn toggle_overview(&mut self) {
        if self.is_fixed() {
            return;
        }
        self.zoom = Some(Zoom::Whole).filter(|&whole| self.zoom != Some(whole));
        self.look_at(self.focus.map_or(self.middle, middle_of));
    }

    fn nudge(&mut self, dir: Dir) {
        let Some(grid) = self.drawn.grid else { return };
        let ((dx, dy), (across, down)) = (dir.delta(), grid.reach());
        self.shift(grid, (dx as f32 * across * NUDGE, dy as f32 * down * NUDGE));
    }

    fn shift(&mut self, grid: Viewport, (dx, dy): BoardPoint) {
        let (x, y) = grid.centred_on(self.middle).middle();
        self.look_at((x + dx, y + dy));
    }

    fn look_at(&mut self, middle: BoardPoint) {
        (self.middle, self.glide) = (middle, None);
    }

    /// Zooms so that a pixel stays put, or else towards the focus.
    pub fn zoom(&mut self, steps: i32, about: Option<Point>, focus: Option<Pos>) {
        let Some(grid) = self.drawn.grid else { return };
        let tile = ((grid.tile as f32 * ZOOM_STEP.powi(steps)) as i32).saturating_add(steps.max(0)).max(1);
        let Some(at) = about else {
            let middle = focus.filter(|_| !grid.overflows()).map_or(grid.middle(), middle_of);
            return self.set_view(grid.with_tile(tile), middle);
        };
        self.show(grid.place_at(at), at, tile);
    }

    /// Shows a place on the board at a pixel, with cells of about so many pixels.
    pub fn show(&mut self, (x, y): BoardPoint, at: Point, tile: i32) {
        let Some(zoomed) = self.drawn.grid.map(|grid| grid.with_tile(tile)) else { return };
        let (middle, there) = (zoomed.middle(), zoomed.place_at(at));
        self.set_view(zoomed, (middle.0 + x - there.0, middle.1 + y - there.1));
    }

    fn set_view(&mut self, grid: Viewport, middle: BoardPoint) {
        if self.is_fixed() {
            return;
        }
        self.zoom = Some(Zoom::Tile(grid.tile));
        self.look_at(middle);
        // More input may come before the next frame.
        self.drawn.grid = Some(grid.centred_on(middle));
    }

    /// Whether a mod's camera has chosen what shows.
    fn is_fixed(&self) -> bool {
        self.drawn.grid.is_some_and(|grid| grid.is_fixed)
    }

    /// Whether there is more of the board than shows.
    pub fn can_pan(&self) -> bool {
        self.drawn.grid.is_some_and(Viewport::overflows)
    }

    /// Drags the board from one pixel to another.
    pub fn pan(&mut self, from: Point, to: Point) {
        if let Some(grid) = self.drawn.grid {
            let (from, to) = (grid.place_at(from), grid.place_at(to));
            self.shift(grid, (from.0 - to.0, from.1 - to.1));
        }
    }
}
