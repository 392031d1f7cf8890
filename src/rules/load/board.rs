//! Builds the world that a level's map describes.

use std::collections::{BTreeMap, BTreeSet};

use super::legend::{Legend, resolve};
use crate::level::{Level, PartSort, is_floor};
use crate::problem::Problem;
use crate::rules::model::traits::SOLID;
use crate::rules::model::{Joining, Rulebook};
use crate::world::{Dir, Grid, Pos, ThingId, Vocabulary, World, bodies};

/// Builds a world with a level's things in it.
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
    if let Some(part) = level.puzzle.omitted.as_ref().filter(|part| part.sort == PartSort::Kind) {
        things.retain(|(_, template, _)| vocabulary.name(template.kind) != part.name);
    }
    things.sort_by_key(|(_, template, _)| template.index.unwrap_or(i64::MAX));

    let mut world = World::new(grid, vocabulary, map, level.puzzle.seed.unwrap_or(0));
    for (pos, template, line) in things {
        let cell = world
            .grid
            .cell(pos)
            .ok_or_else(|| level.origin.source.problem(line, format!("{pos} is off the board")))?;
        if world.solids_at(cell, world.vocabulary.height_of(&template.fields)).next().is_some()
            && world.vocabulary.tags_of(template.kind, &template.fields).has(SOLID)
        {
            return Err(level.origin.source.problem(line, format!("two solid things share the cell {pos}")));
        }
        world.spawn(template.kind, cell, template.fields.clone());
    }
    form_bodies(book, &mut world);
    world.number_things();
    world.begin();
    Ok(world)
}

/// Joins the things whose kinds ask for it.
fn form_bodies(book: &Rulebook, world: &mut World) {
    for (&kind, joining) in book.kinds.iter().filter_map(|(tag, kind)| Some((tag, kind.joining?))) {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for &id in world.members(kind) {
            alike.entry(world[id].fields.clone()).or_default().push(id);
        }
        for group in alike.into_values() {
            let parts = if joining == Joining::Alike { vec![group] } else { touching(world, group) };
            for parts in &parts {
                bodies::unite(world, parts);
            }
        }
    }
}

/// Splits some things into groups that touch, side to side and with no thin wall between.
fn touching(world: &World, things: Vec<ThingId>) -> Vec<Vec<ThingId>> {
    let (mut left, mut groups) = (BTreeSet::from_iter(things), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut group, mut done) = (vec![first], 0);
        while let Some(cell) = group.get(done).and_then(|&id| world[id].cell) {
            let beside = Dir::ALL.into_iter().filter_map(|dir| world.grid.step(cell, dir));
            group.extend(beside.flat_map(|cell| world.things_at(cell)).filter(|id| left.remove(id)));
            done += 1;
        }
        groups.push(group);
    }
    groups
}
