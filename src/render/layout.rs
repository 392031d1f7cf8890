//! Where the panel, the board and the buttons go.

use super::area::Area;
use crate::world::Dir;

/// The window at which a point is one logical pixel. Larger and smaller ones zoom, within limits.
const USUAL_WINDOW: (f32, f32) = (1120.0, 630.0);
/// The least and the most that a window's size zooms by.
const ZOOM: (f32, f32) = (0.82, 1.6);
/// The scale factors that are honoured.
pub const SCALES: (f32, f32) = (0.25, 8.0);
/// The panel beside a board, in points.
const PANEL_WIDTH: i32 = 248;
/// The panel above a board, in points.
const PANEL_HEIGHT: i32 = 240;
/// The inspector beside a board, in points.
const INSPECTOR_WIDTH: i32 = 320;
/// The row of buttons below a board, in points.
const TOOLBAR_HEIGHT: i32 = 54;

/// What the badge needs above a board, in points.
const BADGE_ROOM: i32 = 34;

/// Pixels to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(f32);

impl Unit {
    pub fn of(window: Area, scale: f32) -> Self {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(SCALES.0, SCALES.1) };
        let (long, short) = (window.width.max(window.height), window.width.min(window.height));
        let zoom = (long as f32 / USUAL_WINDOW.0).min(short as f32 / USUAL_WINDOW.1) / scale;
        Self(scale * zoom.clamp(ZOOM.0, ZOOM.1))
    }

    /// A length in whole pixels, and at least one.
    pub fn px(self, points: i32) -> i32 {
        ((points as f32 * self.0).round() as i32).max(1)
    }
}

/// The parts of a window in play.
pub struct Layout {
    pub unit: Unit,
    pub panel: Area,
    /// All that the panel leaves.
    pub stage: Area,
}

impl Layout {
    pub fn new(window: Area, unit: Unit) -> Self {
        let mut stage = window;
        let panel = if window.width >= window.height {
            stage.cut(Dir::Left, unit.px(PANEL_WIDTH).min(window.width * 2 / 5))
        } else {
            stage.cut(Dir::Up, unit.px(PANEL_HEIGHT).min(window.height * 2 / 5))
        };
        Self { unit, panel, stage }
    }

    /// Takes the inspector's room from the stage, on the side away from the panel.
    pub fn cut_inspector(&mut self) -> Area {
        if self.stage.x > 0 {
            self.stage.cut(Dir::Right, self.unit.px(INSPECTOR_WIDTH).min(self.stage.width / 2))
        } else {
            self.stage.cut(Dir::Down, self.stage.height / 2)
        }
    }

    /// The foot of the stage, where the buttons are.
    pub fn toolbar(&self) -> Area {
        self.stage.strip(Dir::Down, self.unit.px(TOOLBAR_HEIGHT))
    }

    /// The stage above the buttons and below any card at its top.
    pub fn arena(&self, card: Option<Area>) -> Area {
        let mut arena = self.stage;
        arena.cut(Dir::Down, self.toolbar().height);
        arena.cut(Dir::Up, card.map_or(0, |card| card.bottom() - arena.y));
        arena
    }

    /// What a whole board may fill: the arena less a margin.
    pub fn board_room(&self, card: Option<Area>) -> Area {
        let mut room = self.arena(card);
        let margin = room.width.min(room.height) / 14;
        if card.is_none() {
            room.cut(Dir::Up, self.unit.px(BADGE_ROOM) - margin);
        }
        room.inset(margin, margin)
    }
}
