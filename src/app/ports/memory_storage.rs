//! Storage in memory, and its form as the text that a page saves.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::migration;
use super::records::{Row, TABLES, Table};
use super::storage::{Access, Failure, Result, Storage, StorageNotice, Tables, Wait, Work, row_key};

/// The version of the text that a page saves.
const VERSION: u32 = 2;

/// Clones share their rows. No write fails, so no transaction needs rolling back.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    /// By `row_key`.
    rows: Rc<RefCell<BTreeMap<Vec<String>, Row>>>,
    has_changed: Rc<Cell<bool>>,
    notice: Option<StorageNotice>,
}

impl MemoryStorage {
    /// A substitute for lasting storage, with a notice that tells the player why.
    pub fn with_notice(notice: StorageNotice) -> Self {
        Self { notice: Some(notice), ..Self::default() }
    }

    /// Reads what [`Self::text`] wrote, in this or an earlier version.
    pub fn parse(text: &str) -> Result<Self> {
        let (version, body): (u32, Value) = serde_json::from_str(text).map_err(|_| Failure::Damaged)?;
        let storage = Self::default();
        match version {
            0 => return Err(Failure::Damaged),
            1 => migration::from_release_2(body, &storage)?,
            VERSION => {
                for table in TABLES {
                    let rows = body[table.name].as_array().filter(|rows| rows.iter().all(table.is_valid));
                    for row in rows.ok_or(Failure::Damaged)? {
                        storage.replace(table, row.clone())?;
                    }
                }
            }
            _ => return Err(Failure::Newer),
        }
        Ok(storage)
    }

    /// The version and all tables as JSON.
    pub fn text(&self) -> String {
        let tables: BTreeMap<_, _> = TABLES.iter().map(|table| (table.name, self.rows(table, &[]))).collect();
        serde_json::to_string(&(VERSION, tables)).expect("JSON can be written as JSON")
    }

    /// Whether the rows have changed since the last call.
    pub fn take_change(&self) -> bool {
        self.has_changed.take()
    }

    /// Takes the rows of a newer copy, and keeps those of its own that the copy lacks. Keeping any counts as a change.
    pub fn merge(&self, newer: Self) {
        if <dyn Tables>::add_missing(&newer, self) == Ok(true) {
            self.has_changed.set(true);
        }
        self.rows.replace(newer.rows.take());
    }

    fn rows(&self, table: &Table, prefix: &[&str]) -> Vec<Row> {
        let prefix: Vec<_> = [table.name].iter().chain(prefix).map(ToString::to_string).collect();
        let rows = self.rows.borrow();
        let found = rows.range(prefix.clone()..).take_while(|(key, _)| key.starts_with(&prefix));
        found.map(|(_, row)| row.clone()).collect()
    }
}

impl Storage for MemoryStorage {
    fn transact(&mut self, access: Access, _: Wait, work: &mut Work) -> Result<()> {
        if access == Access::Write {
            self.has_changed.set(true);
        }
        work(self)
    }

    fn is_open(&self) -> bool {
        true
    }

    fn take_notice(&mut self) -> Option<StorageNotice> {
        self.notice.take()
    }
}

impl Tables for MemoryStorage {
    fn select(&self, table: &Table, prefix: &[&str]) -> Result<Vec<Row>> {
        Ok(self.rows(table, prefix))
    }

    fn replace(&self, table: &Table, row: Row) -> Result<()> {
        self.rows.borrow_mut().insert(row_key(table, &row), row);
        Ok(())
    }

    fn delete(&self, table: &Table, row: &Row) -> Result<()> {
        self.rows.borrow_mut().remove(&row_key(table, row));
        Ok(())
    }
}
