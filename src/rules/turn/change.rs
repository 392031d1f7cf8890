//! Whether the position differs from an earlier one of the same turn.

use crate::rules::host::Host;
use crate::world::{Savepoint, ThingId, World};

/// A position to compare later ones with.
pub struct Baseline {
    hash: u64,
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
            mark: world.mark(),
            #[cfg(test)]
            copy: host.is_reference.get().then(|| super::testing::Position::of(&world)),
        }
    }

    /// Whether the position has changed in a way that the rules could tell.
    pub fn has_changed(&self, host: &Host) -> bool {
        let world = host.world.borrow();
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
