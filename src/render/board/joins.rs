//! Which of the eight cells round a look it runs on into.

use crate::world::{Dir, Pos};

/// One bit for each cell of a square of nine, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Neighbors(u16);

/// What a look's walls and bodies are joined to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joins {
    /// By `Dir`, whether the next cell has the same wall.
    pub wall: [bool; Dir::ALL.len()],
    pub body: Neighbors,
}

impl Neighbors {
    /// The cells round one that pass a test.
    pub fn of(pos: Pos, is_joined: impl Fn(Pos) -> bool) -> Self {
        let joined = (0..9).filter(|bit| is_joined(Pos::new(pos.x + bit % 3 - 1, pos.y + bit / 3 - 1)));
        Self(joined.map(|bit| 1 << bit).sum())
    }

    pub fn has(self, dx: i32, dy: i32) -> bool {
        self.0 & 1 << ((dy + 1) * 3 + dx + 1) != 0
    }
}
