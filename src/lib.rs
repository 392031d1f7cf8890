//! A grid puzzle runtime whose rules are Lua mods.
//!
//! The library plays levels without a window: read a [`Pack`], start a [`Game`] on one of its
//! [`Level`]s, and give it [`Input`]s. [`Game::things`] lists a position, [`Level::with_seed`] fixes its
//! randomness, and a [`Solver`] searches from it.
//!
//! ```
//! use std::path::Path;
//! use gridmoon::{Game, Input, ModFiles, Pack, Status};
//!
//! let pack = Pack::parse(Path::new("frost.toml"), b"rules = ['sokoban', 'ice']\nmap = '@$~~.'")?;
//! let mut game = Game::new(&pack.levels()[0], &ModFiles::bundled_only())?;
//! for input in gridmoon::parse_moves("r")? {
//!     game.play(input)?;
//! }
//! assert!(matches!(game.status(), Status::Won(_)));
//! assert_eq!(game.board(), " @~~*\n");
//!
//! game.play(Input::Undo)?;
//! assert_eq!(game.moves(), 0);
//! # Ok::<(), gridmoon::Problem>(())
//! ```
//!
//! The default feature `desktop` adds the disk, the window and the command line.
#![warn(missing_docs)]
// Without a front end nothing calls the app. The default build is the one that finds unused code.
#![cfg_attr(not(feature = "desktop"), allow(dead_code, unused_imports))]

// The layers. Each uses only those above it; `docs/architecture.md` is their map.

mod text;

mod problem;

mod files;

mod language;

mod world;

mod controls;

mod level;

mod rules;

mod game;

mod solve;

mod render;

mod app;

// Only wasm calls it, but every build checks it.
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
mod web;

#[cfg(feature = "desktop")]
mod desktop;

#[cfg(feature = "desktop")]
mod cli;

#[cfg(feature = "desktop")]
pub use cli::run_command_line;
pub use game::{FieldValue, Game, Status, ThingInfo};
pub use level::moves::{ActionName, Choice, Input, parse as parse_moves};
pub use level::{Level, Pack};
pub use problem::Problem;
pub use rules::ModFiles;
pub use solve::{Assumption, Metric, Solution, Solver, Verdict};
pub use world::Dir;

#[cfg(feature = "frame-benchmark")]
#[doc(hidden)]
pub use desktop::frame_bench::FrameBench;
#[cfg(feature = "frame-benchmark")]
#[doc(hidden)]
pub use web::Player as PagePlayer;
