//! A list of rows beside the board, with the keyboard's focus and the text that is being typed.

use std::ops::Range;

use super::draft::Draft;
use super::typing;
use crate::app::command::Command;
use crate::app::model::Model;
use crate::controls::{Action, Editing};
use crate::render::{Control, Row, Tone, Typed};

/// A row, and what using it does.
pub struct Entry {
    pub row: Row,
    pub effect: Effect,
}

type Adjust = dyn Fn(&mut Draft, isize);
type Write = dyn Fn(&mut Draft, &str);

pub enum Effect {
    None,
    Act(Action),
    /// It is told the way to go: 1 or -1.
    Adjust(Box<Adjust>),
    Write(Box<Write>),
}

impl Entry {
    pub fn new(label: impl Into<String>, control: Control) -> Self {
        Self { row: Row { label: label.into(), note: String::new(), control }, effect: Effect::None }
    }

    pub fn text(text: impl Into<String>, tone: Tone) -> Self {
        Self::new(text, Control::Text(tone))
    }

    pub fn button(editing: Editing) -> Self {
        Self::new(editing.label(), Control::Button).does(Action::Editing(editing))
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.row.note = note.into();
        self
    }

    pub fn does(self, action: Action) -> Self {
        Self { effect: Effect::Act(action), ..self }
    }

    pub fn adjusts(self, adjust: impl Fn(&mut Draft, isize) + 'static) -> Self {
        Self { effect: Effect::Adjust(Box::new(adjust)), ..self }
    }

    pub fn writes(self, write: impl Fn(&mut Draft, &str) + 'static) -> Self {
        Self { effect: Effect::Write(Box::new(write)), ..self }
    }
}

#[derive(Default)]
pub struct Form {
    /// The row that the keyboard is on. Its page is on show.
    pub focus: usize,
    /// The rows of that page.
    pub shown: Range<usize>,
    /// The text of that row, while it is being typed.
    pub typing: Option<Typed>,
}

impl Form {
    /// Takes a key of typing. `None` if it is not one.
    pub fn type_key(&mut self, action: Action, model: &Model) -> Option<Command> {
        if action == Action::Menu {
            return self.typing.take().map(|_| Command::Redraw);
        }
        typing::take_key(self.typing.as_mut()?, action, model)
    }

    /// Hands what has been typed to its row, and says whether there was anything.
    pub fn finish_typing(&mut self, entries: &[Entry], draft: &mut Draft) -> bool {
        let Some(Typed { before, after, .. }) = self.typing.take() else { return false };
        if let Some(Entry { row: Row { control: Control::Field(old), .. }, effect: Effect::Write(write) }) =
            entries.get(self.focus)
        {
            Some(before + &after).filter(|new| new != old).inspect(|new| write(draft, new.trim()));
        }
        true
    }

    /// Moves the focus to the next row that does something, or else to the next page.
    pub fn step(&mut self, entries: &[Entry], is_down: bool) {
        let is_usable = |&index: &usize| !matches!(entries[index].effect, Effect::None);
        let next = if is_down {
            (self.focus + 1..entries.len()).find(is_usable)
        } else {
            (0..self.focus.min(entries.len())).rfind(is_usable)
        };
        match next {
            Some(index) => self.focus = index,
            None => self.turn_page(entries, if is_down { 1 } else { -1 }),
        }
    }

    pub fn turn_page(&mut self, entries: &[Entry], way: isize) {
        let next = if way > 0 { Some(self.shown.end) } else { self.shown.start.checked_sub(1) };
        self.focus = next.filter(|&index| index < entries.len()).unwrap_or(self.focus);
    }

    /// Uses a row: `way` is 1 or -1 for an arrow, and 0 for a click. It gives any action that is left to do.
    pub fn adjust(
        &mut self,
        entries: &[Entry],
        index: usize,
        way: isize,
        draft: &mut Draft,
    ) -> Option<Action> {
        let Entry { row, effect } = entries.get(index)?;
        self.focus = index;
        match (effect, &row.control) {
            (Effect::Act(Action::Editing(Editing::Wish(wish, _))), _) => {
                return Some(Action::Editing(Editing::Wish(*wish, way | 1)));
            }
            (Effect::Adjust(adjust), Control::Stepper(_)) => adjust(draft, way | 1),
            _ if way != 0 => {}
            (Effect::Act(action), _) => return Some(*action),
            (Effect::Adjust(adjust), _) => adjust(draft, 1),
            (Effect::Write(_), Control::Field(text)) => {
                self.typing = Some(Typed { before: text.clone(), ..Typed::default() })
            }
            _ => {}
        }
        None
    }
}
