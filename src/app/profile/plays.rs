//! Where the player is in a level. A save writes only what has changed, and never over another window's play.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{LevelKey, Store, history};
use crate::app::ports::records::{PlayEdit, Record, Setup};
use crate::app::ports::storage::{Result, Tables};
use crate::game::{Entry, Game, Log};
use crate::level::Overrides;
use crate::level::moves::Input;

/// A stored play may have one edit for this many entries of its history. With more it is rewritten as one edit.
const ENTRIES_PER_EDIT: usize = 64;
/// A play with more edits is rewritten, however long its history is.
const MAX_EDITS: usize = 128;

/// A play that both the store and its level hold. Once the level drops it, it stays until it is written.
pub type SharedPlay = Rc<RefCell<SavedPlay>>;

/// A copy of a level's play, which knows how it differs from storage.
#[derive(Debug, Default)]
pub struct SavedPlay {
    pub(super) key: LevelKey,
    variant: String,
    /// `None` until the level has been played.
    setup: Option<Setup>,
    log: Log,
    /// The last edit of each stored play that this one continues, and so may replace.
    sources: Vec<PlayEdit>,
    /// How many done and undone entries are as storage has them, if it has them as one play under this key.
    stored_lengths: Option<[usize; 2]>,
    has_changed: bool,
}

impl SavedPlay {
    /// How the level was left, if it was ever played.
    pub fn state(&self) -> Option<(Setup, &Log)> {
        Some((self.setup?, &self.log))
    }

    /// Copies what has changed in a game. `since` is the game's revision that this is a copy of, if any.
    pub fn update(&mut self, game: &Game, since: Option<u64>, setup: Setup) {
        let lengths = self.log.lengths();
        let kept = least(lengths, since.map_or([0, 0], |revision| game.history().unchanged_since(revision)));
        let added = game.log_after(kept);
        self.has_changed |= (kept, added.lengths(), added.selected, Some(setup))
            != (lengths, [0, 0], self.log.selected, self.setup);
        self.log.replace_after(kept, added);
        self.setup = Some(setup);
        self.stored_lengths = self.stored_lengths.map(|stored| least(stored, kept));
    }

    pub fn move_to(&mut self, key: &LevelKey) {
        if self.key != *key {
            (self.key, self.stored_lengths, self.has_changed) = (key.clone(), None, true);
        }
    }

    /// Makes this a copy, whose next write leaves the plays that it was read from in storage.
    pub(super) fn forget_sources(&mut self) {
        (self.sources, self.stored_lengths) = (Vec::new(), None);
    }

    pub(super) fn is_unwritten(&self) -> bool {
        self.has_changed && self.setup.is_some()
    }

    /// Joins the stored plays of one level and variant. Each earlier one becomes an attempt that undo can reach.
    /// Any that cannot be read is left in storage.
    fn from_plays(mut plays: Vec<Vec<PlayEdit>>) -> Self {
        plays.sort_by_key(|edits| edits.last().map(|last| last.number));
        let mut joined = Self::default();
        for mut edits in plays.into_iter().rev() {
            let (Some(log), Some(last)) = (apply_edits(&edits), edits.pop()) else { continue };
            if let Some(setup) = &mut joined.setup {
                setup.hinted |= last.setup.hinted;
                joined.prepend_attempt(log);
            } else {
                joined.key = LevelKey { file: last.file.clone(), level: last.level.clone() };
                (joined.variant, joined.setup) = (last.variant.clone(), Some(last.setup));
                (joined.stored_lengths, joined.log) = (Some(log.lengths()), log);
            }
            joined.sources.push(last);
        }
        joined
    }

    fn prepend_attempt(&mut self, earlier: Log) {
        self.stored_lengths = None;
        let mut done = earlier.done;
        if self.log.done.starts_with(&done) {
            return;
        }
        if done.last().is_some_and(|entry| entry.input != Input::Restart) {
            done.push(Entry { input: Input::Restart, selected: earlier.selected, joined: false });
        }
        self.log.done.splice(..0, done);
    }

