//! What is known of classic Sokoban: its dead ends, and searches over pushes.

mod board;
mod bound;
mod carry;
mod corral;
mod features;
mod freeze;
mod optimal;
mod packing;
mod position;
mod recognise;
mod route;
#[cfg(test)]
mod tests;
mod tree;

use super::limits::Watch;
use super::{Found, Metric};
use crate::game::Game;
use crate::level::moves::Input;
use crate::world::Pos;
use board::{Board, Way};
use bound::Distances;

/// The work spent on the fewest moves when any solution would do. A position costs its squares and pairs of boxes.
const GLANCE: usize = 2_000_000;

/// The distances may take one part in so many of the memory. One position's shifts can take several times as much.
const TABLE_SHARE: usize = 32;

/// Why a search has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Failure {
    Impossible,
    GaveUp,
}

impl Failure {
    /// For a search with nothing left to try. That is no proof if time ran out, which cuts positions short.
    fn exhausted(watch: &Watch) -> Self {
        if watch.is_over() { Self::GaveUp } else { Self::Impossible }
    }
}

/// The boxes which prove that a classic level is lost. It may miss some, but is empty while there is a win.
pub fn stuck(game: &Game) -> Vec<Pos> {
    let Some(board) = Board::of(game) else { return Vec::new() };
    freeze::hopeless(&board).into_iter().map(|square| board.places[square]).collect()
}

/// Searches from a game's position, or returns `None` if that is work for the general search.
pub(super) fn search(game: &Game, optimal: Option<Metric>, watch: &Watch) -> Option<Found> {
    let board = Board::of(game)?.trimmed();
    if !freeze::hopeless(&board).is_empty() {
        return Some(Found::Impossible);
    }
    let fits =
        board.size() <= u16::MAX.into() && Distances::bytes(&board) <= watch.limits.memory / TABLE_SHARE;
    (board.is_usual() && fits).then(|| match solve(&board, optimal, watch) {
        Ok((inputs, optimal)) => Found::Path(inputs, optimal),
        Err(Failure::Impossible) => Found::Impossible,
        Err(Failure::GaveUp) => Found::GaveUp,
    })
}

fn solve(
    board: &Board,
    optimal: Option<Metric>,
    watch: &Watch,
) -> Result<(Vec<Input>, Option<Metric>), Failure> {
    let distances = Distances::new(board, Way::Push, watch).ok_or(Failure::GaveUp)?;
    let fewest = |metric, most| optimal::search(board, &distances, metric, most, watch);
    let inputs = |shifts: Vec<_>| route::inputs(board, &shifts, watch);
    if let Some(metric) = optimal {
        return Ok((inputs(fewest(metric, usize::MAX)?)?, optimal));
    }
    let any = inputs(features::search(board, &distances, watch)?)?;
    let most = GLANCE / (board.size() + board.boxes.len().pow(2));
    Ok(fewest(Metric::Moves, most).and_then(inputs).map_or((any, None), |best| (best, Some(Metric::Moves))))
}
