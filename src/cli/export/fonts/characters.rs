//! Finds the characters that a page can show, and where each first stands.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::app::Library;
use crate::cli::export::comments::{is_media, strip_game_file, strip_mod_file};
use crate::level::manifest::Manifest;
use crate::level::{Level, OptionValue};
use crate::problem::Source;
use crate::rules::ModFiles;

#[derive(Default)]
pub struct Characters {
    /// Those of the game's texts, each with a file and the line of that file where its text begins.
    pub shown: BTreeMap<char, (Arc<Source>, usize)>,
    /// The others in its level files, such as the glyphs of maps. A font need not have them.
    pub others: BTreeSet<char>,
    /// A mod makes characters from numbers, so that any may be shown.
    pub has_computed: bool,
}

impl Characters {
    /// `mods` has read the rules of the levels.
    pub fn of(library: &Library, only: Option<usize>, mods: &ModFiles) -> Self {
        let (mut found, levels) = (Self::default(), library.levels());
        if let Some(index) = only {
            found.add_level(&levels[index]);
            found.add_embedded_mod(&levels[index]);
        } else {
            found.add_game(library);
            for file in library.workspace.documents() {
                let mut levels = file.levels().map(|open| open.level).peekable();
                if let Some(first) = levels.peek() {
                    found.add(&file.name(), &first.origin.source, 1);
                    found.add_embedded_mod(first);
                    found.others.extend(first.origin.source.text.chars());
                }
                for level in levels {
                    found.add_level(&level);
                }
            }
        }
        for (path, bytes) in mods.loaded().iter().filter(|(path, bytes)| !is_media(path, bytes)) {
            let code = Source::decode(path, &strip_mod_file(path, bytes, true)).0;
            found.has_computed |= code.text.contains("utf8.char");
            found.add_code(&code);
        }
        found
    }

    fn add_game(&mut self, library: &Library) {
        let campaign = library.campaign();
        let manifest = &*campaign.manifest;
        let Manifest { source, title, author, about, credits, .. } = manifest;
        for text in [title, author, about, credits].into_iter().chain(manifest.pages().map(|page| &page.text))
        {
            self.add(text, source, 1);
        }
        if let Some(level) = &campaign.showpiece {
            self.add_level(level);
        }
        let files = campaign.files.loaded();
        let stripped = |name: &str| {
            let (path, bytes) = files.iter().find(|(path, _)| *path == manifest.folder().join(name))?;
            Some(Source::decode(path, &strip_game_file(path, bytes, manifest)).0)
        };
        for (spec, translation) in manifest.translations.iter().zip(&campaign.translations.all) {
            if let Some(file) = spec.texts.as_ref().and_then(|name| stripped(&name.text)) {
                for text in translation.texts.values() {
                    self.add(text, &file, 1);
                }
            }
            if let Some(file) = spec.interface.as_ref().and_then(|name| stripped(&name.text)) {
                self.add_code(&file);
            }
        }
        // The settings show the languages' names, if there is a choice.
        if let offered @ [_, _, ..] = &campaign.translations.offered()[..] {
            for &language in offered {
                let spec = manifest.translations.iter().find(|spec| spec.language == language);
                self.add(&campaign.translations.name_of(language), source, spec.map_or(1, |spec| spec.line));
            }
        }
        self.add(&library.name(), source, 1);
    }

    fn add_level(&mut self, level: &Level) {
        let (source, about, puzzle) = (&level.origin.source, &level.description, &level.puzzle);
        for text in [&about.title, &about.author, &about.notes, &about.footnote, &about.spoiler] {
            self.add(text, source, level.origin.line);
        }
        for thing in puzzle.legend.values().flatten().chain(puzzle.placed.iter().map(|(_, thing)| thing)) {
            for (_, value) in thing.fields.iter() {
                self.add(&value.to_string(), source, thing.line);
            }
        }
        for option in &puzzle.options {
            let values = match &option.value {
                OptionValue::One(value) => std::slice::from_ref(value),
                OptionValue::List(values) => values,
            };
            for value in values {
                self.add(&value.to_string(), source, option.line.unwrap_or(1));
            }
        }
    }

    /// Of a generated mod, only the messages of its rules must be legible. Its names may be any glyphs.
    fn add_embedded_mod(&mut self, level: &Level) {
        let Some(source) = &level.puzzle.embedded_mod else { return };
        for (line, number) in source.text.lines().zip(1..).filter(|(line, _)| line.starts_with("rule(")) {
            if let Some(start) = line.to_ascii_lowercase().find("message") {
                self.add(&line[start..], source, number);
            }
        }
    }

    /// Lua or Fluent without comments, in which only texts have characters beyond ASCII.
    fn add_code(&mut self, source: &Arc<Source>) {
        for (line, number) in source.text.lines().zip(1..) {
            self.add(&unescaped(line), source, number);
        }
    }

    fn add(&mut self, text: &str, source: &Arc<Source>, line: usize) {
        for character in text.chars() {
            self.shown.entry(character).or_insert_with(|| (source.clone(), line));
        }
    }
}

/// Replaces Lua's `\u{e9}`, `\xc3` and `\195`, and Fluent's `\u00e9` and `\U0000e9`.
fn unescaped(line: &str) -> String {
    let mut bytes = Vec::new();
    for part in line.split("\\\\") {
        let mut pieces = part.split('\\');
        bytes.extend(pieces.next().unwrap_or_default().bytes());
        for piece in pieces {
            let (start, most, radix) = match piece.as_bytes() {
                [b'u', b'{', ..] => (2, 8, 16),
                [b'u', ..] => (1, 4, 16),
                [b'U', ..] => (1, 6, 16),
                [b'x', ..] => (1, 2, 16),
                _ => (0, 3, 10),
            };
            let end = start + piece[start..].chars().take(most).take_while(|it| it.is_digit(radix)).count();
            match u32::from_str_radix(&piece[start..end], radix) {
                Ok(byte) if most <= 3 => bytes.push(byte as u8),
                Ok(code) => bytes.extend(String::from_iter(char::from_u32(code)).bytes()),
                Err(_) => {}
            }
            bytes.extend(piece[end..].bytes());
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_stand_for_their_characters() {
        assert_eq!(
            unescaped(r"\u{65e5} \u672ca \U01F600 \xc3\xa9 \195\1690 \é \\u672c"),
            "日} 本a 😀 é é0 é u672c"
        );
    }
}
