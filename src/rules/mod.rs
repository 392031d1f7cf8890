//! The turn, and the Lua mods that decide what happens in it.

mod appearance;
mod book;
mod budget;
mod engine;
mod hooks;
mod host;
mod load;
pub mod look;
mod lua;
mod objectives;
pub mod trace;
pub mod traits;
mod turn;

pub use appearance::Shown;
pub use book::Drives;
pub use engine::Engine;
pub use load::{Listing, ModFiles};
pub use turn::{Outcome, Status};
