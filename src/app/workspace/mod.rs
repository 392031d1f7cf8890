//! The open level files: their levels with stable identities, their undo history, and their saving.
//!
//! An edit changes a [`Document`] in memory, and the disk follows in the background. Another program's save is
//! merged into the document, level by level.

mod autosave;
mod blank;
mod change;
mod contents;
mod document;
mod edits;
mod history;
mod identity;
mod saver;
#[cfg(test)]
mod tests;
mod version;
mod write_log;

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use encoding_rs::Encoding;

use super::ports::jobs::Jobs;
use crate::files::Files;
use crate::game::Game;
use crate::level::edit::Update;
use crate::level::{Level, Pack, puzzle_key};
use crate::problem::Problem;
use crate::rules::ModFiles;
pub use blank::{blank_level, blank_like};
pub use document::Document;
pub use history::UndoOrRedo;
pub use identity::{LevelId, OpenLevel};

/// A change to one level of a file.
#[derive(Clone, Debug)]
pub enum LevelEdit {
    /// Gives it another level's board, rules, texts and stored moves.
    Change(Box<Level>),
    AddAfter(Box<Level>),
    Duplicate,
    Delete,
    /// Swaps the level with the one at this offset from it.
    Move(isize),
    /// Changes its stored solutions. The update's index is ignored.
    Store(Update),
}

/// Why a file lacks some edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Unsaved {
    /// Its format cannot hold them.
    Misfit,
    /// The file cannot be written.
    Failed(Problem),
}

/// What reading the files again has found. Of several files, the last in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refresh {
    Unchanged,
    /// Another program is in the middle of a save.
    Postponed,
    Changed,
}

/// What has come of saving since the last report.
#[derive(Default)]
pub struct SaveReport {
    /// A write has ended, in success or not.
    pub has_written: bool,
    /// A write has found another program's save, so `Workspace::refresh` is due.
    pub is_outdated: bool,
    /// An outside save has dropped edits, which the next undo puts back.
    pub has_dropped_edits: bool,
    /// A new reason why a file cannot be written.
    pub failure: Option<Problem>,
}

pub struct Workspace {
    files: Arc<dyn Files>,
    /// The encoding that the user has named.
    encoding: Option<&'static Encoding>,
    /// The files whose levels are on show, in their order.
    open: Vec<Document>,
    /// Edited files that are no longer on show. They keep their undo history, and are still saved.
    closed: Vec<Document>,
}

impl Workspace {
    pub fn open(files: Arc<dyn Files>, paths: &[PathBuf], encoding: Option<&'static Encoding>) -> Self {
        let open = paths.iter().map(|path| Document::open(files.clone(), path, encoding)).collect();
        Self { files, encoding, open, closed: Vec::new() }
    }

    /// Packs that are in no file.
    pub fn of(files: Arc<dyn Files>, packs: Vec<Pack>) -> Self {
        let open = packs.into_iter().map(|pack| Document::of(files.clone(), pack)).collect();
        Self { files, encoding: None, open, closed: Vec::new() }
    }

    pub fn documents(&self) -> &[Document] {
        &self.open
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.open.iter().find(|document| document.path() == path)
    }

    /// The levels of all open files, in one row.
    pub fn levels(&self) -> impl Iterator<Item = OpenLevel> {
        self.open.iter().flat_map(Document::levels)
    }

    /// Makes an edit as one undo step, and gives the level to show afterwards.
    pub fn edit(&mut self, id: LevelId, edit: LevelEdit) -> Result<LevelId, Problem> {
        self.document_of(id)?.edit(id, edit)
    }

    /// Adds a level that no undo takes away, and gives its identity.
    pub fn add_permanently(&mut self, after: LevelId, level: Level) -> Result<LevelId, Problem> {
        let document = self.document_of(after)?;
        let id = document.edit(after, LevelEdit::AddAfter(Box::new(level)))?;
        document.forget_last_step();
        Ok(id)
    }

