//! Gives a page the glyphs that it can show and no others, since it has no system fonts.

mod characters;
mod subset;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::app::Library;
use crate::cli::output::{counted, report};
use crate::level::archive::{Archive, FALLBACK_FONT};
use crate::problem::{Problem, Source};
use crate::render::missing_characters;
use crate::rules::ModFiles;
use characters::Characters;
use subset::subset;

/// What the interface and the bundled mods can show in any game: Latin-1, punctuation, arrows and shapes.
const INTERFACE: [RangeInclusive<char>; 4] =
    [' '..='\u{ff}', '\u{2000}'..='\u{206f}', '\u{2190}'..='\u{21ff}', '\u{25a0}'..='\u{25ff}'];
const INTERFACE_SIGNS: &str = "⁶−∞≤≥⌫⏎│█▏░★☆☰⚙⚡✓✕✗✱⊙\u{fffd}";
/// The letters of keyboards, by which a player's own keys are named: Latin, Greek, Cyrillic, Hebrew and Arabic.
const KEYS: [RangeInclusive<char>; 5] = [
    '\u{100}'..='\u{17f}',
    '\u{386}'..='\u{3ce}',
    '\u{400}'..='\u{491}',
    '\u{5d0}'..='\u{5ea}',
    '\u{621}'..='\u{64a}',
];

/// Reduces the game's fonts in its archive, and adds the fallback font. It prints each line that has a character
/// which no font covers, and then fails.
pub fn embed(
    archive: &mut Archive,
    library: &Library,
    only: Option<usize>,
    mods: &ModFiles,
) -> Result<(), Problem> {
    let characters = Characters::of(library, only, mods);
    let mut kept: BTreeSet<_> = characters.shown.keys().chain(&characters.others).copied().collect();
    // Labels are shown in capitals, and mods can change the case of a text.
    kept.extend(kept.clone().into_iter().flat_map(|it| it.to_uppercase().chain(it.to_lowercase())));
    kept.extend(interface_characters());
    let reduce =
        |font: &[u8], kept: &_| if characters.has_computed { Ok(font.to_vec()) } else { subset(font, kept) };

    let (campaign, mut fonts) = (library.campaign(), Vec::new());
    for bytes in archive.0.values_mut() {
        if let Some((name, _)) = campaign.fonts.iter().find(|(_, font)| **font == **bytes) {
            let problem = |why| format!("cannot take the used glyphs from `{}`: {why}", name.text);
            *bytes = reduce(bytes, &kept).map_err(|why| campaign.manifest.problem(name, problem(why)))?;
            fonts.push(Arc::from(&bytes[..]));
        }
    }
    kept.extend(KEYS.into_iter().flatten());
    let fallback = reduce(dejavu::sans::regular(), &kept).map_err(|why| Problem::new(why.to_string()))?;
    fonts.push(Arc::from(&fallback[..]));
    archive.0.insert(FALLBACK_FONT.into(), fallback);

    let missing = missing_characters(fonts, characters.shown.keys().copied());
    if missing.is_empty() {
        return Ok(());
    }
    let mut lines = BTreeMap::<_, (&Source, Vec<_>)>::new();
    for &character in &missing {
        let (source, line) = &characters.shown[&character];
        let place = (&source.path, nearest_line(source, *line, character));
        let name = format!("{character} (U+{:04X})", u32::from(character));
        lines.entry(place).or_insert((source, Vec::new())).1.push(name);
    }
    for ((_, line), (source, names)) in lines {
        report("error", &source.problem(line, format!("no font has {}", names.join(", "))));
    }
    let count = counted(missing.len(), "character", "characters");
    Err(Problem::new(format!("a page would show boxes for {count}, so nothing was written")).advise(
        "export a game whose manifest names a font that has them, as `font` in [theme] or in a translation",
    ))
}

fn interface_characters() -> impl Iterator<Item = char> {
    INTERFACE.into_iter().flatten().chain(INTERFACE_SIGNS.chars())
}

/// Of the lines that hold a character, the nearest to another. That one stays if the character is escaped.
fn nearest_line(source: &Source, line: usize, character: char) -> usize {
    let lines = source.text.match_indices(character).map(|(at, _)| source.line_of(at));
    lines.min_by_key(|other| other.abs_diff(line)).unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    #[test]
    fn a_page_keeps_every_sign_of_the_interface_and_the_bundled_mods() {
        let mut paths = Vec::from(
            ["src/app", "src/controls", "src/game", "src/render", "src/web", "scripts"].map(PathBuf::from),
        );
        paths.extend(
            crate::language::bundled::languages()
                .map(|language| PathBuf::from("locales").join(language.tag())),
        );
        let mut used = BTreeSet::new();
        while let Some(path) = paths.pop() {
            if path.file_stem() == Some("tests".as_ref()) {
                continue;
            }
            if path.is_dir() {
                paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else {
                let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
                used.extend(text.split("#[cfg(test)]\nmod tests {").next().unwrap().chars());
            }
        }
        let missing = |font: &[u8]| missing_characters(vec![font.into()], used.iter().copied());
        let reduced = subset(dejavu::sans::regular(), &interface_characters().collect()).unwrap();
        assert_eq!(missing(&reduced), missing(dejavu::sans::regular()), "add them to INTERFACE_SIGNS");
    }
}
