//! Where cells and directions go when a whole board is turned or resized.

use super::Transform;
use crate::world::{Dir, Pos};

#[derive(Clone, Copy, Debug)]
pub enum Relocation {
    /// `last` is the bottom right cell before the turn.
    Turned { transform: Transform, last: Pos },
    /// `at` is the number of the new row or column, which runs along `side`.
    LineAdded { side: Dir, at: i32 },
    /// `at` is the number that the row or column had.
    LineRemoved { side: Dir, at: i32 },
}

impl Relocation {
    /// `None` for a cell that was removed.
    pub fn cell(self, mut pos: Pos) -> Option<Pos> {
        let (side, at, step) = match self {
            Self::Turned { transform, last } => return Some(transform.place(pos, last)),
            Self::LineAdded { side, at } => (side, at, 1),
            Self::LineRemoved { side, at } => (side, at, -1),
        };
        let line = if matches!(side, Dir::Up | Dir::Down) { &mut pos.y } else { &mut pos.x };
        if *line == at && step < 0 {
            return None;
        }
        if *line >= at {
            *line = line.saturating_add(step);
        }
        Some(pos)
    }

    pub fn dir(self, dir: Dir) -> Dir {
        if let Self::Turned { transform, .. } = self { transform.dir(dir) } else { dir }
    }
}
