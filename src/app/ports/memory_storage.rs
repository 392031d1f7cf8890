//! Storage that lasts as long as the program.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::records::{Best, Bookmark, Edit, LevelKey, Listed, Measure, PlayRow, Stamp};
use super::storage::{Access, Result, Storage, Tables, Trouble, Wait, Work};

/// Clones share their records. No call fails, so no transaction needs rolling back.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    records: Rc<RefCell<Records>>,
    trouble: Option<Trouble>,
}

#[derive(Debug, Default)]
struct Records {
    settings: BTreeMap<String, String>,
    /// By puzzle, and then by whether they had help and by measure.
    wins: BTreeMap<String, BTreeMap<(bool, Measure), Best>>,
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
}

impl Storage for MemoryStorage {
    fn transact(&mut self, _: Access, _: Wait, work: &mut Work) -> Result<()> {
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
        let wins = self.borrow().wins.get(puzzle).cloned().unwrap_or_default();
        Ok(wins.into_iter().map(|((_, measure), win)| (measure, win)).collect())
    }

    fn put_win(&self, puzzle: &str, measure: Measure, win: &Best) -> Result<()> {
        self.borrow_mut().wins.entry(puzzle.into()).or_default().insert((win.hinted, measure), win.clone());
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
