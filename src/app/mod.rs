//! The whole program without an operating system: input and the time come in, frames and an outbox go out.
//!
//! Input goes one way: from the platform to the top screen, which reads the model and returns a command, and
//! then to the dispatcher, which changes the model. Each part below uses only those above it.

pub mod ports;

pub mod sound;

mod campaign;

pub mod profile;

mod workspace;

mod playlist;

pub mod carry_over;

mod outbox;

mod advisor;

mod model;

mod command;

mod screens;

mod dispatch;

mod input;

mod outline;

mod pointers;

#[cfg(test)]
pub mod tests;

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::controls::Action;
use crate::language::{t, translated};
use crate::level::archive::is_packed;
use crate::problem::Problem;
use crate::render::{Controls, Frame, Renderer};
use crate::rules::look::Bitmap;
use campaign::Style;
pub use campaign::{Campaign, Music};
use command::{Command, LevelSource};
use dispatch::Dispatcher;
use model::Model;
pub use model::{Edition, Launch};
pub use outbox::{AppEvent, EventKind};
pub use outline::Outline;
pub use playlist::Library;
use pointers::Pointers;
use ports::{PlatformRequest, Ports, Sound};
pub use screens::Presser;
use screens::ScreenName;

/// The time between two frames while something moves.
const FRAME: Duration = Duration::from_micros(16_000);

pub struct App {
    dispatcher: Dispatcher,
    pointers: Pointers,
    /// The last frame's pixels to a point.
    scale: f32,
    /// When the picture next changes by itself.
    frame_due: Option<Instant>,
}

impl App {
    pub fn new(launch: Launch, ports: Ports) -> Self {
        Self {
            dispatcher: Dispatcher::new(launch, ports),
            pointers: Pointers::default(),
            scale: 1.0,
            frame_due: None,
        }
    }

    /// Saves the play and what is being typed, since the platform may end without warning.
    pub fn save(&mut self) {
        self.dispatcher.ask_screen(|screen, model| screen.commit_draft(model));
        self.dispatcher.model.save_play();
    }

    /// Reads the player's own keys again.
    pub fn load_keys(&mut self) {
        self.dispatcher.change(|model| {
            if let Some(problem) = model.profile.load_keys() {
                model.report_error(problem);
            }
        });
    }

    /// Opens a level file or a folder of them, if one was chosen.
    pub fn open_path(&mut self, path: Option<&Path>) {
        if self.model().offers(Action::Open) {
            self.dispatcher.dispatch(match path {
                Some(path) => LevelSource::Path(path.into()).into(),
                None if self.screen() == ScreenName::Title => Command::Notice(t!("no-file-chosen")),
                None => Command::resume_with(t!("no-file-chosen")),
            });
        }
    }

    /// Opens the level with a number, which counts from 1, if there is one and it is open.
    pub fn enter_level(&mut self, number: usize, now: Instant) {
        if let Ok(index) = self.model().playlist.library().index_of(number) {
            self.at(now).dispatch(Command::Enter(index));
        }
    }

    /// Shows a line of text until the next input.
    pub fn set_notice(&mut self, notice: String) {
        self.dispatcher.dispatch(Command::Notice(notice));
    }

