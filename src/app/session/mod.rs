//! What the app lends to the screen on show, and the changes that touch several parts of it at once.

pub mod autosave;
mod chores;
mod edition;
mod own_levels;
pub mod reverse;
mod revising;

use std::mem;
use std::rc::Rc;
use std::time::Instant;

use super::advisor::{Advisor, Cue};
use super::outbox::{AppEvent, EventKind, Outbox};
use super::playlist::{Library, Play, Playlist};
use super::ports::jobs::Jobs;
use super::ports::{Clipboard, Clock, PlatformRequest, Ports};
use super::profile::shelf::{self, Recent};
use super::profile::{Profile, Settings, Store};
use super::workspace::{LevelId, Refresh};
use crate::controls::{Action, Keymap};
use crate::game::Game;
use crate::level::Overrides;
use crate::level::manifest::Offer;
use crate::level::moves::Input;
use crate::problem::Problem;
use autosave::Autosave;
use chores::Chores;
pub use edition::Edition;
pub use own_levels::{blank_like, own_pack};
pub use revising::Revision;

/// What the app opens with.
pub struct Launch {
    pub library: Library,
    pub overrides: Overrides,
    /// Of a level of the library. `None` for where the player left off.
    pub index: Option<usize>,
    pub edition: Edition,
    pub shows_title: bool,
    /// Whether events carry the position.
    pub reports_positions: bool,
}

impl Launch {
    /// Straight into the level where the player left off.
    pub fn new(library: Library) -> Self {
        Self {
            library,
            overrides: Overrides::default(),
            index: None,
            edition: Edition::Studio,
            shows_title: false,
            reports_positions: true,
        }
    }
}

/// How the level on show has come to be there, which decides what the level screen keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Arrival {
    /// Another level, or the same one anew.
    Opened,
    /// A new version of the same level.
    Reloaded,
    /// The same version again.
    Resumed,
}

/// The state that no one screen owns.
pub struct Session {
    pub edition: Edition,
    pub playlist: Playlist,
    pub profile: Profile,
    pub advisor: Advisor,
    pub outbox: Outbox,
    pub autosave: Autosave,
    pub chores: Chores,
    pub clipboard: Box<dyn Clipboard>,
    pub jobs: Rc<dyn Jobs>,
    /// Counts the loads of the level on show.
    pub version: u64,
    pub clock: Clock,
    /// The player has left the title for a level. Until then, only that level's errors are reported.
    pub has_begun: bool,
    /// There has been a load or an error, which the player should see.
    has_news: bool,
}

impl Session {
    /// No level is loaded until `start`.
    pub fn new(launch: Launch, ports: Ports) -> Self {
        let mut profile =
            Profile::new(Store::new(ports.storage, ports.files), ports.language, ports.keys_file);
        let mut playlist = Playlist::new(launch.library, launch.overrides, &mut profile);
        let is_allowed = |&index: &usize| launch.edition == Edition::Studio || !playlist.is_locked(index);
        let index = launch.index.filter(is_allowed);
        playlist.begin_at(index, &mut profile);
        let mut session = Self {
            edition: launch.edition,
            playlist,
            profile,
            advisor: Advisor::new(ports.jobs.clone()),
            jobs: ports.jobs,
            version: 0,
            outbox: Outbox { reports_positions: launch.reports_positions, ..Outbox::default() },
            autosave: Autosave::default(),
            chores: Chores::default(),
            clipboard: ports.clipboard,
            clock: ports.clock,
            has_begun: !launch.shows_title && index == launch.index,
            has_news: false,
        };
        session.change_settings(session.profile.settings());
        session
    }

    pub fn play(&self) -> &Play {
        &self.playlist.play
    }

    pub fn game(&self) -> Option<&Game> {
        self.play().game()
    }

    pub fn is_won(&self) -> bool {
        self.game().is_some_and(Game::is_won)
    }

    /// The keys in force in the level on show.
    pub fn keymap(&self) -> Keymap {
        let controls = self.game().map(|game| game.pieces().controls()).unwrap_or_default();
        let mut keymap = self.profile.keymap().with_mods(&controls);
        keymap.withheld = self.edition.withheld(self.playlist.manifest().offer);
        keymap
    }

    pub fn offers(&self, action: Action) -> bool {
        let action = if let Action::Editing(_) = action { Action::Edit } else { action };
        !self.edition.withheld(self.playlist.manifest().offer).contains(&action)
    }

    pub fn change_settings(&mut self, settings: Settings) {
        self.profile.change_settings(settings);
        self.advisor.set_warnings(settings.warnings && self.playlist.manifest().offer.warnings);
    }

