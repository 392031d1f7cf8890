//! Rectangles and lines of cells, and the ways to turn them.

use crate::world::{Dir, Pos};

/// A rectangle of at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its top left cell.
    pub corner: Pos,
    pub width: i32,
    pub height: i32,
}

impl Region {
    /// The smallest region that holds two cells.
    pub fn between(a: Pos, b: Pos) -> Self {
        let corner = Pos::new(a.x.min(b.x), a.y.min(b.y));
        Self { corner, width: (a.x - b.x).abs() + 1, height: (a.y - b.y).abs() + 1 }
    }

    /// Its bottom right cell.
    pub fn last(self) -> Pos {
        Pos::new(self.corner.x + self.width - 1, self.corner.y + self.height - 1)
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.nearest(pos) == pos
    }

    /// The cell of it that is nearest to another.
    pub fn nearest(self, pos: Pos) -> Pos {
        Pos::new(pos.x.clamp(self.corner.x, self.last().x), pos.y.clamp(self.corner.y, self.last().y))
    }

    /// A cell and the eight round it.
    pub fn around(pos: Pos) -> Self {
        Self { corner: Pos::new(pos.x - 1, pos.y - 1), width: 3, height: 3 }
    }

    /// The region's cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        let (first, last) = (self.corner, self.last());
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Pos::new(x, y)))
    }

    /// The cells along its sides.
    pub fn outline(self) -> impl Iterator<Item = Pos> {
        self.cells().filter(move |pos| Dir::ALL.iter().any(|&dir| !self.contains(pos.next(dir))))
    }
}

/// The cells nearest to a straight line, from one end to the other.
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let along = move |a: i32, b: i32, step: i32| {
        a + ((b - a) as f32 * step as f32 / steps.max(1) as f32).round() as i32
    };
    (0..=steps).map(move |step| Pos::new(along(from.x, to.x, step), along(from.y, to.y, step)))
}

/// A way to mirror or rotate a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Left and right change places.
    Mirror,
    /// Up and down change places.
    Flip,
    /// A quarter turn clockwise.
    Rotate,
}

impl Transform {
    /// Where a place goes, in a rectangle from 0 to `last`.
    pub fn place(self, Pos { x, y }: Pos, last: Pos) -> Pos {
        match self {
            Self::Mirror => Pos::new(last.x - x, y),
            Self::Flip => Pos::new(x, last.y - y),
            Self::Rotate => Pos::new(last.y - y, x),
        }
    }

    pub fn dir(self, dir: Dir) -> Dir {
        match (self, dir) {
            (Self::Mirror, Dir::Left | Dir::Right) | (Self::Flip, Dir::Up | Dir::Down) => dir.back(),
            (Self::Rotate, _) => dir.turned(1),
            _ => dir,
        }
    }
}
