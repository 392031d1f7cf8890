//! The whole program without an operating system: input and the time come in, frames and an outbox go out.
//!
//! Each part uses only those before it: `ports`, `sound`, `campaign`, `profile`, `workspace`, `playlist`, `carry_over`,
//! `outbox`, `advisor`, `session`, `screens`, and [`App`] itself.

mod advisor;
mod campaign;
pub mod carry_over;
mod held;
mod navigation;
mod outbox;
mod playlist;
mod pointing;
pub mod ports;
pub mod profile;
mod screens;
mod session;
pub mod sound;
#[cfg(test)]
pub mod tests;
mod workspace;

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::controls::{Action, Editing, Press};
use crate::language::{t, translated};
use crate::problem::Problem;
use crate::render::{Controls, Frame, HitMap, Point, Renderer};
use crate::rules::look::Bitmap;
pub use campaign::Music;
use campaign::Style;
use held::Held;
pub use outbox::{AppEvent, EventKind};
pub use playlist::Library;
pub use pointing::Presser;
use ports::{PlatformRequest, Ports, Sound};
use profile::settings;
use screens::{FrameLayout, LevelScreen, LevelView, Overlay, ScreenName};
use session::Session;
pub use session::{Edition, Launch};

/// Between two frames while something moves.
const FRAME: Duration = Duration::from_micros(16_000);

pub struct App {
    /// The playlist, the profile, the advisor and the outbox.
    session: Session,
    level: LevelScreen,
    /// The screens that are open over the level. The last is on show.
    overlays: Vec<Overlay>,
    /// A level has been loaded, and any story before it is yet to be told.
    has_arrived: bool,
    held: Option<Held>,
    pointer: Option<Point>,
    stroke: Option<pointing::Stroke>,
    /// The last frame, which is what a click aims at, and its pixels to a point.
    drawn: HitMap,
    scale: f32,
    /// Set while something moves.
    frame_due: Option<Instant>,
}

impl App {
    pub fn new(launch: Launch, ports: Ports) -> Self {
        let mut app = Self {
            session: Session::new(launch, ports),
            level: LevelScreen::default(),
            overlays: Vec::new(),
            has_arrived: false,
            held: None,
            pointer: None,
            stroke: None,
            drawn: HitMap::default(),
            scale: 1.0,
            frame_due: None,
        };
        if !app.session.has_begun {
            app.open(ScreenName::Title);
        }
        app.load(|session| Some(session.start()));
        app.settle();
        app
    }

    /// Takes a key that has gone down, and says whether it means anything.
    pub fn press_key(&mut self, press: &Press, now: Instant) -> bool {
        if self.overlays.last_mut().is_some_and(|overlay| overlay.take_key(press, &mut self.session)) {
            return true;
        }
        let fixed = match self.screen() {
            ScreenName::Editor => Editing::in_editor(press),
            ScreenName::Browser => Editing::in_browser(press),
            _ => None,
        };
        let Some(action) = fixed.or_else(|| self.session.keymap().action(press)) else { return false };
        self.hold(action, now);
        true
    }

    /// The key or button that is held has come up.
    pub fn let_go(&mut self) {
        self.held = None;
    }

    /// Shift has come up, which ends a drag by the keyboard.
    pub fn let_go_of_shift(&mut self) {
        self.level.end_cursor_drag();
    }

    /// Forgets every press, since its end may never be heard of.
    pub fn lose_touch(&mut self) {
        self.held = None;
        if self.stroke.take().is_some() {
            self.end_editor_stroke((self.session.clock)());
        }
    }

    /// Saves the play and what is being typed, since the platform may end without warning.
    pub fn save(&mut self) {
        self.commit_typing();
        self.session.save();
    }

    /// Makes an edit of the text that is being typed in the editor.
    fn commit_typing(&mut self) {
        if let Some(Overlay::Editor(editor)) = self.overlays.last_mut() {
            let transition = editor.commit_typing(&self.session);
            self.follow(transition, (self.session.clock)());
        }
    }

