//! Where the player is in a level. A save writes only what has changed, and never over another window's play.

use std::cell::RefCell;
use std::rc::Rc;

use super::history;
use crate::app::ports::records::{Edit, LevelKey, PlayRow, Setup, Stamp};
use crate::app::ports::storage::{Result, Tables};
use crate::game::{Entry, Game, Log};
use crate::level::moves::Input;

/// What an edit takes up beside its entries, counted in entries.
const EDIT_WEIGHT: usize = 32;
/// A play is written afresh once its edits outweigh twice its history by this much.
const SLACK: usize = 4096;

/// A play that both the store and its level hold. Once the level lets go, it stays until it is written.
pub type SharedPlay = Rc<RefCell<SavedPlay>>;

/// A level as it was left, and what of that storage has yet to get.
#[derive(Debug, Default)]
pub struct SavedPlay {
    pub(super) row: PlayRow,
    log: Log,
    /// The plays in storage that this one continues, and so may replace.
    pub(super) stamps: Vec<Stamp>,
    /// How many done and undone entries are as storage has them, if it has them as one play.
    kept: Option<[usize; 2]>,
    /// What that play's edits take up.
    weight: usize,
    /// The level has been played, here or before.
    exists: bool,
    pub(super) is_pending: bool,
}

impl SavedPlay {
    /// How the level was left, if it was ever played.
    pub fn left(&self) -> Option<(Setup, &Log)> {
        self.exists.then_some((self.row.setup, &self.log))
    }

    /// Catches up with a game. `since` is the game's revision that this is a copy of, if any.
    pub fn follow(&mut self, game: &Game, since: Option<u64>, setup: Setup) {
        let lengths = self.log.lengths();
        let kept = least(lengths, since.map_or([0, 0], |revision| game.history().unchanged_since(revision)));
        let added = game.log_after(kept);
        self.is_pending |= !self.exists
            || (kept, added.lengths(), added.selected, setup)
                != (lengths, [0, 0], self.log.selected, self.row.setup);
        self.log.replace_after(kept, added);
        (self.row.setup, self.exists) = (setup, true);
        self.kept = self.kept.map(|written| least(written, kept));
    }

    /// Files it under another level, or the same.
    pub fn move_to(&mut self, key: &LevelKey) {
        self.is_pending |= self.exists && self.row.key != *key;
        self.row.key = key.clone();
    }

    /// Makes it a play of its own, which leaves the ones that it was read from as they are.
    pub(super) fn detach(&mut self) {
        (self.stamps, self.kept) = (Vec::new(), None);
    }

    /// One play of several, given newest first. Each earlier one becomes an attempt that undo can reach.
    /// Any that cannot be read is left alone.
    pub(super) fn read(
        tables: &dyn Tables,
        rows: impl IntoIterator<Item = (Stamp, PlayRow)>,
    ) -> Result<Self> {
        let mut play = Self::default();
        for (stamp, row) in rows {
            let Some((log, weight)) = replay(&tables.edits(stamp)?) else { continue };
            if play.exists {
                play.put_after(log);
                play.row.setup.hinted |= row.setup.hinted;
            } else {
                play = Self { row, kept: Some(log.lengths()), log, weight, exists: true, ..play };
            }
            play.stamps.push(stamp);
        }
        Ok(play)
    }

    fn put_after(&mut self, earlier: Log) {
        let mut done = earlier.done;
        if done.last().is_some_and(|entry| entry.input != Input::Restart) {
            done.push(Entry { input: Input::Restart, selected: earlier.selected, joined: false });
        }
        self.log.done.splice(..0, done);
        self.kept = None;
    }

    /// Gives the new stamp and weight, for `note_written` once the transaction has succeeded.
    pub(super) fn write(&self, tables: &dyn Tables) -> Result<(Stamp, usize)> {
        let is_lean = self.weight <= 2 * (self.log.done.len() + self.log.undone.len()) + SLACK;
        // The stamp is gone if another window has gone on from the same play. Then each keeps its own.
        let (stamp, kept, weight) = match (self.kept, &self.stamps[..]) {
            (Some(kept), &[stamp]) if is_lean && tables.has_play(stamp)? => (Some(stamp), kept, self.weight),
            _ => (None, [0, 0], 0),
        };
        let (done, undone) = (self.log.done[kept[0]..].to_vec(), self.log.undone[kept[1]..].to_vec());
        let added = Log { done, undone, selected: self.log.selected };
        let new = tables.put_play(stamp, &self.row, &Edit { kept, added: history::write(&added) })?;
        self.stamps.iter().try_for_each(|&old| tables.delete_play(old))?;
        Ok((new, weight + weigh(&added)))
    }

    pub(super) fn note_written(&mut self, (stamp, weight): (Stamp, usize)) {
        (self.stamps, self.weight) = (vec![stamp], weight);
        (self.kept, self.is_pending) = (Some(self.log.lengths()), false);
    }
}

/// The history that some edits make, and their weight.
fn replay(edits: &[Edit]) -> Option<(Log, usize)> {
    let (mut log, mut weight) = (Log::default(), 0);
    for edit in edits {
        let added = history::read(&edit.added)?;
        weight += weigh(&added);
        log.replace_after(edit.kept, added);
    }
    Some((log, weight))
}

fn weigh(added: &Log) -> usize {
    EDIT_WEIGHT + added.done.len() + added.undone.len()
}

fn least(a: [usize; 2], b: [usize; 2]) -> [usize; 2] {
    [a[0].min(b[0]), a[1].min(b[1])]
}
