//! What the player can ask for, and which keys ask for it. It knows no window.

mod action;
mod device;
mod editing;
mod gamepad;
mod key;
mod keymap;
#[cfg(test)]
mod tests;

pub use action::{Action, Extra, Group, ModAction, ModControls, Request, Topic};
pub use device::Device;
pub use editing::{Editing, Marking, RangeEnd, Seek, Sheet, Tool};
pub use key::Press;
pub use keymap::Keymap;
