//! PI-corrals: fenced-off areas that must be opened some time, and may as well be opened now.
//!
//! If the fence can only be pushed inwards, and the player can make each such push already, then
//! any solution can start with one of them, at no cost in pushes.

use super::board::{Board, SIDES, Square, WALL, opposite};
use super::position::{Position, Walks};

struct Corral<'a> {
    board: &'a Board,
    position: &'a Position,
    /// By square: whether it is of the area or of its boxes.
    inside: Vec<bool>,
    squares: Vec<Square>,
}

/// The boxes worth pushing: the fence of the corral that leaves the least choice, or else all of them.
pub fn urgent_boxes(board: &Board, position: &Position, walks: &Walks, live: &[bool]) -> Vec<Square> {
    let (mut best, mut seen) = (position.boxes.clone(), position.blocked.clone());
    let is_goal = board.mask(&board.goals);
    for square in 1..board.size() {
        if seen[square] || walks.reach(square) {
            continue;
        }
        let mut corral = Corral { board, position, inside: board.mask(&[]), squares: Vec::new() };
        corral.include(square);
        for &square in &corral.squares {
            seen[square] = true;
        }
        if let Some(fence) = corral.fence(walks, live)
            && fence.len() < best.len()
            && corral.squares.iter().any(|&square| position.blocked[square] != is_goal[square])
        {
            best = fence;
        }
    }
    best
}

impl Corral<'_> {
    /// Takes in a box, or an area with the boxes round it.
    fn include(&mut self, square: Square) {
        let mut done = self.squares.len();
        self.inside[square] = true;
        self.squares.push(square);
        while let Some(&square) = self.squares.get(done) {
            done += 1;
            for next in self.board.next[square] {
                if !self.position.blocked[square]
                    && next != WALL
                    && !std::mem::replace(&mut self.inside[next], true)
                {
                    self.squares.push(next);
                }
            }
        }
    }

    /// Grows until the player can make every push that could be its first, and returns their boxes.
    /// `None` if one of them leads outwards.
    fn fence(&mut self, walks: &Walks, live: &[bool]) -> Option<Vec<Square>> {
        let (blocked, mut fence, mut done) = (&self.position.blocked, Vec::new(), 0);
        while let Some(&square) = self.squares.get(done) {
            done += 1;
            if !blocked[square] {
                continue;
            }
            for side in SIDES {
                let (player, to) = (self.board.next[square][side], self.board.next[square][opposite(side)]);
                if player == WALL || !live[to] || self.inside[player] || self.inside[to] && blocked[to] {
                    continue;
                }
                if !walks.reach(player) {
                    self.include(player);
                    continue;
                }
                if walks.reach(to) {
                    return None;
                }
                if !self.inside[to] {
                    self.include(to);
                }
                if !blocked[to] && fence.last() != Some(&square) {
                    fence.push(square);
                }
            }
        }
        Some(fence)
    }
}
