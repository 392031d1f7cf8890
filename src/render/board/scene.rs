//! Draws a scene: the floor and its edge, the sprites, and the walls between cells.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::joins::{Joins, Neighbors};
use super::tiles::{LookId, Tiles};
use crate::game::{Scene, Sprite};
use crate::render::raster::{Area, Canvas, Side, mix};
use crate::render::theme::Theme;
use crate::render::widgets::{Ui, Viewport};
use crate::rules::look::{Features, Look, MAX_OVERFLOW, Rim};
use crate::world::{Dir, Pos, ThinWall};

/// Below this side in pixels, shadows and chequers are only noise.
const SMALLEST_DETAILED: i32 = 6;

/// A scene in its place, at one moment.
#[derive(Clone, Copy)]
pub struct Still<'a> {
    pub scene: &'a Scene,
    pub viewport: Viewport,
    /// How long its looks have idled.
    pub idle: Option<Duration>,
    /// It has no wall round it, so the rim runs on past any block at the edge.
    pub is_unwalled: bool,
}

impl<'a> Still<'a> {
    pub fn new(scene: &'a Scene, viewport: Viewport, idle: Option<Duration>) -> Self {
        Self {
            scene,
            viewport,
            idle,
            is_unwalled: scene.rim.is_none() && !viewport.overflows() && is_unwalled(scene),
        }
    }
}

fn is_unwalled(Scene { width, height, floor, sprites, .. }: &Scene) -> bool {
    let (whole, mut open) = (Area::new(0, 0, *width as i32, *height as i32), floor.to_vec());
    for Sprite { pos, .. } in sprites.having(Features::WALL) {
        if whole.contains((pos.x, pos.y)) {
            open[pos.y as usize * width + pos.x as usize] = false;
        }
    }
    let is_floor = |at: usize| floor.get(at) == Some(&true);
    (0..open.len()).filter(|&at| open[at]).any(|at| {
        let around = [at.wrapping_sub(*width), at.wrapping_sub(1), at + 1, at + width];
        at % width == 0 || (at + 1) % width == 0 || !around.into_iter().all(is_floor)
    })
}

/// How many cells away a sprite of a scene can change the picture.
pub fn reach(scene: &Scene) -> i32 {
    i32::from(scene.features.has(Features::BODY))
        + i32::from(scene.features.has(Features::OVERFLOW)) * MAX_OVERFLOW
}

/// Draws as much as the canvas shows, but for the sprites that are left out.
pub fn draw_scene<'a>(
    canvas: &mut Canvas,
    tiles: &mut Tiles,
    theme: &Theme,
    still: Still<'a>,
    left_out: impl Fn(&Sprite) -> bool,
) {
    let Still { scene, viewport, idle, is_unwalled } = still;
    if viewport != viewport.upright() {
        let turned =
            Still { scene: &scene.turned(viewport.orientation), viewport: viewport.upright(), ..still };
        return draw_scene(canvas, tiles, theme, turned, left_out);
    }
    // A wall's shadow goes by walls that are two cells from it.
    let (whole, margin) = (Area::new(0, 0, scene.width as i32, scene.height as i32), 1 + reach(scene));
    let cells = viewport.cells_in(canvas.clip_area()).inset(-margin, -margin).overlap(whole);
    let mut sprites = scene.sprites.layered(cells.x..cells.right(), cells.y..cells.bottom());
    sprites.retain(|sprite| !left_out(sprite));
    let frames = idle.filter(|_| scene.features.has(Features::IDLE)).map(|time| idle_frames(&sprites, time));
    let shown = |sprite: &'a Sprite| {
        frames.as_ref().and_then(|frames| frames.get(&Arc::as_ptr(&sprite.look))).unwrap_or(&sprite.look)
    };
    let looks = tiles.identify(sprites.iter().map(|sprite| shown(sprite)));
    let parts: FxHashSet<_> = match scene.features.has(Features::BODY) {
        true => sprites.iter().filter_map(|sprite| Some((sprite.body?, sprite.pos))).collect(),
        false => FxHashSet::default(),
    };
    let mut board =
        Board { scene, theme, viewport, cells, walls: vec![None; (cells.width * cells.height) as usize] };
    for (sprite, &id) in sprites.iter().zip(&looks).filter(|(sprite, _)| sprite.look.has(Features::WALL)) {
        if let Some(index) = board.index(sprite.pos) {
            board.walls[index] = Some(id);
        }
    }
    if !scene.hides_floor {
        board.draw_ground(canvas, tiles, is_unwalled);
    }
    for (sprite, &id) in sprites.iter().zip(&looks) {
        let mut joins = Joins::default();
        if sprite.look.has(Features::WALL) {
            joins.wall = Dir::ALL.map(|dir| board.wall(sprite.pos.next(dir)) == Some(id));
        }
        if sprite.look.has(Features::BODY)
            && let Some(body) = sprite.body
        {
            joins.body = Neighbors::of(sprite.pos, |pos| parts.contains(&(body, pos)));
        }
        let cell = viewport.cell(sprite.pos);
        canvas.stamp(tiles.stamp(id, shown(sprite), joins, viewport.tile), cell.x, cell.y);
    }
    board.draw_thin_walls(canvas);
}

