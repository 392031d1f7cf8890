//! The screen on which levels are played. It needs no window, and is told the time.

mod advising;
mod loading;
mod progress;

use std::collections::BTreeMap;
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::advisor::{Advisor, Request};
use super::clipboard::Clipboard;
use super::event::{Event, Kind};
use super::keys::Action;
use super::library::Library;
use super::play::Play;
use super::reading::Reading;
use super::settings::Settings;
use crate::game::{Game, Overrides, Status};
use crate::language::Language;
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::render::{Drawn, Frame, Panel, Renderer, View};
use crate::solve;
use crate::store::Store;
use crate::world::Pos;

/// How long a won board stays before the next level opens.
const WIN_PAUSE: Duration = Duration::from_millis(1500);

pub struct LevelScreen {
    library: Library,
    overrides: Overrides,
    /// The library's levels as of the last reload.
    levels: Vec<Rc<Level>>,
    /// The index of the level on show.
    current: usize,
    /// The play of that level.
    play: Play,
    /// The plays of the other levels that have been opened, by index.
    parked: BTreeMap<usize, Play>,
    /// Plays whose level a save took away. It may be pasted back.
    orphans: Vec<(Rc<Level>, Play)>,
    /// The level that was taken away from under the player, until they turn to another.
    missed: Option<Rc<Level>>,
    /// A save has been reloaded, so the player is an author and wants to stay on a won level.
    editing: bool,
    /// When the pause after a win ends.
    move_on_at: Option<Instant>,
    /// Whether there has been a load since `take_loaded`.
    loaded: bool,
    /// A trouble of the window's own, shown while the level has no notice.
    warning: Option<Problem>,
    reading: Reading,
    /// The last frame, which is what a click aims at.
    drawn: Drawn,
    /// Whether the inspector is open.
    inspecting: bool,
    /// The pixel that the mouse is on.
    pointer: Option<(i32, i32)>,
    clipboard: Clipboard,
    advisor: Advisor,
    pub(super) store: Store,
    progress: progress::Progress,
    settings: Settings,
    /// What the next frame will be the first to show.
    events: Vec<Event>,
}

impl LevelScreen {
    /// Opens the level with a number, counted from 1, or else the one where the player left off.
    pub fn new(
        library: Library,
        overrides: Overrides,
        number: Option<usize>,
        mut store: Store,
    ) -> Result<Self, Problem> {
        let levels = library.levels();
        if let Some(number) = number.filter(|number| !(1..=levels.len()).contains(number)) {
            return Err(Problem::new(format!("there is no level {number}: the last is {}", levels.len())));
        }
        let settings = Settings::load(&mut store);
        let mut screen = Self {
            library,
            overrides,
            levels,
            current: 0,
            play: Play::default(),
            parked: BTreeMap::new(),
            orphans: Vec::new(),
            missed: None,
            editing: false,
            move_on_at: None,
            loaded: false,
            warning: None,
            reading: Reading::default(),
            drawn: Drawn::default(),
            inspecting: false,
            pointer: None,
            clipboard: Clipboard::default(),
            advisor: Advisor::default(),
            store,
            progress: progress::Progress::default(),
            settings,
            events: Vec::new(),
        };
        screen.change_settings(settings);
        screen.current = number.map(|number| number - 1).or_else(|| screen.bookmarked()).unwrap_or(0);
        screen.start();
        Ok(screen)
    }

    pub(super) fn act(&mut self, action: Action, now: Instant) {
        self.missed = None;
        match action {
            Action::Confirm if self.is_won() => self.open(self.current + 1),
            Action::Confirm => self.input(Input::Action, now),
            Action::Go(dir) => self.input(Input::Go(dir), now),
            Action::Undo => self.input(Input::Undo, now),
            Action::Redo => self.input(Input::Redo, now),
            Action::Restart => self.input(Input::Restart, now),
            Action::NextPiece => self.input_from(Game::pick_next, now),
            Action::PreviousPiece => self.input_from(Game::pick_previous, now),
            Action::Piece(label) => self.input_from(|game| game.pick_labelled(label), now),
            Action::Click(x, y) => {
                let cell = self.drawn.cell_at(x, y);
                self.input_from(|game| Some(game.click(cell?)), now);
            }
            Action::Inspect => {
                (self.inspecting, self.move_on_at) = (!self.inspecting, None);
                self.play.stop_inspecting();
            }
            Action::Step(steps) => self.step(steps, now),
            Action::Ask(request) => self.ask(request, now),
            Action::CopyTest => self.copy_test(),
            Action::Reshuffle => self.reshuffle(),
            Action::Read(topic) => self.reading.turn(topic, &self.levels[self.current]),
            Action::PreviousLevel => self.open(self.current.saturating_sub(1)),
            Action::NextLevel => self.open(self.current + 1),
        }
    }

    pub(super) fn settings(&self) -> Settings {
        self.settings
    }

    /// Puts settings into force, and keeps them.
    pub(super) fn change_settings(&mut self, settings: Settings) {
        settings.keep(mem::replace(&mut self.settings, settings), &mut self.store);
        settings.language.unwrap_or_else(Language::of_system).speak();
        if self.advisor.warns() != settings.warnings {
            self.advisor.ask(Request::ToggleWarnings, Instant::now());
        }
    }

