//! Builds the world that a level's map describes.

use super::legend::{Legend, resolve};
use crate::level::{Level, is_floor};
use crate::problem::Problem;
use crate::rules::model::Rulebook;
use crate::rules::model::traits::SOLID;
use crate::world::{Grid, Pos, Vocabulary, World};

/// A world with a level's things in it.
pub fn populate(
    level: &Level,
    book: &Rulebook,
    legend: &Legend,
    vocabulary: Vocabulary,
) -> Result<World, Problem> {
    let grid = Grid::new(level.width(), level.height(), &level.puzzle.thin_walls);
    let (mut map, mut things) = (Vec::new(), Vec::new());
    for (row, y) in level.puzzle.rows.iter().zip(0..) {
        for (glyph, x) in row.glyphs.chars().zip(0..) {
            map.extend(grid.cell(Pos::new(x, y)));
            if !is_floor(glyph) {
                things.extend(
                    legend
                        .meaning(glyph, level, row.line)?
                        .iter()
                        .map(|template| (Pos::new(x, y), template, row.line)),
                );
            }
        }
    }
    let placed = level.puzzle.placed.iter().map(|(_, spec)| resolve(spec, level, book, &vocabulary));
    let placed = placed.collect::<Result<Vec<_>, _>>()?;
    things.extend(
        level.puzzle.placed.iter().zip(&placed).map(|((pos, spec), template)| (*pos, template, spec.line)),
    );
    things.sort_by_key(|(_, template, _)| template.index.unwrap_or(i64::MAX));

    let mut world = World::new(grid, vocabulary, map, level.puzzle.seed.unwrap_or(0));
    for (pos, template, line) in things {
        let cell = world
            .grid
            .cell(pos)
            .ok_or_else(|| level.origin.source.problem(line, format!("{pos} is off the board")))?;
        if world.tags_at(cell).has(SOLID)
            && world.vocabulary.tags_of(template.kind, &template.fields).has(SOLID)
        {
            return Err(level.origin.source.problem(line, format!("two solid things share the cell {pos}")));
        }
        world.spawn(template.kind, cell, template.fields.clone());
    }
    world.number_things();
    world.begin();
    Ok(world)
}
