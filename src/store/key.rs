//! The names that progress is kept under. They are part of the database's format.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use super::Identity;
use crate::level::{Level, OptionValue, ThingSpec, is_floor};
use crate::world::Dir;

/// What the key of a file that is not on disk begins with.
const BUILT_IN: &str = "built-in:";

/// Names one level of one file. It is made when the level is first seen, and stays through every edit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LevelKey {
    /// See [`file_key`].
    pub file: String,
    /// Its first title and, from the second level with that title on, its place among those.
    pub level: String,
    /// Its first [`puzzle_key`].
    pub puzzle: String,
}

impl LevelKey {
    /// `namesakes` counts the levels above it in its file that have the same title, or none as it has.
    pub(super) fn new(identity: &Identity, namesakes: usize) -> Self {
        let Identity { file, title, puzzle, .. } = identity;
        let level = if namesakes == 0 && !title.contains('\n') {
            title.clone()
        } else {
            format!("{title}\n{namesakes}")
        };
        Self { file: file.clone(), level, puzzle: puzzle.clone() }
    }

    /// The title and the count of namesakes that it was made from.
    pub(super) fn title(&self) -> (&str, usize) {
        let numbered =
            self.level.rsplit_once('\n').and_then(|(title, count)| Some((title, count.parse().ok()?)));
        numbered.unwrap_or((&self.level, 0))
    }
}

/// A file on disk by its real path, or a built-in pack by its name.
pub fn file_key(path: &Path, built_in: bool) -> String {
    match built_in {
        true => format!("{BUILT_IN}{}", path.display()),
        false => path
            .canonicalize()
            .or_else(|_| std::path::absolute(path))
            .as_deref()
            .unwrap_or(path)
            .display()
            .to_string(),
    }
}

pub(super) fn is_on_disk(file_key: &str) -> bool {
    !file_key.starts_with(BUILT_IN)
}

/// Whether a file on disk is still there. In doubt, it is.
pub(super) fn exists(file_key: &str) -> bool {
    Path::new(file_key).try_exists().unwrap_or(true)
}

/// A digest of a level's board and its mods' names and options, whatever file and format it is in.
pub fn puzzle_key(level: &Level) -> String {
    let (mut text, mut glyphs) = (String::new(), BTreeSet::new());
    let margin = level
        .puzzle
        .rows
        .iter()
        .filter_map(|row| row.glyphs.chars().position(|glyph| !is_floor(glyph)))
        .min()
        .unwrap_or(0);
    for row in &level.puzzle.rows {
        let row: String =
            row.glyphs.chars().skip(margin).map(|glyph| if is_floor(glyph) { ' ' } else { glyph }).collect();
        glyphs.extend(row.chars().filter(|glyph| level.puzzle.legend.contains_key(glyph)));
        // Floor beyond a row's last wall is margin too.
        text.push_str(if row.trim_end().ends_with('#') { row.trim_end() } else { &row });
        text.push('\n');
    }
    let mut line = |line: std::fmt::Arguments| writeln!(text, "{line}").unwrap_or_default();
    for glyph in glyphs {
        level.puzzle.legend[&glyph]
            .iter()
            .for_each(|thing| line(format_args!("{glyph} {}", describe(thing))));
    }
    level.puzzle.placed.iter().for_each(|(pos, thing)| line(format_args!("{pos} {}", describe(thing))));
    let walls = level.puzzle.thin_walls.iter().map(|wall| match wall.side {
        Dir::Up | Dir::Left => (wall.pos.next(wall.side), wall.side.back()),
        _ => (wall.pos, wall.side),
    });
    walls.collect::<BTreeSet<_>>().iter().for_each(|(pos, side)| line(format_args!("{pos} {}", side.name())));
    let rules = level.puzzle.rules.iter().filter_map(|rule| Path::new(&rule.name).file_stem());
    rules.collect::<BTreeSet<_>>().iter().for_each(|name| line(format_args!("{}", name.display())));
    let options: BTreeMap<_, _> = level
        .puzzle
        .options
        .iter()
        .map(|setting| ((&setting.mod_name, &setting.key), &setting.value))
        .collect();
    for ((name, key), value) in options {
        let values = match value {
            OptionValue::One(value) => std::slice::from_ref(value),
            OptionValue::List(values) => values,
        };
        line(format_args!(
            "{name}.{key}={}",
            values.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
        ));
    }
    format!("{:032x}", fnv1a(text.as_bytes()))
}

fn describe(thing: &ThingSpec) -> String {
    thing.fields.iter().fold(thing.kind.clone(), |text, (name, value)| format!("{text} {name}={value}"))
}

/// FNV-1a in 128 bits. Unlike the standard library's hashes, it will never change.
fn fnv1a(bytes: &[u8]) -> u128 {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    bytes.iter().fold(BASIS, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}
