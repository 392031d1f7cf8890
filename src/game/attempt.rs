//! The present attempt as data.

use std::sync::Arc;

use super::Game;
use crate::level::Level;
use crate::level::moves::Input;

/// A move, with the selection that it is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub input: Input,
    pub selected: Option<u32>,
}

impl Step {
    /// What plays it, whatever is selected.
    pub fn inputs(self) -> [Input; 2] {
        [self.selected.map_or(Input::Deselect, Input::Select), self.input]
    }
}

impl Game {
    /// The moves that lead from the level's start to the position.
    pub(crate) fn attempt(&self) -> Vec<Step> {
        let entries = self.history.last(self.moves());
        entries.map(|entry| Step { input: entry.input, selected: entry.selected }).collect()
    }

    /// Drops the par and the stored moves if they were made for another shuffle than this one.
    pub(crate) fn keep_answers_only_for(&mut self, seed: u64) {
        if self.is_shuffled() && self.seed() != seed {
            let level = Arc::make_mut(&mut self.level);
            (level.par, level.records) = (None, Vec::new());
        }
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.level
    }
}
