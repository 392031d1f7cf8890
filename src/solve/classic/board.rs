//! A classic Sokoban position as plain data.

use crate::world::Pos;

/// The number of a floor cell, from 1 in reading order.
pub type Square = usize;
/// Where a step leads when it is barred. Steps from here lead here.
pub const WALL: Square = 0;

/// A direction, as its place in `Dir::ALL`.
pub type Side = usize;
pub const SIDES: [Side; 4] = [0, 1, 2, 3];

pub fn opposite(side: Side) -> Side {
    side ^ 2
}

/// The floor, and what stands on it.
#[derive(Clone, Debug)]
pub struct Board {
    /// By square: its neighbours.
    pub next: Vec<[Square; 4]>,
    /// By square: where it is on the map.
    pub places: Vec<Pos>,
    pub goals: Vec<Square>,
    pub boxes: Vec<Square>,
    pub player: Square,
    /// How many goals must hold a box.
    pub needed: usize,
}

impl Board {
    /// The number of squares, [`WALL`] included.
    pub fn size(&self) -> usize {
        self.next.len()
    }

    /// By square: whether it is one of these.
    pub fn mask(&self, squares: &[Square]) -> Vec<bool> {
        let mut mask = vec![false; self.size()];
        squares.iter().for_each(|&square| mask[square] = true);
        mask
    }

    /// By square: whether a box alone on the board could be pushed from there to a goal.
    pub fn live(&self) -> Vec<bool> {
        let (mut live, mut open) = (self.mask(&self.goals), self.goals.clone());
        while let Some(square) = open.pop() {
            for side in SIDES {
                let from = self.next[square][side];
                if self.next[from][side] != WALL && !std::mem::replace(&mut live[from], true) {
                    open.push(from);
                }
            }
        }
        live
    }
}
