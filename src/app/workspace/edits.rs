//! The edits of one file: what is in memory, what is on disk, and how the two meet another program's saves.

use std::collections::{BTreeSet, HashMap};
use std::mem;

use super::LevelId;
use super::change::Change;
use super::contents::Contents;
use super::history::{History, UndoOrRedo, UndoStep};
use super::version::Version;
use super::write_log::WriteLog;
use crate::level::edit::Side;
use crate::problem::Problem;

pub struct Edits {
    /// The file with all edits.
    present: Version,
    /// The file as it was last read or written.
    saved: Version,
    history: History,
    log: WriteLog,
    /// The levels that have been edited since another program last saved the file.
    recently_edited: BTreeSet<LevelId>,
}

/// What an outside save has done to the edits.
pub struct Merge {
    /// The version that it replaced, if that had edits which may now be gone.
    pub replaced: Option<Version>,
    /// Whether it dropped edits that the next undo puts back.
    pub has_dropped_edits: bool,
}

impl Edits {
    pub fn new(saved: Version) -> Self {
        let (history, log, recently_edited) = Default::default();
        Self { present: saved.clone(), saved, history, log, recently_edited }
    }

    pub fn present(&self) -> &Version {
        &self.present
    }

    pub fn saved(&self) -> &Version {
        &self.saved
    }

    /// Whether the text in memory differs from the file's.
    pub fn needs_write(&self) -> bool {
        let (present, saved) = (&self.present.sections, &self.saved.sections);
        self.present.layout != self.saved.layout
            || present.values().zip(saved.values()).any(|(present, saved)| present.text != saved.text)
    }

    pub fn recency(&self, direction: UndoOrRedo) -> Option<u64> {
        self.history.recency(direction)
    }

    pub fn earlier_texts(&self) -> HashMap<&str, LevelId> {
        self.log.earlier_texts()
    }

    /// Goes on to a new version as one undo step, and updates `contents` to it.
    pub fn commit(
        &mut self,
        version: Version,
        focus: (LevelId, LevelId),
        contents: &mut Contents,
    ) -> Result<(), Problem> {
        let change = self.advance(version, contents)?;
        if !change.is_empty() {
            self.history.record(UndoStep { change, focus });
        }
        Ok(())
    }

    /// Drops the step that would be undone or redone next.
    pub fn forget_step(&mut self, direction: UndoOrRedo) {
        self.history.take_next(direction);
    }

    /// Undoes or redoes one step, and gives the level that it was about.
    pub fn reverse(
        &mut self,
        direction: UndoOrRedo,
        contents: &mut Contents,
    ) -> Result<Option<LevelId>, Problem> {
        let Some(UndoStep { change, focus }) = self.history.take_next(direction) else { return Ok(None) };
        let version = change.apply(&self.present, None).ok_or_else(|| {
            Problem::in_file(&contents.path, "that edit was skipped: another program has changed its lines")
        })?;
        let change = self.advance(version, contents)?;
        self.history.record_reversal(direction, UndoStep { change, focus });
        Ok(Some(focus.1))
    }

    /// Records that the file now holds a version.
    pub fn record_write(&mut self, version: Version) {
        self.log.record(Change::between(&self.saved, &version));
        self.saved = version;
    }

    /// Takes in another program's save, which reads as `contents`. The save wins every conflict. Edits that
    /// were not yet written are made again on top of it, and `contents` is updated to the result.
    pub fn merge(&mut self, theirs: Version, contents: &mut Contents) -> Merge {
        let unsaved = Change::between(&self.saved, &self.present);
        let apply = |change: &Change, version: &Version, winner| {
            change.apply(version, Some(winner)).expect("every conflict has a winner")
        };
        let restored = apply(&self.log.missing_from(&theirs, &self.saved), &theirs, Side::Ours);
        let restored = apply(&unsaved, &restored, Side::Ours);
        let mut merged = apply(&unsaved, &theirs, Side::Theirs);
        match contents.updated(&theirs, &merged) {
            Ok(updated) => *contents = updated,
            Err(_) => merged = theirs.clone(),
        }

        let dropped = Change::between(&restored, &merged);
        let has_dropped_edits = !dropped.is_empty();
        if has_dropped_edits {
            let changed = restored.layout.order.iter().find(|id| dropped.sections.contains_key(id));
            let focus = *changed.unwrap_or(&restored.layout.order[0]);
            self.history.record(UndoStep { change: dropped, focus: (focus, focus) });
        }
        let edited = mem::replace(&mut self.recently_edited, unsaved.sections.into_keys().collect());
        let is_overwritten = |id| self.present.sections.get(id) != merged.sections.get(id);
        let needs_backup = has_dropped_edits || edited.iter().any(is_overwritten);
        self.saved = theirs;
        let replaced = mem::replace(&mut self.present, merged);
        Merge { replaced: needs_backup.then_some(replaced), has_dropped_edits }
    }

    fn advance(&mut self, version: Version, contents: &mut Contents) -> Result<Change, Problem> {
        *contents = contents.updated(&self.present, &version)?;
        let change = Change::between(&self.present, &version);
        self.recently_edited.extend(change.sections.keys());
        self.present = version;
        Ok(change)
    }
}
