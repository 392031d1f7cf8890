//! The cells that have changed, for those who keep something that follows from the board.

use super::{Cell, TagMask, World};

/// Who follows the changes. Each has a list of its own.
#[derive(Clone, Copy, Debug)]
pub enum Reader {
    Looks,
    Patterns,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ChangedCells {
    /// By reader: the cells that have changed since it last looked, unless it never has or there are too many.
    lists: [Option<Vec<Cell>>; 2],
    /// The tags of all that has changed since the patterns' reader last looked.
    tags: TagMask,
}

impl ChangedCells {
    #[inline]
    pub fn add(&mut self, cell: Cell, tags: TagMask, limit: usize) {
        self.tags = self.tags | tags;
        for list in &mut self.lists {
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
        self.changed.lists[reader as usize].as_deref()
    }

    /// Starts a reader's list of changed cells afresh.
    #[inline]
    pub fn skip_changed_cells(&mut self, reader: Reader) {
        self.changed.lists[reader as usize].get_or_insert_default().clear();
        if let Reader::Patterns = reader {
            self.changed.tags = TagMask::NONE;
        }
    }

    /// The tags of the things and cells that have changed since the patterns' reader last skipped them.
    #[inline]
    pub fn changed_tags(&self) -> TagMask {
        self.changed.tags
    }
}
