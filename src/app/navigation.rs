//! How the app hands an action to the screen on show, and makes the transition that comes back.

use std::mem;
use std::time::Instant;

use super::App;
use super::held::Held;
use super::outbox::{AppEvent, EventKind};
use super::playlist::Library;
use super::ports::PlatformRequest;
use super::profile::Settings;
use super::screens::lists::{self, ListScreen};
use super::screens::{Overlay, ScreenName, StoryScreen, Transition};
use super::session::{Arrival, Session, own_pack};
use crate::controls::Action;
use crate::language::t;
use crate::render::HitMap;

impl App {
    pub(super) fn screen(&self) -> ScreenName {
        self.overlays.last().map_or(ScreenName::Level, Overlay::name)
    }

    /// Does an action, and again for as long as its key or button is held.
    pub fn hold(&mut self, action: Action, now: Instant) {
        self.held = Held::new(action, now);
        self.act(action, now);
    }

    pub(super) fn act(&mut self, action: Action, now: Instant) {
        if self.screen() != ScreenName::Editor && !self.session.offers(action) {
            return;
        }
        let transition = self.act_on_any_screen(action).unwrap_or_else(|| match self.overlays.last_mut() {
            Some(overlay) => overlay.act(action, self.drawn.paging, &mut self.session),
            None => self.level.act(action, &mut self.session, now),
        });
        self.follow(transition, now);
    }

    /// Opens the level with a number, which counts from 1, if there is one and it is open.
    pub fn enter_level(&mut self, number: usize, now: Instant) {
        if let Ok(index) = self.session.playlist.library().index_of(number) {
            self.follow(Transition::Enter(index), now);
        }
    }

    pub(super) fn follow(&mut self, transition: Transition, now: Instant) {
        match transition {
            Transition::Stay => {}
            Transition::Open(name) => self.open(name),
            Transition::Back => {
                self.overlays.pop();
                self.announce_screen();
            }
            Transition::BackThen(next) => {
                self.follow(Transition::Back, now);
                self.follow(*next, now);
            }
            Transition::Tell(tales) => self.show(Overlay::Story(StoryScreen::new(tales, None))),
            Transition::List(subject) => {
                let list = ListScreen::new(subject, &mut self.session);
                self.show(Overlay::List(list));
            }
            Transition::Replay(win) => {
                self.resume();
                self.level.watch(win, &mut self.session, now);
            }
            Transition::OpenPath(path) => self.switch_to_path(Some(&path)),
            Transition::Onward => self.go_onward(now),
            Transition::Resume => self.resume(),
            Transition::Enter(index) | Transition::EnterEditor(index) | Transition::TurnTo(index)
                if self.session.playlist.is_locked(index) =>
            {
                self.set_notice(t!("level-locked"))
            }
            Transition::Enter(index) => {
                self.session.has_begun = true;
                self.resume();
                self.load(|session| session.enter(index));
            }
            Transition::EnterEditor(index) => {
                self.follow(Transition::Enter(index), now);
                self.resume();
                self.open(ScreenName::Editor);
            }
            Transition::TurnTo(index) => self.load(|session| session.turn_to(index)),
            Transition::Reshuffle => self.load(Session::reshuffle),
            Transition::Act(action) => {
                // The dialog may be cancelled, and the menu key would only come back here.
                if !matches!(action, Action::Open | Action::Menu | Action::Levels | Action::Help) {
                    self.resume();
                }
                self.act(action, now);
            }
            Transition::ChangeSettings(settings) => self.session.change_settings(settings),
            Transition::Switch(library) => self.switch(*library),
            Transition::BuiltInLevels => {
                self.switch(Library::builtin(self.session.playlist.library().disk()))
            }
            Transition::EarlierLevels => {
                if let Some(library) = self.session.playlist.take_earlier() {
                    self.switch(library);
                }
            }
            Transition::OwnLevels => {
                self.switch_to_path(own_pack(&*self.session.playlist.library().disk()).as_deref())
            }
            Transition::Revise(revision, next) => {
                self.load(|session| session.revise(revision));
                self.settle();
                self.follow(*next, now);
            }
            Transition::Request(request) => self.session.outbox.requests.push(request),
            Transition::Quit => self.session.outbox.requests.push(PlatformRequest::Quit),
        }
        self.settle();
    }

