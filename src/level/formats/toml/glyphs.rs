//! Gives glyphs to things that were placed by their coordinates.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::level::drawing::spare_glyphs;
use crate::level::{Level, Pack, ThingSpec, is_floor};
use crate::problem::Problem;
use crate::world::{Fields, Value};

/// The glyphs that the bundled mods declare for the kinds that get placed.
const PLAIN: [(&str, char); 4] = [("piece", 'o'), ("goal", '.'), ("block", 'X'), ("hole", 'O')];
/// The kind whose order matters, since moves select it by number.
const NUMBERED: &str = "piece";

/// Converts a pack so that TOML has a key for everything in it.
pub fn fit(pack: &Pack) -> Result<Pack, Problem> {
    Ok(Pack { levels: pack.levels.iter().map(assign).collect::<Result<_, _>>()?, ..pack.clone() })
}

/// Converts a level so that a drawing of it leaves nothing out.
pub fn drawable(level: &Level) -> Result<Level, Problem> {
    if level.puzzle.placed.is_empty() { Ok(level.clone()) } else { assign(level) }
}

/// Moves every thing of a level into its rows, and gives it a legend of just the glyphs in use.
fn assign(level: &Level) -> Result<Level, Problem> {
    let mut rows: Vec<Vec<char>> = level.puzzle.rows.iter().map(|row| row.glyphs.chars().collect()).collect();
    let is_used = |glyph: char| level.puzzle.rows.iter().any(|row| row.glyphs.contains(glyph));
    let mut legend = (*level.puzzle.legend).clone();
    legend.retain(|&glyph, _| is_used(glyph));

    let is_free = |&glyph: &char| {
        glyph.is_alphanumeric() && PLAIN.iter().all(|plain| plain.1 != glyph) && !is_used(glyph)
    };
    let mut spare = spare_glyphs().filter(is_free);
    let mut known: BTreeMap<_, _> =
        PLAIN.into_iter().map(|(kind, glyph)| (vec![(kind.to_owned(), Fields::default())], glyph)).collect();
    for ((y, x), things) in cells(level) {
        let refuse =
            |why: &str| level.origin.source.problem(things[0].line, format!("a map cannot hold this: {why}"));
        let cell =
            rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)).filter(|cell| is_floor(**cell));
        let cell = cell.ok_or_else(|| refuse("its cell is not floor"))?;
        let meaning: Vec<_> = things.iter().map(|thing| (thing.kind.clone(), thing.fields.clone())).collect();
        if let Some(&glyph) = known.get(&meaning) {
            *cell = glyph;
            continue;
        }
        let label = things.iter().find_map(|thing| thing.fields.get("label")?.to_string().parse().ok());
        let mut choices = label.filter(is_free).into_iter().chain(&mut spare);
        *cell =
            choices.find(|glyph| !legend.contains_key(glyph)).ok_or_else(|| refuse("no glyph is left"))?;
        known.insert(meaning, *cell);
        legend.insert(*cell, things);
    }
    let mut level = level.clone();
    (level.puzzle.legend, level.puzzle.placed, level.puzzle.legend_yields) =
        (Arc::new(legend), Vec::new(), false);
    for (row, glyphs) in level.puzzle.rows.iter_mut().zip(rows) {
        row.glyphs = glyphs.into_iter().collect();
    }
    Ok(level)
}

/// The placed things by row and column, numbered where reading order would number them otherwise.
fn cells(level: &Level) -> BTreeMap<(i32, i32), Vec<ThingSpec>> {
    let numbered = level.puzzle.placed.iter().filter(|(_, thing)| thing.kind == NUMBERED);
    let in_order = numbered.is_sorted_by_key(|(pos, _)| (pos.y, pos.x));
    let (mut cells, mut numbers) = (BTreeMap::<_, Vec<_>>::new(), 0..);
    for (pos, thing) in &level.puzzle.placed {
        let mut thing = thing.clone();
        if thing.kind == NUMBERED && !in_order {
            thing.fields.set("index", numbers.next().map(Value::Int));
        }
        cells.entry((pos.y, pos.x)).or_default().push(thing);
    }
    cells
}
