//! Storage with a queue of changes. Whatever goes wrong, play goes on, and what could not be written waits.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::pending::Pending;
use crate::app::ports::storage::{Access, Failure, Result, Storage, Tables, Trouble, Wait};
use crate::files::Files;
use crate::problem::Problem;

/// How many writes in a row may find storage busy before the player is told.
const QUIET_TRIES: u32 = 3;

/// One window's view of the saved progress: storage, under the changes that it has yet to get.
#[derive(Debug)]
pub struct Store {
    /// Reading needs only `&self`, but uses the connection and records a failure.
    storage: RefCell<Box<dyn Storage>>,
    /// For telling a level file that was moved from one that was copied.
    pub(super) files: Arc<dyn Files>,
    pub(super) pending: Pending,
    trouble: RefCell<Option<Trouble>>,
    /// How many writes in a row have failed.
    failures: u32,
    /// A failure has been reported, and the next ones would only repeat it.
    has_reported: Cell<bool>,
}

impl Store {
    pub fn new(storage: Box<dyn Storage>, files: Arc<dyn Files>) -> Self {
        let pending = Pending::default();
        let (trouble, has_reported) = Default::default();
        let mut store = Self { storage: storage.into(), files, pending, trouble, failures: 0, has_reported };
        if let Err(failure) = store.storage.get_mut().run(Access::Read, Wait::Patiently, |_| Ok(())) {
            store.report(failure);
        }
        store
    }

    /// What the player has not been told yet.
    pub fn take_trouble(&mut self) -> Option<Trouble> {
        self.storage.get_mut().take_trouble().or_else(|| self.trouble.take())
    }

    pub fn setting(&self, name: &str) -> Option<String> {
        self.pending.settings.get(name).cloned().or_else(|| self.read(|tables| tables.setting(name))?)
    }

    pub fn set_setting(&mut self, name: &str, value: &str) {
        self.pending.settings.insert(name.into(), value.into());
        self.flush();
    }

    /// Whether there is anything for `retry` to write.
    pub fn is_behind(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Writes what has changed. While writes fail that is left to `retry`, so that no input waits for them.
    pub fn flush(&mut self) {
        if self.failures == 0 {
            self.retry();
        }
    }

    /// Writes what has changed, even if the last write failed.
    pub fn retry(&mut self) {
        if !self.is_behind() {
            return;
        }
        match self.pending.write(&mut **self.storage.get_mut(), Wait::Briefly) {
            Ok(()) => {
                self.failures = 0;
                if self.has_reported.take() {
                    self.trouble.replace(Some(Trouble::Over));
                }
            }
            Err(failure) => {
                self.failures = self.failures.saturating_add(1);
                self.report(failure);
            }
        }
    }

    pub fn read<T>(&self, work: impl Fn(&dyn Tables) -> Result<T>) -> Option<T> {
        // The next `retry` looks for storage that could not be opened.
        let mut storage = self.storage.borrow_mut();
        let result = storage.is_open().then(|| storage.run(Access::Read, Wait::Briefly, work))?;
        result.map_err(|failure| self.report(failure)).ok()
    }

    /// Writes what has changed now, and waits for storage that is busy. It is for work that must not fail quietly.
    pub(super) fn commit(&mut self) -> std::result::Result<(), Problem> {
        if self.is_behind() {
            self.pending.write(&mut **self.storage.get_mut(), Wait::Patiently).map_err(unusable)?;
        }
        Ok(())
    }

    /// As `read`, for work that must see every change or else fail.
    pub(super) fn read_all<T>(
        &mut self,
        work: impl Fn(&dyn Tables) -> Result<T>,
    ) -> std::result::Result<T, Problem> {
        self.commit()?;
        self.storage.get_mut().run(Access::Read, Wait::Patiently, work).map_err(unusable)
    }

    fn report(&self, failure: Failure) {
        let is_brief = failure == Failure::Busy && self.failures <= QUIET_TRIES;
        if !is_brief && !self.has_reported.replace(true) {
            self.trouble.replace(Some(Trouble::Unusable(failure.to_string())));
        }
    }
}

fn unusable(failure: Failure) -> Problem {
    Problem::new(Trouble::Unusable(failure.to_string()).into_words())
}

impl Drop for Store {
    /// The last chance, and no frame is waiting.
    fn drop(&mut self) {
        if self.is_behind()
            && let Err(failure) = self.pending.write(&mut **self.storage.get_mut(), Wait::Patiently)
        {
            eprintln!("warning: the latest progress could not be saved: {failure}");
        }
    }
}
