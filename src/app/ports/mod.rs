//! What the app asks of a platform. Files, whose port the layers above share, are in `crate::files`.

pub mod jobs;
mod memory_storage;
pub mod migration;
pub mod records;
pub mod storage;
#[cfg(any(test, feature = "frame-benchmark"))]
pub mod testing;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::files::Files;
use crate::language::Language;
pub use memory_storage::MemoryStorage;

/// A platform, as the app calls it.
pub struct Ports {
    pub files: Arc<dyn Files>,
    pub storage: Box<dyn storage::Storage>,
    pub jobs: Rc<dyn jobs::Jobs>,
    pub clipboard: Box<dyn Clipboard>,
    pub clock: Clock,
    /// The system's languages, the best first. A setting can override them.
    pub languages: Vec<Language>,
    /// Where the player keeps their own keys.
    pub keys_file: Option<PathBuf>,
}

/// For measuring slices of work. All else is told the time by its caller.
pub type Clock = fn() -> Instant;

/// An error is the reason, in words for the player.
pub trait Clipboard {
    fn copy(&mut self, text: String) -> Result<(), String>;

    fn paste(&mut self) -> Result<String, String>;
}

/// A sound to play: its delay after the frame that it goes with, and what is heard.
pub type Sound = (Duration, crate::rules::trace::Sound);

/// What the platform is to do when it next has control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlatformRequest {
    /// Show a file dialog, and give its answer to `App::open_path`.
    ChooseFile,
    ToggleFullScreen,
    /// `App::watched_paths` may have changed.
    WatchFiles,
    /// A page's player wants their progress as a file.
    SaveProgressFile,
    /// A page's player wants to choose such a file and go on from it.
    LoadProgressFile,
    Quit,
}
