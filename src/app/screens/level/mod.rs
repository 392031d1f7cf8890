//! The screen on which levels are played. It needs no window, and is told the time.

mod advising;
mod aiming;
mod errand;
mod loading;
mod painting;
mod playing;
mod progress;
mod reading;
mod replay;
mod sharing;
mod telling;
mod viewpoint;

use std::collections::BTreeMap;
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::app::advisor::Advisor;
use crate::app::clipboard::Clipboard;
use crate::app::event::{Event, Kind};
use crate::app::library::Library;
use crate::app::play::Play;
use crate::app::settings::Settings;
use crate::controls::{Action, Topic};
use crate::game::{Game, Overrides, stored_win};
use crate::language::{Language, t};
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::render::{HitMap, moves_in_signs};
use crate::store::Store;
use reading::Reading;

/// How long a won board stays before the next level opens.
const WIN_PAUSE: Duration = Duration::from_millis(1500);

pub struct LevelScreen {
    library: Library,
    /// The library that was open before this one.
    earlier: Option<Library>,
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
    drawn: HitMap,
    /// Whether the inspector is open.
    inspecting: bool,
    viewpoint: viewpoint::Viewpoint,
    aiming: aiming::Aiming,
    /// While there is one, it is on show in place of the play.
    replay: Option<replay::Replay>,
    /// The player has been told that a replay would give this level away.
    has_offered_replay: bool,
    /// The last level has been won, and the player wants to go on.
    finished: bool,
    /// A finger has been on the screen.
    pub(super) is_touched: bool,
    /// What goes with the last frame, each after its delay.
    sounds: Vec<(Duration, &'static str)>,
    clipboard: Clipboard,
    advisor: Advisor,
    store: Store,
    progress: progress::Progress,
    settings: Settings,
    /// What the next frame will be the first to show.
    events: Vec<Event>,
    reports_positions: bool,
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
            earlier: None,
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
            drawn: HitMap::default(),
            inspecting: false,
            viewpoint: Default::default(),
            aiming: Default::default(),
            replay: None,
            has_offered_replay: false,
            finished: false,
            is_touched: false,
            sounds: Vec::new(),
            clipboard: Clipboard::default(),
            advisor: Advisor::default(),
            store,
            progress: progress::Progress::default(),
            settings,
            events: Vec::new(),
            reports_positions: true,
        };
        screen.change_settings(settings);
        screen.current = number.map(|number| number - 1).or_else(|| screen.bookmarked()).unwrap_or(0);
        screen.start();
        Ok(screen)
    }

    pub(super) fn act(&mut self, action: Action, now: Instant) {
        self.missed = None;
        self.interrupt(now);
        if self.steer_replay(action, now) || self.steer_cursor(action, now) {
            return;
        }
        match action {
            Action::Confirm if self.is_won() => self.move_on(),
            Action::Confirm => _ = self.input(Input::Action, now),
            Action::Go(dir) => _ = self.input(Input::Go(dir), now),
            Action::Undo => _ = self.input(Input::Undo, now),
            Action::Redo => _ = self.input(Input::Redo, now),
            Action::Restart => _ = self.input(Input::Restart, now),
            Action::NextPiece => self.input_from(|game| game.pieces().pick_next(), now),
            Action::PreviousPiece => self.input_from(|game| game.pieces().pick_previous(), now),
            Action::Piece(label) => self.input_from(|game| game.pieces().pick_labelled(label), now),
            Action::Inspect => {
                (self.inspecting, self.move_on_at) = (!self.inspecting, None);
                self.play.stop_inspecting();
            }
            Action::Step(steps) => self.step(steps, now),
            Action::Ask(request) => self.ask(request, now),
            Action::ToggleWarnings => self.toggle_warnings(),
            Action::Replay => self.start_replay(now),
            Action::Zoom(steps) => self.zoom(steps, None),
            Action::Overview => self.viewpoint.toggle_overview(),
            Action::Pan(dir) => self.drawn.grid.into_iter().for_each(|grid| self.viewpoint.nudge(grid, dir)),
            Action::CopyLevel | Action::CopyMoves | Action::CopyTest => self.copy(action),
            Action::Paste => self.paste(now),
            Action::Reshuffle => self.reshuffle(),
            Action::Read(topic) => self.read(topic),
            Action::PreviousLevel => self.open(self.current.saturating_sub(1)),
            Action::NextLevel => self.open(self.current + 1),
            _ => {}
        }
    }

    /// Closes whatever is open over the play, and says whether there was anything.
    pub(super) fn dismiss(&mut self) -> bool {
        self.replay.take().is_some() || self.aiming.clear() || mem::take(&mut self.reading).page().is_some()
    }

    /// Stops all that would go on by itself behind another screen.
    pub(super) fn pause(&mut self) {
        (self.move_on_at, self.replay) = (None, None);
        self.aiming.put_down();
        self.advisor.pause();
    }

    /// Whether the wheel steps through something, in place of zooming.
    pub(super) fn is_stepping(&self) -> bool {
        self.inspecting || self.replay.is_some() || self.advisor.is_playing_back()
    }

    /// Whether the end has been reached since this was last asked.
    pub(super) fn take_finished(&mut self) -> bool {
        mem::take(&mut self.finished)
    }

    fn read(&mut self, topic: Topic) {
        let mut text = reading::text_of(topic, &self.worded());
        if text.is_empty()
            && topic == Topic::Spoiler
            && let Some(game) = self.play.game().filter(|game| !game.level().records.is_empty())
        {
            let Some(won) = stored_win(game.level(), &self.library.mod_files()) else {
                return self.play.tell(t!("no-stored-win"));
            };
            text = moves_in_signs(&won.pieces().last_moves(won.moves()));
            self.play.hinted |= !self.is_won();
        }
        if text.is_empty() {
            self.play.tell(t!("nothing-to-read"));
        }
        self.reading.turn(topic, text);
    }

    fn move_on(&mut self) {
        self.finished = self.current + 1 == self.levels.len();
        self.open(self.current + 1);
    }

    pub(super) fn settings(&self) -> Settings {
        self.settings
    }

    pub(in crate::app) fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    /// Puts settings into force, and keeps them.
    pub(super) fn change_settings(&mut self, settings: Settings) {
        settings.keep(mem::replace(&mut self.settings, settings), &mut self.store);
        settings.language.unwrap_or_else(Language::of_system).speak();
        self.advisor.set_warnings(settings.warnings);
    }

    /// When `tick` next has something to do.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let replay = self.replay.as_ref().and_then(|replay| replay.due);
        [self.move_on_at, self.advisor.deadline(), self.progress.save_at, replay].into_iter().flatten().min()
    }

    /// Whether `tick` has a search to go on with at once.
    pub(super) fn is_busy(&self) -> bool {
        self.aiming.is_busy()
    }

    /// Does what is due, and says whether the picture may have changed.
    pub(super) fn tick(&mut self, now: Instant) -> bool {
        if self.move_on_at.take_if(|at| *at <= now).is_some() {
            self.move_on();
        }
        self.replay.as_mut().is_some_and(|replay| replay.tick(now))
            | self.pursue(now)
            | self.consult(now)
            | self.tend_progress(now)
    }

    /// The files and folders whose changes call for `reload`. Some may not exist.
    pub(in crate::app) fn paths(&self) -> Vec<PathBuf> {
        [self.library.paths(), self.play.mod_paths()].concat()
    }

    /// Whether `paths` may have changed since this was last asked.
    pub(in crate::app) fn take_loaded(&mut self) -> bool {
        mem::take(&mut self.loaded)
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    pub(super) fn levels(&self) -> &[Rc<Level>] {
        &self.levels
    }

    /// The index of the level on show.
    pub(super) fn current(&self) -> usize {
        self.current
    }

    pub(super) fn play(&self) -> &Play {
        &self.play
    }

    fn inspect(&mut self, beats: isize) {
        if self.inspecting
            && let Err(problem) = self.play.inspect(beats)
        {
            self.record(Kind::Error, Some(problem));
        }
    }

    /// The level on show, with its texts in the player's language.
    pub(super) fn worded(&self) -> Rc<Level> {
        let level = &self.levels[self.current];
        if !self.library.is_built_in() {
            return level.clone();
        }
        let [title, notes] =
            [&level.description.title, &level.description.notes].map(|text| self.library.words(text));
        let mut level = Level::clone(level);
        (level.description.title, level.description.notes) = (title, notes);
        Rc::new(level)
    }

    fn problem(&self) -> Option<&Problem> {
        self.library.problem(&self.levels[self.current]).or(self.play.problem())
    }

    pub(super) fn is_won(&self) -> bool {
        self.play.game().is_some_and(Game::is_won)
    }
}

#[cfg(test)]
mod tests;
