//! The matcher's copy of the board. Rules change this, and only the net result of a stage reaches the world.

use super::planes::Planes;
use super::profiles::{ProfileId, Profiles, VACANT};
use crate::rules::pattern::program::{PlaneId, Program};
use crate::rules::pattern::syntax::Wish;
use crate::world::{Cell, Dir, Grid, ThingId};

/// A thing in a cell, a cell's own traits, or a place on a collision layer that has a wish and no thing.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub occupant: Occupant,
    pub layer: Option<u16>,
    pub wish: Wish,
    /// The group of the rigid rule that set its wish.
    pub rigid_group: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub profile: ProfileId,
    /// `None` until a new thing reaches the world.
    pub thing: Option<ThingId>,
    /// The step that it has made since the world was last told.
    pub step: Option<Dir>,
}

impl Occupant {
    pub const NONE: Self = Self::new(VACANT, None);

    pub const fn new(profile: ProfileId, thing: Option<ThingId>) -> Self {
        Self { profile, thing, step: None }
    }
}

/// A list of cells without repeats.
#[derive(Debug, Default)]
pub struct CellList {
    pub cells: Vec<Cell>,
    is_listed: Vec<bool>,
}

impl CellList {
    fn new(size: usize) -> Self {
        Self { cells: Vec::new(), is_listed: vec![false; size] }
    }

    #[inline]
    pub fn add(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.is_listed[cell.index()], true) {
            self.cells.push(cell);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Cell> {
        let cell = self.cells.pop()?;
        self.is_listed[cell.index()] = false;
        Some(cell)
    }
}

#[derive(Debug)]
pub struct Board {
    pub grid: Grid,
    /// Whether cells with neighbouring numbers may fail to be neighbours on the map.
    pub has_barriers: bool,
    pub planes: Planes,
    pub profiles: Profiles,
    /// By cell, in no order.
    pub entries: Vec<Vec<Entry>>,
    /// The cells whose things may differ from the world's.
    pub edited: CellList,
    /// The things that rules have removed, and the world still has.
    pub removed: Vec<ThingId>,
    /// The cells that may have a wish or a rigid group.
    pub marked: CellList,
    /// By plane: the wish that it asks for.
    plane_wishes: Vec<Option<Wish>>,
}

impl Board {
    pub fn empty(grid: Grid, has_barriers: bool, program: &Program) -> Self {
        Self {
            planes: Planes::new(program.planes.len(), grid.size()),
            entries: vec![Vec::new(); grid.size()],
            edited: CellList::new(grid.size()),
            marked: CellList::new(grid.size()),
            removed: Vec::new(),
            plane_wishes: program.planes.iter().map(|plane| plane.wish).collect(),
            grid,
            has_barriers,
            profiles: Profiles::default(),
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> &[Entry] {
        &self.entries[cell.index()]
    }

    #[inline]
    pub fn is_in(&self, entry: &Entry, plane: PlaneId) -> bool {
        self.profiles[entry.occupant.profile].fits(plane)
            && self.plane_wishes[plane as usize].is_none_or(|wish| wish == entry.wish)
    }

    /// The index of a cell's entry for a collision layer, which is added if there is none.
    #[inline]
    pub fn layer_entry(&mut self, cell: Cell, layer: u16) -> usize {
        let found = self.at(cell).iter().position(|entry| entry.layer == Some(layer));
        found.unwrap_or_else(|| self.add_vacant(cell, Some(layer)))
    }

    #[inline]
    pub fn add_vacant(&mut self, cell: Cell, layer: Option<u16>) -> usize {
        let entries = &mut self.entries[cell.index()];
        entries.push(Entry { occupant: Occupant::NONE, layer, wish: Wish::Stationary, rigid_group: None });
        entries.len() - 1
    }

    /// Gives an entry another occupant, and returns the one that it had.
    #[inline]
    pub fn replace(&mut self, cell: Cell, at: usize, new: Occupant) -> Occupant {
        let entry = &mut self.entries[cell.index()][at];
        let (old, wish) = (std::mem::replace(&mut entry.occupant, new), entry.wish.index());
        if old.profile != new.profile {
            let (before, after) = (&self.profiles[old.profile], &self.profiles[new.profile]);
            for list in [&after.planes, &after.wish_planes[wish]] {
                for &plane in list {
                    self.planes.insert(plane, cell);
                }
            }
            for list in [&before.planes, &before.wish_planes[wish]] {
                for &plane in list {
                    if !self.at(cell).iter().any(|entry| self.is_in(entry, plane)) {
                        self.planes.remove(plane, cell);
                    }
                }
            }
        }
        old
    }

    /// Gives an entry a wish, and says whether that is a change.
    #[inline]
    pub fn set_wish(&mut self, cell: Cell, at: usize, wish: Wish) -> bool {
        let entry = &mut self.entries[cell.index()][at];
        let old = std::mem::replace(&mut entry.wish, wish);
        if old == wish {
            return false;
        }
        let profile = &self.profiles[entry.occupant.profile];
        for &plane in &profile.wish_planes[wish.index()] {
            self.planes.insert(plane, cell);
        }
        for &plane in &profile.wish_planes[old.index()] {
            if !self.at(cell).iter().any(|entry| self.is_in(entry, plane)) {
                self.planes.remove(plane, cell);
            }
        }
        if wish != Wish::Stationary {
            self.marked.add(cell);
        }
        true
    }

    /// Drops the entries of a cell that say nothing.
    #[inline]
    pub fn tidy(&mut self, cell: Cell) {
        let says_something = |entry: &Entry| {
            entry.occupant.profile != VACANT
                || entry.layer.is_some() && (entry.wish != Wish::Stationary || entry.rigid_group.is_some())
        };
        self.entries[cell.index()].retain(says_something);
    }

    /// Ends all wishes. `visit` is given each entry that had one.
    #[inline]
    pub fn clear_wishes(&mut self, mut visit: impl FnMut(&Entry)) {
        while let Some(cell) = self.marked.pop() {
            for at in 0..self.at(cell).len() {
                let entry = self.at(cell)[at];
                if self.set_wish(cell, at, Wish::Stationary) {
                    visit(&entry);
                }
                self.entries[cell.index()][at].rigid_group = None;
            }
            self.tidy(cell);
        }
    }
}