    /// Loads the level on show. A won one opens at its start, one undo away from the win.
    pub fn start(&mut self) -> Arrival {
        self.load();
        if self.is_won() {
            // The play keeps a failure, and `announce` reports it.
            self.playlist.play.input(Input::Restart).ok();
        }
        self.announce(EventKind::Start);
        Arrival::Opened
    }

    /// Turns to another level, if there is one at this index.
    pub fn turn_to(&mut self, index: usize) -> Option<Arrival> {
        if index == self.playlist.current() || index >= self.playlist.levels().len() {
            return None;
        }
        self.save();
        self.playlist.turn_to(index);
        Some(self.start())
    }

    /// Opens a level on request, even the one that is on show.
    pub fn enter(&mut self, index: usize) -> Option<Arrival> {
        if index != self.playlist.current() {
            self.turn_to(index)
        } else if self.is_won() {
            Some(self.start())
        } else {
            self.announce(EventKind::Start);
            Some(Arrival::Resumed)
        }
    }

    /// Turns to other levels, where the player left off in them.
    pub fn switch(&mut self, library: Library) -> Arrival {
        self.save();
        self.shelve();
        self.playlist.switch(library, None, &mut self.profile);
        self.start()
    }

    /// Catches up with the files. If each is as it was, nothing happens.
    pub fn reload(&mut self) -> Option<Arrival> {
        let refresh = self.playlist.refresh_library();
        if refresh == Refresh::Postponed {
            self.outbox.requests.push(PlatformRequest::WatchFiles);
        }
        (refresh == Refresh::Changed || self.play().mods_changed()).then(|| self.follow_library(None))
    }

    /// Loads the new version of the level on show, or else turns to `focus`.
    fn follow_library(&mut self, focus: Option<LevelId>) -> Arrival {
        self.save();
        self.playlist.is_being_edited = true;
        if !self.playlist.follow_levels(focus, &mut self.profile) {
            return self.start();
        }
        self.load();
        self.announce(EventKind::Reload);
        Arrival::Reloaded
    }

    /// Starts the level on show afresh with a new seed. If that fails, the old game runs on.
    pub fn reshuffle(&mut self) -> Option<Arrival> {
        self.outbox.requests.push(PlatformRequest::WatchFiles);
        if let Err(problem) = self.playlist.reshuffle() {
            self.report(EventKind::Error, Some(problem));
            return None;
        }
        self.announce(EventKind::Start);
        Some(Arrival::Resumed)
    }

    /// Plays an input of the player's, and says whether it changed anything.
    pub fn input(&mut self, input: Input) -> bool {
        let changed = self.apply(input);
        self.update_advisor();
        changed
    }

    /// The same for some moves that are one undo step.
    pub fn input_group(&mut self, inputs: &[Input]) -> bool {
        let outcome = self.playlist.play.input_group(inputs);
        self.conclude_move(outcome)
    }

    /// The same for a move that is part of the last undo step.
    pub fn input_joined(&mut self, input: Input) -> bool {
        let outcome = self.playlist.play.input_joined(input);
        self.conclude_move(outcome)
    }

    /// Does to the game what the advisor wants.
    pub fn obey(&mut self, cue: Cue) {
        match cue {
            Cue::Play(step) => {
                self.playlist.play.hinted = true;
                for input in step.inputs() {
                    self.apply(input);
                }
            }
            Cue::UndoTo(steps) => {
                while self.game().is_some_and(|game| game.steps() > steps)
                    && self.playlist.play.input(Input::Undo) == Ok(true)
                {}
                self.conclude(EventKind::Undo, Ok(true));
            }
        }
        self.update_advisor();
    }

