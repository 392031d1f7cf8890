//! From a level's list of mods to a rulebook and a populated world.

mod board;
mod catalog;
mod declare;
mod declared;
mod files;
mod ignored;
mod legend;
mod loader;
mod merge;
mod options;
mod switch;

pub use board::populate;
pub use catalog::Listing;
pub use files::{ModFiles, is_bundled};
pub use legend::Legend;
pub use loader::Loader;
pub use merge::merge;
