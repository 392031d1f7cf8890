//! Where a frame's buttons and cells were drawn, for resolving clicks.

use super::outline::Outline;
use super::viewport::Viewport;
use crate::controls::Action;
use crate::render::raster::{Area, Point};
use crate::world::Pos;

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Button(Action),
    /// An action in the help, which is done in the level.
    Listed(Action),
    /// An item of a menu, or a level in the browser.
    Item(usize),
    /// The button on a level in the browser that chooses the level without opening it.
    Choice(usize),
    /// A pack in the browser.
    Pack(usize),
    /// The track of a replay.
    Scrubber,
    /// The text that is being typed.
    TextField,
}

#[derive(Clone, Default)]
pub struct HitMap {
    pub grid: Option<Viewport>,
    /// Where the board can be seen.
    pub(in crate::render) arena: Area,
    /// The topmost last.
    pub(crate) targets: Vec<(Area, Target)>,
    /// How many bytes at the end of the page's text did not fit.
    pub left_over: usize,
    /// The caret of the open text field.
    pub caret: Option<Area>,
    pub outline: Outline,
    #[cfg(test)]
    pub texts: Vec<DrawnText>,
}

/// A line of text or an icon in a frame.
#[cfg(test)]
#[derive(Clone, Debug)]
pub struct DrawnText {
    pub text: String,
    pub area: Area,
    /// The least contrast between its colour and a pixel that it was drawn over.
    pub contrast: f32,
}

impl HitMap {
    /// The cell of the board that shows at a pixel.
    pub fn cell_at(&self, at: Point) -> Option<Pos> {
        if self.arena.contains(at) { self.grid?.cell_at(at) } else { None }
    }

    /// The nearest pixel to another at which the board could be seen.
    pub fn nearest_in_sight(&self, (x, y): Point) -> Point {
        let arena = self.arena;
        (x.min(arena.right() - 1).max(arena.x), y.min(arena.bottom() - 1).max(arena.y))
    }

    pub fn target_at(&self, at: Point) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.contains(at)).map(|&(_, target)| target)
    }

    pub fn area_of(&self, target: Target) -> Option<Area> {
        self.targets.iter().rfind(|(_, other)| *other == target).map(|&(area, _)| area)
    }
}
