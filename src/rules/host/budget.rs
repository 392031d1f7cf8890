//! How much work one turn, or the loading of one mod, may do.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// The allowance on any board, in Lua instructions or work of about that cost.
const BASE: i64 = 10_000_000;
/// What each cell of the board adds to it.
const PER_CELL: i64 = 400;
/// What each move of a long turn adds.
const PER_MOVE: i64 = 200;
/// The least allowance for each byte of a mod that is loading, so that a long file can be all declarations.
const PER_BYTE: i64 = 100;
/// Single instructions can be slow, such as one that joins two huge strings, so time is limited too.
const TIME_LIMIT: Duration = Duration::from_secs(4);

/// The work, in Lua instructions, and the time that a turn or a load has left.
#[derive(Debug, Default)]
pub struct Budget {
    allowance: Cell<i64>,
    left: Cell<i64>,
    /// When the clock was first looked at. Most turns never look.
    started: Cell<Option<Instant>>,
    /// Whether it was the clock that spent the allowance.
    out_of_time: Cell<bool>,
}

impl Budget {
    pub fn for_board(cells: usize) -> Self {
        let budget = Self::default();
        budget.fit(cells);
        budget
    }

    /// Resets the budget to the full allowance of a board with `cells` cells.
    pub fn fit(&self, cells: usize) {
        self.allowance.set(BASE + PER_CELL * cells as i64);
        self.refill();
    }

    pub fn refill(&self) {
        self.left.set(self.allowance.get());
        self.started.set(None);
        self.out_of_time.set(false);
    }

    /// Refills the budget for loading a mod of `bytes` bytes.
    pub fn refill_for_mod(&self, bytes: usize) {
        self.refill();
        self.left.set(self.allowance.get().max(PER_BYTE * bytes as i64));
    }

    /// Gives the full allowance of work again, while the time runs on.
    pub fn renew(&self) {
        self.left.set(self.allowance.get());
    }

    /// Adds the allowance for `moves` moves, unless the budget has run out.
    pub fn earn(&self, moves: usize) {
        if !self.is_spent() {
            self.left.set(self.left.get() + PER_MOVE * moves as i64);
        }
    }

    /// Charges `work` to the budget. Returns false if the budget has run out.
    pub fn spend(&self, work: usize) -> bool {
        self.left.set(self.left.get().saturating_sub_unsigned(work as u64));
        !self.is_spent()
    }

    /// Charges `work` to the budget and checks the time limit. Returns false if either has run out.
    pub fn spend_timed(&self, work: usize) -> bool {
        let started = self.started.get().unwrap_or_else(Instant::now);
        self.started.set(Some(started));
        if self.spend(work) && started.elapsed() > TIME_LIMIT {
            self.out_of_time.set(true);
            self.left.set(-1);
        }
        !self.is_spent()
    }

    /// How much work there is still room for.
    pub fn left(&self) -> usize {
        self.left.get().max(0) as usize
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() < 0
    }

    pub fn is_out_of_time(&self) -> bool {
        self.out_of_time.get()
    }

    /// The limit that was reached, in words.
    pub fn describe(&self) -> String {
        match self.is_out_of_time() {
            true => format!("the time budget of {} seconds", TIME_LIMIT.as_secs()),
            false => format!("the budget of {} million instructions", self.allowance.get() / 1_000_000),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_that_was_reached_is_the_one_named() {
        let budget = Budget::for_board(0);
        budget.started.set(Instant::now().checked_sub(2 * TIME_LIMIT));
        assert!(!budget.spend_timed(1) && !budget.spend_timed(1));
        assert_eq!(budget.describe(), "the time budget of 4 seconds");
        budget.refill();
        assert!(budget.spend_timed(1) && !budget.spend_timed(BASE as usize));
        assert_eq!(budget.describe(), "the budget of 10 million instructions");
    }
}
