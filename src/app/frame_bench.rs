//! The app without a window, for the benchmark of its frames.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{App, LevelScreen, Library};
use crate::controls::Press;
use crate::game::Overrides;
use crate::problem::Problem;
use crate::render::{Frame, Renderer};
use crate::store::Store;

/// A level file's first level, on a clock that goes on by one frame at a time.
pub struct FrameBench {
    app: App,
    renderer: Renderer,
    now: Instant,
}

impl FrameBench {
    /// Opens it with no saved progress.
    pub fn open(file: &Path) -> Result<Self, Problem> {
        let mut level =
            LevelScreen::new(Library::open(file)?, Overrides::default(), None, Store::in_memory())?;
        level.omit_positions();
        Ok(Self { app: App::new(level), renderer: Renderer::default(), now: Instant::now() })
    }

    /// Presses a key, and says whether that changed the game.
    pub fn press(&mut self, label: &str, shift: bool) -> bool {
        self.app.take_events();
        self.app.press_key(&Press { label: label.into(), shift, ..Press::default() }, self.now);
        self.app.let_go();
        !self.app.take_events().is_empty()
    }

    /// Draws the next frame, and says whether it is in mid-animation.
    pub fn draw(&mut self, pixels: &mut [u8], width: u32, height: u32) -> bool {
        self.now += Duration::from_millis(16);
        self.app.draw(&mut self.renderer, &mut Frame { pixels, width, height, scale: 1.0 }, self.now);
        self.app.next_frame.is_some()
    }
}
