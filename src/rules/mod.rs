//! The turn, and the Lua mods that decide what happens in it.

// The parts. Each uses only those above it, and only `lua` knows Lua.

mod pattern;

mod model;

mod media;

mod mod_files;

mod host;

mod query;

mod turn;

mod lua;

mod load;

mod engine;

pub use engine::{Engine, EngineCache};
pub use host::{Observed, Recorder};
pub use load::{Listing, declared_options};
pub use lua::Code;
pub use media::{MAX_SOUND_SECONDS, MediaBudget, decode_sound, read_png};
pub use mod_files::ModFiles;
pub use model::{
    Condition, Display, DragGesture, Drives, Hook, HookKind, KeyRepeat, ModOption, Overlap, Quantifier,
    Status, look, sounds, trace, traits,
};
pub use turn::Outcome;
