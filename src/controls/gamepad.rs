//! What a gamepad's buttons do.

use super::{Action, Request};
use crate::world::Dir;

impl Action {
    /// Of a button, by its number in the W3C's standard layout.
    pub fn of_button(number: usize) -> Option<Self> {
        Some(match number {
            0 => Self::Confirm,
            1 => Self::Undo,
            2 => Self::Cursor,
            3 => Self::Restart,
            4 => Self::PreviousPiece,
            5 => Self::NextPiece,
            6 => Self::Ask(Request::Hint),
            7 => Self::Redo,
            8 => Self::Levels,
            9 => Self::Menu,
            10 => Self::Named(0),
            11 => Self::Named(1),
            12 => Self::Go(Dir::Up),
            13 => Self::Go(Dir::Down),
            14 => Self::Go(Dir::Left),
            15 => Self::Go(Dir::Right),
            _ => return None,
        })
    }
}
