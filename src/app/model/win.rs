//! A sequence of moves that can be watched, copied or optimized.

use std::sync::Arc;

use super::Model;
use crate::game::{Game, Step, won_by};
use crate::level::Level;

#[derive(Clone)]
pub struct Win {
    /// The level, with the seed that the moves are for.
    pub level: Arc<Level>,
    pub steps: Vec<Step>,
    /// It is not the player's own, or they had help with it.
    pub is_help: bool,
    /// The steps in the move notation.
    pub text: String,
    pub moves: usize,
    pub pushes: usize,
}

impl Win {
    /// The present attempt of a game.
    pub fn of(game: &Game, is_help: bool) -> Self {
        Self {
            level: game.level().clone(),
            steps: game.attempt(),
            is_help,
            text: game.notation(),
            moves: game.moves(),
            pushes: game.pushes(),
        }
    }

    /// The game on the board if that is won, or else the player's best.
    pub fn own(model: &Model) -> Option<Self> {
        let game = model.game()?;
        if game.is_won() {
            return Some(Self::of(game, model.play().hinted));
        }
        let best = &model.profile.bests.as_ref()?.by_moves;
        let won = won_by(&game.level().with_seed(best.seed), game.files(), &best.solution)?;
        Some(Self::of(&won, best.hinted))
    }
}
