//! The advisor's copies of moves. Keeping them up to date costs what has changed, however long the history.

use std::ops::Deref;

use crate::game::{Game, Step};

/// The moves and free inputs that led to the position in play.
#[derive(Default)]
pub struct Attempt {
    /// The whole history, so that undoing a restart copies nothing.
    steps: Vec<Step>,
    /// Where the attempt begins in it.
    start: usize,
    /// The game's revision that it is a copy of.
    revision: u64,
}

impl Attempt {
    /// Catches up with a game. It gives how many moves are surely as they were, and whether anything differs.
    pub fn follow(&mut self, game: &Game) -> (usize, bool) {
        let kept = game.history().unchanged_since(self.revision)[0].min(self.steps.len());
        let added = game.log_after([kept, usize::MAX]).done;
        let added: Vec<_> =
            added.iter().map(|entry| Step { input: entry.input, selected: entry.selected }).collect();
        let differs = self.steps[kept..] != added;
        self.steps.splice(kept.., added);
        let start = self.steps.len() - game.steps();
        let same = if start == self.start { kept.saturating_sub(start) } else { 0 };
        (self.start, self.revision) = (start, game.history().revision());
        (same, differs)
    }

    /// Expects a move, which is then no difference to `follow`.
    pub fn push(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// Expects an undo.
    pub fn pop(&mut self) -> Option<Step> {
        if self.is_empty() { None } else { self.steps.pop() }
    }
}

impl Deref for Attempt {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.steps[self.start..]
    }
}

/// Moves from the level's start, which remember how far the attempt agrees with them.
#[derive(Default)]
pub struct MovePath {
    steps: Vec<Step>,
    /// The attempt in play begins with at least so many of them.
    agreed: usize,
}

impl MovePath {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps, agreed: 0 }
    }

    /// Becomes the attempt in play.
    pub fn copy(&mut self, attempt: &[Step]) {
        let shared = self.shared(attempt);
        self.steps.splice(shared.., attempt[shared..].iter().copied());
        self.agreed = attempt.len();
    }

    /// Takes note of the attempt in play, whose first `same` moves are as they were.
    pub fn follow(&mut self, attempt: &[Step], same: usize) {
        self.agreed = self.agreed.min(same);
        self.agreed = self.shared(attempt);
    }

    /// How many moves it has in common with the attempt in play, or with a beginning of that.
    pub fn shared(&self, attempt: &[Step]) -> usize {
        let known = self.agreed.min(attempt.len());
        known + self.steps[known..].iter().zip(&attempt[known..]).take_while(|(a, b)| a == b).count()
    }

    /// What is left of it after such an attempt, if it begins with that.
    pub fn after(&self, attempt: &[Step]) -> Option<&[Step]> {
        (self.shared(attempt) == attempt.len()).then(|| &self.steps[attempt.len()..])
    }
}

impl Deref for MovePath {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.steps
    }
}
