//! Storage with a queue of changes. A change that cannot be written waits, and play goes on.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::SharedPlay;
use crate::app::ports::records::{Record, Row, Table};
use crate::app::ports::storage::{Access, Failure, Storage, StorageNotice, Wait, from_row, row_key};
use crate::files::Files;
use crate::problem::Problem;

/// How many writes in a row may find storage busy before the player is told.
const QUIET_TRIES: u32 = 3;

/// One window's view of the saved progress: the stored records, with the changes that are not written yet.
#[derive(Debug)]
pub struct Store {
    /// Reading needs only `&self`, but uses the connection and records a failure.
    storage: RefCell<Box<dyn Storage>>,
    pub(super) files: Arc<dyn Files>,
    /// The unwritten changes, by `row_key`.
    changes: BTreeMap<Vec<String>, Change>,
    /// Every play that an open level holds, and any other that has unwritten changes.
    pub(super) plays: Vec<SharedPlay>,
    notice: RefCell<Option<StorageNotice>>,
    /// How many writes in a row have failed.
    failures: u32,
    /// A failure has been reported, and the next ones would only repeat it.
    has_reported: Cell<bool>,
}

#[derive(Debug)]
enum Change {
    Replace(&'static Table, Row),
    Delete(&'static Table, Row),
}

impl Store {
    pub fn new(storage: Box<dyn Storage>, files: Arc<dyn Files>) -> Self {
        let (changes, plays, notice, failures, has_reported) = Default::default();
        let mut store =
            Self { storage: storage.into(), files, changes, plays, notice, failures, has_reported };
        if let Err(failure) = store.storage.get_mut().run(Access::Read, Wait::Patiently, |_| Ok(())) {
            store.report(failure);
        }
        store
    }

    /// What the player has not been told yet.
    pub fn take_notice(&mut self) -> Option<StorageNotice> {
        self.storage.get_mut().take_notice().or_else(|| self.notice.take())
    }

    /// The records whose first key columns have these texts. If storage fails, only the unwritten ones are found.
    pub fn get<R: Record>(&self, prefix: &[&str]) -> Vec<R> {
        let (mut storage, mut stored) = (self.storage.borrow_mut(), Vec::new());
        // Storage that could not be opened is left to the next `retry`.
        if storage.is_open() {
            match storage.run(Access::Read, Wait::Briefly, |tables| tables.select(R::TABLE, prefix)) {
                Ok(rows) => stored = rows,
                Err(failure) => self.report(failure),
            }
        }
        let mut rows: BTreeMap<_, _> = stored.into_iter().map(|row| (row_key(R::TABLE, &row), row)).collect();
        let prefix: Vec<_> = [R::TABLE.name].iter().chain(prefix).map(ToString::to_string).collect();
        for (key, change) in
            self.changes.range(prefix.clone()..).take_while(|(key, _)| key.starts_with(&prefix))
        {
            match change {
                Change::Replace(_, row) => rows.insert(key.clone(), row.clone()),
                Change::Delete(..) => rows.remove(key),
            };
        }
        rows.into_values()
            .filter_map(|row| from_row(row).map_err(|failure| self.report(failure)).ok())
            .collect()
    }

    /// Queues a record to be written, in place of any with its key.
    pub fn put<R: Record>(&mut self, record: &R) {
        let row = record.to_row();
        self.changes.insert(row_key(R::TABLE, &row), Change::Replace(R::TABLE, row));
    }

    /// Queues a record to be deleted.
    pub fn delete<R: Record>(&mut self, record: &R) {
        let row = record.to_row();
        self.changes.insert(row_key(R::TABLE, &row), Change::Delete(R::TABLE, row));
    }

    pub fn has_unwritten(&self) -> bool {
        !self.changes.is_empty() || self.plays.iter().any(|play| play.borrow().is_unwritten())
    }

    /// Writes what has changed. While writes fail that is left to `retry`, so that no input waits for them.
    pub fn flush(&mut self) {
        if self.failures == 0 {
            self.retry();
        }
    }

    /// Writes what has changed, even if the last write failed.
    pub fn retry(&mut self) {
        if let Err(failure) = self.write(Wait::Briefly) {
            self.failures = self.failures.saturating_add(1);
            self.report(failure);
        }
    }

    /// Writes what has changed now, and waits for storage that is busy. It is for work that must not fail quietly.
    pub(super) fn commit(&mut self) -> Result<(), Problem> {
        self.write(Wait::Patiently).map_err(unusable)
    }

    /// All records of a table, for work that must see every one or else fail.
    pub(super) fn get_all<R: Record>(&mut self) -> Result<Vec<R>, Problem> {
        self.commit()?;
        self.storage.get_mut().run(Access::Read, Wait::Patiently, |tables| tables.get(&[])).map_err(unusable)
    }

    /// Drops the written plays that no level holds.
    pub(super) fn drop_unused_plays(&mut self) {
        self.plays.retain(|play| Rc::strong_count(play) > 1 || play.borrow().is_unwritten());
    }

    /// Writes all changes in one transaction. After a failure they are all still queued.
    fn write(&mut self, wait: Wait) -> Result<(), Failure> {
        if !self.has_unwritten() {
            return Ok(());
        }
        let plays: Vec<_> = self.plays.iter().filter(|play| play.borrow().is_unwritten()).collect();
        let edits: Vec<_> = self.storage.get_mut().run(Access::Write, wait, |tables| {
            for change in self.changes.values() {
                match change {
                    Change::Replace(table, row) => tables.replace(table, row.clone())?,
                    Change::Delete(table, row) => tables.delete(table, row)?,
                }
            }
            plays.iter().map(|play| play.borrow().write(tables)).collect()
        })?;
        for (play, edit) in plays.into_iter().zip(edits) {
            play.borrow_mut().mark_written(edit);
        }
        self.changes.clear();
        self.drop_unused_plays();
        self.failures = 0;
        if self.has_reported.take() {
            self.notice.replace(Some(StorageNotice::Recovered));
        }
        Ok(())
    }

    fn report(&self, failure: Failure) {
        let is_brief = failure == Failure::Busy && self.failures <= QUIET_TRIES;
        if !is_brief && !self.has_reported.replace(true) {
            self.notice.replace(Some(StorageNotice::Unusable(failure.to_string())));
        }
    }
}

fn unusable(failure: Failure) -> Problem {
    Problem::new(StorageNotice::Unusable(failure.to_string()).message())
}

impl Drop for Store {
    /// Tries a last write, which may wait since no frame is due.
    fn drop(&mut self) {
        if let Err(failure) = self.write(Wait::Patiently) {
            eprintln!("warning: the latest progress could not be saved: {failure}");
        }
    }
}
