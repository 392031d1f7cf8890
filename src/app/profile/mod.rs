//! What belongs to the player and outlasts a run: progress, settings and key bindings.

mod bests;
mod history;
mod key;
mod level_keys;
mod matcher;
mod milestones;
mod pending;
mod places;
mod plays;
mod roster;
pub mod settings;
pub mod shelf;
pub mod solutions;
mod store;
#[cfg(test)]
pub mod tests;

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use super::ports::records::{Best, LevelKey};
use super::ports::storage::Trouble;
use crate::controls::{Action, Keymap, Press};
use crate::files;
use crate::game::Game;
use crate::language::{Language, t};
use crate::problem::{Problem, Source};
use crate::rules::ModFiles;
pub use bests::Bests;
pub use key::{Home, fnv1a, puzzle_key};
pub use level_keys::LevelKeys;
pub use matcher::LevelMatcher;
pub use plays::SharedPlay;
pub use settings::{Settings, Shading};
pub use store::Store;

pub struct Profile {
    pub store: Store,
    /// Of the open levels.
    pub level_keys: LevelKeys,
    /// Of the level on show.
    pub bests: Option<Bests>,
    settings: Settings,
    /// For a player who has chosen none.
    system_language: Language,
    keymap: Keymap,
    keys_file: Option<PathBuf>,
    /// Why the player's own keys are not in force.
    keys_problem: Option<Problem>,
}

impl Profile {
    pub fn new(mut store: Store, system_language: Language, keys_file: Option<PathBuf>) -> Self {
        Self {
            settings: Settings::load(&mut store),
            store,
            level_keys: LevelKeys::default(),
            bests: None,
            system_language,
            keymap: Keymap::default(),
            keys_file,
            keys_problem: None,
        }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Stores settings, and puts their language into use.
    pub fn change_settings(&mut self, settings: Settings) {
        settings.keep(mem::replace(&mut self.settings, settings), &mut self.store);
        settings.language.unwrap_or(self.system_language).speak();
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// Reads the player's keys, and gives any new mistake in them. After one, the last good keys stay.
    pub fn load_keys(&mut self) -> Option<Problem> {
        let problem = self
            .keys_source()
            .and_then(|source| Keymap::parse(&source))
            .map(|keymap| self.keymap = keymap)
            .err();
        let earlier = mem::replace(&mut self.keys_problem, problem.clone());
        problem.filter(|problem| earlier.as_ref() != Some(problem))
    }

    /// Makes a key the only one of an action, or with `None` gives the action its usual keys again.
    pub fn bind(&mut self, action: Action, press: Option<&Press>) -> Result<(), Problem> {
        let source = self.keys_source()?;
        let text = Keymap::rebound(&source, action, press)?;
        self.keymap = Keymap::parse(&Source::new(&source.path, &text))?;
        match &self.keys_file {
            Some(file) => files::create(&*self.store.files, file, text.as_bytes())?,
            None => self.store.set_setting("keys", &text),
        }
        Ok(())
    }

    /// Where there is no file for them, the keys are kept among the settings.
    fn keys_source(&mut self) -> Result<Arc<Source>, Problem> {
        match &self.keys_file {
            Some(file) => Keymap::source(&*self.store.files, file),
            None => Ok(Source::new("keys.toml", self.store.setting("keys").unwrap_or_default())),
        }
    }

    /// The key that the progress of an open level is kept under.
    pub fn level_key(&mut self, index: usize) -> LevelKey {
        self.level_keys.key(index, &mut self.store)
    }

    /// The index of the open level where the player left off.
    pub fn bookmarked(&mut self) -> Option<usize> {
        self.level_keys.bookmarked(&mut self.store)
    }

    /// Saves a win of the level on show at once, if it beats the bests.
    pub fn keep_win(&mut self, game: &Game, hinted: bool, mods: &ModFiles) {
        let (moves, pushes, seed) = (game.moves(), game.pushes(), game.seed());
        let mut win = Best { solution: String::new(), moves, pushes, seed, hinted };
        if self.bests.as_ref().is_none_or(|bests| bests.are_beaten_by(&win)) {
            win.solution = game.notation();
            self.store.keep_win(game.level(), mods, &win);
            let earlier = self.bests.take().into_iter().flat_map(|old| [old.by_moves, old.by_pushes]);
            self.bests = Bests::of(&earlier.chain([win]).collect::<Vec<_>>());
        }
    }

    /// What the player has yet to hear about how progress is being kept.
    pub fn take_notice(&mut self) -> Option<String> {
        self.store.take_trouble().map(Trouble::into_words)
    }
}

impl Trouble {
    pub fn into_words(self) -> String {
        match self {
            Trouble::SetAside(path) => t!("progress-set-aside", path = path.display().to_string()),
            Trouble::Newer => t!("progress-newer"),
            Trouble::Unusable(why) => t!("progress-unusable", why = why),
            Trouble::NotCarriedOver(why) => t!("progress-not-carried-over", why = why),
            Trouble::Over => t!("progress-saved-again"),
        }
    }
}
