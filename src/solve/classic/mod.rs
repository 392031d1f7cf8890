//! What is known of classic Sokoban: its dead ends, and searches over pushes.

mod board;
mod freeze;
mod recognise;

use crate::game::Game;
use crate::world::Pos;
use board::Board;

/// The boxes which prove that a classic level is lost. It may miss some, but is empty while there is a win.
pub fn stuck(game: &Game) -> Vec<Pos> {
    let Some(board) = Board::of(game) else { return Vec::new() };
    freeze::hopeless(&board).into_iter().map(|square| board.places[square]).collect()
}