    /// Reads the player's own keys again.
    pub fn load_keys(&mut self) {
        if let Some(problem) = self.session.profile.load_keys() {
            self.report_error(problem);
        }
    }

    /// Opens a level file or a folder of them, if one was chosen.
    pub fn open_path(&mut self, path: Option<&Path>) {
        if !self.session.offers(Action::Open) {
            return;
        }
        self.switch_to_path(path);
    }

    fn switch_to_path(&mut self, path: Option<&Path>) {
        match path.map(|path| Library::open(self.session.playlist.library().disk(), path, None)) {
            Some(Ok(library)) => self.switch(library),
            Some(Err(problem)) => self.report_error(problem),
            None => self.set_notice(t!("no-file-chosen")),
        }
        self.settle();
        // Only these two show a notice.
        if self.screen() != ScreenName::Title {
            self.resume();
        }
    }

    /// The files and folders whose changes call for `reload`. Some may not exist.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        self.session.playlist.paths()
    }

    /// Whether a level file or a mod differs from what was loaded.
    pub fn is_stale(&self) -> bool {
        self.session.playlist.is_stale()
    }

    /// Catches up with the files. If each is as it was, nothing happens.
    pub fn reload(&mut self) {
        // A stroke belongs to the version that it was begun on, and is merged with the new one when it ends.
        if matches!(self.overlays.last(), Some(Overlay::Editor(editor)) if editor.is_stroking()) {
            return self.session.outbox.requests.push(PlatformRequest::WatchFiles);
        }
        self.commit_typing();
        self.load(Session::reload);
        self.settle();
    }

    /// Sets or clears a lasting trouble of the platform's.
    pub fn set_warning(&mut self, warning: Option<Problem>) {
        if warning.is_some() && warning != self.level.warning {
            self.session.report(EventKind::Error, warning.clone());
        }
        self.level.warning = warning;
    }

    /// When `tick` next has something to do.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let work = self.overlays.last().is_some_and(|overlay| overlay.has_work(&self.session)).then_some(now);
        let (level, held) =
            (self.level.deadline(&self.session, now), self.held.as_ref().map(|held| held.due));
        [level, self.session.deadline(), self.frame_due, held, self.long_press_due(), work]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does what is due, and says whether a frame is.
    pub fn tick(&mut self, now: Instant) -> bool {
        let mut changed = self.frame_due.take_if(|at| *at <= now).is_some();
        if let Some(action) = self.held.as_mut().and_then(|held| held.repeat(now)) {
            self.act(action, now);
            changed = true;
        }
        changed |= self.finish_long_press(now);
        if self.session.save_documents(now) {
            self.reload();
        }
        let transition = self.level.take_due_transition(now);
        self.follow(transition, now);
        changed |= self.level.tick(&mut self.session, now);
        changed |= self.session.tick(now);
        self.settle();
        changed |= self.overlays.last_mut().is_some_and(|overlay| overlay.work(&mut self.session));
        changed || !self.session.outbox.events.is_empty()
    }

    /// Brings what moves up to date, draws it, and takes note of where things ended up.
    pub fn next_frame(&mut self, renderer: &mut Renderer, frame: &mut Frame, now: Instant) {
        self.update(now);
        renderer.set_theme(&self.style().themes[self.session.profile.settings().shading as usize]);
        let layout = self.draw(renderer, frame, now);
        match self.overlays.last_mut() {
            Some(overlay) => overlay.note_layout(&layout),
            None => self.level.note_layout(&layout.hits),
        }
        (self.drawn, self.scale) = (layout.hits, frame.scale);
    }

    /// Whether the last frame was in mid-animation.
    #[cfg(any(test, feature = "frame-benchmark"))]
    pub fn is_animating(&self) -> bool {
        self.frame_due.is_some()
    }

    /// The title of the level on show. It may be empty.
    pub fn title(&self) -> String {
        let title = &self.session.playlist.level().description.title;
        if self.session.has_begun { self.session.playlist.library().words(title) } else { String::new() }
    }

    /// The index of the level on show.
    pub fn level_index(&self) -> usize {
        self.session.playlist.current()
    }

    /// The title of the game. `None` for levels that are in none.
    pub fn game_title(&self) -> Option<String> {
        Some(translated(&self.session.playlist.manifest().title)).filter(|title| !title.is_empty())
    }

    pub fn logo(&self) -> Option<&Arc<Bitmap>> {
        self.session.playlist.library().campaign().logo()
    }

    /// What is to be heard over and over now.
    pub fn music(&self) -> Option<Music> {
        self.style().music.clone().filter(|_| !self.session.profile.settings().muted)
    }

    /// What samples are to be multiplied by.
    pub fn volume(&self) -> f32 {
        (f32::from(self.session.profile.settings().volume) / 100.0).powi(2)
    }

    /// The size that the window had when it was last closed, in points.
    pub fn window_size(&mut self) -> Option<(u32, u32)> {
        settings::window_size(&mut self.session.profile.store)
    }

    pub fn keep_window_size(&mut self, size: (u32, u32)) {
        settings::keep_window_size(&mut self.session.profile.store, size);
    }

    pub fn take_events(&mut self) -> Vec<AppEvent> {
        mem::take(&mut self.session.outbox.events)
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        mem::take(&mut self.session.outbox.sounds)
    }

    pub fn take_requests(&mut self) -> Vec<PlatformRequest> {
        mem::take(&mut self.session.outbox.requests)
    }

    fn style(&self) -> &Style {
        let is_at_title = self.overlays.first().is_some_and(|overlay| overlay.name() == ScreenName::Title);
        if is_at_title {
            &self.session.playlist.library().campaign().style
        } else {
            self.session.playlist.style()
        }
    }

    fn update(&mut self, now: Instant) {
        self.settle();
        self.frame_due = None;
        match self.overlays.last_mut() {
            Some(Overlay::Editor(editor)) => editor.update(now),
            Some(Overlay::Menu(menu)) => {
                let due = menu
                    .showpiece()
                    .and_then(|it| it.update(now, self.session.profile.settings().reduced_motion));
                self.frame_due = due.map(|at| at.max(now + FRAME));
            }
            _ => {}
        }
        if self.overlays.is_empty() {
            self.level.update(&mut self.session, now);
            self.frame_due = match self.level.is_moving(&self.session, now) {
                true => Some(now + FRAME),
                false => self.level.next_idle_frame(&self.session, now).map(|at| at.max(now + FRAME)),
            };
            self.settle();
        }
    }

    fn draw(&self, renderer: &mut Renderer, frame: &mut Frame, now: Instant) -> FrameLayout {
        let session = &self.session;
        let controls = Controls { keys: &session.keymap(), pointer: self.pointer };
        match self.overlays.last() {
            Some(overlay) => overlay.draw(renderer, frame, controls, session, now),
            None => {
                let hits = LevelView { screen: &self.level, session, controls, now }.draw(renderer, frame);
                FrameLayout { hits, ..FrameLayout::default() }
            }
        }
    }

    /// Shows a line of text until the next input. A replay would hide it, and so is closed.
    pub fn set_notice(&mut self, notice: String) {
        self.level.close_replay();
        self.session.set_notice(notice);
    }

    fn report_error(&mut self, problem: Problem) {
        self.level.close_replay();
        self.session.report_error(problem);
    }
}

impl Drop for App {
    /// The stroke or the text that is under way in the editor becomes an edit, which the workspace then saves.
    fn drop(&mut self) {
        if let Some(Overlay::Editor(editor)) = self.overlays.last_mut().filter(|_| !std::thread::panicking())
        {
            let transition = editor.commit_all(&self.session);
            self.follow(transition, (self.session.clock)());
        }
    }
}
