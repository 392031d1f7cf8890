//! Finds the floor and the things that a level could do without.

use std::sync::Arc;

use super::analysis::{Analysis, Analyzer, Scope};
use crate::game::Sketch;
use crate::level::drawing::{Drawing, WALL};
use crate::level::{Level, ThingSpec};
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

/// `None` if no win turns up within the limits.
pub fn unused(start: &Start, limits: &Limits, progress: &Progress) -> Result<Option<Unused>, Problem> {
    let (level, budget) = (&start.level, &Budget::start(limits, progress));
    let scope =
        Scope { max_positions: limits.memory / POSITION_BYTES, prunes: false, ends_at_first_win: true };
    let analyzer = &mut Analyzer::new(&start.files);
    let Some(in_use) = analyzer.cells_in_use(level, scope, budget)? else { return Ok(None) };
    let analysis = &analyzer.analyze(level, scope, budget)?;
    let mut comparison = BoardComparison { analyzer, level, analysis, scope, budget };
    let drawing = Drawing::new(level, Sketch::new(level, &start.files).glossary);
    let (blank, mut unused) = (drawing.outside(), Unused::default());
    for pos in drawing.bounds().cells().filter(|pos| !blank.contains(pos)).take_while(|_| !budget.is_spent())
    {
        if drawing.pile(pos).is_empty()
            && !in_use.contains(&pos)
            && comparison.still_wins(&with_wall(&drawing, pos))
        {
            unused.floor.push(pos);
        }
        if spare_things(&drawing, pos).any(|thing| comparison.changes_nothing(&without(&drawing, pos, thing)))
        {
            unused.things.push(pos);
        }
    }
    Ok((!budget.is_spent()).then_some(unused))
}

/// Tries changed boards against a level's shortest solution.
pub(super) struct BoardComparison<'a> {
    pub analyzer: &'a mut Analyzer,
    pub level: &'a Level,
    pub analysis: &'a Analysis,
    pub scope: Scope,
    pub budget: &'a Budget<'a>,
}

impl BoardComparison<'_> {
    fn still_wins(&mut self, drawing: &Drawing) -> bool {
        self.analyzer.is_won_by(&Arc::new(drawing.put_into(self.level)), self.analysis).unwrap_or(false)
    }

    /// Whether the solution still wins, and none is shorter.
    pub fn changes_nothing(&mut self, drawing: &Drawing) -> bool {
        let is_as_long = |analysis: Analysis| analysis.solution.len() == self.analysis.solution.len();
        self.still_wins(drawing)
            && self
                .analyzer
                .analyze(&Arc::new(drawing.put_into(self.level)), self.scope, self.budget)
                .is_ok_and(is_as_long)
    }
}

/// The things in a cell that a level might do without.
pub(super) fn spare_things(drawing: &Drawing, pos: Pos) -> impl Iterator<Item = &ThingSpec> {
    drawing.pile(pos).iter().filter(|thing| thing.kind != WALL && !drawing.glossary().is_controlled(thing))
}

pub(super) fn with_wall(drawing: &Drawing, pos: Pos) -> Drawing {
    let mut with_wall = drawing.clone();
    with_wall.set_pile(pos, &[drawing.glossary().thing(WALL)]);
    with_wall
}

pub(super) fn without(drawing: &Drawing, pos: Pos, thing: &ThingSpec) -> Drawing {
    let mut rest = drawing.clone();
    rest.remove(pos, thing);
    rest
}
