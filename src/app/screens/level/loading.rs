//! Opening a level, and following it through saves.

use std::mem;
use std::rc::Rc;

use super::LevelScreen;
use super::reading::Reading;
use crate::app::event::Kind;
use crate::app::library::Library;
use crate::app::pairing::identities;
use crate::app::play::Play;
use crate::game::Game;
use crate::level::moves::Input;
use crate::render::HitMap;
use crate::store::LevelMatcher;

impl LevelScreen {
    /// Whether a level file or a mod differs from what was loaded.
    pub(in crate::app) fn is_stale(&self) -> bool {
        self.library.is_stale(&self.levels[self.current].origin.source.path) || self.play.mods_changed()
    }

    /// Catches up with the disk. If every file is as it was, nothing happens.
    pub(in crate::app) fn reload(&mut self) {
        let levels_changed = self.library.refresh(&self.levels[self.current].origin.source.path);
        if !levels_changed && !self.play.mods_changed() {
            return;
        }
        self.keep_play();
        self.editing = true;
        self.move_on_at = None;
        if !levels_changed || self.follow_levels() {
            self.load();
            self.announce(Kind::Reload);
        } else {
            self.start();
        }
    }

    pub(super) fn reshuffle(&mut self) {
        if !self.play.game().is_some_and(Game::is_shuffled) {
            return;
        }
        (self.move_on_at, self.loaded) = (None, true);
        match self.play.reshuffle(&self.levels[self.current], &self.overrides, self.library.mod_files()) {
            Ok(()) => self.announce(Kind::Start),
            Err(problem) => self.record(Kind::Error, Some(problem)),
        }
    }

    /// Turns to other levels, where the player left off in them.
    pub(in crate::app::screens) fn switch(&mut self, library: Library) {
        self.keep_play();
        (self.levels, self.play) = (library.levels(), Play::default());
        let left = mem::replace(&mut self.library, library);
        // A row of pastes must not lose the way back to a collection.
        if left.is_built_in() || left.is_on_disk() || self.earlier.is_none() {
            self.earlier = Some(left);
        }
        (self.missed, self.editing) = (None, false);
        self.parked.clear();
        self.orphans.clear();
        self.progress.forget_keys();
        self.current = self.bookmarked().unwrap_or(0);
        self.start();
    }

    /// The levels that were open before these.
    pub(in crate::app::screens) fn earlier(&self) -> Option<&Library> {
        self.earlier.as_ref()
    }

    pub(in crate::app::screens) fn take_earlier(&mut self) -> Option<Library> {
        self.earlier.take()
    }

    /// Opens a level on request, even the one that is on show.
    pub(in crate::app::screens) fn enter(&mut self, index: usize) {
        match index == self.current {
            true if self.is_won() => self.start(),
            true => self.announce(Kind::Start),
            false => self.open(index),
        }
    }

    /// Turns to another level, if there is one at this index.
    pub(super) fn open(&mut self, index: usize) {
        if index != self.current && index < self.levels.len() {
            self.park();
            self.unpark(index);
            self.start();
        }
    }

    fn park(&mut self) {
        self.keep_play();
        self.play.leave();
        self.parked.insert(self.current, mem::take(&mut self.play));
    }

    fn unpark(&mut self, index: usize) {
        self.current = index;
        self.play = self.parked.remove(&index).unwrap_or_default();
    }

    pub(super) fn start(&mut self) {
        self.reading = Reading::default();
        self.drawn = HitMap::default();
        (self.viewpoint, self.has_offered_replay) = Default::default();
        self.move_on_at = None;
        self.load();
        // A won level opens at its start, one undo away from the win.
        if self.is_won() {
            // The play keeps a failure, and `announce` reports it.
            self.play.input(Input::Restart).ok();
            self.play.hinted = false;
        }
        self.announce(Kind::Start);
    }

    fn load(&mut self) {
        self.loaded = true;
        self.recall();
        let level = &self.levels[self.current];
        self.play.load_with(level, &self.overrides, self.library.mod_files());
        self.play.mention_warnings(self.library.warnings(level));
        self.reading.follow(&self.worded());
    }

    /// Hands each play to its level's new version, and says whether the level on show is still there.
    fn follow_levels(&mut self) -> bool {
        let shown = self.levels[self.current].clone();
        let mut plays = mem::take(&mut self.parked);
        plays.insert(self.current, mem::take(&mut self.play));
        let mut old = mem::replace(&mut self.levels, self.library.levels());
        let listed = old.len();
        for (level, play) in self.orphans.drain(..) {
            plays.insert(old.len(), play);
            old.push(level);
        }

        let (before, after) = (identities(&old), identities(&self.levels));
        let mut matcher = LevelMatcher::new(&before, &after);
        // The level on show is the likeliest to have been edited, so it chooses first.
        let mut target = matcher.same_or_edited(self.current);
        for (index, play) in plays {
            let Some(at) = (if index < listed { matcher.same_or_edited(index) } else { matcher.same(index) })
            else {
                self.orphans.push((old[index].clone(), play));
                continue;
            };
            self.parked.insert(at, play);
            if self.missed.take_if(|missed| Rc::ptr_eq(missed, &old[index])).is_some() {
                target = Some(at);
            }
        }
        self.refile_parked();
        if target.is_none() {
            self.missed.get_or_insert(shown);
        }
        self.unpark(target.unwrap_or(self.current.min(self.levels.len() - 1)));
        target.is_some()
    }

    /// Records how a load went. A level that opens on its last good version both starts and errs.
    fn announce(&mut self, kind: Kind) {
        self.replay = None;
        self.aiming.clear();
        let problem = self.problem().cloned();
        let is_announced = problem.is_none() || kind == Kind::Start && self.play.game().is_some();
        self.advisor.open(self.play.puzzle(), is_announced);
        self.show_advisor();
        if is_announced {
            self.record(kind, None);
        }
        if problem.is_some() {
            self.record(Kind::Error, problem);
        }
    }
}
