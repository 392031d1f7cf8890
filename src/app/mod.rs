//! The window: events in, frames out. Only `shell`, `devices` and `surface` know winit.

mod advisor;
mod clipboard;
mod devices;
mod event;
#[cfg(feature = "frame-benchmark")]
pub mod frame_bench;
mod held;
mod inspector;
mod library;
mod pairing;
mod play;
mod screens;
mod settings;
mod shell;
mod sound;
mod surface;
mod watch;

pub use event::Event;
pub use library::Library;
pub use screens::{App, LevelScreen};
pub use shell::run;
pub use surface::Backend;
