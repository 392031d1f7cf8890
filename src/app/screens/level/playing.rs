//! Inputs for the game, and what follows from each.

use std::time::Instant;

use super::{LevelScreen, WIN_PAUSE};
use crate::app::event::Kind;
use crate::game::Game;
use crate::level::moves::Input;
use crate::problem::Problem;

impl LevelScreen {
    /// Plays the input that the game makes of a key or a click, if any.
    pub(super) fn input_from(&mut self, meaning: impl FnOnce(&Game) -> Option<Input>, now: Instant) {
        if let Some(input) = self.play.game().and_then(meaning) {
            self.input(input, now);
        }
    }

    /// Plays an input of the player's, and says whether it changed anything.
    pub(super) fn input(&mut self, input: Input, now: Instant) -> bool {
        let changed = self.apply(input, now);
        self.show_advisor();
        changed
    }

    /// Plays some moves as one undo step.
    pub(super) fn input_group(&mut self, inputs: &[Input], now: Instant) {
        let outcome = self.play.input_group(inputs);
        self.conclude(Kind::Move, outcome, now);
        self.show_advisor();
    }

    pub(super) fn apply(&mut self, input: Input, now: Instant) -> bool {
        let outcome = self.play.input(input);
        self.conclude(input.into(), outcome, now)
    }

    fn conclude(&mut self, kind: Kind, outcome: Result<bool, Problem>, now: Instant) -> bool {
        self.aiming.put_down();
        match &outcome {
            Ok(false) => {}
            Ok(true) => {
                let moves_on = kind != Kind::Undo && self.is_won() && !self.editing && !self.inspecting;
                self.move_on_at = moves_on.then(|| now + WIN_PAUSE);
                self.record(kind, None);
            }
            Err(problem) => self.record(Kind::Error, Some(problem.clone())),
        }
        outcome == Ok(true)
    }
}
