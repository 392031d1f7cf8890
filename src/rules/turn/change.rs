//! Whether the position differs from an earlier one of the same turn.

use crate::rules::host::Host;
use crate::rules::model::Status;
use crate::world::{Savepoint, ThingId, World};

/// A position to compare later ones with.
pub struct Baseline {
    hash: u64,
    hash_of_things: u64,
    mark: Savepoint,
    /// The reference engine compares whole positions.
    #[cfg(test)]
    copy: Option<super::testing::Position>,
}

impl Baseline {
    pub fn new(host: &Host) -> Self {
        let mut world = host.world.borrow_mut();
        Self {
            hash: world.hash(),
            hash_of_things: world.hash_of_things(),
            mark: world.mark(),
            #[cfg(test)]
            copy: host.is_reference.get().then(|| super::testing::Position::of(&world)),
        }
    }

    /// Whether the position has changed, or a mod has said that the level is won or lost.
    pub fn has_acted(&self, host: &Host) -> bool {
        self.has_changed(host) || host.pending.borrow().verdict != Status::Playing
    }

    /// Whether things have changed, the variables and exchanges of like things aside.
    pub fn have_things_changed(&self, host: &Host) -> bool {
        host.world.borrow().hash_of_things() != self.hash_of_things
    }

    /// Takes back all changes since.
    pub fn go_back(&self, host: &Host) {
        host.world.borrow_mut().rewind(self.mark);
    }

    /// Whether the position has changed in a way that the rules could tell.
    pub fn has_changed(&self, host: &Host) -> bool {
        let world = host.world.borrow();
        if host.book().patterns.ignores_identity {
            return world.hash() != self.hash;
        }
        #[cfg(test)]
        if let Some(copy) = &self.copy {
            return copy.differs_from(&world, host.remembered());
        }
        world.hash() != self.hash || has_exchange(host, &world, self.mark)
    }
}

/// Whether like things have changed places since a mark, which the hash does not show.
///
/// A thing that was removed and replaced by its like counts only if a mod could still know it. Otherwise a
/// hook that clears its markers and spawns them again would never come to rest.
fn has_exchange(host: &Host, world: &World, mark: Savepoint) -> bool {
    if world.changed_since(mark).next().is_none() {
        return false;
    }
    let altered = world.altered_since(mark);
    let is_known = |id: ThingId| {
        world[id].cell.is_some() || world.number(id).is_some() || host.remembered().binary_search(&id).is_ok()
    };
    if altered.is_empty() {
        return false;
    }
    let holders = (0..world.population() as u32).map(ThingId).filter(|&id| is_known(id));
    let mut held = holders.flat_map(|id| world[id].fields.iter()).flat_map(|(_, value)| value.things());
    altered.iter().any(|&id| is_known(id)) || held.any(|id| altered.contains(&id))
}
