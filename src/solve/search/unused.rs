//! Finds the floor and the things that a level could do without.

use std::sync::Arc;

use super::analysis::{Analyzer, Scope};
use crate::game::Sketch;
use crate::level::ThingSpec;
use crate::level::drawing::{Drawing, WALL};
use crate::problem::Problem;
use crate::solve::{Budget, Limits, Progress, Start};
use crate::world::Pos;

/// About what a position takes in a graph, with its edges.
const POSITION_BYTES: usize = 100;

/// What can go without changing the fewest moves, both cell by cell and all at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unused {
    /// Bare floor that no shortest solution uses, and that can be a wall.
    pub floor: Vec<Pos>,
    /// Cells that can be cleared of all their things.
    pub things: Vec<Pos>,
}

/// Finds the floor and the things that a level can do without. `None` if no win is found within the limits.
pub fn find_unused(start: &Start, limits: &Limits, progress: &Progress) -> Result<Option<Unused>, Problem> {
    let (level, budget) = (&start.level, &Budget::start(limits, progress));
    let scope =
        Scope { max_positions: limits.memory / POSITION_BYTES, prunes: false, ends_at_first_win: true };
    let analyzer = &mut Analyzer::new(&start.files);
    let Some(in_use) = analyzer.cells_in_use(level, scope, budget)? else { return Ok(None) };
    let analysis = &analyzer.analyze(level, scope, budget)?;
    let drawing = Drawing::new(level, Sketch::new(level, &start.files).glyph_table);
    let (blank, mut unused, mut trimmed) = (drawing.outside(), Unused::default(), drawing.clone());
    let mut plays_the_same = |drawing: &Drawing| {
        analyzer.has_same_solution(&Arc::new(drawing.put_into(level)), analysis, scope, budget)
    };
    for pos in drawing.bounds().cells().filter(|pos| !blank.contains(pos)).take_while(|_| !budget.is_spent())
    {
        let (found, pile) = match drawing.pile(pos).len() {
            0 if in_use.contains(&pos) || drawing.glyph_table().wall().is_none() => continue,
            0 => (&mut unused.floor, drawing.glyph_table().wall()),
            count if spare_things(&drawing, pos).count() == count => (&mut unused.things, None),
            _ => continue,
        };
        let (mut alone, mut together) = (drawing.clone(), trimmed.clone());
        alone.set_pile(pos, pile.as_slice());
        together.set_pile(pos, pile.as_slice());
        if plays_the_same(&together) && (trimmed.is_like(&drawing) || plays_the_same(&alone)) {
            found.push(pos);
            trimmed = together;
        }
    }
    Ok((!budget.is_spent()).then_some(unused))
}

/// The things in a cell that a level might do without.
pub(super) fn spare_things(drawing: &Drawing, pos: Pos) -> impl Iterator<Item = &ThingSpec> {
    drawing.pile(pos).iter().filter(|thing| thing.kind != WALL && !drawing.glyph_table().is_controlled(thing))
}

pub(super) fn with_wall(drawing: &Drawing, pos: Pos) -> Drawing {
    let mut with_wall = drawing.clone();
    with_wall.set_pile(pos, &[drawing.glyph_table().thing(WALL)]);
    with_wall
}

pub(super) fn without(drawing: &Drawing, pos: Pos, thing: &ThingSpec) -> Drawing {
    let mut rest = drawing.clone();
    rest.remove(pos, thing);
    rest
}
