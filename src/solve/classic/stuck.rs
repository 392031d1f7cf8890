//! The boxes that can never reach a goal, in one position after another of the same level.

use super::board::{Board, Mode, Square, WALL};
use super::freeze::unfreeze_movable;
use crate::game::{Game, Status};
use crate::world::Pos;

/// Finds stuck boxes. It keeps what no move changes, so that a position costs only its boxes.
#[derive(Default)]
pub struct StuckFinder(Option<Known>);

struct Known {
    board: Board,
    /// By cell of the world: its square.
    squares: Vec<Square>,
    /// By square: whether a lone box could get from there to a goal, and whether it is one.
    live: Vec<bool>,
    is_goal: Vec<bool>,
}

impl StuckFinder {
    /// The stuck boxes, if there are more of them than can be spared.
    pub fn find(&mut self, game: &Game) -> Vec<Pos> {
        self.0 = self.0.take().or_else(|| Known::of(game));
        let (Some(Known { board, squares, live, is_goal }), Status::Playing) = (&self.0, game.status())
        else {
            return Vec::new();
        };
        let (engine, world) = (game.engine(), game.engine().world());
        let cells = world.tagged(&engine.covers()[0].0.with).filter_map(|id| world[id].cell);
        let mut boxes: Vec<_> =
            cells.map(|cell| squares[cell.index()]).filter(|&square| square != WALL).collect();
        let (spare, mut frozen) = (boxes.len().saturating_sub(board.needed), board.mask(&boxes));
        // A spare box may be pushed out of the way to anywhere.
        let allowed = if spare == 0 { live } else { &vec![true; board.size()] };
        unfreeze_movable(board, allowed, &mut boxes.clone(), &mut frozen);
        boxes.retain(|&square| !live[square] || frozen[square] && !is_goal[square]);
        boxes.sort_unstable();
        if boxes.len() <= spare {
            return Vec::new();
        }
        boxes.iter().map(|&square| board.places[square]).collect()
    }
}

impl Known {
    fn of(game: &Game) -> Option<Self> {
        let (board, world) = (Board::of(game)?, game.engine().world());
        let mut squares = vec![WALL; world.grid.size()];
        for (square, &pos) in board.places.iter().enumerate().skip(1) {
            squares[world.grid.cell(pos)?.index()] = square;
        }
        let live = board.range(Mode::Pull, &board.goals, &board.mask(&[]));
        Some(Self { is_goal: board.mask(&board.goals), board, squares, live })
    }
}
