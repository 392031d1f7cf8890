//! "An A with a B on it": the world keeps a running count of these, so that objectives never scan the board.

use std::sync::Arc;

use super::{Cell, Tags, Thing, World};

/// Which things are to be covered by which.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    pub target: Tags,
    pub with: Tags,
    /// A field that must be equal on both.
    pub matching: Option<Arc<str>>,
}

impl Cover {
    /// Whether `thing` would cover `target` if they shared a cell.
    pub fn suits(&self, thing: &Thing, target: &Thing) -> bool {
        thing.tags.meets(&self.with)
            && self.matching.as_ref().is_none_or(|name| thing.fields.get(name) == target.fields.get(name))
    }

    /// How many targets in a cell are covered.
    pub(super) fn count_in(&self, world: &World, cell: Cell) -> usize {
        let here = world.tags_at(cell);
        if !here.meets(&self.target) || !here.meets(&self.with) {
            return 0;
        }
        let is_covered =
            |&id: &_| world.things_at(cell).any(|other| other != id && self.suits(&world[other], &world[id]));
        world.things_at(cell).filter(|&id| world[id].tags.meets(&self.target)).filter(is_covered).count()
    }
}
