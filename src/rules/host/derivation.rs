//! Remembers what the `derive` hooks read, so that they run again only when some of it has changed.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Debug;

use crate::world::{self, TagMask, World};

/// The Lua table `turn`, whose reads cannot be tracked.
pub trait Notes: Debug {
    fn is_empty(&self) -> bool;
}

/// The last run of the `derive` hooks, or the one in progress.
#[derive(Debug, Default)]
pub struct Derivation {
    pub notes: OnceCell<Box<dyn Notes>>,
    is_running: Cell<bool>,
    /// The tags that the run has read anywhere on the board.
    anywhere: Cell<TagMask>,
    /// And of things with other tags in single cells.
    cells: RefCell<Vec<(world::Cell, TagMask)>>,
    /// The world's version when it was last known to hold.
    version: Cell<Option<u64>>,
    /// Whether there were notes when it began, and when it ended.
    had_notes: Cell<(bool, bool)>,
    /// How many `start` hooks have run, as long as some have not.
    starts_done: Cell<Option<usize>>,
}

impl Derivation {
    pub fn begin(&self) {
        self.is_running.set(true);
        self.version.set(None);
        self.anywhere.set(TagMask::NONE);
        self.cells.borrow_mut().clear();
        self.had_notes.set((self.has_notes(), true));
    }

    /// Ends a run. One that has failed holds for no position.
    pub fn end(&self, world: &mut World, has_succeeded: bool) {
        self.is_running.set(false);
        if has_succeeded {
            world.watch(self.anywhere.get(), self.cells.borrow_mut().drain(..));
            self.version.set(Some(world.version()));
            self.had_notes.set((self.had_notes.get().0, self.has_notes()));
        }
    }

    /// Records a read of the things with some tags in one cell, or with `None` anywhere.
    #[inline]
    pub fn record_read(&self, cell: Option<world::Cell>, tags: TagMask) {
        if !self.is_running.get() || self.anywhere.get().includes(tags) {
            return;
        }
        match cell {
            Some(cell) => self.cells.borrow_mut().push((cell, tags)),
            None => self.anywhere.set(self.anywhere.get() | tags),
        }
    }

    /// Whether the last run is still valid: another would grant the same.
    #[inline]
    pub fn holds(&self, world: &World) -> bool {
        let Some(version) = self.version.get() else { return false };
        let holds = version == world.version()
            || world.grants_hold() && self.had_notes.get() == (false, false) && !self.has_notes();
        if holds {
            self.version.set(Some(world.version()));
        }
        holds
    }

    pub fn starts_done(&self) -> Option<usize> {
        self.starts_done.get()
    }

    /// Records how many `start` hooks have run. One may keep things in locals, so the last run is invalid after it.
    pub fn set_starts_done(&self, done: usize, all: usize) {
        self.starts_done.set((done < all).then_some(done));
        self.forget();
    }

    /// Invalidates the last run, after a change outside the world, such as a new selection.
    pub fn forget(&self) {
        self.version.set(None);
    }

    /// Invalidates the last run if it depended on the table `turn`.
    #[inline]
    pub fn end_turn(&self) {
        if self.had_notes.get().0 {
            self.forget();
        }
    }

    /// Invalidates the last run for the reference engine, unless it used `turn` and the position is the same.
    #[cfg(test)]
    pub fn forget_if_repeatable(&self, world: &World) {
        let uses_notes = self.had_notes.get() != (false, false) || self.has_notes();
        if !uses_notes || self.version.get() != Some(world.version()) {
            self.forget();
        }
    }

    fn has_notes(&self) -> bool {
        self.notes.get().is_some_and(|notes| !notes.is_empty())
    }
}
