//! Progress and settings. Whatever goes wrong with the disk, play goes on, and what could not be written waits.
//!
//! Only `database` and `tables` know SQLite.

mod bests;
mod database;
mod history;
mod key;
mod matcher;
mod pending;
mod places;
mod plays;
mod roster;
mod tables;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use bests::{Best, Bests};
use database::{Database, Failure};
pub use key::{LevelKey, file_key, puzzle_key};
pub use matcher::{Identity, LevelMatcher};
use pending::Pending;
pub use plays::{Setup, SharedPlay};
use tables::Tables;

/// How many writes in a row may find the database busy before the player is told.
const QUIET_TRIES: u32 = 3;

/// What the player should know about how progress is being kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The database was damaged. It is now at this path, and a new one is in use.
    SetAside(PathBuf),
    /// A later version of Gridmoon made the database, so it is left alone.
    Newer,
    /// It cannot be read or written, for this reason.
    Unusable(String),
    /// It was unusable, and everything has been written since.
    Over,
}

/// One window's view of the saved progress: the database, under the changes that it has yet to get.
#[derive(Debug)]
pub struct Store {
    database: Database,
    pending: Pending,
    trouble: Option<Trouble>,
    /// How many writes in a row have failed.
    failures: u32,
    /// A failure has been reported, and the next ones would only repeat it.
    complained: bool,
}

impl Store {
    /// The store in the platform's data folder.
    pub fn of_user() -> Self {
        match crate::folders::of_user() {
            Some(dirs) => Self::open(dirs.data_dir()),
            None => {
                let mut store = Self::in_memory();
                store.trouble = Some(Trouble::Unusable("there is no home folder".into()));
                store
            }
        }
    }

    /// A store that lasts as long as the program.
    pub fn in_memory() -> Self {
        Self::new(Database::in_memory())
    }

    pub fn open(folder: &Path) -> Self {
        let mut store = Self::new(Database::in_folder(folder));
        store
            .database
            .patiently(|database| database.read(|_| Ok(())))
            .unwrap_or_else(|why| store.report(why));
        store
    }

    fn new(database: Database) -> Self {
        Self { database, pending: Pending::default(), trouble: None, failures: 0, complained: false }
    }

    /// What the player has not been told yet.
    pub fn take_trouble(&mut self) -> Option<Trouble> {
        self.database.trouble.take().or_else(|| self.trouble.take())
    }

    pub fn setting(&mut self, name: &str) -> Option<String> {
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
        match self.pending.write(&mut self.database) {
            Ok(()) => {
                self.failures = 0;
                if std::mem::take(&mut self.complained) {
                    self.trouble = Some(Trouble::Over);
                }
            }
            Err(failure) => {
                self.failures = self.failures.saturating_add(1);
                self.report(failure);
            }
        }
    }

    fn read<T>(&mut self, work: impl FnOnce(&Tables) -> tables::Result<T>) -> Option<T> {
        // The next `retry` looks for a database that could not be opened.
        let result = self.database.is_open().then(|| self.database.read(work))?;
        result.map_err(|failure| self.report(failure)).ok()
    }

    fn report(&mut self, failure: Failure) {
        let is_brief = failure == Failure::Busy && self.failures <= QUIET_TRIES;
        if !is_brief && !std::mem::replace(&mut self.complained, true) {
            self.trouble = Some(Trouble::Unusable(failure.to_string()));
        }
    }
}

impl Drop for Store {
    /// The last chance, and no frame is waiting.
    fn drop(&mut self) {
        if self.is_behind()
            && let Err(failure) = self.database.patiently(|database| self.pending.write(database))
        {
            eprintln!("warning: the latest progress could not be saved: {failure}");
        }
    }
}