/// Draws a still scene among other things. Marks that overflow are kept to its room, but its rim is not.
pub fn draw_thumbnail(ui: &mut Ui, tiles: &mut Tiles, scene: &Scene, viewport: Viewport, room: Area) {
    let (seen, rim) =
        (ui.canvas.clip_area(), viewport.share(ui.sizes.rim_width.max(ui.sizes.thin_wall_reach * 2)));
    ui.canvas.clip(viewport.crop(room.inset(-rim, -rim).overlap(seen)));
    draw_scene(&mut ui.canvas, tiles, ui.theme, Still::new(scene, viewport, None), |_| false);
    ui.canvas.clip(seen);
}

/// By the address of each look that idles, its frame at a time.
fn idle_frames(sprites: &[&Sprite], time: Duration) -> FxHashMap<*const Look, Arc<Look>> {
    let mut frames = FxHashMap::default();
    for Sprite { look, .. } in sprites.iter().filter(|sprite| sprite.look.has(Features::IDLE)) {
        frames.entry(Arc::as_ptr(look)).or_insert_with(|| Arc::new(look.idling(time)));
    }
    frames
}

/// The side of a cell that faces a direction.
fn facing(dir: Dir) -> Side {
    match dir {
        Dir::Up => Side::Top,
        Dir::Right => Side::Right,
        Dir::Down => Side::Bottom,
        Dir::Left => Side::Left,
    }
}

/// A scene, placed, with its walls looked up by cell.
struct Board<'a> {
    scene: &'a Scene,
    theme: &'a Theme,
    viewport: Viewport,
    /// The columns and rows in sight.
    cells: Area,
    /// Row by row of those, the topmost wall.
    walls: Vec<Option<LookId>>,
}

