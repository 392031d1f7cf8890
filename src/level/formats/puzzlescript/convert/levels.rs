//! Converts the game's maps to levels.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::glyphs::{Glyph, glyphs};
use super::setting;
use crate::level::board::Collector;
use crate::level::formats::puzzlescript::model::{Game, Map, ObjectId};
use crate::level::{Level, Pack, ThingSpec};
use crate::problem::{Problem, Source};
use crate::world::Fields;

/// A level for each map, with `rules` as its mod.
pub fn pack(game: &Game, rules: &Arc<Source>) -> Result<Pack, Problem> {
    let (source, glyphs) = (&game.source, glyphs(game));
    let mut collector = Collector::default();
    collector.pack = Pack {
        title: setting(game, "title").into(),
        author: setting(game, "author").into(),
        warnings: game.warnings.iter().map(|(line, text)| source.problem(*line, text)).collect(),
        ..Pack::default()
    };
    let mut legends = BTreeMap::new();
    for map in game.maps() {
        let mut level = Level::new(source.clone(), map.origin.line, Vec::new());
        level.origin.is_in_pack = true;
        level.puzzle.embed_mod(rules.clone());
        let background = background(game, map);
        let legend = legends.entry(background).or_insert_with(|| Arc::new(legend(game, &glyphs, background)));
        level.puzzle.legend = legend.clone();
        let convert = |row: &Vec<char>| row.iter().map(|glyph| glyphs[glyph].converted).collect();
        let rows: Vec<String> = map.rows.iter().map(convert).collect();
        let lines = map.row_bytes.iter().map(|bytes| source.line_of(bytes.start));
        collector.lay(&mut level, rows.iter().map(String::as_str).zip(lines))?;
        collector.add(level)?;
    }
    if collector.pack.levels.is_empty() {
        return Err(Problem::in_file(&source.path, "the game has no map").advise("draw one under LEVELS"));
    }
    Ok(collector.pack)
}

/// The object that a map puts under the glyphs that have nothing on the background's layer.
fn background(game: &Game, map: &Map) -> ObjectId {
    let mut cells = map.rows.iter().flatten().zip(map.cells.iter().flatten());
    let added = cells.find_map(|(glyph, objects)| objects.iter().find(|id| !game.glyphs[glyph].contains(id)));
    added.copied().unwrap_or(game.background)
}

/// What each glyph stands for in the maps that have a certain background, from the bottom up.
fn legend(
    game: &Game,
    glyphs: &BTreeMap<char, Glyph>,
    background: ObjectId,
) -> BTreeMap<char, Vec<ThingSpec>> {
    let mut legend = BTreeMap::new();
    for &Glyph { converted, line, objects } in glyphs.values() {
        let objects = [&background].into_iter().chain(objects).map(|&id| &game.objects[id]);
        let by_layer: BTreeMap<_, _> = objects.map(|object| (object.layer, &object.name)).collect();
        let spec = |kind: &String| ThingSpec { kind: kind.clone(), fields: Fields::default(), line };
        legend.insert(converted, by_layer.into_values().map(spec).collect());
    }
    legend
}
