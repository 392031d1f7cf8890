//! The state that no one screen owns. Screens read it, and only `dispatch` changes it.

pub mod aiming;
pub mod autosave;
mod clock;
mod edition;
pub mod health;
mod optimizer;
mod replay;
pub mod reverse;
mod win;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::advisor::Advisor;
use super::outbox::{AppEvent, EventKind, Outbox};
use super::playlist::{Library, Play, Playlist};
use super::ports::jobs::Jobs;
use super::ports::{Clipboard, Clock, Ports};
use super::profile::{Profile, Settings, Store};
use super::workspace::Unsaved;
use crate::controls::{Action, Device, Keymap};
use crate::game::{Game, Status};
use crate::level::{Level, Overrides};
use crate::problem::Problem;
use crate::rules::sounds::SoundEvent;
use crate::rules::trace::Sound;
use aiming::Aiming;
use autosave::Autosave;
pub use clock::{ClockMode, LevelClock};
pub use edition::Edition;
use health::HealthMonitor;
use optimizer::Optimizer;
pub use replay::Replay;
pub use win::Win;

/// What the app opens with.
pub struct Launch {
    pub library: Library,
    pub overrides: Overrides,
    /// The level of the library to open. `None` for where the player left off.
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

pub struct Model {
    pub edition: Edition,
    /// The time of the input, tick or frame that is being handled.
    pub now: Instant,
    /// The player has left the title for a level. Until then, only that level's errors are reported.
    pub has_begun: bool,
    pub playlist: Playlist,
    pub profile: Profile,
    pub advisor: Advisor,
    pub autosave: Autosave,
    pub optimizer: Optimizer,
    pub health: HealthMonitor,
    /// The level that is being played backwards.
    pub reversed_level: Option<Level>,
    pub board: Board,
    pub clock: LevelClock,
    pub platform: Platform,
    pub outbox: Outbox,
    pub changes: Changes,
}

/// What goes on over the play of the level on show.
#[derive(Default)]
pub struct Board {
    pub aiming: Aiming,
    /// While there is one, it is on show in place of the play.
    pub replay: Option<Replay>,
    /// When a won level, or an entrance that the player stands on, gives way to the next level.
    pub advance_at: Option<Instant>,
    pub is_inspecting: bool,
}

/// The platform's services, and what is known of its state.
pub struct Platform {
    pub jobs: Rc<dyn Jobs>,
    pub clock: Clock,
    clipboard: RefCell<Box<dyn Clipboard>>,
    /// The input device that was used last.
    pub device: Device,
    /// The window or the page cannot be seen.
    pub is_hidden: bool,
    /// A lasting problem of the platform's, shown while the level has no notice.
    pub warning: Option<Problem>,
}

impl Platform {
    /// An error is the reason, in words for the player.
    pub fn clipboard_text(&self) -> Result<String, String> {
        self.clipboard.borrow_mut().paste()
    }

    pub fn set_clipboard_text(&mut self, text: String) -> Result<(), String> {
        self.clipboard.get_mut().copy(text)
    }
}

/// What has happened to the model that the screens have yet to be told.
#[derive(Default)]
pub struct Changes {
    pub arrival: Option<Arrival>,
    /// A load or an error has been reported, which the player should see.
    pub needs_attention: bool,
}

/// How the level on show has come to be there. Of two in a row, the later in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrival {
    /// The level that was on show, unchanged.
    Resumed,
    /// A new version of the same level.
    Reloaded,
    /// Another level, or the same one anew.
    Opened,
}

impl Model {
    /// No level is loaded yet.
    pub fn new(launch: Launch, ports: Ports) -> Self {
        let mut profile =
            Profile::new(Store::new(ports.storage, ports.files), ports.languages, ports.keys_file);
        if launch.edition == Edition::Page {
            profile.use_page_keys();
        }
        let mut playlist = Playlist::new(launch.library, launch.overrides, &mut profile);
        let is_allowed = |&index: &usize| launch.edition == Edition::Studio || !playlist.is_locked(index);
        let index = launch.index.filter(is_allowed);
        playlist.begin_at(index, &mut profile);
        let mut model = Self {
            edition: launch.edition,
            now: (ports.clock)(),
            has_begun: !launch.shows_title && index == launch.index,
            playlist,
            profile,
            advisor: Advisor::new(ports.jobs.clone()),
            autosave: Autosave::default(),
            optimizer: Optimizer::default(),
            health: HealthMonitor::default(),
            reversed_level: None,
            board: Board::default(),
            clock: LevelClock::default(),
            platform: Platform {
                jobs: ports.jobs,
                clock: ports.clock,
                clipboard: RefCell::new(ports.clipboard),
                device: Device::default(),
                is_hidden: false,
                warning: None,
            },
            outbox: Outbox { reports_positions: launch.reports_positions, ..Outbox::default() },
            changes: Changes::default(),
        };
        model.change_settings(model.profile.settings());
        model
    }

