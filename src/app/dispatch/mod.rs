//! The one place where commands change the model, and the follow-up work that every change needs.

mod aiming;
mod clipboard;
mod clock;
mod dragging;
mod editing;
mod levels;
mod own_levels;
mod play;
mod solutions;

use std::mem;
use std::time::Instant;

use super::command::{Command, MenuId, ScreenId};
use super::model::{Arrival, Launch, Model};
use super::outbox::{AppEvent, EventKind};
use super::ports::{PlatformRequest, Ports};
use super::profile::Settings;
use super::screens::{self, Screen, ScreenName, ScreenStack};
use crate::controls::Action;
use crate::language::t;
use crate::rules::sounds::SoundEvent;
#[cfg(test)]
pub use play::WIN_PAUSE;

pub struct Dispatcher {
    pub model: Model,
    pub screens: ScreenStack,
    /// A level has been loaded, and any story before it is yet to be told.
    is_story_due: bool,
}

impl Dispatcher {
    pub fn new(launch: Launch, ports: Ports) -> Self {
        let mut this =
            Self { model: Model::new(launch, ports), screens: ScreenStack::new(), is_story_due: false };
        if !this.model.has_begun {
            this.open(ScreenId::Menu(MenuId::Title));
        }
        this.change(levels::start);
        // The title opened before the level whose mods give it its sound.
        if !this.model.has_begun {
            this.model.play_sounds_of(SoundEvent::Title);
        }
        this
    }

    /// Carries out a command and its follow-up work. It says whether the picture may have changed.
    pub fn dispatch(&mut self, command: impl Into<Command>) -> bool {
        let model = &mut self.model;
        match command.into() {
            Command::None => return false,
            Command::Redraw => return true,
            Command::Batch(commands) => {
                for command in commands {
                    self.dispatch(command);
                }
            }
            Command::Open(screen) => self.open(screen),
            Command::Back => {
                self.screens.pop();
                self.announce_screen();
            }
            Command::Resume => self.resume(),
            Command::Perform(action) => {
                // The dialog may be cancelled, and the menu key would only come back here.
                if !matches!(action, Action::Open | Action::Menu | Action::Levels | Action::Help) {
                    self.resume();
                }
                self.perform(action);
            }
            Command::Enter(index) | Command::EnterEditor(index) | Command::TurnTo(index)
                if model.playlist.is_locked(index) =>
            {
                model.set_notice(model.playlist.lock_notice(index))
            }
            Command::Enter(index) => {
                model.has_begun = true;
                self.resume();
                levels::enter(&mut self.model, index);
            }
            Command::EnterEditor(index) => {
                self.dispatch(Command::Enter(index).then(Command::Resume).then(ScreenId::Editor));
            }
            Command::TurnTo(index) => levels::turn_to(model, index),
            Command::NextUnsolved => {
                let command = levels::next_unsolved(model);
                self.dispatch(command);
            }
            Command::Advance => {
                let command = levels::advance(model);
                self.dispatch(command);
            }
            Command::Reshuffle => levels::reshuffle(model),
            Command::OpenLevels(source) => {
                let command = levels::open(model, source);
                self.dispatch(command);
            }
            Command::MarkHeard(stories) => {
                for story in stories {
                    model.profile.store.mark_heard(&model.playlist.manifest().id, &story.name);
                }
            }
            Command::Sound(event) => model.play_sounds_of(event),
            Command::Play(command) => play::apply(model, command),
            Command::Point(command) => aiming::apply(model, command),
            Command::Replay(command) => play::apply_to_replay(model, command),
            Command::Edit(command) => editing::apply(model, command),
            Command::Solution(command) => solutions::apply(model, command),
            Command::Copy { text, notice } => clipboard::copy(model, text, notice),
            Command::CopyMoves => clipboard::copy_moves(model),
            Command::Paste => clipboard::paste(model),
            Command::ChangeSettings(settings) => model.change_settings(settings),
            Command::BindKey(action, press) => match model.profile.bind(action, press.as_ref()) {
                Ok(()) => model.playlist.play.clear_notice(),
                Err(problem) => model.set_notice(problem.headline()),
            },
            Command::ResetKeys => match model.profile.reset_keys() {
                Ok(()) => model.set_notice(t!("keys-were-reset")),
                Err(problem) => model.set_notice(problem.headline()),
            },
            Command::Notice(notice) => model.set_notice(notice),
            Command::ClearNotice => model.playlist.play.clear_notice(),
            Command::Request(request) => model.outbox.requests.push(request),
        }
        self.follow_up();
        self.screens.top_mut().refresh(&self.model);
        true
    }

