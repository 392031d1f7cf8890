//! The turn, and the Lua mods that decide what happens in it.

mod appearance;
mod book;
mod budget;
mod engine;
mod hooks;
mod host;
mod insight;
mod load;
pub mod look;
mod lua;
mod objectives;
mod observer;
pub mod trace;
pub mod traits;
mod turn;

pub use appearance::Shown;
pub use book::{Condition, Drives};
pub use engine::Engine;
pub use hooks::HookKind;
pub use load::{Listing, ModFiles};
pub use observer::Observed;
pub use turn::{Outcome, Status};
