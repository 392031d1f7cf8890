//! All the texts of one language, each from the first place that has it: the game, the bundled language, English.

use std::collections::HashMap;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use super::{Language, Translations, bundled};

pub struct Catalog {
    pub language: Language,
    /// Each has the plural rules of the language that its messages are in.
    bundles: Vec<FluentBundle<Rc<FluentResource>>>,
    /// What the game and the bundled mods say, by their own words.
    texts: HashMap<String, String>,
}

impl Catalog {
    pub fn new(language: Language, game: &Translations) -> Self {
        let (translations, mut bundles) = (game.of(language), Vec::new());
        for translation in &translations {
            if let Some(messages) = &translation.interface {
                bundles.push(bundle(translation.language, messages.clone()));
            }
        }
        let english = Some(Language::english()).filter(|english| english.primary() != language.primary());
        for language in [language].into_iter().chain(english) {
            let messages = FluentResource::try_new(bundled::interface(language));
            bundles.push(bundle(language, Rc::new(messages.expect("a test parses every file"))));
        }
        let mut texts = bundled::mod_texts(language);
        for translation in translations.iter().rev() {
            texts.extend(translation.texts.clone());
        }
        Self { language, bundles, texts }
    }

    pub fn message(&self, id: &str, values: &FluentArgs) -> Option<String> {
        self.bundles.iter().find_map(|bundle| {
            let mut errors = Vec::new();
            let text = bundle.format_pattern(bundle.get_message(id)?.value()?, Some(values), &mut errors);
            errors.is_empty().then(|| text.into_owned())
        })
    }

    pub fn text(&self, words: &str) -> Option<&str> {
        self.texts.get(words).map(String::as_str)
    }
}

pub fn bundle(language: Language, messages: Rc<FluentResource>) -> FluentBundle<Rc<FluentResource>> {
    let mut bundle = FluentBundle::new(vec![language.identifier()]);
    // Invisible marks around each value keep a key's name or a number from reordering the words beside it.
    bundle.set_use_isolating(language.is_right_to_left());
    bundle.add_resource_overriding(messages);
    bundle
}
