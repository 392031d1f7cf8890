//! What a search assumes positions to differ in.
//!
//! It starts by assuming that most kinds never change and that the mods look at nothing but kinds and
//! places, and starts again with a wider layout when a turn proves that wrong. So things that the rules
//! cannot tell apart pack alike, and nothing that they can is ever lost.

use super::Interrupt;
use crate::problem::Problem;
use crate::rules::traits::{CONTROLLED, PUSHABLE};
use crate::rules::{Engine, Observed};
use crate::world::{Savepoint, Tag, Tags, ThingId, World};

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The kinds whose things change.
    pub kinds: Tags,
    /// The kinds whose things are held in fields.
    pub referenced: Tags,
    pub has_bodies: bool,
    pub observed: Observed,
    /// The variants of pattern rules that are not run, so that what they draw is no part of a position.
    pub decoration: Vec<usize>,
}

impl Layout {
    /// Runs a search again and again, until the layout is wide enough for it. `None` if it ran over its budget.
    pub fn retry<T>(
        &mut self,
        mut search: impl FnMut(&mut Self) -> Result<T, Interrupt>,
    ) -> Result<Option<T>, Problem> {
        loop {
            match search(self) {
                Ok(result) => return Ok(Some(result)),
                Err(Interrupt::Widen(wider)) => *self = *wider,
                Err(Interrupt::OverBudget) => return Ok(None),
                Err(Interrupt::Failed(problem)) => return Err(problem),
            }
        }
    }

    /// Widens the layout by what can be seen to move, or to be held in a field, in the engine's position.
    pub fn include(&mut self, engine: &Engine) {
        let world = engine.world();
        let movers =
            world.tagged(CONTROLLED).chain(world.tagged(PUSHABLE)).chain(world.bodies().flatten().copied());
        let all = (0..world.population() as u32).map(ThingId);
        self.kinds = movers.fold(self.kinds.clone() | Tag::LEVEL, |kinds, id| kinds | world[id].kind);
        if engine.book().patterns.style.is_puzzlescript {
            // Such rules change so many kinds that finding them one by one would restart the search too often.
            self.kinds = engine.book().kinds.keys().fold(self.kinds.clone(), |kinds, &kind| kinds | kind);
        }
        self.has_bodies |= world.bodies().next().is_some();
        self.referenced = all
            .flat_map(|id| referenced_by(&world, id))
            .fold(self.referenced.clone(), |kinds, kind| kinds | kind);
    }

    /// The kinds whose things are likely to move or go.
    pub fn changing_kinds(&self, engine: &Engine) -> Tags {
        let (patterns, world) = (&engine.book().patterns, engine.world());
        let seen = if patterns.style.is_puzzlescript { Tags::NONE } else { self.kinds.clone() };
        let controlled = world.tagged(CONTROLLED).map(|id| world[id].kind);
        patterns.program.changed_kinds().chain(controlled).fold(seen, |kinds, kind| kinds | kind)
    }

    /// A wider layout, if this one misses what has changed since a mark. There were `population` things then.
    #[inline]
    pub fn widened(&self, world: &World, mark: Savepoint, population: usize) -> Option<Self> {
        let changed =
            world.changed_since(mark).chain((population as u32..world.population() as u32).map(ThingId));
        let mut wider = None;
        for id in changed {
            if !self.kinds.has(world[id].kind) {
                wider.get_or_insert_with(|| self.clone()).kinds |= world[id].kind;
            }
            if world[id].body.is_some() && !self.has_bodies {
                wider.get_or_insert_with(|| self.clone()).has_bodies = true;
            }
            for kind in referenced_by(world, id).filter(|&kind| !self.referenced.has(kind)) {
                wider.get_or_insert_with(|| self.clone()).referenced |= kind;
            }
        }
        wider
    }
}

/// The kinds of the things on the board that a thing's fields hold.
#[inline]
fn referenced_by(world: &World, id: ThingId) -> impl Iterator<Item = Tag> {
    let things = world[id].fields.iter().flat_map(|(_, value)| value.things());
    things.filter(|&id| world.is_present(id)).map(|id| world[id].kind)
}
