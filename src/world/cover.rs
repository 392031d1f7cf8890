//! Running counts of "an A with a B on it", so that objectives never scan the board.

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
        thing.tags.meets(self.with)
            && self.matching.as_ref().is_none_or(|name| thing.fields.get(name) == target.fields.get(name))
    }
}

impl World {
    /// Starts to count a cover, and returns the number to ask [`World::covered`] for.
    pub fn track(&mut self, cover: Cover) -> usize {
        self.tracked |= cover.target | cover.with;
        let count = (0..self.grid.size()).map(|index| self.covered_in(&cover, Cell(index as u32))).sum();
        self.covers.push((cover, count));
        self.covers.len() - 1
    }

    /// How many targets of a tracked cover are covered.
    pub fn covered(&self, tracked: usize) -> usize {
        self.covers[tracked].1
    }

    /// Makes a change, to a thing with these tags in this cell, and keeps the counts true.
    #[inline]
    pub(super) fn recounting(&mut self, cell: Cell, tags: Tags, change: impl FnOnce(&mut Self)) {
        let counts = tags.meets(self.tracked);
        if counts {
            self.tally(cell, usize::wrapping_sub);
        }
        change(self);
        self.refresh(cell);
        if counts {
            self.tally(cell, usize::wrapping_add);
        }
    }

    fn tally(&mut self, cell: Cell, apply: impl Fn(usize, usize) -> usize) {
        for index in 0..self.covers.len() {
            let (cover, count) = &self.covers[index];
            self.covers[index].1 = apply(*count, self.covered_in(cover, cell));
        }
    }

    fn covered_in(&self, cover: &Cover, cell: Cell) -> usize {
        let here = self.tags_at(cell);
        if !here.meets(cover.target) || !here.meets(cover.with) {
            return 0;
        }
        let is_covered =
            |&id: &_| self.things_at(cell).any(|other| other != id && cover.suits(&self[other], &self[id]));
        self.things_at(cell).filter(|&id| self[id].tags.meets(cover.target)).filter(is_covered).count()
    }
}
