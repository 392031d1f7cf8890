//! The screens, one to a file, and the app that shows one at a time. It needs no window, and is told the time.

mod browser;
mod ending;
mod level;
mod menu;
mod navigation;
mod pause;
mod pointing;
mod settings;
mod share;
#[cfg(test)]
mod tests;
mod title;

use std::cell::OnceCell;
use std::mem;
use std::path::Path;
use std::time::{Duration, Instant};

use super::event::{Event, Kind};
use super::held::Held;
use super::library::Library;
use crate::controls::{Action, Keymap, Press};
use crate::game::Scene;
use crate::language::t;
use crate::problem::Problem;
use crate::render::{Controls, Frame, HitMap, Menu, Point, Renderer};

pub use level::LevelScreen;
pub use pointing::Presser;

/// Between two frames while something moves.
const FRAME: Duration = Duration::from_micros(16_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    Title,
    Browser,
    Level,
    Pause,
    Share,
    Settings,
    Help,
    Ending,
}

impl Name {
    fn in_json(self) -> &'static str {
        ["title", "levels", "level", "menu", "share", "settings", "help", "ending"][self as usize]
    }
}

/// What only the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    ChooseFile,
    FullScreen,
    Quit,
}

pub struct App {
    pub(super) level: LevelScreen,
    /// The screens that are open over the level, each with its focus. The last is on show.
    stack: Vec<(Name, usize)>,
    /// The player has left the title for a level. Until then, that level's events are nobody's business.
    has_begun: bool,
    browser: browser::Browser,
    totals: ending::Totals,
    emblem: OnceCell<Option<Scene>>,
    keys: Keymap,
    /// Why the player's own keys are not in force.
    keys_problem: Option<Problem>,
    held: Option<Held>,
    pointer: Option<Point>,
    stroke: Option<pointing::Stroke>,
    /// The last frame, which is what a click aims at, and its pixels to a point.
    drawn: HitMap,
    scale: f32,
    /// Set while something moves.
    pub(super) next_frame: Option<Instant>,
    /// What the next frame will be the first to show.
    events: Vec<Event>,
    wishes: Vec<Wish>,
}

impl App {
    /// Opens straight into a level.
    pub fn new(level: LevelScreen) -> Self {
        Self {
            level,
            stack: Vec::new(),
            has_begun: true,
            browser: Default::default(),
            totals: Default::default(),
            emblem: OnceCell::new(),
            keys: Keymap::default(),
            keys_problem: None,
            held: None,
            pointer: None,
            stroke: None,
            drawn: HitMap::default(),
            scale: 1.0,
            next_frame: None,
            events: Vec::new(),
            wishes: Vec::new(),
        }
    }

    /// Opens on the title.
    pub fn at_title(level: LevelScreen) -> Self {
        let mut app = Self { has_begun: false, ..Self::new(level) };
        app.open(Name::Title);
        app.catch_up();
        app
    }

    /// Puts a file's keys into force. After a mistake the last good ones stay.
    pub(super) fn load_keys(&mut self, file: &Path) {
        let problem = Keymap::load(file).map(|keys| self.keys = keys).err();
        if problem != self.keys_problem {
            problem.clone().into_iter().for_each(|problem| self.level.complain(problem));
            self.keys_problem = problem;
        }
    }

    /// Takes a key that has gone down, and says whether it means anything.
    pub(super) fn press_key(&mut self, press: &Press, now: Instant) -> bool {
        self.keys.action(press).map(|action| self.hold(action, now)).is_some()
    }

    /// The key or button that is held has come up.
    pub(super) fn let_go(&mut self) {
        self.held = None;
    }

    /// Forgets every press, since its end may never be heard of.
    pub(super) fn lose_touch(&mut self) {
        (self.held, self.stroke) = (None, None);
    }

    /// Opens a level file or a folder of them, if one was chosen.
    pub(super) fn open_path(&mut self, path: Option<&Path>) {
        match path.map(Library::open) {
            Some(Ok(library)) => return self.switch(library),
            Some(Err(problem)) => self.level.complain(problem),
            None => self.level.tell(t!("no-file-chosen")),
        }
        self.catch_up();
        // Only these two show a notice.
        if self.screen() != Name::Title {
            self.resume();
        }
    }

    /// When `tick` next has something to do.
    pub(super) fn deadline(&self, now: Instant) -> Option<Instant> {
        let is_busy =
            self.level.is_busy() || self.screen() == Name::Browser && self.browser.has_work(&self.level);
        let held = self.held.as_ref().map(|held| held.due);
        [self.level.deadline(), self.next_frame, held, is_busy.then_some(now)].into_iter().flatten().min()
    }

    /// Does what is due, and says whether a frame is.
    pub(super) fn tick(&mut self, now: Instant) -> bool {
        let repeated =
            self.held.as_mut().and_then(|held| held.repeat(now)).map(|action| self.act(action, now));
        let changed = self.level.tick(now);
        self.catch_up();
        let has_worked = self.screen() == Name::Browser && self.browser.work(&mut self.level);
        let is_due = self.next_frame.take_if(|at| *at <= now).is_some();
        repeated.is_some() || changed || has_worked || is_due || !self.events.is_empty()
    }

    pub(super) fn draw(&mut self, renderer: &mut Renderer, frame: &mut Frame, now: Instant) {
        self.catch_up();
        let (controls, focus) = (Controls { keys: &self.keys, pointer: self.pointer }, self.focus());
        (self.scale, self.next_frame) = (frame.scale, None);
        self.drawn = match self.choices() {
            Some(choices) => renderer.draw_menu(frame, controls, &Menu { focus, ..choices.menu }),
            None if self.screen() == Name::Browser => {
                self.browser.draw(renderer, frame, controls, &self.level, focus)
            }
            None if self.screen() == Name::Help => {
                let (drawn, rows) = renderer.draw_help(frame, controls, focus);
                self.set_focus(focus.min(rows - 1));
                drawn
            }
            None => {
                let (drawn, is_moving) = self.level.draw(renderer, frame, controls, now);
                self.next_frame = is_moving.then(|| now + FRAME);
                drawn
            }
        };
    }

    /// The title of the level on show. It may be empty.
    pub(super) fn title(&self) -> String {
        if self.has_begun { self.level.worded().description.title.clone() } else { String::new() }
    }

    pub(super) fn take_sounds(&mut self) -> Vec<(Duration, &'static str)> {
        self.level.take_sounds()
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        self.catch_up();
        mem::take(&mut self.events)
    }

    pub(super) fn take_wishes(&mut self) -> Vec<Wish> {
        mem::take(&mut self.wishes)
    }

    /// Does an action, and again for as long as its key or button is held.
    fn hold(&mut self, action: Action, now: Instant) {
        self.held = Held::new(action, now);
        self.act(action, now);
    }

    /// Takes in what has happened in the level.
    fn catch_up(&mut self) {
        let mut events = self.level.take_events();
        events.retain(|event| self.has_begun || event.kind == Kind::Error);
        let is_loaded =
            events.iter().any(|event| matches!(event.kind, Kind::Start | Kind::Reload | Kind::Error));
        self.events.extend(events);
        if is_loaded && self.has_begun {
            // Whoever saves wants to see the result, and the other screens may be of levels that are gone.
            self.resume();
        }
        if self.screen() == Name::Level && self.level.is_won() {
            // A key that is held through a win must not play in the next level.
            self.held = None;
        }
        if self.level.take_finished() {
            self.open(Name::Ending);
        }
    }
}
