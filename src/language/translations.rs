//! The languages that a game offers, and its texts in each.

use std::collections::HashMap;
use std::rc::Rc;

use fluent_bundle::FluentResource;

use super::{Language, bundled};

#[derive(Default)]
pub struct Translations {
    /// The language that the game is written in, if it says so.
    pub original: Option<Language>,
    pub all: Vec<Translation>,
}

/// What a game has for one language.
pub struct Translation {
    pub language: Language,
    /// In place of the language's usual name.
    pub name: Option<String>,
    /// By the words in which the game's files have them.
    pub texts: HashMap<String, String>,
    pub interface: Option<Rc<FluentResource>>,
}

impl Translations {
    /// The game's own language is the first. A game that names none also offers the interface's languages.
    pub fn offered(&self) -> Vec<Language> {
        let mut offered = vec![self.original.unwrap_or_else(Language::english)];
        for translation in &self.all {
            if translation.language != offered[0] {
                offered.push(translation.language);
            }
        }
        if self.original.is_none() {
            for language in bundled::languages() {
                if language.nearest(&offered).is_none() {
                    offered.push(language);
                }
            }
        }
        offered
    }

    /// The offered language for a player who prefers some, the best first.
    pub fn choose(&self, preferred: &[Language]) -> Language {
        let offered = self.offered();
        preferred.iter().find_map(|language| language.nearest(&offered)).unwrap_or(offered[0])
    }

    pub fn name_of(&self, language: Language) -> String {
        let own = self.all.iter().find(|translation| translation.language == language);
        own.and_then(|translation| translation.name.clone()).unwrap_or_else(|| language.name())
    }

    /// The translations that apply to a language, the most specific first.
    pub(super) fn of(&self, language: Language) -> Vec<&Translation> {
        // The original's texts have no gaps that a more general translation should fill.
        let applies =
            |it: Language| it == language || self.original != Some(language) && it.includes(language);
        let mut found: Vec<_> = self.all.iter().filter(|translation| applies(translation.language)).collect();
        found.sort_by_key(|translation| std::cmp::Reverse(translation.language.tag().len()));
        found
    }
}
