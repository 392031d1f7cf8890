//! A page's progress, and the texts that it comes from: the browser's storage, and the player's files.

use crate::app::Library;
use crate::app::carry_over::CarryOver;
use crate::app::ports::MemoryStorage;
use crate::app::ports::storage::{Failure, Storage};
use crate::language::t;

#[derive(Default)]
pub struct Progress {
    pub storage: MemoryStorage,
    /// A newer Gridmoon wrote the browser's text, which is therefore not to be replaced.
    pub is_stored_newer: bool,
    /// The browser's text cannot be read, and the page has yet to be told so.
    pub is_stored_damaged: bool,
}

impl Progress {
    /// Takes in the text that the browser holds now.
    pub fn merge_stored(&mut self, text: &str) {
        let stored = MemoryStorage::parse(text);
        self.is_stored_newer = matches!(stored, Err(Failure::Newer));
        self.is_stored_damaged = matches!(stored, Err(Failure::Damaged));
        if let Ok(stored) = stored {
            self.storage.merge(stored);
        }
    }

    /// Takes in a game's progress from the texts of any exports, and says whether one was a version of the game.
    pub fn carry_over(&self, game: &Library, texts: &[String]) -> bool {
        let readable = texts.iter().filter_map(|text| MemoryStorage::parse(text).ok());
        let mut sources: Vec<_> = readable.map(|storage| Box::new(storage) as Box<dyn Storage>).collect();
        let mut carried = MemoryStorage::default();
        let is_found = CarryOver::to(game).run(&mut sources, &mut carried) == Ok(true);
        self.storage.merge(carried);
        is_found
    }

    /// Takes in a file that the player has chosen, and gives a notice of how that went.
    pub fn load_file(&self, game: &Library, text: String) -> String {
        if matches!(MemoryStorage::parse(&text), Err(Failure::Newer)) {
            t!("progress-file-newer")
        } else if self.carry_over(game, &[text]) {
            t!("progress-file-loaded")
        } else {
            t!("progress-file-unfit")
        }
    }

    /// The text for the browser to store, if it needs a new one.
    pub fn take_text(&self) -> Option<String> {
        let is_due = self.storage.take_change() || self.is_stored_damaged;
        (is_due && !self.is_stored_newer).then(|| self.storage.text())
    }
}
