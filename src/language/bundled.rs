//! The texts in `locales/`, which has a folder for each language.

use std::collections::HashMap;

use include_dir::{Dir, File, include_dir};

use super::Language;

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// English is the first.
pub fn languages() -> [Language; 3] {
    ["en", "es", "de"].map(|tag| Language::parse(tag).expect("the tags are well formed"))
}

/// The interface's messages in Fluent. It is empty for a language that is not bundled.
pub fn interface(language: Language) -> String {
    files(language, "ftl").collect::<Vec<_>>().join("\n")
}

/// What the bundled mods say, by its English.
pub fn mod_texts(language: Language) -> HashMap<String, String> {
    let mut texts = HashMap::new();
    for file in files(language, "toml") {
        let table = toml_edit::Document::parse(file).expect("a test parses every file");
        texts
            .extend(table.iter().filter_map(|(english, text)| Some((english.into(), text.as_str()?.into()))));
    }
    texts
}

fn files(language: Language, extension: &str) -> impl Iterator<Item = &'static str> {
    let files = LOCALES.get_dir(language.primary()).into_iter().flat_map(Dir::files);
    files
        .filter(move |file| file.path().extension() == Some(extension.as_ref()))
        .filter_map(File::contents_utf8)
}
