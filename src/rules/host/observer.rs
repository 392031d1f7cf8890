//! Notes what the mods can tell about things, so that a search treats alike only those that are.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::world::{Tags, ThingId, World};

/// What the mods have depended on, beyond the kinds and places of things.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Observed {
    /// The fields that they have read or written.
    pub fields: BTreeSet<Arc<str>>,
    /// The kinds of which they have seen which thing is the older.
    pub ordered: Tags,
    pub index: bool,
    pub selection: bool,
    /// Whether the mods have written to the table `turn`.
    pub notes: bool,
}

impl Observed {
    /// Adds what another has, and says whether any of it was new.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let before = self.clone();
        self.fields.extend(other.fields.iter().cloned());
        self.ordered |= &other.ordered;
        self.index |= other.index;
        self.selection |= other.selection;
        self.notes |= other.notes;
        *self != before
    }
}

/// Fills an [`Observed`] once it has been started. Until then it costs a test of a flag.
#[derive(Debug, Default)]
pub struct Observer {
    is_on: Cell<bool>,
    observed: RefCell<Observed>,
}

impl Observer {
    pub fn start(&self) {
        self.is_on.set(true);
    }

    /// Forgets what it has seen, until it is started again.
    pub fn stop(&self) {
        self.is_on.set(false);
        self.observed.take();
    }

    pub fn observed(&self) -> Observed {
        self.observed.borrow().clone()
    }

    #[inline]
    pub fn note(&self, change: impl FnOnce(&mut Observed)) {
        if self.is_on.get() {
            change(&mut self.observed.borrow_mut());
        }
    }

    /// Records that a mod has read or written a thing's field.
    #[inline]
    pub fn field(&self, name: &str) {
        self.note(|observed| {
            if !observed.fields.contains(name) {
                observed.fields.insert(name.into());
            }
        });
    }

    /// Records that a mod has ordered two things by their age.
    pub fn compare(&self, world: &World, one: ThingId, other: ThingId) {
        if one != other {
            self.note(|observed| {
                observed.ordered |= world[one].kind;
                observed.ordered |= world[other].kind;
            });
        }
    }

    /// Records that a mod has listed things by cell and kind, which orders like ones in a cell by their age.
    #[inline]
    pub fn list(&self, world: &World, things: impl Iterator<Item = ThingId>) {
        self.note(|observed| {
            let mut last = None;
            for place in things.map(|id| (world[id].cell, world[id].kind)) {
                if last.replace(place) == Some(place) {
                    observed.ordered |= place.1;
                }
            }
        });
    }
}
