//! Finds the floor and the things that a level could do without.

use std::sync::Arc;

use super::general::{Scope, Survey, Surveyor};
use super::{Limits, Progress, Start, Watch};
use crate::game::Sketch;
use crate::level::drawing::{Drawing, WALL};
use crate::level::{Level, ThingSpec};
use crate::problem::Problem;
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
    let (level, watch) = (&start.level, &Watch::start(limits, progress));
    let scope =
        Scope { most_positions: limits.memory / POSITION_BYTES, prunes: false, ends_at_first_win: true };
    let surveyor = &mut Surveyor::new(&start.files);
    let Some(in_use) = surveyor.cells_in_use(level, scope, watch)? else { return Ok(None) };
    let survey = &surveyor.survey(level, scope, watch)?;
    let mut trial = Trial { surveyor, level, survey, scope, watch };
    let drawing = Drawing::new(level, Sketch::new(level, &start.files).glossary);
    let (blank, mut unused) = (drawing.outside(), Unused::default());
    for pos in drawing.bounds().cells().filter(|pos| !blank.contains(pos)).take_while(|_| !watch.is_over()) {
        if drawing.pile(pos).is_empty() && !in_use.contains(&pos) && trial.still_wins(&walled(&drawing, pos))
        {
            unused.floor.push(pos);
        }
        if spare_things(&drawing, pos).any(|thing| trial.changes_nothing(&without(&drawing, pos, thing))) {
            unused.things.push(pos);
        }
    }
    Ok((!watch.is_over()).then_some(unused))
}

/// Tries changed boards against a level's shortest solution.
pub(super) struct Trial<'a> {
    pub surveyor: &'a mut Surveyor,
    pub level: &'a Level,
    pub survey: &'a Survey,
    pub scope: Scope,
    pub watch: &'a Watch<'a>,
}

impl Trial<'_> {
    fn still_wins(&mut self, drawing: &Drawing) -> bool {
        self.surveyor.is_won_by(&Arc::new(drawing.put_into(self.level)), self.survey).unwrap_or(false)
    }

    /// Whether the solution still wins, and none is shorter.
    pub fn changes_nothing(&mut self, drawing: &Drawing) -> bool {
        let is_as_long = |survey: Survey| survey.strides.len() == self.survey.strides.len();
        self.still_wins(drawing)
            && self
                .surveyor
                .survey(&Arc::new(drawing.put_into(self.level)), self.scope, self.watch)
                .is_ok_and(is_as_long)
    }
}

/// The things in a cell that a level might do without.
pub(super) fn spare_things(drawing: &Drawing, pos: Pos) -> impl Iterator<Item = &ThingSpec> {
    drawing.pile(pos).iter().filter(|thing| thing.kind != WALL && !drawing.glossary().is_controlled(thing))
}

pub(super) fn walled(drawing: &Drawing, pos: Pos) -> Drawing {
    let mut walled = drawing.clone();
    walled.set_pile(pos, &[drawing.glossary().thing(WALL)]);
    walled
}

pub(super) fn without(drawing: &Drawing, pos: Pos, thing: &ThingSpec) -> Drawing {
    let mut rest = drawing.clone();
    rest.remove(pos, thing);
    rest
}
