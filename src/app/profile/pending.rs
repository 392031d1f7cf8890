//! What has changed and is not yet in storage.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::SharedPlay;
use super::bests::NewWin;
use super::solutions::keep_won_boards;
use crate::app::ports::records::{Bookmark, Listed};
use crate::app::ports::storage::{Access, Failure, Storage, Wait};

#[derive(Debug, Default)]
pub struct Pending {
    pub settings: BTreeMap<String, String>,
    pub wins: Vec<NewWin>,
    /// By file. An empty one is of a file that has moved away.
    pub rosters: BTreeMap<String, Vec<Listed>>,
    /// The newest last.
    pub bookmarks: Vec<Bookmark>,
    /// Every play that a level holds, changed or not, and the changed ones that none holds any more.
    pub plays: Vec<SharedPlay>,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
            && self.wins.is_empty()
            && self.rosters.is_empty()
            && self.bookmarks.is_empty()
            && !self.plays.iter().any(|play| play.borrow().is_pending)
    }

    pub fn add_bookmark(&mut self, bookmark: Bookmark) {
        self.bookmarks.retain(|old| old.key.file != bookmark.key.file);
        self.bookmarks.push(bookmark);
    }

    /// Writes all of it or nothing. After a failure it is all still here.
    pub fn write(&mut self, storage: &mut (dyn Storage + 'static), wait: Wait) -> Result<(), Failure> {
        let plays: Vec<_> = self.plays.iter().filter(|play| play.borrow().is_pending).collect();
        let written = storage.run(Access::Write, wait, |tables| {
            self.settings.iter().try_for_each(|(name, value)| tables.put_setting(name, value))?;
            self.wins.iter().try_for_each(|win| win.write(tables))?;
            self.bookmarks.iter().try_for_each(|bookmark| tables.put_bookmark(&bookmark.key))?;
            keep_won_boards(tables, &self.rosters)?;
            for (file, roster) in &self.rosters {
                tables.put_roster(file, roster)?;
                if roster.is_empty() {
                    tables.delete_bookmark(file)?;
                }
            }
            plays.iter().map(|play| play.borrow().write(tables)).collect::<Result<Vec<_>, _>>()
        })?;
        plays.iter().zip(written).for_each(|(play, written)| play.borrow_mut().note_written(written));
        self.plays.retain(|play| Rc::strong_count(play) > 1);
        *self = Self { plays: std::mem::take(&mut self.plays), ..Self::default() };
        Ok(())
    }
}
