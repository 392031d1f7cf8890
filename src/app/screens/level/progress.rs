//! Where the level screen meets the store: resuming, saving, and the best wins.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::LevelScreen;
use crate::app::event::Kind;
use crate::game::Game;
use crate::language::t;
use crate::level::Level;
use crate::store::{Best, Bests, LevelKey, Trouble, file_key, puzzle_key};

/// How long changes are gathered before they are saved. A kill loses no more than this.
const SAVE_DELAY: Duration = Duration::from_millis(400);

/// What is known of the level on show, and what is yet to be saved of it.
#[derive(Debug, Default)]
pub struct Progress {
    /// The level as it was last loaded.
    key: Option<LevelKey>,
    pub bests: Option<Bests>,
    unsaved: bool,
    /// Whether the play was known to have had help when it was last loaded or saved.
    hinted: bool,
    pub save_at: Option<Instant>,
}

impl LevelScreen {
    /// The index of the level where the player left off.
    pub(super) fn bookmarked(&mut self) -> Option<usize> {
        let same_file = |a: &usize, b: &usize| self.levels[*a].source.path == self.levels[*b].source.path;
        let indices: Vec<_> = (0..self.levels.len()).collect();
        let files: Vec<_> = indices.chunk_by(same_file).collect();
        let names: Vec<_> = files.iter().map(|file| self.file_name(file[0])).collect();
        let mark = self.store.bookmark(&names)?;
        let file = files[names.iter().position(|name| *name == mark.file)?];
        let same_board: Vec<_> = file
            .iter()
            .copied()
            .filter(|&at| puzzle_key(&self.overrides.apply(&self.levels[at])) == mark.puzzle)
            .collect();
        let (title, namesakes) = mark.title();
        let same_name = file.iter().copied().filter(|&at| self.levels[at].title == title).nth(namesakes);
        same_name.filter(|at| same_board.contains(at)).or(same_board.first().copied()).or(same_name)
    }

    /// Before a level loads: finds its saved play if it has not been opened yet, and its bests.
    pub(super) fn recall(&mut self) {
        let (level, above) = (self.overrides.apply(&self.levels[self.current]), &self.levels[..self.current]);
        let namesakes = above
            .iter()
            .filter(|other| other.title == level.title && other.source.path == level.source.path)
            .count();
        let mut key = LevelKey::new(self.file_name(self.current), &level, namesakes);
        let is_twin = |other: &&Rc<Level>| {
            other.source.path == level.source.path
                && other.rows.iter().map(|row| &row.glyphs).eq(level.rows.iter().map(|row| &row.glyphs))
                && puzzle_key(&self.overrides.apply(other)) == key.puzzle
        };
        key.has_twin = self.levels.iter().filter(is_twin).nth(1).is_some();
        if self.play.game().is_none()
            && let Some(saved) = self.store.play(&key)
        {
            self.play.restore(saved);
        }
        self.progress.bests = self.store.bests(&level, &self.library.mod_files());
        self.store.keep_bookmark(&key);
        (self.progress.key, self.progress.hinted) = (Some(key), self.play.hinted);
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
        let win = Best {
            solution: game.notation(),
            moves: game.moves(),
            pushes: game.pushes(),
            seed: game.seed(),
            hinted: self.play.hinted,
        };
        let (level, files) = (game.level().clone(), self.library.mod_files());
        self.store.keep_win(&level, &files, &win);
        self.progress.bests = self.store.bests(&level, &files);
    }

    /// Saves if that is due, and says whether there is a new notice to show.
    pub(super) fn tend_progress(&mut self, now: Instant) -> bool {
        if self.is_unsaved() && *self.progress.save_at.get_or_insert(now + SAVE_DELAY) <= now {
            self.keep_play();
        }
        let Some(trouble) = self.store.take_trouble() else { return false };
        self.play.tell(match trouble {
            Trouble::SetAside(path) => t!("progress-set-aside", path = path.display().to_string()),
            Trouble::Newer => t!("progress-newer"),
            Trouble::Unusable(why) => t!("progress-unusable", why = why),
        });
        true
    }

    /// Saves the play on show, if it has changed.
    pub(super) fn keep_play(&mut self) {
        self.progress.save_at = None;
        if self.is_unsaved()
            && let (Some(key), Some(saved)) = (&self.progress.key, self.play.saved())
        {
            self.store.keep_play(key, &saved);
        }
        (self.progress.unsaved, self.progress.hinted) = (false, self.play.hinted);
    }

    fn is_unsaved(&self) -> bool {
        self.progress.unsaved || self.progress.hinted != self.play.hinted
    }

    fn file_name(&self, index: usize) -> String {
        file_key(&self.levels[index].source.path, !self.library.is_on_disk())
    }
}

impl Drop for LevelScreen {
    fn drop(&mut self) {
        self.keep_play();
    }
}
