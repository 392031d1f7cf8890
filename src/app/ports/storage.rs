//! The port through which progress and settings are stored.

use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::path::PathBuf;

use serde_json::Value;

use super::records::{Record, Row, TABLES, Table};
use crate::language::t;

pub type Result<T> = std::result::Result<T, Failure>;

/// Holds the player's records from one run to the next. Several windows may share it.
pub trait Storage: Debug {
    /// Does some work on the tables, whole or not at all. It first opens the storage if need be.
    fn transact(&mut self, access: Access, wait: Wait, work: &mut Work) -> Result<()>;

    fn is_open(&self) -> bool;

    /// Any notice from opening the storage. It is given once.
    fn take_notice(&mut self) -> Option<StorageNotice>;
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

/// The tables within one transaction.
pub trait Tables {
    /// The rows whose first key columns have these texts, in the order of their keys.
    fn select(&self, table: &Table, prefix: &[&str]) -> Result<Vec<Row>>;

    /// Adds a row, in place of any with its key.
    fn replace(&self, table: &Table, row: Row) -> Result<()>;

    /// Deletes the row that has this row's key.
    fn delete(&self, table: &Table, row: &Row) -> Result<()>;
}

impl dyn Tables + '_ {
    /// As `select`, with types.
    pub fn get<R: Record>(&self, prefix: &[&str]) -> Result<Vec<R>> {
        self.select(R::TABLE, prefix)?.into_iter().map(from_row).collect()
    }

    pub fn put<R: Record>(&self, record: &R) -> Result<()> {
        self.replace(R::TABLE, record.to_row())
    }

    /// Copies each group of rows that is missing here from other tables, and says whether there were any.
    pub fn add_missing(&self, other: &dyn Tables) -> Result<bool> {
        let mut has_added = false;
        for table in TABLES {
            let group = |row: &Row| row_key(table, row)[..=table.group_columns].to_vec();
            let present: HashSet<_> = self.select(table, &[])?.iter().map(group).collect();
            for row in other.select(table, &[])? {
                if !present.contains(&group(&row)) {
                    self.replace(table, row)?;
                    has_added = true;
                }
            }
        }
        Ok(has_added)
    }
}

pub fn from_row<R: Record>(row: Row) -> Result<R> {
    serde_json::from_value(row).map_err(|_| Failure::Damaged)
}

/// The name of a row's table and then its key, as texts that sort as the rows do.
pub fn row_key(table: &Table, row: &Row) -> Vec<String> {
    let values = table.key.iter().map(|column| match &row[column] {
        Value::String(text) => text.clone(),
        Value::Number(number) => format!("{:0>20}", number.to_string()),
        other => other.to_string(),
    });
    [table.name.to_owned()].into_iter().chain(values).collect()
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

/// What the player should be told about the state of their saved progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StorageNotice {
    /// The database was damaged. It is now at this path, and a new one is in use.
    SetAside(PathBuf),
    /// A later version of Gridmoon made the database, so it is left alone.
    Newer,
    /// The storage cannot be read or written, for this reason.
    Unusable(String),
    /// An exported game's earlier progress could not be read, for this reason.
    NotCarriedOver(String),
    /// The storage was unusable, and everything has been written since.
    Recovered,
}

impl StorageNotice {
    pub fn message(self) -> String {
        match self {
            Self::SetAside(path) => t!("progress-set-aside", path = path.display().to_string()),
            Self::Newer => t!("progress-newer"),
            Self::Unusable(why) => t!("progress-unusable", why = why),
            Self::NotCarriedOver(why) => t!("progress-not-carried-over", why = why),
            Self::Recovered => t!("progress-saved-again"),
        }
    }
}
