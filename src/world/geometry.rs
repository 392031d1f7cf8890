//! Directions and places.

use std::fmt;

/// One of the four directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    /// Towards row 0.
    #[default]
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Dir {
    /// All four, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The change in column and row of one step.
    pub(crate) fn delta(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The direction after some clockwise quarter turns.
    pub(crate) fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub(crate) fn back(self) -> Self {
        self.turned(2)
    }

    pub(crate) fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}

/// A column and a row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The place at a column and a row.
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn next(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        Self::new(self.x + dx, self.y + dy)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({},{})", self.x, self.y)
    }
}

/// A wall on one side of a cell. It stops things from both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThinWall {
    /// The cell that it borders.
    pub pos: Pos,
    /// The side of that cell.
    pub side: Dir,
}

/// The layer of solidity that a thing is on. One without any stands on all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Height(pub Option<i32>);

impl Height {
    /// Whether solids at two heights are in each other's way.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0.zip(other.0).is_none_or(|(own, other)| own == other)
    }
}

impl ThinWall {
    /// Its place at twice the resolution, where the cell (0, 0) is at (1, 1). Both its cells give the same.
    pub fn edge(self) -> Pos {
        Pos::new(2 * self.pos.x + 1, 2 * self.pos.y + 1).next(self.side)
    }

    /// The wall at such a place, as a side of a cell on the board.
    pub fn at_edge(Pos { x, y }: Pos) -> Self {
        let side = match (x, y) {
            (0, _) => Dir::Left,
            (_, 0) => Dir::Up,
            _ if y % 2 == 1 => Dir::Right,
            _ => Dir::Down,
        };
        let cell = |drawn: i32| (drawn - 1).max(0) / 2;
        Self { pos: Pos::new(cell(x), cell(y)), side }
    }
}
