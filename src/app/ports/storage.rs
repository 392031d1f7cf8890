//! The port through which progress and settings are stored.

use std::fmt::{self, Debug};
use std::path::PathBuf;

use super::records::{Best, Bookmark, Edit, LevelKey, Listed, Measure, PlayRow, Stamp};

pub type Result<T> = std::result::Result<T, Failure>;

/// Where the player's records last from one run to the next. Several windows may share it.
pub trait Storage: Debug {
    /// Does some work on the tables, whole or not at all. It first opens the storage if need be.
    fn transact(&mut self, access: Access, wait: Wait, work: &mut Work) -> Result<()>;

    fn is_open(&self) -> bool;

    /// What opening it has turned up, once.
    fn take_trouble(&mut self) -> Option<Trouble>;
}

/// The body of a transaction.
pub type Work<'a> = dyn FnMut(&dyn Tables) -> Result<()> + 'a;

impl dyn Storage {
    /// As `transact`, for work that gives a value.
    pub fn run<T>(
        &mut self,
        access: Access,
        wait: Wait,
        work: impl Fn(&dyn Tables) -> Result<T>,
    ) -> Result<T> {
        let mut value = None;
        self.transact(access, wait, &mut |tables| work(tables).map(|made| value = Some(made)))?;
        Ok(value.expect("a transaction that succeeds has done its work"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// How long to wait for another window's write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// During play, when a frame is due.
    Briefly,
    /// Before and after play.
    Patiently,
}

/// The records within one transaction. Each call reads or writes plain rows, and decides nothing.
pub trait Tables {
    fn setting(&self, name: &str) -> Result<Option<String>>;

    /// Every name with its value, in the order of the names.
    fn settings(&self) -> Result<Vec<(String, String)>>;

    fn put_setting(&self, name: &str, value: &str) -> Result<()>;

    fn wins(&self, puzzle: &str) -> Result<Vec<(Measure, Best)>>;

    fn put_win(&self, puzzle: &str, measure: Measure, win: &Best) -> Result<()>;

    /// The newest first.
    fn bookmarks(&self) -> Result<Vec<Bookmark>>;

    fn put_bookmark(&self, key: &LevelKey) -> Result<()>;

    fn delete_bookmark(&self, file: &str) -> Result<()>;

    fn roster(&self, file: &str) -> Result<Vec<Listed>>;

    fn put_roster(&self, file: &str, roster: &[Listed]) -> Result<()>;

    /// The files that a puzzle has been seen in.
    fn files_with(&self, puzzle: &str) -> Result<Vec<String>>;

    /// The newest first.
    fn plays(&self, file: &str) -> Result<Vec<(Stamp, PlayRow)>>;

    /// The oldest first.
    fn edits(&self, stamp: Stamp) -> Result<Vec<Edit>>;

    fn has_play(&self, stamp: Stamp) -> Result<bool>;

    /// Adds an edit to the play with a stamp, or else to a new play, and gives the play's new stamp.
    fn put_play(&self, stamp: Option<Stamp>, play: &PlayRow, edit: &Edit) -> Result<Stamp>;

    fn delete_play(&self, stamp: Stamp) -> Result<()>;
}

/// Why a transaction failed.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Busy,
    Damaged,
    Newer,
    Other(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Busy => "another program has locked the database",
            Self::Damaged => "the database is damaged",
            Self::Newer => "a newer Gridmoon made the database",
            Self::Other(why) => why,
        })
    }
}

/// What the player should know about how progress is being kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The database was damaged. It is now at this path, and a new one is in use.
    SetAside(PathBuf),
    /// A later version of Gridmoon made the database, so it is left alone.
    Newer,
    /// It cannot be read or written, for this reason.
    Unusable(String),
    /// An exported game's earlier progress could not be read, for this reason.
    NotCarriedOver(String),
    /// It was unusable, and everything has been written since.
    Over,
}
