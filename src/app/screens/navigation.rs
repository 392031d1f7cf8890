//! Which screen is on show, and what an action does there.

use std::time::Instant;

use super::browser::{self, Browser};
use super::ending::Totals;
use super::menu::{Choice, Choices};
use super::{App, Name, Wish, ending, pause, settings, share, title};
use crate::app::event::{Event, Kind};
use crate::app::library::Library;
use crate::app::settings::Settings;
use crate::controls::Action;
use crate::language::t;
use crate::render::HitMap;
use crate::world::Dir;

impl App {
    pub(super) fn screen(&self) -> Name {
        self.stack.last().map_or(Name::Level, |&(name, _)| name)
    }

    /// The item, level or row that the keyboard is on.
    pub(super) fn focus(&self) -> usize {
        self.stack.last().map_or(0, |&(_, focus)| focus)
    }

    pub(super) fn set_focus(&mut self, to: usize) {
        self.stack.last_mut().into_iter().for_each(|(_, focus)| *focus = to);
    }

    /// The menu on show, if it is one.
    pub(super) fn choices(&self) -> Option<Choices<'_>> {
        Some(match self.screen() {
            Name::Title => title::choices(&self.level, self.emblem.get_or_init(title::emblem).as_ref()),
            Name::Pause => pause::choices(&self.level),
            Name::Share => share::choices(&self.keys),
            Name::Settings => settings::choices(self.level.settings()),
            Name::Ending => ending::choices(&self.level, self.totals),
            Name::Level | Name::Browser | Name::Help => return None,
        })
    }

    pub(super) fn act(&mut self, action: Action, now: Instant) {
        match (self.screen(), action) {
            (_, Action::FullScreen) => self.wishes.push(Wish::FullScreen),
            (_, Action::Open) => self.wishes.push(Wish::ChooseFile),
            (_, Action::Mute) => {
                let muted = !self.level.settings().muted;
                self.level.change_settings(Settings { muted, ..self.level.settings() });
                self.level.tell(if muted { t!("sound-off") } else { t!("sound-on") });
            }
            (Name::Level, Action::Menu) if self.level.dismiss() => {}
            (Name::Level, Action::Menu) => self.open(Name::Pause),
            (Name::Title, Action::Menu) => {}
            (_, Action::Menu) | (Name::Help, Action::Help) | (Name::Browser, Action::Levels) => self.back(),
            (_, Action::Help) => self.open(Name::Help),
            (_, Action::Levels) => self.open(Name::Browser),
            (Name::Level, _) => self.level.act(action, now),
            (_, Action::Paste)
            | (Name::Ending, Action::Undo | Action::Restart | Action::Replay | Action::PreviousLevel) => {
                self.choose(Choice::Act(action), now);
            }
            (Name::Help, _) => self.turn_help(action),
            (_, Action::Confirm) => self.pick(self.focus(), now),
            (Name::Browser, _) => {
                self.set_focus(browser::steer(action, self.focus(), self.drawn.paging, &self.level))
            }
            (_, _) => self.steer_menu(action, now),
        }
        self.catch_up();
    }

    /// Chooses an item of the menu, or a level of the browser.
    pub(super) fn pick(&mut self, index: usize, now: Instant) {
        self.set_focus(index);
        let choice =
            self.choices().map_or(Some(Choice::Enter(index)), |menu| menu.choices.get(index).copied());
        choice.into_iter().for_each(|choice| self.choose(choice, now));
    }

    pub(super) fn choose(&mut self, choice: Choice, now: Instant) {
        match choice {
            Choice::Open(name) => self.open(name),
            Choice::Back => self.back(),
            Choice::Resume => self.resume(),
            Choice::Enter(index) => {
                self.has_begun = true;
                self.resume();
                self.level.enter(index);
            }
            Choice::Act(action) => {
                // The dialog may be cancelled, and the menu key would only come back here.
                if !matches!(action, Action::Open | Action::Menu | Action::Levels | Action::Help) {
                    self.resume();
                }
                self.act(action, now);
            }
            Choice::Set(settings) => self.level.change_settings(settings),
            Choice::BuiltInLevels => self.switch(Library::builtin()),
            Choice::EarlierLevels => {
                self.level.take_earlier().into_iter().for_each(|library| self.switch(library))
            }
            Choice::Quit => self.wishes.push(Wish::Quit),
        }
        self.catch_up();
    }

    pub(super) fn switch(&mut self, library: Library) {
        self.has_begun = true;
        self.resume();
        self.level.switch(library);
        self.catch_up();
    }

    pub(super) fn open(&mut self, name: Name) {
        self.level.pause();
        match name {
            Name::Title => self.stack.clear(),
            Name::Browser => self.browser = Browser::default(),
            Name::Ending => self.totals = Totals::of(&mut self.level),
            _ => {}
        }
        self.stack.retain(|&(open, _)| open != name);
        self.stack.push((name, if name == Name::Browser { self.level.current() } else { 0 }));
        self.announce();
    }

    pub(super) fn resume(&mut self) {
        if !self.stack.is_empty() {
            self.stack.clear();
            self.announce();
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            self.level.enter(self.level.current());
        }
    }

    fn back(&mut self) {
        self.stack.pop();
        self.announce();
    }

    /// Nothing that was held or drawn carries over to a new screen.
    fn announce(&mut self) {
        (self.held, self.drawn) = (None, HitMap::default());
        self.events
            .push(Event { screen: Some(self.screen().in_json()), ..self.level.bare_event(Kind::Screen) });
    }

    fn steer_menu(&mut self, action: Action, now: Instant) {
        let Some(Choices { choices, .. }) = self.choices() else { return };
        let (focus, count) = (self.focus(), choices.len());
        match action {
            Action::Go(Dir::Up) | Action::PreviousPiece => self.set_focus((focus + count - 1) % count),
            Action::Go(Dir::Down) | Action::NextPiece => self.set_focus((focus + 1) % count),
            Action::Go(_) if matches!(choices[focus], Choice::Set(_)) => self.choose(choices[focus], now),
            _ => {}
        }
    }

    fn turn_help(&mut self, action: Action) {
        let page = self.drawn.paging.per_page;
        let first = self.focus() / page * page;
        match action {
            Action::Go(Dir::Up | Dir::Left) | Action::PreviousLevel => {
                self.set_focus(first.saturating_sub(page))
            }
            Action::Go(_) | Action::NextLevel => self.set_focus(first + page),
            Action::Confirm => self.back(),
            _ => {}
        }
    }
}
