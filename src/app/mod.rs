//! The window: events in, frames out. Only `shell` and `surface` need a display.

mod advisor;
mod clipboard;
mod event;
mod inspector;
mod keys;
mod level_screen;
mod library;
mod pairing;
mod play;
mod reading;
mod settings;
mod shell;
mod surface;
mod watch;

pub use event::Event;
pub use level_screen::LevelScreen;
pub use library::Library;
pub use shell::run;
pub use surface::Backend;
