//! Storage that lasts as long as the program.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::records::{Best, Bookmark, Edit, LevelKey, Listed, Measure, PlayRow, Stamp};
use super::storage::{Access, Result, Storage, Tables, Trouble, Wait, Work};

/// Of the text that a page keeps the records as.
const VERSION: u32 = 1;

/// Clones share their records. No call fails, so no transaction needs rolling back.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    records: Rc<RefCell<Records>>,
    has_changed: Rc<Cell<bool>>,
    trouble: Option<Trouble>,
}

/// Its fields, and those of the records in it, are a stored format.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Records {
    settings: BTreeMap<String, String>,
    /// By puzzle: one for each measure, with help and without.
    wins: BTreeMap<String, Vec<(Measure, Best)>>,
    /// The newest first.
    bookmarks: Vec<LevelKey>,
    /// By file.
    rosters: BTreeMap<String, Vec<Listed>>,
    plays: BTreeMap<Stamp, (PlayRow, Vec<Edit>)>,
}

impl MemoryStorage {
    /// In place of lasting storage, for a reason that the player should hear.
    pub fn because(trouble: Trouble) -> Self {
        Self { trouble: Some(trouble), ..Self::default() }
    }

    /// All the records as JSON, if any has changed since this was last asked.
    pub fn take_text(&self) -> Option<String> {
        self.has_changed.take().then(|| serde_json::to_string(&(VERSION, &*self.records.borrow())).ok())?
    }

    /// Takes up the records in such a text in place of its own.
    pub fn restore(&self, text: &str) -> std::result::Result<(), Trouble> {
        let unreadable = |error: serde_json::Error| Trouble::Unusable(error.to_string());
        let (VERSION, records) = serde_json::from_str(text).map_err(unreadable)? else {
            return Err(Trouble::Newer);
        };
        self.records.replace(serde_json::from_value(records).map_err(unreadable)?);
        Ok(())
    }
}

impl Storage for MemoryStorage {
    fn transact(&mut self, access: Access, _: Wait, work: &mut Work) -> Result<()> {
        self.has_changed.set(self.has_changed.get() || matches!(access, Access::Write));
        work(&*self.records)
    }

    fn is_open(&self) -> bool {
        true
    }

    fn take_trouble(&mut self) -> Option<Trouble> {
        self.trouble.take()
    }
}

impl Tables for RefCell<Records> {
    fn setting(&self, name: &str) -> Result<Option<String>> {
        Ok(self.borrow().settings.get(name).cloned())
    }

    fn put_setting(&self, name: &str, value: &str) -> Result<()> {
        self.borrow_mut().settings.insert(name.into(), value.into());
        Ok(())
    }

    fn wins(&self, puzzle: &str) -> Result<Vec<(Measure, Best)>> {
        Ok(self.borrow().wins.get(puzzle).cloned().unwrap_or_default())
    }

    fn put_win(&self, puzzle: &str, measure: Measure, win: &Best) -> Result<()> {
        let mut records = self.borrow_mut();
        let wins = records.wins.entry(puzzle.into()).or_default();
        wins.retain(|(by, old)| (*by, old.hinted) != (measure, win.hinted));
        wins.push((measure, win.clone()));
        wins.sort_by_key(|(by, win)| (win.hinted, *by));
        Ok(())
    }

    fn bookmarks(&self) -> Result<Vec<Bookmark>> {
        let records = self.borrow();
        let bookmark = |key: &LevelKey| {
            let listed = records.rosters.get(&key.file).into_iter().flatten().find(|it| it.key == *key);
            Bookmark {
                key: key.clone(),
                puzzle: listed.map_or(&key.puzzle, |it| &it.identity.puzzle).clone(),
            }
        };
        Ok(records.bookmarks.iter().map(bookmark).collect())
    }

    fn put_bookmark(&self, key: &LevelKey) -> Result<()> {
        self.delete_bookmark(&key.file)?;
        self.borrow_mut().bookmarks.insert(0, key.clone());
        Ok(())
    }

    fn delete_bookmark(&self, file: &str) -> Result<()> {
        self.borrow_mut().bookmarks.retain(|key| key.file != file);
        Ok(())
    }

    fn roster(&self, file: &str) -> Result<Vec<Listed>> {
        Ok(self.borrow().rosters.get(file).cloned().unwrap_or_default())
    }

    fn put_roster(&self, file: &str, roster: &[Listed]) -> Result<()> {
        self.borrow_mut().rosters.insert(file.into(), roster.into());
        Ok(())
    }

    fn files_with(&self, puzzle: &str) -> Result<Vec<String>> {
        let records = self.borrow();
        let listed = records.rosters.values().flatten().filter(|it| it.identity.puzzle == puzzle);
        let keys = records.plays.values().map(|(row, _)| &row.key).chain(&records.bookmarks);
        let keys = keys.filter(|key| key.puzzle == puzzle).chain(listed.map(|it| &it.key));
        Ok(keys.map(|key| key.file.clone()).collect::<BTreeSet<_>>().into_iter().collect())
    }

    fn plays(&self, file: &str) -> Result<Vec<(Stamp, PlayRow)>> {
        let records = self.borrow();
        let plays = records.plays.iter().rev().filter(|(_, (row, _))| row.key.file == file);
        Ok(plays.map(|(&stamp, (row, _))| (stamp, row.clone())).collect())
    }

    fn edits(&self, stamp: Stamp) -> Result<Vec<Edit>> {
        Ok(self.borrow().plays.get(&stamp).map(|(_, edits)| edits.clone()).unwrap_or_default())
    }

    fn has_play(&self, stamp: Stamp) -> Result<bool> {
        Ok(self.borrow().plays.contains_key(&stamp))
    }

    fn put_play(&self, stamp: Option<Stamp>, play: &PlayRow, edit: &Edit) -> Result<Stamp> {
        let plays = &mut self.borrow_mut().plays;
        let next = plays.last_key_value().map_or(1, |(last, _)| last + 1);
        let (_, mut edits) = stamp.and_then(|stamp| plays.remove(&stamp)).unwrap_or_default();
        edits.push(edit.clone());
        plays.insert(next, (play.clone(), edits));
        Ok(next)
    }

    fn delete_play(&self, stamp: Stamp) -> Result<()> {
        self.borrow_mut().plays.remove(&stamp);
        Ok(())
    }
}
