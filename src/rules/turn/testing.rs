//! How the reference engine finds out whether a turn changed anything: with no hash and no journal.

use crate::world::{Cell, Fields, Tag, ThingId, World};

/// A copy of every thing, by id.
pub struct Position(Vec<(Tag, Option<Cell>, Fields)>);

impl Position {
    pub fn of(world: &World) -> Self {
        let things = (0..world.population() as u32).map(|id| &world[ThingId(id)]);
        Self(things.map(|thing| (thing.kind, thing.cell, thing.fields.clone())).collect())
    }

    /// Any difference counts, except that a thing which nothing refers to may be replaced by its like.
    pub fn differs_from(&self, world: &World, remembered: &[ThingId]) -> bool {
        let now = Self::of(world);
        let mut known = remembered.to_vec();
        known.extend((0..world.population() as u32).map(ThingId).filter(|&id| world.number(id).is_some()));
        for ((_, cell, fields), id) in now.0.iter().zip(0..) {
            if cell.is_some() || known.contains(&ThingId(id)) {
                known.push(ThingId(id));
                known.extend(fields.iter().flat_map(|(_, value)| value.things()));
            }
        }
        let differs = |id: &ThingId| self.0.get(id.index()).is_some_and(|old| *old != now.0[id.index()]);
        known.iter().any(differs) || self.on_board() != now.on_board()
    }

    fn on_board(&self) -> Vec<&(Tag, Option<Cell>, Fields)> {
        let mut things: Vec<_> = self.0.iter().filter(|(_, cell, _)| cell.is_some()).collect();
        things.sort();
        things
    }
}
