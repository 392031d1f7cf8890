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

/// What no shortest solution uses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unused {
    /// Bare floor that nothing moves over, and where a wall would not be in the way.
    pub floor: Vec<Pos>,
    /// The cells of things without which the level has the same shortest solution.
    pub things: Vec<Pos>,
}

/// Finds the floor and the things that no shortest solution needs. `None` if no win is found within the limits.
pub fn find_unused(start: &Start, limits: &Limits, progress: &Progress) -> Result<Option<Unused>, Problem> {
    let (level, budget) = (&start.level, &Budget::start(limits, progress));
    let scope =
        Scope { max_positions: limits.memory / POSITION_BYTES, prunes: false, ends_at_first_win: true };
    let analyzer = &mut Analyzer::new(&start.files);
    let Some(in_use) = analyzer.cells_in_use(level, scope, budget)? else { return Ok(None) };
    let analysis = &analyzer.analyze(level, scope, budget)?;
    let level_of = |drawing: Drawing| Arc::new(drawing.put_into(level));
    let drawing = Drawing::new(level, Sketch::new(level, &start.files).glyph_table);
    let (blank, mut unused) = (drawing.outside(), Unused::default());
    for pos in drawing.bounds().cells().filter(|pos| !blank.contains(pos)).take_while(|_| !budget.is_spent())
    {
        if drawing.pile(pos).is_empty()
            && drawing.glyph_table().wall().is_some()
            && !in_use.contains(&pos)
            && analyzer.is_won_by(&level_of(with_wall(&drawing, pos)), analysis) == Ok(true)
        {
            unused.floor.push(pos);
        }
        let mut lighter = spare_things(&drawing, pos).map(|thing| level_of(without(&drawing, pos, thing)));
        if lighter.any(|level| analyzer.has_same_solution(&level, analysis, scope, budget)) {
            unused.things.push(pos);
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
