//! Traits that hold just now. They follow from the state, so they are neither journalled nor hashed.

use super::{Cell, Tag, TagMask, Tags, ThingId, World};

/// What has been granted since the last revocation.
#[derive(Clone, Debug, Default)]
pub(super) struct Grants {
    things: Vec<ThingId>,
    /// Each cell with what it had before.
    cells: Vec<(Cell, Tags)>,
    /// What they depend on: things with these tags, wherever they are.
    anywhere: TagMask,
    /// By cell: the tags that they depend on in that cell. Empty until something is watched.
    watched: Vec<TagMask>,
    /// The cells whose entry in `watched` is set.
    watched_cells: Vec<Cell>,
    /// Nothing that they depend on has changed.
    hold: bool,
}

impl Grants {
    /// Takes note of a thing that changes, enters or leaves.
    #[inline]
    pub fn record_change(&mut self, tags: TagMask, from: Option<Cell>, to: Option<Cell>) {
        if self.hold {
            let watched = |cell: Option<Cell>| cell.map_or(TagMask::NONE, |cell| self.watched[cell.index()]);
            self.hold = !tags.overlaps(self.anywhere | watched(from) | watched(to));
        }
    }
}

impl World {
    pub fn grant(&mut self, id: ThingId, tag: Tag) {
        if !self[id].granted.has(tag) {
            self.grants.things.push(id);
            self.retag(id, self[id].granted.clone() | tag);
        }
    }

    pub fn grant_cell(&mut self, cell: Cell, tag: Tag) {
        let before = &self.ground[cell.index()];
        if !before.has(tag) {
            self.grants.cells.push((cell, before.clone()));
            self.ground[cell.index()] |= tag;
            self.refresh(cell, TagMask::ALL);
        }
    }

    pub fn revoke_grants(&mut self) {
        while let Some(id) = self.grants.things.pop() {
            // It may have been spawned in a turn that has been taken back.
            if id.index() < self.population() {
                self.retag(id, Tags::NONE);
            }
        }
        while let Some((cell, before)) = self.grants.cells.pop() {
            self.ground[cell.index()] = before;
            self.refresh(cell, TagMask::ALL);
        }
        (self.grants.hold, self.version) = (false, self.version + 1);
    }

    /// Records what the grants depend on: things with some tags anywhere, and with others in single cells.
    pub fn watch(&mut self, anywhere: TagMask, cells: impl Iterator<Item = (Cell, TagMask)>) {
        let grants = &mut self.grants;
        grants.watched.resize(self.grid.size(), TagMask::NONE);
        for cell in grants.watched_cells.drain(..) {
            grants.watched[cell.index()] = TagMask::NONE;
        }
        for (cell, tags) in cells {
            grants.watched[cell.index()] = grants.watched[cell.index()] | tags;
            grants.watched_cells.push(cell);
        }
        (grants.anywhere, grants.hold) = (anywhere, true);
    }

    /// Whether nothing that the grants depend on has changed since [`World::watch`].
    #[inline]
    pub fn grants_hold(&self) -> bool {
        self.grants.hold
    }

    /// The tags of a cell itself, without those of the things in it.
    #[inline]
    pub fn ground(&self, cell: Cell) -> &Tags {
        &self.ground[cell.index()]
    }

    fn retag(&mut self, id: ThingId, granted: Tags) {
        let tags = self.vocabulary.tags_of(self[id].kind, &self[id].fields) | &granted;
        self.alter(id, tags, |thing| thing.granted = granted);
    }
}
