//! The move notation.

use crate::world::Dir;

/// Something that the player does to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// A direction.
    Go(Dir),
    /// The action key.
    Action,
    /// A click on a cell.
    Click {
        /// The column.
        x: u16,
        /// The row.
        y: u16,
    },
    /// Selects the piece with this number, from 0. It is no move.
    Select(u32),
    /// Clears the selection. It is no move.
    Deselect,
    /// Takes back the last step of the history.
    Undo,
    /// Plays again what was last taken back.
    Redo,
    /// Begins a new attempt.
    Restart,
}
