//! The app without a window, for the benchmark of its frames.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Disk;
use super::worker::Worker;
use crate::app::ports::Ports;
use crate::app::ports::testing::MemoryPlatform;
use crate::app::{App, Launch, Library};
use crate::controls::Press;
use crate::problem::Problem;
use crate::render::{Frame, Renderer};

/// A level file's first level, on a clock that goes on by one frame at a time.
pub struct FrameBench {
    app: App,
    renderer: Renderer,
    now: Instant,
}

impl FrameBench {
    /// Opens it with no saved progress. Nothing runs in the background.
    pub fn open(file: &Path) -> Result<Self, Problem> {
        Self::with(file, MemoryPlatform::default().ports())
    }

    /// Opens it with the window's threads, which search and save.
    pub fn with_threads(file: &Path) -> Result<Self, Problem> {
        Self::with(file, Ports { jobs: Rc::new(Worker::new(|| {})?), ..MemoryPlatform::default().ports() })
    }

    fn with(file: &Path, ports: Ports) -> Result<Self, Problem> {
        let ports = Ports { files: Arc::new(Disk), ..ports };
        let library = Library::open(ports.files.clone(), file, None)?;
        let launch = Launch { reports_positions: false, ..Launch::new(library) };
        Ok(Self { app: App::new(launch, ports), renderer: Renderer::default(), now: Instant::now() })
    }

    /// Presses a key, which may begin with `Ctrl+`, and says whether that changed the game.
    pub fn press(&mut self, label: &str, shift: bool) -> bool {
        let (ctrl, label) = (label.starts_with("Ctrl+"), label.trim_start_matches("Ctrl+").into());
        self.app.take_events();
        self.app.press_key(&Press { label, ctrl, shift, ..Press::default() }, self.now);
        self.app.release_key();
        !self.app.take_events().is_empty()
    }

    /// Lets some time pass on the clock, and does what is due.
    pub fn tick(&mut self, time: Duration) {
        self.now += time;
        self.app.tick(self.now);
    }

    /// Draws the next frame, and says whether it shows a move or the camera on its way.
    pub fn draw(&mut self, pixels: &mut [u8], width: u32, height: u32) -> bool {
        self.now += Duration::from_millis(16);
        self.app.next_frame(&mut self.renderer, &mut Frame { pixels, width, height, scale: 1.0 }, self.now);
        self.app.is_animating()
    }
}
