//! Which squares are in the way: of other boxes, and between rooms.

use crate::solve::classic::board::{Board, Mode, Square, WALL};
use crate::solve::classic::carry::Floor;
use crate::solve::limits::Budget;

/// On larger boards the table would take too long to make.
const MOST_SQUARES: usize = 700;

pub struct Blocking {
    /// By two squares: how many of two boxes on them keep the other from every target. It may be empty.
    pairs: Vec<Vec<u8>>,
    /// By square: whether it is in a passage, and not in a room.
    pub is_narrow: Vec<bool>,
}

impl Blocking {
    /// Works out which squares block which. `None` if the budget runs out.
    pub fn new(board: &Board, mode: Mode, live: &[bool], budget: &Budget) -> Option<Self> {
        let size = if board.size() <= MOST_SQUARES { board.size() } else { 0 };
        let (mut pairs, mut floor) = (vec![vec![0; size]; size], Floor::default());
        for blocker in (1..size).filter(|&square| live[square]) {
            let targets: Vec<_> =
                board.ends(mode).1.iter().copied().filter(|&target| target != blocker).collect();
            floor.survey(board, &board.mask(&[WALL, blocker]));
            floor.carry(board, mode.reversed(), &targets, |_| true, live);
            let mut is_free = board.mask(&[blocker]);
            for dest in &floor.destinations {
                is_free[dest.square] = true;
            }
            for square in (1..size).filter(|&square| live[square] && !is_free[square]) {
                pairs[blocker][square] += 1;
                pairs[square][blocker] += 1;
            }
            if budget.is_spent() {
                return None;
            }
        }
        Some(Self { pairs, is_narrow: find_passages(board) })
    }

    /// Fills `counts`, by square, with how often a box there would block one of `boxes` or be blocked by it.
    pub fn count(&self, boxes: &[Square], counts: &mut Vec<u16>) {
        counts.clear();
        counts.resize(self.is_narrow.len(), 0);
        for row in boxes.iter().filter_map(|&square| self.pairs.get(square)) {
            for (count, &pair) in counts.iter_mut().zip(row) {
                *count += u16::from(pair);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.pairs.len().pow(2)
    }

    pub fn between(&self, one: Square, other: Square) -> u16 {
        self.pairs.get(one).map_or(0, |row| row[other].into())
    }
}

/// By square: whether it is in a passage, and so in no open block of two squares by three.
fn find_passages(board: &Board) -> Vec<bool> {
    let mut is_narrow = vec![true; board.size()];
    for (corner, (along, across)) in (1..board.size()).flat_map(|square| [(square, (1, 2)), (square, (2, 1))])
    {
        let second = board.next[corner][along];
        let row = [corner, second, board.next[second][along]];
        let block = [row, row.map(|square| board.next[square][across])].concat();
        if !block.contains(&WALL) {
            for square in block {
                is_narrow[square] = false;
            }
        }
    }
    is_narrow
}
