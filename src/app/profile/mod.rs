//! What is saved for the player from one run to the next: progress, settings and key bindings.

mod bests;
mod history;
mod level_files;
mod level_key;
mod lists;
mod plays;
mod settings;
pub mod solutions;
mod store;
#[cfg(test)]
pub mod tests;

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use super::ports::records::Best;
use crate::controls::{Action, Keymap, Press};
use crate::files;
use crate::game::Game;
use crate::language::{self, Language};
use crate::problem::{Problem, Source};
pub use bests::Bests;
pub use level_key::{KeyedLevel, LevelKey, disk_file_key, is_on_disk};
pub use plays::SharedPlay;
pub use settings::{Settings, Shading};
pub use store::Store;

pub struct Profile {
    pub store: Store,
    /// The bests of the level on show.
    pub bests: Option<Bests>,
    settings: Settings,
    /// The system's languages, the best first. They apply if the game does not offer the one in the settings.
    system_languages: Vec<Language>,
    keymap: Keymap,
    keys_file: Option<PathBuf>,
    /// Why the player's key bindings could not be loaded.
    keys_problem: Option<Problem>,
}

impl Profile {
    pub fn new(mut store: Store, system_languages: Vec<Language>, keys_file: Option<PathBuf>) -> Self {
        Self {
            settings: Settings::load(&mut store),
            store,
            bests: None,
            system_languages,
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
        settings.save_changes(mem::replace(&mut self.settings, settings), &mut self.store);
        language::prefer(settings.language.iter().chain(&self.system_languages).copied().collect());
    }

    /// Leaves the browser its own keys. It comes before the player's keys are loaded.
    pub fn use_page_keys(&mut self) {
        self.keymap = Keymap::for_page();
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// Reads the player's keys, and gives any new mistake in them. After one, the last good keys stay.
    pub fn load_keys(&mut self) -> Option<Problem> {
        let problem = self
            .keys_source()
            .and_then(|source| self.keymap.with_changes(&source))
            .map(|keymap| self.keymap = keymap)
            .err();
        let earlier = mem::replace(&mut self.keys_problem, problem.clone());
        problem.filter(|problem| earlier.as_ref() != Some(problem))
    }

    /// Makes a key the only one of an action, or with `None` gives the action its usual keys again.
    pub fn bind(&mut self, action: Action, press: Option<&Press>) -> Result<(), Problem> {
        let source = self.keys_source()?;
        self.save_keys(&Source::new(&source.path, Keymap::rebound(&source, action, press)?))
    }

    /// Gives every action its usual keys again.
    pub fn reset_keys(&mut self) -> Result<(), Problem> {
        let source = self.keys_source()?;
        self.save_keys(&Source::new(&source.path, Keymap::reset(&source)))
    }

    fn save_keys(&mut self, source: &Source) -> Result<(), Problem> {
        self.keymap = self.keymap.with_changes(source)?;
        match &self.keys_file {
            Some(file) => files::create(&*self.store.files, file, source.text.as_bytes())?,
            None => self.store.set_setting("keys", &source.text),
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

    /// Saves a win of the level on show at once, if it beats the bests.
    pub fn record_win(&mut self, game: &Game, hinted: bool) {
        let (moves, pushes, seed) = (game.moves(), game.pushes(), game.seed());
        let mut win = Best { solution: String::new(), moves, pushes, seed, hinted };
        if self.bests.as_ref().is_none_or(|bests| bests.are_beaten_by(&win)) {
            win.solution = game.notation();
            self.store.save_win(game.level(), &win);
            let earlier = self.bests.take().into_iter().flat_map(|old| [old.by_moves, old.by_pushes]);
            self.bests = Bests::of(&earlier.chain([win]).collect::<Vec<_>>());
        }
    }
}
