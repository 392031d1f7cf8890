//! The part of a play that is saved: its seed, and the link to the store's copy of its history.

use std::hash::{BuildHasher, RandomState};

use crate::app::ports::records::Setup;
use crate::app::profile::{LevelKey, SharedPlay};
use crate::game::{Game, Log};
use crate::problem::Problem;

pub struct PlaySaver {
    /// The seed for a level that names none.
    seed: u64,
    /// The player asked for `seed`, so it beats the level's own.
    reshuffled: bool,
    /// The store's copy of the play.
    copy: Option<SharedPlay>,
    /// The revision of the game's history that the copy is of, if it is of this history.
    revision: Option<u64>,
    /// Whether there is any history to lose.
    pub has_history: bool,
}

impl Default for PlaySaver {
    fn default() -> Self {
        // Short enough to type after `--seed`.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        Self { seed, reshuffled: false, copy: None, revision: None, has_history: false }
    }
}

impl PlaySaver {
    /// A saver for a fresh start of the level with a new seed.
    pub fn reshuffled() -> Self {
        Self { reshuffled: true, ..Self::default() }
    }

    /// A saver with the same seed and no copy.
    pub fn detached(&self) -> Self {
        Self { seed: self.seed, reshuffled: self.reshuffled, ..Self::default() }
    }

    /// The seed to play with, given the one that the level or the command line names.
    pub fn seed(&self, named: Option<u64>) -> u64 {
        if self.reshuffled { self.seed } else { named.unwrap_or(self.seed) }
    }

    /// Links the play to the store's copy. If that has been played, it says whether the player had help.
    pub fn attach(&mut self, copy: SharedPlay) -> Option<bool> {
        let copy = self.copy.insert(copy).borrow();
        let (setup, log) = copy.state()?;
        (self.seed, self.reshuffled, self.has_history) =
            (setup.seed, setup.reshuffled, log.lengths() != [0, 0]);
        Some(setup.hinted)
    }

    /// Has the play saved under a level's key from now on.
    pub fn move_to(&self, key: &LevelKey) {
        if let Some(copy) = &self.copy {
            copy.borrow_mut().move_to(key);
        }
    }

    /// Brings the store's copy up to date.
    pub fn save(&mut self, game: &Game, hinted: bool) {
        if let Some(copy) = &self.copy {
            let setup = Setup { seed: game.seed(), reshuffled: self.reshuffled, hinted };
            copy.borrow_mut().update(game, self.revision.replace(game.history().revision()), setup);
        }
    }

    /// Replays a history on a new game: that of the `old` game, or else the saved one. It says whether the store's
    /// copy is of the result, for `mark_loaded`.
    pub fn resume(&self, game: &mut Game, old: Option<&Game>) -> Result<bool, Problem> {
        if let Some(old) = old {
            game.resume(&old.log())?;
            return Ok(self.revision.is_some());
        }
        if let Some(copy) = &self.copy
            && let Some((_, log)) = copy.borrow().state()
            && game.resume(log).is_err()
        {
            // There is no last good version to run on, so the moves wait as redo.
            let undone = log.undone.iter().chain(log.done.iter().rev()).copied().collect();
            game.resume(&Log { done: Vec::new(), undone, selected: log.selected })?;
            return Ok(false);
        }
        Ok(true)
    }

    /// Records that a game from `resume` is now in play.
    pub fn mark_loaded(&mut self, is_copy_current: bool) {
        // A game's first revision is the log that it resumes.
        self.revision = is_copy_current.then_some(0);
    }

    /// Takes over another saver's copy. The next save replaces that copy's history.
    pub fn take_copy(&mut self, other: &mut Self) {
        (self.copy, self.revision) = (other.copy.take(), None);
    }
}
