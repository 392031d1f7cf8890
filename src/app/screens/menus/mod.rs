//! The screens that are lists of choices. Each has a file that says what it offers.

mod ending;
mod pause;
mod settings;
mod share;
mod title;

use super::{ScreenName, Transition};
use crate::app::session::{Edition, Session};
use crate::controls::Action;
use crate::language::t;
use crate::render::{Item, Menu};
use crate::world::Dir;

pub struct MenuScreen {
    kind: MenuKind,
    /// The item that the keyboard is on.
    pub focus: usize,
}

/// Which menu it is, with what was worked out when it opened.
pub enum MenuKind {
    Title,
    Pause,
    Share,
    Settings,
    Ending(ending::Totals),
}

impl MenuKind {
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
            MenuKind::Title => ScreenName::Title,
            MenuKind::Pause => ScreenName::Pause,
            MenuKind::Share => ScreenName::Share,
            MenuKind::Settings => ScreenName::Settings,
            MenuKind::Ending(_) => ScreenName::Ending,
        }
    }

    pub fn act(&mut self, action: Action, session: &Session) -> Transition {
        let mut choices = self.choices(session).choices;
        let count = choices.len();
        match action {
            Action::Undo | Action::Restart | Action::Replay | Action::PreviousLevel
                if self.name() == ScreenName::Ending =>
            {
                return Transition::Act(action);
            }
            Action::Confirm if self.focus < count => return choices.swap_remove(self.focus),
            Action::Go(Dir::Up) | Action::PreviousPiece => self.focus = (self.focus + count - 1) % count,
            Action::Go(Dir::Down) | Action::NextPiece => self.focus = (self.focus + 1) % count,
            Action::Go(_) if matches!(choices.get(self.focus), Some(Transition::ChangeSettings(_))) => {
                return choices.swap_remove(self.focus);
            }
            _ => {}
        }
        Transition::Stay
    }

    pub fn menu<'a>(&'a self, session: &'a Session) -> Menu<'a> {
        Menu { focus: self.focus, ..self.choices(session).menu }
    }

    fn choices<'a>(&'a self, session: &'a Session) -> Choices<'a> {
        match &self.kind {
            MenuKind::Title => title::choices(session),
            MenuKind::Pause => pause::choices(session),
            MenuKind::Share => share::choices(session.profile.keymap()),
            MenuKind::Settings => settings::choices(&session.profile, session.offers(Action::ToggleWarnings)),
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