    /// Has the session load a level, and tells the level screen if it did.
    pub(super) fn load(&mut self, load: impl FnOnce(&mut Session) -> Option<Arrival>) {
        if let Some(arrival) = load(&mut self.session) {
            self.level.arrive(arrival, &self.session);
            self.has_arrived = true;
        }
    }

    pub(super) fn switch(&mut self, library: Library) {
        self.session.has_begun = true;
        self.resume();
        self.load(|session| Some(session.switch(library)));
    }

    pub(super) fn open(&mut self, name: ScreenName) {
        match Overlay::open(name, &mut self.session) {
            Some(overlay) => self.show(overlay),
            None => self.resume(),
        }
    }

    /// After a win, tells the story and turns to what is next. Else it takes the entrance that the player is on.
    fn go_onward(&mut self, now: Instant) {
        let entered = self.session.playlist.play.entered.take();
        if self.session.is_won() {
            let mut story = StoryScreen::after_win(&mut self.session);
            if !story.is_empty() {
                return self.show(Overlay::Story(story));
            }
            let next = story.finish(&mut self.session);
            self.follow(next, now);
        } else if let Some(id) = entered {
            match self.session.playlist.journey().index_of(&id) {
                Some(index) => self.follow(Transition::TurnTo(index), now),
                None => self.set_notice(t!("level-elsewhere", id = &*id)),
            }
        }
    }

    fn show(&mut self, overlay: Overlay) {
        let name = overlay.name();
        self.level.pause(&mut self.session);
        self.overlays.retain(|open| open.name() != name && name != ScreenName::Title);
        self.overlays.push(overlay);
        self.announce_screen();
    }

    /// Closes every screen that is over the level.
    pub(super) fn resume(&mut self) {
        if !self.overlays.is_empty() {
            self.overlays.clear();
            self.announce_screen();
        }
        if !mem::replace(&mut self.session.has_begun, true) {
            self.load(|session| session.enter(session.playlist.current()));
        }
    }

    /// Does what follows from any change to the session.
    pub(super) fn settle(&mut self) {
        if self.session.take_news()
            && self.session.has_begun
            && !self.overlays.last_mut().is_some_and(|overlay| overlay.outlasts_news(&self.session))
        {
            // Whoever saves wants to see the result, and the other screens may be of levels that are gone.
            self.resume();
        }
        if self.screen() == ScreenName::Level
            && mem::take(&mut self.has_arrived)
            && self.session.playlist.problem().is_none()
            && let Some(story) = StoryScreen::before_level(&mut self.session)
        {
            self.show(Overlay::Story(story));
        }
        if self.screen() == ScreenName::Level
            && (self.session.is_won() || self.session.play().entered.is_some())
        {
            // A key that is held through a win or an entrance must not play in the next level.
            self.held = None;
        }
    }

    /// `None` for an action whose meaning is up to the screen.
    fn act_on_any_screen(&mut self, action: Action) -> Option<Transition> {
        let toggle =
            |name| Some(if self.screen() == name { Transition::Back } else { Transition::Open(name) });
        match action {
            Action::Help if self.screen() != ScreenName::Editor => return toggle(ScreenName::Help),
            Action::Levels => return toggle(ScreenName::Browser),
            Action::Extra(extra) if self.screen() != ScreenName::Editor => {
                // A level that has just been won must wait for the tool.
                self.level.pause(&mut self.session);
                return lists::open(extra, &mut self.session);
            }
            Action::FullScreen => self.session.outbox.requests.push(PlatformRequest::ToggleFullScreen),
            Action::Open => self.session.outbox.requests.push(PlatformRequest::ChooseFile),
            Action::Mute => {
                let settings = self.session.profile.settings();
                self.session.change_settings(Settings { muted: !settings.muted, ..settings });
                self.set_notice(if settings.muted { t!("sound-on") } else { t!("sound-off") });
            }
            _ => return None,
        }
        Some(Transition::Stay)
    }

    /// Nothing that was held or drawn carries over to a new screen.
    fn announce_screen(&mut self) {
        (self.held, self.drawn) = (None, HitMap::default());
        let (screen, event) =
            (self.screen().in_json(), AppEvent::new(EventKind::Screen, &self.session.playlist));
        self.session.outbox.events.push(AppEvent { screen: Some(screen), ..event });
    }
}
