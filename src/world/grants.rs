//! Traits that hold just now. They follow from the state, so they are neither journalled nor hashed.

use super::{Cell, Tag, Tags, ThingId, World};

/// What has been granted since the last revocation.
#[derive(Clone, Debug, Default)]
pub(super) struct Grants {
    things: Vec<ThingId>,
    /// Each cell with what it had before.
    cells: Vec<(Cell, Tags)>,
    /// The world's version when they were complete.
    version: Option<u64>,
}

impl World {
    pub fn grant(&mut self, id: ThingId, tag: Tag) {
        if !self[id].granted.has(tag) {
            self.grants.things.push(id);
            self.retag(id, self[id].granted | tag);
        }
    }

    pub fn grant_cell(&mut self, cell: Cell, tag: Tag) {
        let before = self.ground[cell.index()];
        if !before.has(tag) {
            self.grants.cells.push((cell, before));
            self.ground[cell.index()] |= tag;
            self.refresh(cell);
        }
    }

    pub fn revoke_grants(&mut self) {
        while let Some(id) = self.grants.things.pop() {
            self.retag(id, Tags::NONE);
        }
        while let Some((cell, before)) = self.grants.cells.pop() {
            self.ground[cell.index()] = before;
            self.refresh(cell);
        }
        self.version += 1;
    }

    /// Whether nothing has changed since the grants were said to be complete.
    pub fn are_grants_current(&self) -> bool {
        self.grants.version == Some(self.version)
    }

    pub fn set_grants_current(&mut self, are_current: bool) {
        self.grants.version = are_current.then_some(self.version);
    }

    /// The tags of a cell itself, without those of the things in it.
    pub fn ground(&self, cell: Cell) -> Tags {
        self.ground[cell.index()]
    }

    fn retag(&mut self, id: ThingId, granted: Tags) {
        let tags = self.vocabulary.tags_of(self[id].kind, &self[id].fields) | granted;
        self.alter(id, tags, |thing| thing.granted = granted);
    }
}
