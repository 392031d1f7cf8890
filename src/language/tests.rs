use std::collections::BTreeSet;

use fluent_bundle::FluentResource;
use include_dir::{Dir, include_dir};

use super::*;
use crate::problem::Source;

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

fn languages(tags: &str) -> Vec<Language> {
    tags.split_whitespace().map(|tag| Language::of_locale(tag).unwrap()).collect()
}

fn translation(tag: &str, texts: &[(&str, &str)], interface: &str) -> Translation {
    let language = languages(tag)[0];
    let (interface, faults) = read_interface(&Source::new("a.ftl", interface), language);
    assert_eq!(faults, []);
    let texts = texts.iter().map(|&(words, text)| (words.into(), text.into())).collect();
    Translation { language, name: None, texts, interface }
}

fn game(original: &str, tags: &str) -> Translations {
    let all = tags.split_whitespace().map(|tag| translation(tag, &[], "")).collect();
    Translations { original: languages(original).pop(), all }
}

fn ids_used(folder: &'static Dir) -> BTreeSet<&'static str> {
    let code = folder
        .files()
        .filter(|file| !file.path().starts_with("language"))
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
    let messages = |language| FluentResource::try_new(bundled::interface(language)).unwrap();
    let english = messages(Language::english());
    let english = interface::variables_by_id(&english);
    assert_eq!(english.keys().copied().collect::<BTreeSet<_>>(), ids_used(&SOURCE));
    for language in bundled::languages() {
        assert_eq!(interface::variables_by_id(&messages(language)), english, "{language:?}");
        assert_eq!(
            read_interface(&Source::new(language.tag(), bundled::interface(language)), language).1,
            []
        );
        assert_eq!(bundled::mod_texts(language).is_empty(), language == Language::english());
    }
}

#[test]
fn a_tag_is_normalised_and_named_or_refused() {
    for (tag, normal, name) in [
        ("FR", "fr", "Français"),
        ("pt-br", "pt-BR", "Português (Brasil)"),
        ("zh-hant-hk", "zh-Hant-HK", "繁體中文 (HK)"),
        ("es-419", "es-419", "Español (Latinoamérica)"),
        ("en-x-pirate", "en-x-pirate", "English (x-pirate)"),
        ("frr", "frr", "frr"),
    ] {
        let language = Language::parse(tag).unwrap();
        assert_eq!((language.tag(), &*language.name()), (normal, name));
    }
    for tag in [
        "",
        "f",
        "french",
        "pt_BR",
        "fr-",
        "fr--CA",
        "12",
        "日本",
        "en-x-aaaaaaaa-bbbbbbbb-cccccccc-dddddddd",
    ] {
        assert_eq!(Language::parse(tag), None, "{tag}");
    }
    assert_eq!(["C", "POSIX", "C.UTF-8"].map(Language::of_locale), [None; 3]);
    assert!(languages("ar he-IL fa iw pa-Arab").iter().all(|language| language.is_right_to_left()));
    assert!(!languages("en ja ar-Latn x-own").iter().any(|language| language.is_right_to_left()));
}

#[test]
fn the_players_languages_are_matched_to_those_on_offer() {
    for (original, translations, preferred, expected) in [
        ("", "", "ca de_AT.UTF-8@euro es", "de"),
        ("", "", "est", "en"),
        ("", "fr", "fr-CA", "fr"),
        ("", "es-MX", "es-ES", "es-MX"),
        ("fr", "", "de en", "fr"),
        ("fr", "en", "de en-GB", "en"),
        ("en", "pt-PT pt-BR", "pt_BR", "pt-BR"),
        ("en", "pt-PT pt", "pt-BR", "pt"),
        ("en", "zh-Hans zh-Hant", "zh-TW", "zh-Hant"),
        ("en", "zh-Hant zh-Hans", "zh", "zh-Hans"),
        ("en", "zh zh-TW", "zh-Hant-HK", "zh-TW"),
        ("en", "sr-Latn sr", "sr-RS", "sr"),
        ("en", "no", "nb-NO", "no"),
    ] {
        let chosen = game(original, translations).choose(&languages(preferred));
        assert_eq!(chosen.tag(), expected, "{translations} for {preferred}");
    }
    assert_eq!(game("", "fr de").offered(), languages("en fr de es"));
    assert_eq!(game("ja", "en ja").offered(), languages("ja en"));
}

#[test]
fn a_text_comes_from_the_game_then_the_bundled_language_then_english() {
    let plural = "editor-moves = { $moves ->\n [one] ход\n [few] хода\n *[many] ходов\n}";
    let all = vec![
        translation("es", &[("A", "a"), ("B", "b")], "quit = Fin"),
        translation("es-MX", &[("A", "á")], "on = Va"),
        translation("ru", &[], plural),
        translation("ar", &[], "by = بقلم { $author }"),
    ];
    prefer(languages("es-MX"));
    use_translations(Rc::new(Translations { original: None, all }));
    assert_eq!(["A", "B", "C"].map(translated), ["á", "b", "C"]);
    assert_eq!([t!("on"), t!("quit"), t!("settings-language")], ["Va", "Fin", "Idioma"]);

    prefer(languages("ru-RU"));
    assert_eq!([21, 3, 11].map(|moves| t!("editor-moves", moves = moves)), ["ход", "хода", "ходов"]);
    // The English text follows English rules, under which 21 is plural.
    assert_eq!(t!("copied-moves", moves = 21), "Copied 21 moves");

    prefer(languages("ar"));
    assert_eq!(t!("by", author = "C++"), "بقلم \u{2068}C++\u{2069}");
}

#[test]
fn mistakes_in_an_interface_are_named_with_their_lines() {
    for (text, line, words) in [
        ("on = A\nqiut = B", 2, "did you mean `quit`"),
        ("on = A\n\nby = { $auteur }", 3, "no variable `$auteur`"),
        ("on = A\nby = { $author\noff = B", 2, "not valid Fluent"),
        ("on = A\nby = { $author ->\n [one] B\n}", 4, "default variant"),
        ("on = A\noff = B\non = C", 3, "already on line 1"),
        ("on = { -brand }", 1, "-brand"),
        ("on = { on }", 1, "cannot be shown"),
        ("on =\n .label = A", 1, "has no text"),
        (&format!("on = {}", "{".repeat(100_000)), 1, "brackets"),
    ] {
        let faults = read_interface(&Source::new("a.ftl", text), Language::english()).1;
        let [fault] = &faults[..] else { panic!("{text}: {faults:?}") };
        assert!(fault.line() == Some(line) && fault.to_string().contains(words), "{text}: {fault}");
    }
}
