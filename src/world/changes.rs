//! The cells that have changed, for those who keep something that follows from the board.

use super::{Cell, World};

/// Who follows the changes. Each has a list of its own.
#[derive(Clone, Copy, Debug)]
pub enum Reader {
    Looks,
    Patterns,
}

/// By reader: the cells that have changed since it last looked, unless it never has or there are too many.
#[derive(Clone, Debug, Default)]
pub(super) struct ChangedCells([Option<Vec<Cell>>; 2]);

impl ChangedCells {
    #[inline]
    pub fn add(&mut self, cell: Cell, limit: usize) {
        for list in &mut self.0 {
            match list {
                Some(cells) if cells.len() < limit => cells.push(cell),
                Some(_) => *list = None,
                None => {}
            }
        }
    }
}

impl World {
    /// The cells in which anything may have changed since a reader last skipped them, or `None` for all of them.
    #[inline]
    pub fn changed_cells(&self, reader: Reader) -> Option<&[Cell]> {
        self.changed.0[reader as usize].as_deref()
    }

    /// Starts a reader's list of changed cells afresh.
    #[inline]
    pub fn skip_changed_cells(&mut self, reader: Reader) {
        self.changed.0[reader as usize].get_or_insert_default().clear();
    }
}
