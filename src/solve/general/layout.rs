//! What a search assumes positions to differ in.
//!
//! It starts by assuming that most kinds never change and that the mods look at nothing but kinds and
//! places, and starts again with a wider layout when a turn proves that wrong. So things that the rules
//! cannot tell apart pack alike, and nothing that they can is ever lost.

use crate::rules::traits::{CONTROLLED, PUSHABLE};
use crate::rules::{Engine, Observed};
use crate::world::{Savepoint, Tag, Tags, ThingId, World};

#[derive(Clone, Debug)]
pub struct Layout {
    /// The kinds whose things change.
    pub kinds: Tags,
    /// The kinds whose things are held in fields.
    pub referenced: Tags,
    pub observed: Observed,
}

impl Layout {
    pub fn first_guess(engine: &Engine) -> Self {
        let world = engine.world();
        let movers =
            world.tagged(CONTROLLED).chain(world.tagged(PUSHABLE)).chain(world.bodies().flatten().copied());
        let all = (0..world.population() as u32).map(ThingId);
        Self {
            kinds: movers.fold(Tag::LEVEL.into(), |kinds, id| kinds | world[id].kind),
            referenced: all.fold(Tags::NONE, |kinds, id| kinds | referenced_by(&world, id)),
            observed: Observed::default(),
        }
    }

    /// A wider one, if this does not allow for what has changed since a mark, when there were so many things.
    #[inline]
    pub fn widened(&self, world: &World, mark: Savepoint, population: usize) -> Option<Self> {
        let changed =
            world.changed_since(mark).chain((population as u32..world.population() as u32).map(ThingId));
        let (mut kinds, mut referenced) = (self.kinds, self.referenced);
        for id in changed {
            kinds |= world[id].kind;
            referenced |= referenced_by(world, id);
        }
        ((kinds, referenced) != (self.kinds, self.referenced)).then(|| Self {
            kinds,
            referenced,
            ..self.clone()
        })
    }
}

#[inline]
fn referenced_by(world: &World, id: ThingId) -> Tags {
    let things = world[id].fields.iter().flat_map(|(_, value)| value.things());
    things.filter(|&id| world.is_present(id)).fold(Tags::NONE, |kinds, id| kinds | world[id].kind)
}
