//! The eight ways in which a board can be turned and mirrored.

use super::{Dir, Pos};

/// A rotation or mirroring: rows and columns may change places first, and then each may run backwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    swaps: bool,
    flips: (bool, bool),
}

impl Orientation {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { swaps: bits & 4 > 0, flips: (bits & 1 > 0, bits & 2 > 0) })
    }

    /// This orientation, turned a further quarter clockwise.
    pub fn turned(self) -> Self {
        Self { swaps: !self.swaps, flips: (!self.flips.1, self.flips.0) }
    }

    pub fn mirrored(self) -> Self {
        Self { flips: (!self.flips.0, self.flips.1), ..self }
    }

    pub fn undone(self) -> Self {
        Self { flips: self.size(self.flips), ..self }
    }

    /// A board's columns and rows afterwards, or before.
    pub fn size<T>(self, (across, down): (T, T)) -> (T, T) {
        if self.swaps { (down, across) } else { (across, down) }
    }

    /// Where a place goes, on a board that has a size before it is turned.
    pub fn place(self, place: (f32, f32), (columns, rows): (usize, usize)) -> (f32, f32) {
        let ((x, y), (across, down)) = (self.size(place), self.size((columns as f32, rows as f32)));
        (if self.flips.0 { across - x } else { x }, if self.flips.1 { down - y } else { y })
    }

    pub fn pos(self, pos: Pos, size: (usize, usize)) -> Pos {
        let (x, y) = self.place((pos.x as f32 + 0.5, pos.y as f32 + 0.5), size);
        Pos::new(x.floor() as i32, y.floor() as i32)
    }

    pub fn dir(self, dir: Dir) -> Dir {
        let [from, to] = [Pos::new(0, 0), Pos::new(0, 0).next(dir)].map(|pos| self.pos(pos, (0, 0)));
        Dir::ALL.into_iter().find(|&dir| from.next(dir) == to).unwrap_or(dir)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_can_be_undone_and_a_turn_is_clockwise() {
        for orientation in Orientation::all() {
            let there = orientation.pos(Pos::new(1, 0), (5, 3));
            assert_eq!(orientation.undone().pos(there, orientation.size((5, 3))), Pos::new(1, 0));
            assert_eq!(orientation.turned().dir(Dir::Up), orientation.dir(Dir::Up).turned(1));
        }
    }
}
