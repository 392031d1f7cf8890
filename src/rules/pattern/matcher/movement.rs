//! Movement by collision layers, in PuzzleScript's order.
//!
//! The board is swept column by column, and each thing steps if its layer of the next cell is free. Sweeps are repeated until
//! one moves nothing. So a train moves, a ring does not, and of two things that want one cell the first gets it.

use super::board::{Board, Entry, Occupant};
use super::profiles::VACANT;
use crate::rules::pattern::program::ON_MAP;
use crate::rules::pattern::syntax::Wish;
use crate::world::{Cell, Dir};

/// Moves all that can move. The others keep their wishes. Returns the work that it took.
pub fn sweep(board: &mut Board) -> usize {
    let row = board.grid.stride(Dir::Down) as u32;
    board.marked.cells.sort_unstable_by_key(|cell| u64::from(cell.0 % row) << 32 | u64::from(cell.0));
    // A solid thing on no layer would block those that leave its cell with it, so it goes last.
    for cell in &board.marked.cells {
        board.entries[cell.index()]
            .sort_by_key(|entry| entry.layer.is_none().then_some(entry.occupant.thing));
    }
    let mut work = 0;
    loop {
        let (mut has_moved, mut has_failed) = (false, false);
        for index in 0..board.marked.cells.len() {
            let cell = board.marked.cells[index];
            for at in 0..board.at(cell).len() {
                if let Wish::Go(dir) = board.at(cell)[at].wish {
                    let moved = step(board, cell, at, dir);
                    (has_moved, has_failed) = (has_moved || moved, has_failed || !moved);
                }
            }
        }
        work += board.marked.cells.len();
        if !has_moved || !has_failed {
            return work;
        }
    }
}

fn step(board: &mut Board, from: Cell, at: usize, dir: Dir) -> bool {
    let mover = board.at(from)[at];
    let is_open = |&to: &Cell| {
        board.planes.has(ON_MAP, to.0 as isize)
            && !board.at(to).iter().any(|other| blocks(board, other, &mover))
    };
    let Some(to) = board.grid.step(from, dir).filter(is_open) else { return false };
    let occupant = board.replace(from, at, Occupant::NONE);
    board.set_wish(from, at, Wish::Stationary);
    if occupant.profile != VACANT {
        let place = match mover.layer {
            Some(layer) => board.layer_entry(to, layer),
            None => board.add_vacant(to, None),
        };
        board.replace(to, place, Occupant { step: Some(dir), ..occupant });
        board.edited.add(from);
        board.edited.add(to);
    }
    true
}

/// A thing on a collision layer is stopped by that layer. A solid thing on none stops those and other solid things.
fn blocks(board: &Board, other: &Entry, mover: &Entry) -> bool {
    let is_solid = |entry: &Entry| board.profiles[entry.occupant.profile].solid_at.is_some();
    match other.layer {
        Some(_) => other.layer == mover.layer && other.occupant.profile != VACANT,
        None => is_solid(other) && (mover.layer.is_some() || is_solid(mover)),
    }
}
