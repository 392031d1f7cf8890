//! How much work one turn, or the loading of one mod, may do.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// The allowance on any board, in Lua instructions or work of about that cost.
const BASE: i64 = 10_000_000;
/// What each cell of the board adds to it.
const PER_CELL: i64 = 400;
/// Single instructions can be slow, such as one that joins two huge strings, so time is limited too.
const PATIENCE: Duration = Duration::from_secs(4);

/// What is left of the allowance.
#[derive(Debug)]
pub struct Budget {
    allowance: i64,
    left: Cell<i64>,
    /// When the clock was first looked at. Most turns never look.
    started: Cell<Option<Instant>>,
}

impl Budget {
    pub fn for_board(cells: usize) -> Self {
        let allowance = BASE + PER_CELL * cells as i64;
        Self { allowance, left: Cell::new(allowance), started: Cell::new(None) }
    }

    pub fn refill(&self) {
        self.left.set(self.allowance);
        self.started.set(None);
    }

    /// Takes some work off the allowance, and says whether it was there.
    pub fn spend(&self, work: usize) -> bool {
        self.left.set(self.left.get().saturating_sub_unsigned(work as u64));
        !self.is_spent()
    }

    /// Like [`Budget::spend`], and also looks at the clock.
    pub fn spend_timed(&self, work: usize) -> bool {
        let started = self.started.get().unwrap_or_else(Instant::now);
        self.started.set(Some(started));
        self.spend(if started.elapsed() > PATIENCE { usize::MAX } else { work })
    }

    /// How much work there is still room for.
    pub fn left(&self) -> usize {
        self.left.get().max(0) as usize
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() < 0
    }

    /// The limit in words.
    pub fn describe(&self) -> String {
        format!("the budget of {} million instructions", self.allowance / 1_000_000)
    }
}
