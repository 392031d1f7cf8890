//! Maps the cells of a board to pixels, under a camera.

use super::layout::Unit;
use crate::level::drawing::Region;
use crate::render::raster::{Area, Point};
use crate::render::theme::Sizes;
use crate::world::{Orientation, Pos};

/// Under a finger, cells that would be smaller than the first size get the second. In points.
const TOUCHABLE_TILE: (i32, i32) = (32, 44);

/// A place on the board, in cells from its top left corner.
pub type BoardPoint = (f32, f32);

/// The middle of a cell.
pub fn middle_of(pos: Pos) -> BoardPoint {
    (pos.x as f32 + 0.5, pos.y as f32 + 0.5)
}

/// How a board is looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub zoom: Zoom,
    /// What is to be in the middle, as far as the board's edges allow.
    pub middle: BoardPoint,
    /// The next frame will look from elsewhere.
    pub is_gliding: bool,
    /// `middle` is a place on the board as this turns it.
    pub orientation: Orientation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    #[default]
    Whole,
    /// The whole board, unless its cells would be too small to play on.
    Legible,
    /// The whole board, unless its cells would be too small for a finger to hit.
    Touchable,
    /// Cells of this many pixels, unless the whole board fits with larger ones.
    Tile(i32),
}

/// A theme's sizes of cells, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileLimits {
    largest: i32,
    least_legible: i32,
    legible: i32,
    least_touchable: i32,
    touchable: i32,
    /// Cells that are at least this large are a multiple of it.
    step: i32,
}

impl TileLimits {
    pub fn new(unit: Unit, sizes: &Sizes) -> Self {
        let (least_legible, legible) = sizes.legible_tile;
        Self {
            largest: unit.px(sizes.largest_tile),
            least_legible: unit.px(least_legible),
            legible: unit.px(legible),
            least_touchable: unit.px(TOUCHABLE_TILE.0),
            touchable: unit.px(TOUCHABLE_TILE.1),
            step: 1,
        }
    }

    /// The limits for sprites of so many pixels a side, which are then all drawn equally large.
    pub fn in_steps_of(self, step: i32) -> Self {
        Self { step, ..self }
    }

    /// The largest allowed side that is no larger than `tile`.
    fn round_down(self, tile: i32) -> i32 {
        let tile = tile.clamp(1, self.largest.max(self.step));
        if tile < self.step { tile } else { tile - tile % self.step }
    }
}

/// Where the cells of a board are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The whole board.
    pub area: Area,
    /// The side of a cell, in pixels.
    pub tile: i32,
    /// How many cells in a line share a pixel. More than 1 only when the board has more cells than pixels.
    crowding: i32,
    pub orientation: Orientation,
    /// The columns and the rows, as they are seen.
    size: (usize, usize),
    room: Area,
    limits: TileLimits,
    /// A mod's camera has chosen what shows, which is the room. The player cannot zoom or pan.
    pub is_fixed: bool,
}

impl Viewport {
    /// The largest board of whole-pixel cells that fits, in the middle of its room.
    pub fn fit(columns: usize, rows: usize, room: Area, limits: TileLimits) -> Self {
        let size = (columns, rows);
        let [columns, rows] = [columns, rows].map(|cells| cells.max(1) as u32);
        let [width, height] = [room.width, room.height].map(|pixels| pixels.max(1) as u32);
        let tile = limits.round_down((width / columns).min(height / rows) as i32);
        let crowding = columns.div_ceil(width).max(rows.div_ceil(height));
        let [across, down] = [columns, rows].map(|cells| cells.div_ceil(crowding) as i32 * tile);
        Self {
            area: room.centered(across, down),
            tile,
            crowding: crowding as i32,
            orientation: Orientation::default(),
            size,
            room,
            limits,
            is_fixed: false,
        }
    }

    /// Shows only a region of the board, as large as fits the room.
    pub fn fixed_on(self, Region { corner, width, height }: Region) -> Self {
        let part = Self::fit(width as usize, height as usize, self.room, self.limits);
        let pixels = |cells: i32| cells / part.crowding * part.tile;
        let (x, y) = (part.area.x - pixels(corner.x), part.area.y - pixels(corner.y));
        let area = Area::new(x, y, pixels(self.size.0 as i32), pixels(self.size.1 as i32));
        Self { area, size: self.size, room: part.area, is_fixed: true, ..part }
    }

    /// The pixels that the board takes in its room.
    pub fn frame(self) -> Area {
        if self.is_fixed { self.room } else { self.area }
    }

    /// The part of an area in which the board may be drawn.
    pub fn crop(self, area: Area) -> Area {
        if self.is_fixed { area.overlap(self.room) } else { area }
    }

