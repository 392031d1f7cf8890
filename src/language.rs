//! The window's texts, from the files in `locales/`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use include_dir::{Dir, File, include_dir};

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");

thread_local! {
    static SPOKEN: RefCell<Texts> = RefCell::new(Language::English.texts());
    static OF_GAME: RefCell<Rc<Translations>> = RefCell::default();
}

/// A game's texts by language, and then by the words in which its files have them.
pub type Translations = HashMap<Language, HashMap<String, String>>;

struct Texts {
    language: Language,
    bundle: FluentBundle<FluentResource>,
    /// What the bundled mods say, by its English.
    content: HashMap<String, String>,
}

/// A text in the language in use: `t!("level-of", number = 3, count = 9)`.
macro_rules! t {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::text($id, [$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use t;

/// A language that the window speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    English,
    Spanish,
    German,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::Spanish, Self::German];

    /// Its ISO 639-1 code, which is also its folder in `locales/`.
    pub fn code(self) -> &'static str {
        ["en", "es", "de"][self as usize]
    }

    /// Its name in itself.
    pub fn name(self) -> &'static str {
        ["English", "Español", "Deutsch"][self as usize]
    }

    /// The language of a code or a locale, such as `de` or `es-MX`.
    pub fn of(locale: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| locale.split(['-', '_', '.']).next() == Some(language.code()))
    }

    /// Makes it the language of this thread's texts.
    pub fn speak(self) {
        SPOKEN.with_borrow_mut(|texts| {
            if texts.language != self {
                *texts = self.texts();
            }
        });
    }

    fn files(self, extension: &str) -> impl Iterator<Item = &'static str> {
        let files = LOCALES.get_dir(self.code()).into_iter().flat_map(Dir::files);
        files
            .filter(move |file| file.path().extension() == Some(extension.as_ref()))
            .filter_map(File::contents_utf8)
    }

    fn texts(self) -> Texts {
        let mut content = HashMap::new();
        for file in self.files("toml") {
            let table = toml_edit::Document::parse(file).expect("a test parses every file");
            content.extend(
                table.iter().filter_map(|(english, text)| Some((english.into(), text.as_str()?.into()))),
            );
        }
        Texts { language: self, bundle: self.bundle(), content }
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new(self.code().parse().into_iter().collect());
        // The marks that isolate right-to-left text would be drawn as boxes.
        bundle.set_use_isolating(false);
        for file in self.files("ftl") {
            let resource = FluentResource::try_new(file.to_owned()).expect("a test parses every file");
            bundle.add_resource(resource).expect("a test looks for texts that stand twice");
        }
        bundle
    }
}

/// Puts a game's translations into use on this thread.
pub fn use_translations(translations: Rc<Translations>) {
    OF_GAME.set(translations);
}

/// Words of the game or of a bundled mod in the language in use. Other text stays as it is.
pub fn translated(words: &str) -> String {
    SPOKEN.with_borrow(|Texts { language, content, .. }| {
        let of_game = OF_GAME.with_borrow(|texts| texts.get(language)?.get(words).cloned());
        of_game.unwrap_or_else(|| content.get(words).map_or(words, String::as_str).to_owned())
    })
}

/// What [`t!`] calls.
pub fn text<'a, const N: usize>(id: &str, values: [(&'a str, fluent_bundle::FluentValue<'a>); N]) -> String {
    SPOKEN.with_borrow(|Texts { bundle, .. }| {
        match bundle.get_message(id).and_then(|message| message.value()) {
            Some(pattern) => bundle
                .format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut Vec::new())
                .into_owned(),
            None => id.to_owned(),
        }
    })
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

    /// Each text's id, with the values that it uses.
    fn texts(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut texts, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in language
            .files("ftl")
            .flat_map(str::lines)
            .filter(|line| !line.starts_with('#') && !line.is_empty())
        {
            if line.starts_with(char::is_alphabetic) {
                id = line.split([' ', '=']).next().unwrap();
            }
            let values = line
                .split('$')
                .skip(1)
                .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
            texts.entry(id).or_default().extend(values);
        }
        texts
    }

    fn ids_used(folder: &'static Dir) -> BTreeSet<&'static str> {
        let code = folder
            .files()
            .filter(|file| !file.path().ends_with("language.rs"))
            .filter_map(|file| file.contents_utf8());
        let calls = code.flat_map(|code| {
            code.match_indices("t!(")
                .filter(|(at, _)| !code[..*at].ends_with(char::is_alphanumeric))
                .map(|(at, _)| &code[at..])
        });
        calls.filter_map(|call| call.split('"').nth(1)).chain(folder.dirs().flat_map(ids_used)).collect()
    }

    #[test]
    fn no_text_is_missing_or_left_over() {
        let english = texts(Language::English);
        assert_eq!(english.keys().copied().collect::<BTreeSet<_>>(), ids_used(&SOURCE));
        for language in Language::ALL {
            language.speak();
            assert_eq!(texts(language), english, "{language:?}");
        }
    }

    #[test]
    fn a_locale_gives_its_language() {
        for (locale, expected) in [
            ("de_AT.UTF-8", Some(Language::German)),
            ("es-MX", Some(Language::Spanish)),
            ("est", None),
            ("C", None),
        ] {
            assert_eq!(Language::of(locale), expected, "{locale}");
        }
    }
}