    /// Follows the mouse, and says whether that changes the picture.
    pub(super) fn point(&mut self, pointer: Option<(i32, i32)>) -> bool {
        let before = self.inspected_cell();
        self.pointer = pointer;
        self.inspected_cell() != before
    }

    /// When `tick` next has something to do.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.move_on_at.into_iter().chain(self.advisor.deadline()).chain(self.progress.save_at).min()
    }

    /// Does what is due, and says whether the advice on show may have changed.
    pub(super) fn tick(&mut self, now: Instant) -> bool {
        if self.move_on_at.take_if(|at| *at <= now).is_some() {
            self.open(self.current + 1);
        }
        self.consult(now) | self.tend_progress(now)
    }

    /// The files and folders whose changes call for `reload`. Some may not exist.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        [self.library.paths(), self.play.mod_paths()].concat()
    }

    /// Whether `paths` may have changed since this was last asked.
    pub(super) fn take_loaded(&mut self) -> bool {
        mem::take(&mut self.loaded)
    }

    /// Sets or clears the warning.
    pub(super) fn warn(&mut self, warning: Option<Problem>) {
        if warning.is_some() && warning != self.warning {
            self.record(Kind::Error, warning.clone());
        }
        self.warning = warning;
    }

    pub(super) fn draw(&mut self, renderer: &mut Renderer, frame: &mut Frame) {
        if let Err(problem) = self.play.update_scene() {
            self.record(Kind::Error, Some(problem));
        }
        self.inspect(0);
        let cell = self.inspected_cell();
        self.paint(renderer, frame);
        // The board has been refitted under the pointer.
        if self.inspected_cell() != cell {
            self.paint(renderer, frame);
        }
    }

    fn paint(&mut self, renderer: &mut Renderer, frame: &mut Frame) {
        let inspection = self.inspecting.then(|| self.play.inspection(self.inspected_cell()));
        let panel =
            Panel::new(&self.levels[self.current], self.current + 1, self.levels.len(), self.play.game());
        let view = View {
            scene: self.play.scene(),
            panel: &Panel {
                is_hinted: self.play.hinted,
                best: self
                    .progress
                    .bests
                    .as_ref()
                    .map(|bests| (bests.by_moves.moves, bests.by_pushes.pushes)),
                ..panel
            },
            advice: &self.advice(),
            error: self.problem(),
            page: self.reading.page(),
            inspection: inspection.as_ref(),
            notice: self.play.notice().or(self.warning.as_ref().map(Problem::message)),
        };
        self.drawn = renderer.draw(frame, &view);
        self.reading.left_over(self.drawn.left_over);
    }

    /// The title of the level on show. It may be empty.
    pub(super) fn title(&self) -> &str {
        &self.levels[self.current].title
    }

    pub(super) fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// Plays the input that the game makes of a key or a click, if any.
    fn input_from(&mut self, meaning: impl FnOnce(&Game) -> Option<Input>, now: Instant) {
        if let Some(input) = self.play.game().and_then(meaning) {
            self.input(input, now);
        }
    }

    fn input(&mut self, input: Input, now: Instant) {
        self.apply(input, now);
        self.show_advisor();
    }

    fn apply(&mut self, input: Input, now: Instant) {
        match self.play.input(input) {
            Ok(false) => {}
            Ok(true) => {
                let moves_on = self.is_won() && !self.editing && !self.inspecting;
                self.move_on_at = moves_on.then(|| now + WIN_PAUSE);
                self.record(input.into(), None);
            }
            Err(problem) => self.record(Kind::Error, Some(problem)),
        }
    }

    fn inspected_cell(&self) -> Option<Pos> {
        self.pointer.filter(|_| self.inspecting).and_then(|(x, y)| self.drawn.cell_at(x, y))
    }

    fn inspect(&mut self, beats: isize) {
        if self.inspecting
            && let Err(problem) = self.play.inspect(beats)
        {
            self.record(Kind::Error, Some(problem));
        }
    }

    fn copy_test(&mut self) {
        let Some(test) = self.play.game().map(Game::as_test) else { return };
        self.move_on_at = None;
        self.play.tell(match self.clipboard.copy(test) {
            Ok(()) => "Copied this play as a test. Paste it below the level in its TOML file".into(),
            Err(error) => format!("Nothing was copied: {error}"),
        });
    }

    fn record(&mut self, kind: Kind, problem: Option<Problem>) {
        self.note_progress(kind);
        self.events.push(self.event(kind, problem));
    }

    fn event(&self, kind: Kind, problem: Option<Problem>) -> Event {
        let report = self.play.game().map(solve::report);
        Event {
            kind,
            level: self.current + 1,
            title: self.title().into(),
            report,
            hinted: self.is_won().then_some(self.play.hinted),
            finding: None,
            problem,
        }
    }

    fn problem(&self) -> Option<&Problem> {
        self.library.problem(&self.levels[self.current]).or(self.play.problem())
    }

    fn is_won(&self) -> bool {
        self.play.game().is_some_and(|game| matches!(game.status(), Status::Won(_)))
    }
}

#[cfg(test)]
mod tests;
