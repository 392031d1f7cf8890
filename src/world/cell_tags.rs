//! The tags of a cell and of everything in it.

use super::{Cell, Tag, TagMask, Tags, World};

/// A view of all the tags in a cell. The world keeps only their mask, so that moving a thing builds no set.
#[derive(Clone, Copy)]
pub struct CellTags<'a> {
    pub(super) world: &'a World,
    pub(super) cell: Cell,
    pub(super) mask: TagMask,
}

impl<'a> CellTags<'a> {
    #[inline]
    pub fn has(self, tag: Tag) -> bool {
        self.mask.meets(tag.into(), || self.sets().any(|set| set.has(tag)))
    }

    /// Whether the cell, or something in it, has one of some tags.
    #[inline]
    pub fn meets(self, tags: &Tags) -> bool {
        self.mask.meets(tags.mask(), || self.sets().any(|set| set.meets(tags)))
    }

    #[inline]
    pub fn mask(self) -> TagMask {
        self.mask
    }

    pub fn to_set(self) -> Tags {
        self.sets().fold(Tags::NONE, |all, set| all | set)
    }

    fn sets(self) -> impl Iterator<Item = &'a Tags> {
        let Self { world, cell, .. } = self;
        world.things_at(cell).map(|id| &world[id].tags).chain([world.ground(cell)])
    }
}