    /// Applies a camera's zoom, position and orientation.
    pub fn under(self, camera: Camera) -> Self {
        if self.is_fixed {
            return self;
        }
        let (columns, rows) = camera.orientation.size(self.size);
        let whole =
            Self { orientation: camera.orientation, ..Self::fit(columns, rows, self.room, self.limits) };
        let tile = match camera.zoom {
            Zoom::Legible if whole.tile < self.limits.least_legible => self.limits.legible,
            Zoom::Touchable if whole.tile < self.limits.least_touchable => self.limits.touchable,
            Zoom::Tile(side) => side,
            Zoom::Whole | Zoom::Legible | Zoom::Touchable => 0,
        };
        whole.with_tile(tile).centred_on(camera.middle)
    }

    /// Changes the size of the cells, but not below that at which the whole board fits.
    pub fn with_tile(self, tile: i32) -> Self {
        // A small step of the zoom must still reach the next allowed size.
        let slack = if tile > self.tile && tile > self.limits.step { self.limits.step - 1 } else { 0 };
        let ((columns, rows), tile) = (self.size, self.limits.round_down(tile.saturating_add(slack)));
        match Self::fit(columns, rows, self.room, self.limits) {
            whole if tile <= whole.tile => Self { orientation: self.orientation, ..whole },
            _ => Self {
                area: self.room.centered(columns as i32 * tile, rows as i32 * tile),
                tile,
                crowding: 1,
                ..self
            },
        }
    }

    /// Centres the view on a point, as far as the board's edges allow.
    pub fn centred_on(self, (x, y): BoardPoint) -> Self {
        let start = |middle: f32, length: i32, from: i32, room: i32| match room - length {
            spare @ 0.. => from + spare / 2,
            spare => {
                from + ((room / 2) as f32 - middle * self.tile as f32).round().clamp(spare as f32, 0.0) as i32
            }
        };
        let x = start(x, self.area.width, self.room.x, self.room.width);
        let y = start(y, self.area.height, self.room.y, self.room.height);
        Self { area: Area { x, y, ..self.area }, ..self }
    }

    /// Whether the board is larger than its room, so that it can be panned.
    pub fn overflows(self) -> bool {
        !self.is_fixed && (self.area.width > self.room.width || self.area.height > self.room.height)
    }

    /// What is in the middle of the room.
    pub fn middle(self) -> BoardPoint {
        self.place_at(self.room.middle())
    }

    /// How many cells there are from the middle of the room to its sides.
    pub fn reach(self) -> BoardPoint {
        let cells = |pixels: i32| (pixels * self.crowding) as f32 / (2 * self.tile) as f32;
        (cells(self.room.width), cells(self.room.height))
    }

    /// This viewport without its orientation, for a board that has been turned already.
    pub fn upright(self) -> Self {
        Self { orientation: Orientation::default(), ..self }
    }

    pub fn cell(self, pos: Pos) -> Area {
        let pos = self.orientation.pos(pos, self.orientation.size(self.size));
        let [x, y] = [pos.x, pos.y].map(|cells| cells / self.crowding * self.tile);
        Area::new(self.area.x + x, self.area.y + y, self.tile, self.tile)
    }

    pub fn pixel_at(self, place: BoardPoint) -> (f32, f32) {
        let (x, y) = self.orientation.place(place, self.orientation.size(self.size));
        let side = self.tile as f32 / self.crowding as f32;
        (self.area.x as f32 + x * side, self.area.y as f32 + y * side)
    }

    pub fn place_at(self, (x, y): Point) -> BoardPoint {
        let cells = |pixels: i32| pixels as f32 * self.crowding as f32 / self.tile as f32;
        (cells(x - self.area.x), cells(y - self.area.y))
    }

    /// As `place_at`, but on the board as the rules have it, however it is turned.
    pub fn unturned_place_at(self, at: Point) -> BoardPoint {
        self.orientation.undone().place(self.place_at(at), self.size)
    }

    /// The cell that shows at a pixel.
    pub fn cell_at(self, at: Point) -> Option<Pos> {
        self.area.contains(at).then(|| self.orientation.undone().pos(self.cell_near(at), self.size))
    }

    /// The columns and rows that show in an area, and one more all round.
    pub fn cells_in(self, area: Area) -> Area {
        let (first, last) = (self.cell_near((area.x, area.y)), self.cell_near((area.right(), area.bottom())));
        Area::new(first.x, first.y, last.x - first.x + self.crowding, last.y - first.y + self.crowding)
            .inset(-1, -1)
    }

    /// A length given in hundredths of a cell, as at least one pixel.
    pub fn share(self, hundredths: i32) -> i32 {
        ((self.tile * hundredths + 50) / 100).max(1)
    }

    fn cell_near(self, (x, y): Point) -> Pos {
        Pos::new((x - self.area.x) / self.tile * self.crowding, (y - self.area.y) / self.tile * self.crowding)
    }
}
