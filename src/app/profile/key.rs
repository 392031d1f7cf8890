//! The names that progress is kept under. They are part of the stored format.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::app::ports::records::{Identity, LevelKey};
use crate::files::Files;
use crate::level::{Level, OptionValue, ThingSpec, is_floor};
use crate::world::Dir;

/// What the keys of some files have in common.
#[derive(Clone, Debug, Default)]
pub enum Home {
    #[default]
    Disk,
    /// A game's id and its folder, wherever that is now.
    Game(String, PathBuf),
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

/// A file on disk by its real path, or a game's by the game's id and its path in the game.
pub fn file_key(files: &dyn Files, path: &Path, home: &Home) -> String {
    match home {
        Home::Game(id, folder) => format!("{id}:{}", path.strip_prefix(folder).unwrap_or(path).display()),
        Home::Disk => files
            .real_path(path)
            .or_else(|_| files.absolute_path(path))
            .as_deref()
            .unwrap_or(path)
            .display()
            .to_string(),
    }
}

/// An id is longer than a drive's letter, and has no slash.
pub(super) fn is_on_disk(file_key: &str) -> bool {
    file_key.split_once(':').is_none_or(|(id, _)| id.chars().count() < 2 || id.contains(['/', '\\']))
}

/// Whether a file on disk is still there. In doubt, it is.
pub(super) fn exists(files: &dyn Files, file_key: &str) -> bool {
    !files.entry(Path::new(file_key)).is_err_and(|error| error.kind() == ErrorKind::NotFound)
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
pub fn fnv1a(bytes: &[u8]) -> u128 {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    bytes.iter().fold(BASIS, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}