    pub fn play(&self) -> &Play {
        &self.playlist.play
    }

    /// The replay's play while there is one, and else the player's.
    pub fn shown_play(&self) -> &Play {
        self.board.replay.as_ref().map_or(self.play(), |replay| &replay.play)
    }

    pub fn shown_play_mut(&mut self) -> &mut Play {
        self.board.replay.as_mut().map_or(&mut self.playlist.play, |replay| &mut replay.play)
    }

    pub fn game(&self) -> Option<&Game> {
        self.play().game()
    }

    pub fn is_won(&self) -> bool {
        self.game().is_some_and(Game::is_won)
    }

    /// The time between two ticks, if the level on show has a clock.
    pub fn tick_interval(&self) -> Option<Duration> {
        self.game()?.tick_interval()
    }

    /// Whether a clock would wait for the player to go on.
    pub fn is_clock_stopped(&self) -> bool {
        self.clock.mode != ClockMode::Started || self.play().is_interrupted() || self.advisor.holds_clock()
    }

    /// The time between two ticks, if nothing in the model keeps the clock from running. The top screen may yet.
    pub fn running_interval(&self) -> Option<Duration> {
        let (interval, Board { aiming, replay, advance_at, .. }) = (self.tick_interval()?, &self.board);
        let is_open = self.game().is_some_and(|game| *game.status() == Status::Playing);
        let is_busy = replay.is_some()
            || advance_at.is_some()
            || aiming.search.is_some()
            || self.play().picture.has_rounds_left();
        (is_open && !is_busy && !self.platform.is_hidden && !self.is_clock_stopped()).then_some(interval)
    }

    /// The keys in force in the level on show.
    pub fn keymap(&self) -> Keymap {
        let controls = self.game().map(|game| game.pieces().controls()).unwrap_or_default();
        let mut keymap = self.profile.keymap().with_mods(&controls);
        keymap.withheld = self.edition.withheld(self.playlist.manifest().offer);
        keymap.device = self.platform.device;
        keymap.is_on_hub = self.playlist.progress().is_hub(self.playlist.current());
        keymap
    }

    /// Whether this edition and this game let the player have an action.
    pub fn offers(&self, action: Action) -> bool {
        let action = if let Action::Editing(_) = action { Action::Edit } else { action };
        !self.edition.withheld(self.playlist.manifest().offer).contains(&action)
    }

    /// Whether edits of a level go to its own file.
    pub fn is_editable(&self, index: usize) -> bool {
        self.playlist.library().is_editable(&self.playlist.levels()[index])
    }

    /// Why the file of the level on show lacks some edits.
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.playlist.library().document_of(self.playlist.level())?.unsaved(self.playlist.current_id())
    }

    /// Where the user's own levels are, whether or not that file exists yet.
    pub fn own_pack(&self) -> Option<PathBuf> {
        Some(self.playlist.library().disk().user_folder()?.join("levels").join("my-levels.toml"))
    }

    pub fn change_settings(&mut self, settings: Settings) {
        self.profile.change_settings(settings);
        self.advisor.set_warnings(settings.warnings && self.playlist.manifest().offer.warnings);
    }

    /// Shows a line of text until the next input. A replay would hide it, and so is closed.
    pub fn set_notice(&mut self, notice: String) {
        self.board.replay = None;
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
            self.changes.needs_attention |=
                matches!(kind, EventKind::Start | EventKind::Reload | EventKind::Error);
            self.outbox.report(AppEvent { problem, ..AppEvent::new(kind, &self.playlist) }, &self.playlist);
        }
    }

    /// Puts a sound into the outbox, or whatever the level's mods and then the game's theme have in its place.
    pub fn play_sound(&mut self, delay: Duration, sound: &Sound) {
        if let Some(game) = self.shown_play().game()
            && !self.profile.settings().muted
        {
            for sound in game.engine().book().sounds.in_place_of(sound) {
                self.outbox.sounds.extend(self.playlist.style().sound(sound).map(|sound| (delay, sound)));
            }
        }
    }

    /// Plays the sounds that the level's mods have bound to an event outside a turn.
    pub fn play_sounds_of(&mut self, event: SoundEvent) {
        for sound in self.game().map(|game| game.engine().book().sounds.of(event)).unwrap_or_default() {
            self.play_sound(Duration::ZERO, &sound);
        }
    }

    /// Saves the play on show without waiting, if it has changed.
    pub fn save_play(&mut self) {
        self.autosave.save_now(&mut self.playlist.play, &mut self.profile.store);
    }
}