impl Board<'_> {
    fn index(&self, Pos { x, y }: Pos) -> Option<usize> {
        let cells = self.cells;
        cells.contains((x, y)).then(|| ((y - cells.y) * cells.width + x - cells.x) as usize)
    }

    fn wall(&self, pos: Pos) -> Option<LookId> {
        self.walls[self.index(pos)?]
    }

    fn is_floor(&self, pos: Pos) -> bool {
        self.index(pos).is_some() && self.scene.floor[pos.y as usize * self.scene.width + pos.x as usize]
    }

    fn draw_ground(&self, canvas: &mut Canvas, tiles: &mut Tiles, is_open: bool) {
        let rim = self.scene.rim.unwrap_or(Rim { color: self.theme.colors.edge, dashed: false });
        let seen = self.cells;
        let cells = (seen.y..seen.bottom()).flat_map(|y| (seen.x..seen.right()).map(move |x| Pos::new(x, y)));
        for pos in cells.filter(|&pos| self.is_floor(pos)) {
            match self.theme.art.floor.as_ref().filter(|_| self.wall(pos).is_none()) {
                Some(picture) => {
                    let cell = self.viewport.cell(pos);
                    canvas.stamp(tiles.floor(picture, cell.width), cell.x, cell.y);
                }
                None => self.draw_floor(canvas, pos, is_open),
            }
            if is_open || self.wall(pos).is_none() {
                for side in Dir::ALL.into_iter().filter(|&side| !self.is_floor(pos.next(side))) {
                    self.draw_rim(canvas, pos, side, rim);
                }
            }
        }
    }

    fn draw_floor(&self, canvas: &mut Canvas, pos: Pos, is_open: bool) {
        let is_detailed = self.viewport.tile >= SMALLEST_DETAILED;
        let color = self.theme.colors.floor[usize::from(is_detailed && (pos.x + pos.y) % 2 == 1)];
        let mut cell = self.viewport.cell(pos);
        if !is_open && self.wall(pos).is_some() {
            // The sky, and not floor, shows past the rounded corners of an outer wall.
            for side in Dir::ALL.into_iter().filter(|&side| !self.is_floor(pos.next(side))) {
                cell.cut(facing(side), self.viewport.tile / 4);
            }
        }
        canvas.fill(cell, color);
        let above = pos.next(Dir::Up);
        // A round pillar would not cast a square shadow.
        let is_shaded = || {
            self.wall(above).is_some() && Dir::ALL.iter().any(|&side| self.wall(above.next(side)).is_some())
        };
        if is_detailed && self.wall(pos).is_none() && is_shaded() {
            canvas.fill(
                cell.strip(Side::Top, self.viewport.share(self.theme.sizes.wall_shadow)),
                mix(color, self.theme.colors.shade, 0.3),
            );
        }
    }

    /// Draws the rim just outside one side of a cell.
    fn draw_rim(&self, canvas: &mut Canvas, pos: Pos, side: Dir, rim: Rim) {
        let width = self.viewport.share(self.theme.sizes.rim_width);
        let cell = self.viewport.cell(pos);
        let (dx, dy) = side.delta();
        let mut line =
            Area { x: cell.x + dx * width, y: cell.y + dy * width, ..cell }.strip(facing(side), width);
        let along = side.turned(1);
        if rim.dashed && self.viewport.tile >= SMALLEST_DETAILED {
            for end in [along, along.back()] {
                line.cut(facing(end), self.viewport.share(10));
                canvas.fill(line.cut(facing(end), self.viewport.share(30)), rim.color);
            }
            return;
        }
        canvas.fill(line, rim.color);
        if self.scene.is_open && side == Dir::Down {
            // Where things can fall off, the floor is seen to be a slab with nothing below it.
            let (floor, shade) = (self.theme.colors.floor[0], self.theme.colors.shade);
            let mut cliff = Area { y: line.bottom(), height: self.viewport.share(28), ..line };
            canvas.fill(cliff.cut(Side::Top, self.viewport.share(16)), mix(floor, shade, 0.5));
            canvas.fill(cliff.inset(self.viewport.share(12 + pos.x % 3 * 9), 0), mix(floor, shade, 0.65));
        }
        // Each line closes the outer corner at its clockwise end.
        if !self.is_floor(pos.next(along)) && !self.is_floor(pos.next(along).next(side)) {
            canvas.fill(
                cell.inset(-width, -width).strip(facing(side), width).strip(facing(along), width),
                rim.color,
            );
        }
    }

    fn draw_thin_walls(&self, canvas: &mut Canvas) {
        let reach = self.viewport.share(self.theme.sizes.thin_wall_reach);
        // All the shadows come first, so that none falls on a wall.
        for (drop, color) in [
            (reach / 2, mix(self.theme.colors.thin_wall, self.theme.colors.shade, 0.6)),
            (0, self.theme.colors.thin_wall),
        ] {
            for &ThinWall { pos, side } in &self.scene.thin_walls {
                let bar = self.viewport.cell(pos).strip(facing(side), 0).inset(-reach, -reach);
                canvas.fill_rounded(Area { y: bar.y + drop, ..bar }, reach, color);
            }
        }
    }
}