    /// When `tick` next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        self.playlist.library().workspace.deadline().into_iter().chain(self.autosave.deadline()).min()
    }

    /// Reports a new verdict, and saves if that is due. It says whether there is a new notice to show.
    pub fn tick(&mut self, now: Instant) -> bool {
        if let Some((finding, problem)) = self.advisor.take_verdict().filter(|_| self.has_begun) {
            let event = AppEvent::new(EventKind::Verdict, &self.playlist);
            self.outbox.report(AppEvent { finding: Some(finding), problem, ..event }, &self.playlist);
        }
        self.autosave.tick(&mut self.playlist.play, &mut self.profile.store, now);
        let Some(notice) = self.profile.take_notice().or_else(|| self.chores.poll(&mut self.profile.store))
        else {
            return false;
        };
        self.set_notice(notice);
        true
    }

    /// Puts the open collection, with its progress, first among the recent ones.
    pub fn shelve(&mut self) {
        let (library, store) = (self.playlist.library(), &mut self.profile.store);
        if let Some(path) = library.root().and_then(|root| library.disk().real_path(root).ok()) {
            let numbered = self.playlist.levels().iter().enumerate();
            let levels: Vec<_> = numbered
                .filter(|&(index, _)| !self.playlist.journey().is_hub(index))
                .map(|(_, level)| level)
                .collect();
            let solved = levels.iter().filter(|level| shelf::has_win(store, level)).count();
            shelf::keep_recent(
                store,
                Recent {
                    path: path.display().to_string(),
                    name: library.name(),
                    solved,
                    count: levels.len(),
                },
            );
        }
    }

    /// Shows a line of text until the next input.
    pub fn set_notice(&mut self, notice: String) {
        self.playlist.play.set_notice(notice);
    }

    /// Shows and reports a problem that is not the level's.
    pub fn report_error(&mut self, problem: Problem) {
        let advice = problem.advice().map(|advice| format!(" ({advice})")).unwrap_or_default();
        self.set_notice(problem.headline() + &advice);
        self.report(EventKind::Error, Some(problem));
    }

    /// Puts an event of the level on show into the outbox.
    pub fn report(&mut self, kind: EventKind, problem: Option<Problem>) {
        if self.has_begun || kind == EventKind::Error {
            self.has_news |= matches!(kind, EventKind::Start | EventKind::Reload | EventKind::Error);
            self.outbox.report(AppEvent { problem, ..AppEvent::new(kind, &self.playlist) }, &self.playlist);
        }
    }

    /// Whether a load or an error has been reported since this was last asked.
    pub fn take_news(&mut self) -> bool {
        mem::take(&mut self.has_news)
    }

    fn apply(&mut self, input: Input) -> bool {
        let outcome = self.playlist.play.input(input);
        self.conclude(input.into(), outcome)
    }

    fn conclude_move(&mut self, outcome: Result<bool, Problem>) -> bool {
        let changed = self.conclude(EventKind::Move, outcome);
        self.update_advisor();
        changed
    }

    /// Keeps and reports what an input did, and says whether it went through. A win is saved at once.
    fn conclude(&mut self, kind: EventKind, outcome: Result<bool, Problem>) -> bool {
        // A group that fails may have gone half way.
        if outcome != Ok(false) && self.play().is_worth_saving() {
            self.autosave.note_change();
        }
        match &outcome {
            Ok(false) => {}
            Ok(true) => {
                let play = &self.playlist.play;
                if matches!(kind, EventKind::Move | EventKind::Redo)
                    && let Some(game) = play.game().filter(|game| game.is_won())
                {
                    self.profile.keep_win(game, play.hinted, &self.playlist.library().mod_files());
                    let run = Some(game).filter(|_| self.playlist.manifest().id == reverse::ID);
                    let turned =
                        run.and_then(|run| self.chores.turn_round(run, play.hinted, &mut self.profile.store));
                    self.playlist.note_win(&mut self.profile);
                    turned.into_iter().for_each(|notice| self.set_notice(notice));
                }
                self.report(kind, None);
            }
            Err(problem) => self.report(EventKind::Error, Some(problem.clone())),
        }
        outcome == Ok(true)
    }

    fn load(&mut self) {
        self.playlist.load(&mut self.profile);
        self.version += 1;
        self.autosave.note_load(&self.playlist.play);
        self.outbox.requests.push(PlatformRequest::WatchFiles);
    }

    /// Reports how a load went. A level that opens on its last good version both starts and errs.
    fn announce(&mut self, kind: EventKind) {
        let is_dealt = kind == EventKind::Start && self.game().is_some_and(Game::is_shuffled);
        if is_dealt || self.play().is_worth_saving() {
            self.autosave.note_change();
        }
        let problem = self.playlist.problem().cloned();
        let is_announced = problem.is_none() || kind == EventKind::Start && self.game().is_some();
        let Offer { hints, verdicts, warnings, editor } = self.playlist.manifest().offer;
        self.advisor
            .open(self.play().puzzle().filter(|_| hints || verdicts || warnings || editor), is_announced);
        self.advisor.set_warnings(warnings && self.profile.settings().warnings);
        self.update_advisor();
        if is_announced {
            self.report(kind, None);
        }
        if problem.is_some() {
            self.report(EventKind::Error, problem);
        }
    }

    fn update_advisor(&mut self) {
        if let Some(game) = self.playlist.play.game() {
            self.advisor.follow(game);
        }
    }

    pub fn save(&mut self) {
        self.autosave.save_now(&mut self.playlist.play, &mut self.profile.store);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.save();
        self.shelve();
    }
}
