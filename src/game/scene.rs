//! What a position looks like, with no trace of the rules that led to it.

use std::sync::Arc;

use crate::rules::look::{Look, Rim};
use crate::world::{Pos, ThinWall, ThingId};

/// Everything needed to draw a board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: usize,
    pub height: usize,
    /// Row by row: whether the cell is part of the level, and not the blank around its walls.
    pub floor: Vec<bool>,
    /// Bottom layer first. Things that look alike usually share one `Arc`.
    pub sprites: Vec<Sprite>,
    pub thin_walls: Vec<ThinWall>,
    /// A line that a mod wants round the floor, in place of the plain edge.
    pub rim: Option<Rim>,
}

/// One look in one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// `None` for a look that belongs to the cell itself.
    pub thing: Option<ThingId>,
    pub pos: Pos,
    /// Higher layers are drawn later. Solid things default to 10, others to 0.
    pub layer: i32,
    pub look: Arc<Look>,
}