    /// Gives the edit that it wrote, for `mark_written` once the transaction has succeeded.
    pub(super) fn write(&self, tables: &dyn Tables) -> Result<PlayEdit> {
        let (LevelKey { file, level }, variant) = (self.key.clone(), self.variant.clone());
        let number =
            tables.get::<PlayEdit>(&[&file, &level, &variant])?.pop().map_or(1, |last| last.number + 1);
        let mut replaced = Vec::new();
        for source in &self.sources {
            let mut edits: Vec<PlayEdit> = tables.get(&[&source.file, &source.level, &source.variant])?;
            edits.retain(|edit| edit.play == source.play);
            // If another window has continued the same play, each window keeps its own.
            if edits.last() == Some(source) {
                replaced.extend(edits);
            }
        }
        let max_edits = MAX_EDITS.min((self.log.done.len() + self.log.undone.len()) / ENTRIES_PER_EDIT);
        let (play, [kept_done, kept_undone]) = match (self.stored_lengths, replaced.last()) {
            (Some(kept), Some(last)) if replaced.len() < max_edits => (last.play, kept),
            _ => {
                for edit in &replaced {
                    tables.delete(PlayEdit::TABLE, &edit.to_row())?;
                }
                (number, [0, 0])
            }
        };
        let (done, undone) = (self.log.done[kept_done..].to_vec(), self.log.undone[kept_undone..].to_vec());
        let added = history::write(&Log { done, undone, selected: self.log.selected });
        let setup = self.setup.unwrap_or_default();
        let edit = PlayEdit { file, level, variant, number, play, setup, kept_done, kept_undone, added };
        tables.put(&edit)?;
        Ok(edit)
    }

    pub(super) fn mark_written(&mut self, edit: PlayEdit) {
        (self.sources, self.stored_lengths, self.has_changed) = (vec![edit], Some(self.log.lengths()), false);
    }
}

impl Store {
    /// A level's play under some overrides. The store writes it whenever it has changed.
    pub fn play(&mut self, key: &LevelKey, overrides: &Overrides) -> SharedPlay {
        let variant = overrides.name();
        self.drop_unused_plays();
        let is_unwritten_copy = |play: &&SharedPlay| {
            Rc::strong_count(play) == 1 && play.borrow().key == *key && play.borrow().variant == variant
        };
        if let Some(play) = self.plays.iter().find(is_unwritten_copy) {
            return play.clone();
        }
        let stored = self.read_plays(&[&key.file, &key.level, &variant]).pop().unwrap_or_default();
        let play = Rc::new(RefCell::new(SavedPlay { key: key.clone(), variant, ..stored }));
        self.plays.push(play.clone());
        play
    }

    pub fn has_play(&self, key: &LevelKey) -> bool {
        self.plays.iter().any(|play| play.borrow().key == *key && play.borrow().setup.is_some())
            || !self.read_plays(&[&key.file, &key.level]).is_empty()
    }

    /// The stored plays under a prefix of their key, except those that a play in memory already continues.
    pub(super) fn read_plays(&self, prefix: &[&str]) -> Vec<SavedPlay> {
        let mut levels: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for edit in self.get::<PlayEdit>(prefix) {
            let plays = levels.entry((edit.level.clone(), edit.variant.clone())).or_default();
            plays.entry(edit.play).or_default().push(edit);
        }
        let is_in_memory =
            |last: &PlayEdit| self.plays.iter().any(|play| play.borrow().sources.contains(last));
        let joined = levels.into_values().map(|plays| {
            let plays = plays.into_values().filter(|edits| !edits.last().is_some_and(is_in_memory));
            SavedPlay::from_plays(plays.collect())
        });
        joined.filter(|play| play.setup.is_some()).collect()
    }
}

/// The history that some edits make.
fn apply_edits(edits: &[PlayEdit]) -> Option<Log> {
    let mut log = Log::default();
    for edit in edits {
        log.replace_after([edit.kept_done, edit.kept_undone], history::read(&edit.added)?);
    }
    Some(log)
}

fn least(a: [usize; 2], b: [usize; 2]) -> [usize; 2] {
    [a[0].min(b[0]), a[1].min(b[1])]
}