    /// Makes a change that comes from the platform, and does the follow-up work.
    pub fn change(&mut self, change: impl FnOnce(&mut Model)) {
        change(&mut self.model);
        self.follow_up();
        self.screens.top_mut().refresh(&self.model);
    }

    /// Hands something to the top screen, and carries out the command that comes back.
    pub fn ask_screen(&mut self, ask: impl FnOnce(&mut dyn Screen, &Model) -> Command) -> bool {
        let command = ask(self.screens.top_mut(), &self.model);
        self.dispatch(command)
    }

    /// Performs an action of the player's on the top screen.
    pub fn perform(&mut self, action: Action) {
        let screen = self.screens.top().name();
        if screen != ScreenName::Editor && !self.model.offers(action) {
            return;
        }
        if screen == ScreenName::Level && action != Action::Menu {
            self.model.playlist.forget_missed();
            self.interrupt_click();
        }
        let command =
            self.global_command(action).unwrap_or_else(|| self.screens.top_mut().action(action, &self.model));
        self.dispatch(command);
    }

    /// Comes before new input, which ends the wait of an earlier click.
    pub fn interrupt_click(&mut self) {
        if self.model.board.aiming.is_sending() {
            self.change(aiming::interrupt);
        }
    }

    /// Catches up with the files. If each is as it was, nothing happens.
    pub fn reload(&mut self) {
        // A stroke belongs to the version that it was begun on, and is merged with the new one when it ends.
        if self.screens.top().postpones_reload() {
            return self.model.outbox.requests.push(PlatformRequest::WatchFiles);
        }
        self.ask_screen(|screen, model| screen.commit_draft(model));
        self.model.health.forget_changed_mods();
        self.change(levels::reload);
        self.follow_health();
    }