    /// Moves a level to the end of the file at an offset from its own, and gives its new identity. It is taken out of
    /// its own file only once the other has been written.
    pub fn move_to_file(&mut self, id: LevelId, way: isize, mods: &ModFiles) -> Result<LevelId, Problem> {
        let level =
            self.document_of(id)?.levels().find(|open| open.id == id).expect("it is in this file").level;
        level.origin.fault.clone().map_or(Ok(()), Err)?;
        let from = self.open.iter().position(|document| document.contains(id));
        let to = from.and_then(|from| from.checked_add_signed(way));
        let Some(target) = to.and_then(|to| self.open.get_mut(to)) else { return Ok(id) };
        let path = target.path().to_owned();
        if !target.is_editable() {
            return Err(Problem::in_file(&path, "this file cannot be edited"));
        }
        let last = target.levels().last().expect("a file has a level").id;
        let new = target.edit(last, LevelEdit::AddAfter(Box::new(Level::clone(&level))))?;
        let moved = target.levels().last().expect("a file has a level").level;
        let facts =
            |level: &Level| (puzzle_key(level), level.par, level.puzzle.seed, Game::new(level, mods).is_ok());
        let written = match facts(&moved) == facts(&level) {
            true => target.write_now(),
            false => Err(Problem::in_file(&path, "the level would not be the same in this file").advise(
                "compare the options, legend and seed at the top of both files, and the mods beside them",
            )),
        };
        if let Err(problem) = written {
            target.cancel_last_step()?;
            return Err(problem);
        }
        self.edit(id, LevelEdit::Delete)?;
        Ok(new)
    }

    /// Gives up the edits that a level's file lacks.
    pub fn discard(&mut self, id: LevelId) -> Result<(), Problem> {
        self.document_of(id)?.discard(id)
    }

    /// Undoes or redoes the latest step in any open file, and gives the level that it was about.
    pub fn reverse(&mut self, direction: UndoOrRedo) -> Result<Option<LevelId>, Problem> {
        let latest = self.open.iter_mut().max_by_key(|document| document.recency(direction));
        latest.map_or(Ok(None), |document| document.reverse(direction))
    }

    /// Returns a level of an edited file, after updating its line numbers for the edits above it.
    pub fn update_line_numbers(&mut self, id: LevelId) -> Option<Rc<Level>> {
        self.document_of(id).ok()?.update_line_numbers(id)
    }

    /// Whether `refresh` with these paths would find anything different.
    pub fn is_stale(&self, paths: &[PathBuf]) -> bool {
        !self.open.iter().map(Document::path).eq(paths) || self.open.iter().any(Document::is_stale)
    }

    /// Makes these the open files, and reads what other programs have saved.
    pub fn refresh(&mut self, paths: &[PathBuf]) -> Refresh {
        let is_same_list = self.open.iter().map(Document::path).eq(paths);
        let mut outcome = if is_same_list { Refresh::Unchanged } else { Refresh::Changed };
        let known = self.open.drain(..).chain(self.closed.drain(..));
        let mut known: BTreeMap<_, _> =
            known.map(|document| (document.path().to_owned(), document)).collect();
        for path in paths {
            self.open.push(match known.remove(path) {
                Some(mut document) => {
                    outcome = outcome.max(document.refresh());
                    document
                }
                None => Document::open(self.files.clone(), path, self.encoding),
            });
        }
        self.closed.extend(known.into_values().filter(Document::is_edited));
        outcome
    }

    /// Takes the edited files of another workspace, with their undo history and all that is unsaved.
    pub fn take_over(&mut self, other: &mut Self) {
        let mut edited = mem::take(&mut other.closed);
        for document in other.open.iter_mut().filter(|document| document.is_edited()) {
            let copy = document.unedited_copy();
            edited.push(mem::replace(document, copy));
        }
        for mut document in edited {
            match self.open.iter_mut().find(|open| open.path() == document.path()) {
                Some(open) => {
                    document.refresh();
                    *open = document;
                }
                None => self.closed.push(document),
            }
        }
    }

    /// Collects the outcome of finished writes, and starts those that are due.
    pub fn save(&mut self, jobs: &dyn Jobs, now: Instant) -> SaveReport {
        let mut report = SaveReport::default();
        for document in &mut self.closed {
            document.save(jobs, now, &mut report);
            // Nothing on show depends on it, so it need not wait for a reload.
            if mem::take(&mut report.is_outdated) {
                document.refresh();
            }
        }
        for document in &mut self.open {
            document.save(jobs, now, &mut report);
        }
        report
    }

    /// Whether a write has been started whose outcome `save` has yet to take in.
    pub fn is_writing(&self) -> bool {
        self.open.iter().any(Document::is_writing)
    }

    /// When `save` next has a write to try again.
    pub fn deadline(&self) -> Option<Instant> {
        self.open.iter().chain(&self.closed).filter_map(Document::retry_at).min()
    }

    fn document_of(&mut self, id: LevelId) -> Result<&mut Document, Problem> {
        let document = self.open.iter_mut().find(|document| document.contains(id));
        document.ok_or_else(|| Problem::new("that level is no longer in its file"))
    }
}
