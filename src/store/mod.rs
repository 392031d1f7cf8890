//! Progress and settings, in SQLite. Whatever goes wrong with the disk, play goes on.

mod bests;
mod database;
mod history;
mod key;
mod plays;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension};

pub use bests::{Best, Bests};
pub use key::{LevelKey, file_key, puzzle_key};
pub use plays::SavedPlay;

/// Why progress is not being kept as usual.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The database was damaged. It is now at this path, and a new one is in use.
    SetAside(PathBuf),
    /// A later version of Gridmoon made the database, so it is left alone.
    Newer,
    /// It cannot be read or written, for this reason.
    Unusable(String),
}

/// One window's connection to the saved progress.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
    /// By file and level: the rows of `plays` that this window's next save replaces.
    own_rows: HashMap<(String, String), Vec<i64>>,
    trouble: Option<Trouble>,
    /// A failure has been reported, and the next ones would only repeat it.
    complained: bool,
}

impl Store {
    /// The store in the platform's data folder.
    pub fn of_user() -> Self {
        match crate::folders::of_user() {
            Some(dirs) => Self::open(dirs.data_dir()),
            None => {
                Self::new(database::in_memory(), Some(Trouble::Unusable("there is no home folder".into())))
            }
        }
    }

    /// A store that lasts as long as the program.
    #[cfg(any(test, feature = "frame-benchmark"))]
    pub fn in_memory() -> Self {
        Self::new(database::in_memory(), None)
    }

    pub fn open(folder: &Path) -> Self {
        let (connection, trouble) = database::open(folder);
        Self::new(connection, trouble)
    }

    fn new(connection: Connection, trouble: Option<Trouble>) -> Self {
        Self { connection, own_rows: HashMap::new(), trouble, complained: false }
    }

    /// What the player has not been told yet.
    pub fn take_trouble(&mut self) -> Option<Trouble> {
        self.trouble.take()
    }

    pub fn setting(&mut self, name: &str) -> Option<String> {
        self.attempt(|db| {
            db.query_row("SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0)).optional()
        })?
    }

    pub fn set_setting(&mut self, name: &str, value: &str) {
        self.attempt(|db| db.execute("REPLACE INTO settings VALUES (?, ?)", [name, value]));
    }

    /// Runs some SQL in a transaction. A failure becomes a trouble.
    fn attempt<T>(&mut self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Option<T> {
        let result = self
            .connection
            .transaction()
            .and_then(|db| work(&db).and_then(|value| db.commit().map(|()| value)));
        if let Err(error) = &result
            && !std::mem::replace(&mut self.complained, true)
        {
            self.trouble.get_or_insert(Trouble::Unusable(error.to_string()));
        }
        result.ok()
    }
}
