//! Keeps the board as it is between the rounds of a turn, so that each round can be shown.

use std::cell::RefCell;

use super::{Host, LookCache};
use crate::rules::model::look::Looks;
use crate::world::Reader;

/// How many rounds of a turn are shown by themselves. The rest are shown as one.
const MAX_ROUNDS: usize = 1000;

/// The looks before each round of `again`. It is `None` inside while they are not wanted.
#[derive(Debug, Default)]
pub struct RoundLooks(RefCell<Option<(LookCache, Vec<Option<Looks>>)>>);

impl RoundLooks {
    /// Starts or stops keeping them. The engine's own looks must not be asked for in between, as both go by the same
    /// list of changed cells.
    pub fn switch(&self, is_on: bool) {
        self.0.replace(is_on.then(Default::default));
    }

    /// Keeps the present looks. They are left out if one fails, or if that would derive anew and so might change play.
    pub fn take_snapshot(&self, host: &Host) {
        if let Some((cache, rounds)) = &mut *self.0.borrow_mut()
            && rounds.len() < MAX_ROUNDS
        {
            let changed = host.world.borrow().changed_cells(Reader::Looks).map(<[_]>::to_vec);
            host.budget.renew();
            rounds.push(if host.is_derived() { cache.looks(host, changed).ok() } else { None });
        }
    }

    /// Those that have been kept since this was last asked.
    pub fn take(&self) -> Vec<Option<Looks>> {
        self.0.borrow_mut().as_mut().map(|(_, rounds)| std::mem::take(rounds)).unwrap_or_default()
    }
}