    /// When `tick` next has something to do.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let Model { playlist, autosave, advisor, board, .. } = &self.model;
        let deadlines = [
            self.screens.top().deadline(&self.model, now),
            self.screens.held.as_ref().map(|held| held.due),
            playlist.library().workspace.deadline(),
            autosave.deadline(),
            advisor.deadline(),
            board.advance_at,
            self.is_clock_running().then(|| self.model.clock.deadline(now)),
            board.replay.as_ref().and_then(|replay| replay.due),
            board.aiming.is_busy().then_some(now),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Does what is due, and says whether the picture may have changed.
    pub fn tick(&mut self) -> bool {
        let now = self.model.now;
        let mut repeated = self.screens.held.as_mut().and_then(|held| held.repeat(now));
        // Only a new press cuts the rounds of `again` short.
        repeated.take_if(|action| {
            matches!(action, Action::Go(_))
                && self.screens.top().name() == ScreenName::Level
                && self.model.play().picture.has_rounds_left()
        });
        if let Some(action) = repeated {
            self.perform(action);
        }
        if editing::save_documents(&mut self.model) {
            self.reload();
        }
        if self.model.board.advance_at.take_if(|at| *at <= now).is_some() {
            self.dispatch(Command::Advance);
        }
        let has_ticked = self.is_clock_running() && clock::play_due_ticks(&mut self.model);
        self.follow_clock();
        let has_changed = has_ticked | aiming::advance_search(&mut self.model) | play::tick(&mut self.model);
        let has_changed = has_changed | self.poll_health();
        self.follow_up();
        self.ask_screen(|screen, model| screen.tick(model)) || has_changed || repeated.is_some()
    }

    /// Has the health monitor follow the levels, from when its board opens until other levels do.
    fn follow_health(&mut self) {
        let Model { health, playlist, platform, .. } = &mut self.model;
        let is_wanted = self.screens.contains(ScreenName::Health) || health.is_on_for(playlist.library());
        if cfg!(feature = "desktop") && is_wanted {
            health.follow(playlist, &*platform.jobs);
        } else {
            *health = Default::default();
        }
    }

    /// Takes in the health monitor's results, and says whether they change the picture.
    fn poll_health(&mut self) -> bool {
        let Model { health, playlist, platform, outbox, .. } = &mut self.model;
        let was_replaying = health.is_replaying();
        let has_news = cfg!(feature = "desktop") && health.poll(playlist.library(), &*platform.jobs);
        if has_news && was_replaying {
            // The job may have read mods that are not watched yet.
            outbox.requests.push(PlatformRequest::WatchFiles);
        }
        has_news && self.screens.top().name() == ScreenName::Health
    }

    fn is_clock_running(&self) -> bool {
        self.model.running_interval().is_some() && self.screens.top().lets_clock_run()
    }

    /// Tells the advisor whether the clock runs, and keeps one that does not from counting the time.
    fn follow_clock(&mut self) {
        let is_running = self.is_clock_running();
        self.model.advisor.set_clock_running(is_running);
        if !is_running {
            self.model.clock.reset();
        }
    }

    /// What an action does on every screen. `None` for one whose meaning is up to the screen.
    fn global_command(&mut self, action: Action) -> Option<Command> {
        let top = self.screens.top().name();
        let toggle = |name, screen| if top == name { Command::Back } else { Command::Open(screen) };
        Some(match action {
            Action::Help if top != ScreenName::Editor => toggle(ScreenName::Help, ScreenId::Help),
            Action::Levels => toggle(ScreenName::Browser, ScreenId::Browser),
            Action::Health if self.model.offers(action) => toggle(ScreenName::Health, ScreenId::Health),
            Action::Extra(extra) if top != ScreenName::Editor => {
                // A level that has just been won must wait for the tool.
                play::pause(&mut self.model);
                screens::command_for_extra(extra, &self.model)?
            }
            Action::FullScreen => PlatformRequest::ToggleFullScreen.into(),
            Action::Open => PlatformRequest::ChooseFile.into(),
            Action::Mute => {
                let settings = self.model.profile.settings();
                Command::ChangeSettings(Settings { muted: !settings.muted, ..settings })
                    .then(Command::Notice(if settings.muted { t!("sound-on") } else { t!("sound-off") }))
            }
            _ => return None,
        })
    }

    fn open(&mut self, screen: ScreenId) {
        let model = &mut self.model;
        play::pause(model);
        match screen {
            ScreenId::Editor => {
                model.playlist.is_being_edited = true;
                model.playlist.play.clear_notice();
            }
            ScreenId::Menu(MenuId::Library) => levels::add_to_recent(model),
            _ => {}
        }
        self.screens.push(screens::open(screen, model));
        match self.screens.top().name() {
            ScreenName::Title => model.play_sounds_of(SoundEvent::Title),
            ScreenName::Story => model.play_sounds_of(SoundEvent::Message),
            ScreenName::Ending => model.play_sounds_of(SoundEvent::Ending),
            ScreenName::Health => self.follow_health(),
            _ => {}
        }
        self.announce_screen();
    }

    fn resume(&mut self) {
        if self.screens.contains(ScreenName::Title) {
            self.model.play_sounds_of(SoundEvent::TitleClosed);
        }
        if self.screens.close_all() {
            self.announce_screen();
        }
        if !mem::replace(&mut self.model.has_begun, true) {
            let current = self.model.playlist.current();
            levels::enter(&mut self.model, current);
        }
    }

    fn announce_screen(&mut self) {
        let event = AppEvent::new(EventKind::Screen, &self.model.playlist);
        self.model.outbox.events.push(AppEvent { screen: Some(self.screens.top().name()), ..event });
    }

    /// Brings the screens into line with what has happened to the model.
    fn follow_up(&mut self) {
        self.follow_clock();
        let changes = mem::take(&mut self.model.changes);
        if let Some(arrival) = changes.arrival {
            self.is_story_due = true;
            self.follow_health();
            self.notify_screens(arrival);
        }
        // Whoever saves wants to see the result, and the other screens may be of levels that are gone.
        if changes.needs_attention && self.model.has_begun && !self.screens.top().stays_open_after_reload() {
            self.resume();
        }
        if self.screens.top().name() != ScreenName::Level {
            return;
        }
        if mem::take(&mut self.is_story_due)
            && let Some(story) = levels::story_before(&self.model)
        {
            self.open(story);
        }
        // A key that is held through a win or an entrance must not play in the next level.
        if self.model.is_won() || self.model.play().entered.is_some() {
            self.screens.held = None;
        }
    }

    fn notify_screens(&mut self, arrival: Arrival) {
        for screen in self.screens.iter_mut() {
            screen.level_loaded(arrival, &self.model);
        }
    }
}

impl Drop for Dispatcher {
    /// Whatever is under way in the editor becomes an edit, which the workspace then saves.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.ask_screen(|screen, model| screen.end_input(model));
            self.ask_screen(|screen, model| screen.commit_draft(model));
        }
        self.model.save_play();
        levels::add_to_recent(&mut self.model);
    }
}
