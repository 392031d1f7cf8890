//! The hash of a puzzle. Saved progress is stored under it, so its value must never change.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use super::{Level, OptionValue, ThingSpec, is_floor};
use crate::world::Dir;

/// The hash of a level's board and its mods' names and options, whatever file and format it is in.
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
        for thing in &level.puzzle.legend[&glyph] {
            line(format_args!("{glyph} {}", describe(thing)));
        }
    }
    for (pos, thing) in level.puzzle.placed.iter() {
        line(format_args!("{pos} {}", describe(thing)));
    }
    let walls = level.puzzle.thin_walls.iter().map(|wall| match wall.side {
        Dir::Up | Dir::Left => (wall.pos.next(wall.side), wall.side.back()),
        _ => (wall.pos, wall.side),
    });
    for (pos, side) in walls.collect::<BTreeSet<_>>() {
        line(format_args!("{pos} {}", side.name()));
    }
    let rules = level.puzzle.rules.iter().filter_map(|rule| Path::new(&rule.name).file_stem());
    for name in rules.collect::<BTreeSet<_>>() {
        line(format_args!("{}", name.display()));
    }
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
