//! Objectives about which things share a cell: all, some or no A on B.

use crate::world::{Cell, Tags, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    All,
    Some,
    No,
}

impl Quantifier {
    pub const NAMED: [(&str, Self); 3] = [("all", Self::All), ("some", Self::Some), ("no", Self::No)];
}

/// What a cell must have: one of some tags, or all of them.
#[derive(Clone, Debug)]
pub struct Contents {
    pub tags: Tags,
    pub needs_all: bool,
}

impl Contents {
    /// The cells that have them. One may come more than once.
    #[inline]
    pub fn cells(&self, world: &World) -> impl Iterator<Item = Cell> {
        let cells = self.tags.iter().flat_map(|tag| world.tagged(tag)).filter_map(|id| world[id].cell);
        cells.filter(|&cell| !self.needs_all || self.are_in(cell, world))
    }

    #[inline]
    pub fn are_in(&self, cell: Cell, world: &World) -> bool {
        let here = world.tags_at(cell);
        if self.needs_all { self.tags.iter().all(|tag| here.has(tag)) } else { here.meets(&self.tags) }
    }
}

/// All, some or none of the cells with `subject` have `on` too. Without `on`, every cell counts as having it.
#[derive(Clone, Debug)]
pub struct Overlap {
    pub quantifier: Quantifier,
    pub subject: Contents,
    pub on: Option<Contents>,
}

impl Overlap {
    #[inline]
    pub fn holds(&self, world: &World) -> bool {
        let mut cells = self.subject.cells(world);
        let is_on = |cell| self.on.as_ref().is_none_or(|on| on.are_in(cell, world));
        match self.quantifier {
            Quantifier::All => cells.all(is_on),
            Quantifier::Some => cells.any(is_on),
            Quantifier::No => !cells.any(is_on),
        }
    }
}
