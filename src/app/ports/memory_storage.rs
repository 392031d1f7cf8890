//! Storage that lasts as long as the program.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::records::{Best, Bookmark, Edit, LevelKey, Listed, Measure, PlayRow, Stamp};
use super::storage::{Access, Failure, Result, Storage, Tables, Trouble, Wait, Work};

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
    plays: Plays,
}

impl MemoryStorage {
    /// In place of lasting storage, for a reason that the player should hear.
    pub fn because(trouble: Trouble) -> Self {
        Self { trouble: Some(trouble), ..Self::default() }
    }

    /// Reads what [`Self::text`] wrote.
    pub fn parse(text: &str) -> std::result::Result<Self, Failure> {
        let records = match serde_json::from_str(text) {
            Ok((VERSION, records)) => serde_json::from_value(records).map_err(|_| Failure::Damaged)?,
            Ok((version, _)) if version > VERSION => return Err(Failure::Newer),
            _ => return Err(Failure::Damaged),
        };
        Ok(Self { records: Rc::new(RefCell::new(records)), ..Self::default() })
    }

    /// All the records as JSON.
    pub fn text(&self) -> String {
        serde_json::to_string(&(VERSION, &*self.records.borrow()))
            .expect("the keys of every map are texts or numbers")
    }

    /// Whether the records need saving, which this call takes to be done.
    pub fn take_change(&self) -> bool {
        self.has_changed.take()
    }

    /// Takes over the records of a newer copy, and keeps those of its own that the copy lacks or that are better wins.
    /// If there are any such, the records need saving.
    pub fn merge(&self, newer: Self) {
        let (own, mut merged) = (self.records.take(), newer.records.take());
        let mut has_more = merge_plays(own.plays, &mut merged.plays);
        has_more |= add_missing(own.settings, &mut merged.settings);
        has_more |= add_missing(own.rosters, &mut merged.rosters);
        for key in own.bookmarks {
            if !merged.bookmarks.iter().any(|other| other.file == key.file) {
                merged.bookmarks.push(key);
                has_more = true;
            }
        }
        for (puzzle, own_wins) in own.wins {
            let wins = merged.wins.entry(puzzle).or_default();
            for (measure, win) in own_wins {
                if !wins.iter().any(|(by, other)| *by == measure && other.outranks(&win, measure)) {
                    replace_win(wins, measure, win);
                    has_more = true;
                }
            }
        }
        self.records.replace(merged);
        self.has_changed.set(self.has_changed.get() || has_more);
    }
}

type Plays = BTreeMap<Stamp, (PlayRow, Vec<Edit>)>;

/// Adds the plays of levels that `newer` has none of, and says whether there were any.
///
/// Two copies give out the same stamps, and an open level goes on writing to the stamp that it holds. So a play that
/// is in both keeps its stamp in `own`, and the others in `newer` get stamps that `own` has never used.
fn merge_plays(mut own: Plays, newer: &mut Plays) -> bool {
    let last = own.last_key_value().map_or(0, |(&stamp, _)| stamp);
    let levels: BTreeSet<_> = newer.values().map(|(row, _)| row.key.clone()).collect();
    let stamps: HashMap<_, _> = own.iter().map(|(&stamp, play)| (play, stamp)).collect();
    let restamped = (last + 1..).zip(mem::take(newer).into_values());
    *newer = restamped.map(|(unused, play)| (stamps.get(&play).copied().unwrap_or(unused), play)).collect();
    // New stamps count on from the highest, which therefore must not fall.
    let keeps_last = newer.range(last..).next().is_none();
    own.retain(|&stamp, (row, _)| !levels.contains(&row.key) || keeps_last && stamp == last);
    add_missing(own, newer)
}

/// Says whether it added any entry.
fn add_missing<K: Ord, V>(from: BTreeMap<K, V>, into: &mut BTreeMap<K, V>) -> bool {
    let length = into.len();
    for (key, value) in from {
        into.entry(key).or_insert(value);
    }
    into.len() > length
}

fn replace_win(wins: &mut Vec<(Measure, Best)>, measure: Measure, win: Best) {
    wins.retain(|(by, old)| (*by, old.hinted) != (measure, win.hinted));
    wins.push((measure, win));
    wins.sort_by_key(|(by, win)| (win.hinted, *by));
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

    fn settings(&self) -> Result<Vec<(String, String)>> {
        Ok(self.borrow().settings.clone().into_iter().collect())
    }

    fn put_setting(&self, name: &str, value: &str) -> Result<()> {
        self.borrow_mut().settings.insert(name.into(), value.into());
        Ok(())
    }

    fn wins(&self, puzzle: &str) -> Result<Vec<(Measure, Best)>> {
        Ok(self.borrow().wins.get(puzzle).cloned().unwrap_or_default())
    }

    fn put_win(&self, puzzle: &str, measure: Measure, win: &Best) -> Result<()> {
        replace_win(self.borrow_mut().wins.entry(puzzle.into()).or_default(), measure, win.clone());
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
