//! Rules and turns as plain data.

mod book;
mod declared;
mod handle;
mod hooks;
pub mod look;
mod moves;
mod options;
mod overlap;
mod patterns;
mod presentation;
pub mod sounds;
pub mod trace;
pub mod traits;

pub use book::*;
pub use declared::*;
pub use handle::*;
pub use hooks::*;
pub use moves::*;
pub use options::*;
pub use overlap::*;
pub use patterns::*;
pub use presentation::*;
