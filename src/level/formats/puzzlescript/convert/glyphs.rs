//! The characters that the converted maps use for the glyphs of the source.

use std::collections::BTreeMap;

use crate::level::drawing::spare_glyphs;
use crate::level::formats::puzzlescript::model::{Game, ObjectId};
use crate::level::is_floor;

/// One glyph of the source.
pub struct Glyph<'a> {
    /// What the converted maps have for it.
    pub converted: char,
    /// The line that declares it.
    pub line: usize,
    pub objects: &'a [ObjectId],
}

/// The source's glyphs, by their characters in small letters. Each is converted to its spelling in the legend,
/// or to a spare letter if a map here would read it as floor.
pub fn glyphs(game: &Game) -> BTreeMap<char, Glyph<'_>> {
    let mut glyphs = BTreeMap::new();
    for (&converted, objects) in &game.glyphs {
        glyphs.insert(converted, Glyph { converted, line: 1, objects });
    }
    let objects = game.objects.iter().map(|it| (&it.name, &it.spelling, it.origin.line));
    let entries = game.legend.iter().map(|it| (&it.name, &it.spelling, it.origin.line));
    for (name, spelling, line) in objects.chain(entries) {
        if let Some(glyph) = name.parse().ok().and_then(|name: char| glyphs.get_mut(&name)) {
            (glyph.converted, glyph.line) = (spelling.parse().unwrap_or(glyph.converted), line);
        }
    }
    let is_unusable = |glyph: char| is_floor(glyph) || glyph.is_whitespace() || glyph.is_control();
    let spare = spare_glyphs().filter(|glyph| glyph.to_lowercase().all(|it| !game.glyphs.contains_key(&it)));
    for (glyph, spare) in glyphs.values_mut().filter(|glyph| is_unusable(glyph.converted)).zip(spare) {
        glyph.converted = spare;
    }
    glyphs
}
