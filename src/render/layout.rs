//! Where the panel, the board and each cell go.

use super::area::Area;
use crate::world::{Dir, Pos};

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
/// The largest side of a cell, in points, so that a small level does not loom.
const LARGEST_TILE: i32 = 88;

/// Pixels to a point.
#[derive(Clone, Copy, Debug)]
pub struct Unit(f32);

impl Unit {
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
    pub fn new(window: Area, scale: f32) -> Self {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(SCALES.0, SCALES.1) };
        let (long, short) = (window.width.max(window.height), window.width.min(window.height));
        let zoom = (long as f32 / USUAL_WINDOW.0).min(short as f32 / USUAL_WINDOW.1) / scale;
        let unit = Unit(scale * zoom.clamp(ZOOM.0, ZOOM.1));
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

    /// What the board may fill: the stage below any card at its top, less a margin.
    pub fn board_room(&self, card: Option<Area>) -> Area {
        let mut room = self.stage;
        room.cut(Dir::Up, card.map_or(0, |card| card.bottom() - room.y));
        let margin = room.width.min(room.height) / 14;
        room.inset(margin, margin)
    }
}

/// Where the cells of a board are.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The whole board.
    pub area: Area,
    /// The side of a cell, in pixels.
    pub tile: i32,
    /// How many cells in a line share a pixel. More than 1 only when the board has more cells than pixels.
    crowding: i32,
}

impl Grid {
    /// The largest board of whole-pixel cells that fits, in the middle of its room.
    pub fn fit(columns: usize, rows: usize, room: Area, unit: Unit) -> Self {
        let [columns, rows] = [columns, rows].map(|cells| cells.max(1) as u32);
        let [width, height] = [room.width, room.height].map(|pixels| pixels.max(1) as u32);
        let tile = ((width / columns).min(height / rows) as i32).clamp(1, unit.px(LARGEST_TILE));
        let crowding = columns.div_ceil(width).max(rows.div_ceil(height));
        let [across, down] = [columns, rows].map(|cells| cells.div_ceil(crowding) as i32 * tile);
        Self { area: room.centered(across, down), tile, crowding: crowding as i32 }
    }

    pub fn cell(self, pos: Pos) -> Area {
        let [x, y] = [pos.x, pos.y].map(|cells| cells / self.crowding * self.tile);
        Area::new(self.area.x + x, self.area.y + y, self.tile, self.tile)
    }

    /// The cell that shows at a pixel.
    pub fn cell_at(self, x: i32, y: i32) -> Option<Pos> {
        let Area { x: left, y: top, .. } = self.area;
        let is_inside = (left..self.area.right()).contains(&x) && (top..self.area.bottom()).contains(&y);
        is_inside
            .then(|| Pos::new((x - left) / self.tile * self.crowding, (y - top) / self.tile * self.crowding))
    }

    /// A length given in hundredths of a cell, as at least one pixel.
    pub fn share(self, hundredths: i32) -> i32 {
        ((self.tile * hundredths + 50) / 100).max(1)
    }
}
