//! The screens that are lists of choices. Each has a file that says what it offers.

mod ending;
mod keys;
mod pause;
mod settings;
mod share;
mod showpiece;
mod title;

use std::time::Instant;

use super::{ScreenName, Transition};
use crate::app::session::{Edition, Session};
use crate::controls::{Action, Press};
use crate::language::t;
use crate::render::{Item, Menu, Paging};
use crate::world::Dir;
pub use showpiece::Showpiece;

pub struct MenuScreen {
    kind: MenuKind,
    /// The item that the keyboard is on.
    pub focus: usize,
}

/// Which menu it is, with what was worked out when it opened.
pub enum MenuKind {
    Title(Option<Box<Showpiece>>),
    Pause,
    Share,
    Settings,
    Keys(keys::Rebinding),
    Ending(ending::Totals),
}

impl MenuKind {
    pub fn title(session: &Session) -> Self {
        Self::Title(Showpiece::of(session).map(Box::new))
    }

    pub fn keys() -> Self {
        Self::Keys(keys::Rebinding::default())
    }

    pub fn ending(session: &mut Session) -> Self {
        Self::Ending(ending::Totals::of(&session.playlist, &mut session.profile))
    }
}

impl MenuScreen {
    pub fn new(kind: MenuKind) -> Self {
        Self { kind, focus: 0 }
    }

    pub fn name(&self) -> ScreenName {
        match self.kind {
            MenuKind::Title(_) => ScreenName::Title,
            MenuKind::Pause => ScreenName::Pause,
            MenuKind::Share => ScreenName::Share,
            MenuKind::Settings => ScreenName::Settings,
            MenuKind::Keys(_) => ScreenName::Keys,
            MenuKind::Ending(_) => ScreenName::Ending,
        }
    }

    /// Takes a key that is being bound, and says whether it was one.
    pub fn take_key(&mut self, press: &Press, session: &mut Session) -> bool {
        if let MenuKind::Keys(rebinding) = &mut self.kind { rebinding.take(press, session) } else { false }
    }

    pub fn showpiece(&mut self) -> Option<&mut Showpiece> {
        if let MenuKind::Title(showpiece) = &mut self.kind { showpiece.as_deref_mut() } else { None }
    }

    pub fn act(&mut self, action: Action, paging: Paging, session: &Session) -> Transition {
        let mut choices = self.choices(session).choices;
        let count = choices.len();
        match action {
            Action::Undo | Action::Restart | Action::Replay | Action::PreviousLevel
                if self.name() == ScreenName::Ending =>
            {
                return Transition::Act(action);
            }
            Action::Confirm if self.focus < count => {
                match (&mut self.kind, choices.swap_remove(self.focus)) {
                    (MenuKind::Keys(rebinding), Transition::Act(action)) => rebinding.waiting = Some(action),
                    (_, choice) => return choice,
                }
            }
            Action::NextLevel if paging.per_page > 1 => {
                self.focus = (self.focus + paging.per_page).min(count - 1)
            }
            Action::PreviousLevel if paging.per_page > 1 => {
                self.focus = self.focus.saturating_sub(paging.per_page)
            }
            Action::Go(Dir::Up) | Action::PreviousPiece => self.focus = (self.focus + count - 1) % count,
            Action::Go(Dir::Down) | Action::NextPiece => self.focus = (self.focus + 1) % count,
            Action::Go(_) if matches!(choices.get(self.focus), Some(Transition::ChangeSettings(_))) => {
                return choices.swap_remove(self.focus);
            }
            _ => {}
        }
        Transition::Stay
    }

    pub fn menu<'a>(&'a self, session: &'a Session, now: Instant) -> Menu<'a> {
        let menu = Menu { focus: self.focus, ..self.choices(session).menu };
        let MenuKind::Title(Some(showpiece)) = &self.kind else { return menu };
        let play = showpiece.play();
        Menu { picture: play.scene(), motion: play.motion(now), idle: play.idle_time(now), ..menu }
    }

    fn choices<'a>(&'a self, session: &'a Session) -> Choices<'a> {
        match &self.kind {
            MenuKind::Title(_) => title::choices(session),
            MenuKind::Pause => pause::choices(session),
            MenuKind::Share => share::choices(session.profile.keymap()),
            MenuKind::Settings => settings::choices(session),
            MenuKind::Keys(rebinding) => rebinding.choices(session),
            MenuKind::Ending(totals) => ending::choices(session, *totals),
        }
    }
}

/// A menu, with what each of its items does.
pub struct Choices<'a> {
    pub menu: Menu<'a>,
    pub choices: Vec<Transition>,
}

impl<'a> Choices<'a> {
    pub fn new(menu: Menu<'a>) -> Self {
        Self { menu, choices: Vec::new() }
    }

    pub fn item(self, label: String, choice: Transition) -> Self {
        self.valued(label, None, choice)
    }

    pub fn item_if(self, is_there: bool, label: String, choice: Transition) -> Self {
        if is_there { self.item(label, choice) } else { self }
    }

    /// A page has nothing to quit to.
    pub fn and_quit(self, session: &Session) -> Self {
        self.item_if(session.edition != Edition::Page, t!("quit"), Transition::Quit)
    }

    pub fn valued(mut self, label: String, value: Option<String>, choice: Transition) -> Self {
        self.menu.items.push(Item { label, value });
        self.choices.push(choice);
        self
    }
}
