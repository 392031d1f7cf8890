//! Finding the player's progress again: the keys of a file's levels, their plays, and the bookmarks.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::plays::SavedPlay;
use super::roster::Roster;
use super::{SharedPlay, Store, key, puzzle_key};
use crate::app::ports::records::{Bookmark, Identity, LevelKey, PlayRow, Stamp};
use crate::level::{Level, Overrides};

impl Store {
    /// The lasting keys of all the levels of a file. One that was moved or copied brings its places along.
    pub fn keys(&mut self, file: &str, levels: &[Rc<Level>]) -> Vec<LevelKey> {
        let identities: Vec<_> = levels.iter().map(|level| Identity::of(file, level)).collect();
        let stored = self.read(|tables| Roster::read(tables, file));
        // Neither a broken file nor a failed read says anything about which levels have gone.
        let is_sound = stored.is_some() && levels.iter().any(|level| level.origin.fault.is_none());
        let mut roster =
            self.with_pending(stored.unwrap_or(Roster { file: file.into(), ..Roster::default() }));
        let (before, files) = (roster.levels.clone(), self.files.clone());
        if is_sound
            && key::is_on_disk(file)
            && let Some(Some(origin)) =
                self.read(|tables| roster.origin(tables, &identities, |file| key::exists(&*files, file)))
            && let Some(adopted) = self.adopt(origin, file)
        {
            roster = Roster { played: [adopted.played, roster.played].concat(), ..adopted };
        }
        let listed = roster.updated(identities);
        let keys = listed[..levels.len()].iter().map(|listed| listed.key.clone()).collect();
        if is_sound && listed != before {
            self.pending.rosters.insert(file.into(), listed);
        }
        keys
    }

    /// A level's play under some overrides, which is saved whenever it changes.
    /// If two windows played the level, the later goes on from the earlier.
    pub fn play(&mut self, key: &LevelKey, level: &Level, overrides: &Overrides) -> SharedPlay {
        let variant = overrides.name();
        let fits = |row: &PlayRow| match &row.variant {
            _ if row.key != *key => false,
            Some(name) => *name == variant,
            // Version 1 made the key of the level with its overrides.
            None => {
                overrides.is_empty()
                    || key.puzzle == puzzle_key(&overrides.apply(level))
                        && overrides.seed.is_none_or(|seed| seed == row.setup.seed)
            }
        };
        let is_waiting = |play: &&SharedPlay| {
            Rc::strong_count(play) == 1 && play.borrow().is_pending && fits(&play.borrow().row)
        };
        let play = self.pending.plays.iter().find(is_waiting).cloned().unwrap_or_else(|| {
            let read = self.read(|tables| {
                SavedPlay::read(tables, tables.plays(&key.file)?.into_iter().filter(|(_, row)| fits(row)))
            });
            self.hold(read.unwrap_or_default())
        });
        play.borrow_mut().row.key = key.clone();
        play.borrow_mut().row.variant = Some(variant);
        play
    }

    /// Notes the level that is open.
    pub fn keep_bookmark(&mut self, key: &LevelKey, level: &Level) {
        self.pending.add_bookmark(Bookmark { key: key.clone(), puzzle: puzzle_key(level) });
        self.flush();
    }

    /// The level that was open last in each file, the newest first.
    pub fn bookmarks(&mut self) -> Vec<Bookmark> {
        let stored = self.read(|tables| tables.bookmarks()).unwrap_or_default();
        self.pending.bookmarks.iter().rev().cloned().chain(stored).collect()
    }

    fn hold(&mut self, play: SavedPlay) -> SharedPlay {
        let play = Rc::new(RefCell::new(play));
        self.pending.plays.push(play.clone());
        play
    }

    fn with_pending(&self, mut roster: Roster) -> Roster {
        if let Some(levels) = self.pending.rosters.get(&roster.file) {
            roster.levels.clone_from(levels);
        }
        let plays = self.pending.plays.iter().map(|play| play.borrow()).filter(|play| play.is_pending);
        let keys = plays.map(|play| play.row.key.clone()).filter(|key| key.file == roster.file);
        roster.played.splice(..0, keys.collect::<Vec<_>>());
        roster
    }

    /// Gives a file the places of another, which keeps its own unless it is no longer there.
    fn adopt(&mut self, origin: Roster, file: &str) -> Option<Roster> {
        let origin = self.with_pending(origin);
        let is_moved = !key::exists(&*self.files, &origin.file);
        let is_taken_along = |play: &&SharedPlay| is_moved && play.borrow().row.key.file == origin.file;
        let held: Vec<_> = self.pending.plays.iter().filter(is_taken_along).cloned().collect();
        let is_held = |stamp: &Stamp| held.iter().any(|play| play.borrow().stamps.contains(stamp));
        let read: Vec<_> = self.read(|tables| {
            let mut levels: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (stamp, row) in tables.plays(&origin.file)?.into_iter().filter(|(stamp, _)| !is_held(stamp)) {
                levels.entry((row.key.clone(), row.variant.clone())).or_default().push((stamp, row));
            }
            levels.into_values().map(|rows| SavedPlay::read(tables, rows)).collect()
        })?;
        for play in read.into_iter().map(|play| self.hold(play)).chain(held) {
            let mut play = play.borrow_mut();
            let key = LevelKey { file: file.into(), ..play.row.key.clone() };
            play.move_to(&key);
            if !is_moved {
                play.detach();
            }
        }
        if let Some(Bookmark { key, puzzle }) =
            self.bookmarks().into_iter().find(|bookmark| bookmark.key.file == origin.file)
        {
            self.pending.add_bookmark(Bookmark { key: LevelKey { file: file.into(), ..key }, puzzle });
        }
        if is_moved {
            self.pending.rosters.insert(origin.file.clone(), Vec::new());
        }
        Some(origin.renamed(file))
    }
}
