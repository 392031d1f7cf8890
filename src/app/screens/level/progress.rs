//! Where the level screen meets the store: resuming, saving, and the best wins.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::LevelScreen;
use crate::app::event::Kind;
use crate::game::Game;
use crate::language::t;
use crate::store::{Best, Bests, LevelKey, Trouble, file_key, puzzle_key};

/// How long changes are gathered before they are saved. A kill loses no more than this.
const SAVE_DELAY: Duration = Duration::from_millis(400);

/// What is known of the level on show, and what is yet to be saved of it.
#[derive(Debug, Default)]
pub struct Progress {
    /// The keys of the levels in the files that have been visited, by index.
    keys: HashMap<usize, LevelKey>,
    pub bests: Option<Bests>,
    unsaved: bool,
    /// Whether the play was known to have had help when it was last loaded or saved.
    hinted: bool,
    pub save_at: Option<Instant>,
}

impl Progress {
    /// The levels have changed.
    pub fn forget_keys(&mut self) {
        self.keys.clear();
    }
}

impl LevelScreen {
    /// The index of the level where the player left off.
    pub(super) fn bookmarked(&mut self) -> Option<usize> {
        let levels = self.levels.clone();
        let starts = (0..levels.len())
            .filter(|&at| at == 0 || levels[at - 1].origin.source.path != levels[at].origin.source.path);
        let files: HashMap<_, _> = starts.map(|at| (self.file_name(at), at)).collect();
        let puzzles = LazyCell::new(|| {
            levels.iter().enumerate().map(|(at, level)| (puzzle_key(level), at)).collect::<HashMap<_, _>>()
        });
        // A later bookmark may be in one of these files under its old name. A visit brings it along.
        if files.len() == 1 {
            self.key(0);
        }
        for mark in self.store.bookmarks().iter().take_while(|mark| !files.contains_key(&mark.key.file)) {
            if let Some(&at) =
                (files.len() > 1 && self.library.is_on_disk()).then(|| puzzles.get(&mark.puzzle)).flatten()
            {
                let file = self.key(at).file;
                if self.store.bookmarks().first().is_some_and(|newest| newest.key.file == file) {
                    break;
                }
            }
        }
        let mark = self.store.bookmarks().into_iter().find(|mark| files.contains_key(&mark.key.file))?.key;
        let file = self.file_around(files[&mark.file]);
        file.clone().find(|&at| self.key(at) == mark).or(Some(file.start))
    }

    /// Before a level loads: finds its saved play if it has not been opened yet, and its bests.
    pub(super) fn recall(&mut self) {
        let (key, level) = (self.key(self.current), self.levels[self.current].clone());
        if self.play.game().is_none() {
            self.play.attach(self.store.play(&key, &level, &self.overrides));
        }
        self.progress.bests = self.store.bests(&self.overrides.apply(&level), &self.library.mod_files());
        // A file that does not load has no level to mark, and keeps the bookmark that it has.
        if self.library.problem(&level).is_none() {
            self.store.keep_bookmark(&key, &level);
        }
        self.progress.hinted = self.play.hinted;
    }

    /// After a reload has handed the plays to the new levels: saves each under its level's key.
    pub(super) fn refile_parked(&mut self) {
        self.progress.forget_keys();
        let opened = self.parked.iter().filter(|(_, play)| play.game().is_some());
        for index in opened.map(|(&index, _)| index).collect::<Vec<_>>() {
            let key = self.key(index);
            self.parked[&index].move_to(&key);
        }
    }

    /// The player's win with the fewest moves, of any level.
    pub(in crate::app::screens) fn best_of(&mut self, index: usize) -> Option<Best> {
        let level = self.overrides.apply(&self.levels[index]);
        self.store.bests(&level, &self.library.mod_files()).map(|bests| bests.by_moves)
    }

    /// Takes note of an event. A win is saved at once, the rest soon.
    pub(super) fn note_progress(&mut self, kind: Kind) {
        self.progress.unsaved |= self.play.is_worth_saving()
            || kind == Kind::Start && self.play.game().is_some_and(Game::is_shuffled);
        let Some(game) =
            self.play.game().filter(|_| matches!(kind, Kind::Move | Kind::Redo) && self.is_won())
        else {
            return;
        };
        let (moves, pushes, seed) = (game.moves(), game.pushes(), game.seed());
        let mut win = Best { solution: String::new(), moves, pushes, seed, hinted: self.play.hinted };
        if self.progress.bests.as_ref().is_none_or(|bests| bests.are_beaten_by(&win)) {
            win.solution = game.notation();
            self.store.keep_win(game.level(), &self.library.mod_files(), &win);
            let earlier =
                self.progress.bests.take().into_iter().flat_map(|old| [old.by_moves, old.by_pushes]);
            self.progress.bests = Bests::of(&earlier.chain([win]).collect::<Vec<_>>());
        }
    }

    /// Saves if that is due, and says whether there is a new notice to show. A save that fails is due again.
    pub(super) fn tend_progress(&mut self, now: Instant) -> bool {
        if self.progress.save_at.take_if(|at| *at <= now).is_some() {
            self.hand_over_play();
            self.store.retry();
        }
        if self.is_unsaved() || self.store.is_behind() {
            self.progress.save_at.get_or_insert(now + SAVE_DELAY);
        }
        let Some(trouble) = self.store.take_trouble() else { return false };
        self.play.tell(match trouble {
            Trouble::SetAside(path) => t!("progress-set-aside", path = path.display().to_string()),
            Trouble::Newer => t!("progress-newer"),
            Trouble::Unusable(why) => t!("progress-unusable", why = why),
            Trouble::Over => t!("progress-saved-again"),
        });
        true
    }

    /// Saves the play on show, if it has changed.
    pub(super) fn keep_play(&mut self) {
        self.hand_over_play();
        self.store.flush();
    }

    fn hand_over_play(&mut self) {
        if self.is_unsaved() {
            self.play.save();
        }
        (self.progress.unsaved, self.progress.hinted) = (false, self.play.hinted);
    }

    fn is_unsaved(&self) -> bool {
        self.progress.unsaved || self.progress.hinted != self.play.hinted
    }

    fn key(&mut self, index: usize) -> LevelKey {
        if !self.progress.keys.contains_key(&index) {
            let file = self.file_around(index);
            let keys = self.store.keys(&self.file_name(index), &self.levels[file.clone()]);
            self.progress.keys.extend(file.zip(keys));
        }
        self.progress.keys[&index].clone()
    }

    /// The indices of the levels that share a file with one.
    fn file_around(&self, index: usize) -> Range<usize> {
        let is_near =
            |&at: &usize| self.levels[at].origin.source.path == self.levels[index].origin.source.path;
        let before = (0..index).rev().take_while(is_near).count();
        index - before..index + (index..self.levels.len()).take_while(is_near).count()
    }

    fn file_name(&self, index: usize) -> String {
        file_key(&self.levels[index].origin.source.path, !self.library.is_on_disk())
    }
}

impl Drop for LevelScreen {
    fn drop(&mut self) {
        self.keep_play();
    }
}

#[cfg(test)]
mod tests;