    /// The files and folders whose changes call for `reload`. Some may not exist.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        let Model { playlist, health, .. } = self.model();
        playlist.paths().into_iter().chain(health.paths().filter(|path| !is_packed(path))).collect()
    }

    /// Whether a level file or a mod differs from what was loaded.
    pub fn is_stale(&self) -> bool {
        self.model().playlist.is_stale() || self.model().health.is_stale()
    }

    /// Whether an edit is on its way to its file.
    pub fn is_writing(&self) -> bool {
        self.model().playlist.library().workspace.is_writing()
    }

    /// Catches up with the files. If each is as it was, nothing happens.
    pub fn reload(&mut self) {
        self.dispatcher.reload();
    }

    /// Sets or clears a lasting problem of the platform's.
    pub fn set_warning(&mut self, warning: Option<Problem>) {
        if warning != self.model().platform.warning {
            self.dispatcher.change(|model| {
                if warning.is_some() {
                    model.report(EventKind::Error, warning.clone());
                }
                model.platform.warning = warning;
            });
        }
    }

    /// Whether the level on show has a clock, which stops while the window cannot be seen.
    pub fn has_clock(&self) -> bool {
        self.model().tick_interval().is_some()
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.dispatcher.model.platform.is_hidden = is_hidden;
    }

    /// When `tick` next has something to do.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.dispatcher.deadline(now).into_iter().chain(self.frame_due).min()
    }

    /// Does what is due, and says whether a frame is.
    pub fn tick(&mut self, now: Instant) -> bool {
        let is_frame_due = self.frame_due.take_if(|at| *at <= now).is_some();
        self.at(now).tick() || is_frame_due || !self.model().outbox.events.is_empty()
    }

    /// Brings what moves up to date, and draws the top screen.
    pub fn next_frame(&mut self, renderer: &mut Renderer, frame: &mut Frame, now: Instant) {
        self.at(now).ask_screen(|screen, _| screen.before_frame());
        let is_scrolling = self.advance_fling(now);
        renderer.begin_frame();
        renderer.set_theme(&self.style().themes[self.model().profile.settings().shading as usize]);
        let Dispatcher { model, screens, .. } = &mut self.dispatcher;
        let controls = Controls { keys: &model.keymap(), pointer: self.pointers.highlighted() };
        screens.drawn = screens.top_mut().draw(renderer, frame, controls, model);
        let next_frame = if is_scrolling { Some(now) } else { screens.top().next_frame(model) };
        self.frame_due = next_frame.map(|at| at.max(now + FRAME));
        self.scale = frame.scale;
    }

    /// Whether the last frame showed a move or the camera on its way.
    #[cfg(any(test, feature = "frame-benchmark"))]
    pub fn is_animating(&self) -> bool {
        self.dispatcher.screens.top().next_frame(self.model()) == Some(self.model().now)
    }

    /// The title of the level on show. It may be empty.
    pub fn title(&self) -> String {
        let Model { playlist, has_begun, .. } = self.model();
        if *has_begun { playlist.library().words(playlist.level().title()) } else { String::new() }
    }

    /// The index of the level on show.
    pub fn level_index(&self) -> usize {
        self.model().playlist.current()
    }

    /// The title of the game. `None` for levels that are in none.
    pub fn game_title(&self) -> Option<String> {
        Some(translated(&self.model().playlist.manifest().title)).filter(|title| !title.is_empty())
    }

    pub fn logo(&self) -> Option<&Arc<Bitmap>> {
        self.model().playlist.library().campaign().logo()
    }

    /// The music that is to play in a loop now.
    pub fn music(&self) -> Option<Music> {
        if self.model().profile.settings().muted { None } else { self.style().music.clone() }
    }

    /// The factor for all samples of sound.
    pub fn volume(&self) -> f32 {
        (f32::from(self.model().profile.settings().volume) / 100.0).powi(2)
    }

    /// The size that the window had when it was last closed, in points.
    pub fn window_size(&self) -> Option<(u32, u32)> {
        self.model().profile.store.window_size()
    }

    pub fn set_window_size(&mut self, size: (u32, u32)) {
        self.dispatcher.model.profile.store.set_window_size(size);
    }

    pub fn take_events(&mut self) -> Vec<AppEvent> {
        mem::take(&mut self.dispatcher.model.outbox.events)
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        mem::take(&mut self.dispatcher.model.outbox.sounds)
    }

    pub fn take_requests(&mut self) -> Vec<PlatformRequest> {
        mem::take(&mut self.dispatcher.model.outbox.requests)
    }

    /// The dispatcher, told what time it is.
    fn at(&mut self, now: Instant) -> &mut Dispatcher {
        self.dispatcher.model.now = now;
        &mut self.dispatcher
    }

    fn model(&self) -> &Model {
        &self.dispatcher.model
    }

    fn screen(&self) -> ScreenName {
        self.dispatcher.screens.top().name()
    }

    /// The game's own style on the title screen and those over it, and else that of the pack on show.
    fn style(&self) -> &Style {
        let playlist = &self.model().playlist;
        if self.dispatcher.screens.contains(ScreenName::Title) {
            &playlist.library().campaign().style
        } else {
            playlist.style()
        }
    }
}
