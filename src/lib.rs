//! A grid puzzle runtime whose rules are Lua mods. `docs/architecture.md` is the map of this crate.

mod problem;

mod language;

mod world;

mod controls;

mod level;

mod rules;

mod game;

mod solve;

mod store;

mod render;

mod app;

pub mod cli;

pub use game::{Game, Status};
pub use level::moves::Input;
pub use level::{Level, Pack};
pub use problem::Problem;
pub use rules::ModFiles;
pub use world::Dir;

#[cfg(feature = "frame-benchmark")]
#[doc(hidden)]
pub use app::rig::Rig;
