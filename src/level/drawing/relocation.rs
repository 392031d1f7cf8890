//! Where cells and directions go when a whole board is turned or resized.

use super::Transform;
use crate::world::{Dir, Pos};

#[derive(Clone, Copy, Debug)]
pub enum Relocation {
    /// The board was mirrored or rotated. `last` was its bottom right cell before that.
    Turned { transform: Transform, last: Pos },
    /// A row or column along `side` was added, and has the number `at`.
    LineAdded { side: Dir, at: i32 },
    /// The row or column along `side` that had the number `at` was removed.
    LineRemoved { side: Dir, at: i32 },
}

impl Relocation {
    /// Where a cell is afterwards. `None` if it was removed.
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
