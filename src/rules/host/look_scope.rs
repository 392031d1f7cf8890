//! Finds out whether a cell's looks go by anything outside that cell.

use std::cell::Cell;

use crate::world;

/// The cell whose looks are being asked for, as long as the mods have read nothing beyond it.
#[derive(Debug, Default)]
pub struct LookScope(Cell<Option<world::Cell>>);

impl LookScope {
    pub fn open(&self, cell: world::Cell) {
        self.0.set(Some(cell));
    }

    /// Notes that a mod has read a cell or a thing in it, or with `None` anything else of the game.
    #[inline]
    pub fn read(&self, at: Option<world::Cell>) {
        self.0.set(self.0.get().filter(|&cell| Some(cell) == at));
    }

    /// Says whether every reading has kept to the cell.
    pub fn close(&self) -> bool {
        self.0.take().is_some()
    }
}
