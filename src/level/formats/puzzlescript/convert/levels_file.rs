//! Writes the converted levels as TOML, with one legend for all and the author's comments.

use std::collections::BTreeMap;

use toml_edit::Value;

use super::ID_PREFIX;
use super::generated::Generated;
use crate::level::formats::puzzlescript::model::Game;
use crate::level::formats::toml::write::{key, map, pile, string};
use crate::level::{Pack, ThingSpec};

/// `pack` has a level for each of the game's maps.
pub fn write(game: &Game, pack: &Pack) -> String {
    let (mut out, first) = (Generated::toml(), &pack.levels[0].puzzle);
    for (name, text) in [("title", &pack.title), ("author", &pack.author)] {
        if !text.is_empty() {
            out.push(1, format!("{name} = {}", string(text)));
        }
    }
    out.push(1, format!("rules = {}", Value::from_iter(first.rules.iter().map(|rule| &rule.name))));
    write_legend(&mut out, "legend", &first.legend);
    for ((level, original), number) in pack.levels.iter().zip(game.maps()).zip(1..) {
        out.gap();
        out.comments(&original.origin.comments);
        let (id, rows) = (string(&format!("{ID_PREFIX}{number}")), &level.puzzle.rows);
        out.push(level.origin.line, format!("[[level]]\nid = {id}\n{}", map(rows).trim_end()));
        // A map with another background than the first has its own meanings for the glyphs that it uses.
        let mut own = (*level.puzzle.legend).clone();
        own.retain(|glyph, things| {
            first.legend[glyph] != *things && rows.iter().any(|row| row.glyphs.contains(*glyph))
        });
        write_legend(&mut out, "level.legend", &own);
    }
    out.into_text()
}

/// Writes a legend in the order of the source, unless it is empty.
fn write_legend(out: &mut Generated, heading: &str, legend: &BTreeMap<char, Vec<ThingSpec>>) {
    if legend.is_empty() {
        return;
    }
    out.gap();
    out.push(1, format!("[{heading}]"));
    let mut entries = Vec::from_iter(legend);
    entries.sort_by_key(|(_, things)| things[0].line);
    for (glyph, things) in entries {
        out.push(things[0].line, format!("{} = {}", key(&glyph.to_string()), pile(things)));
    }
}
