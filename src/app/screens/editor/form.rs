//! A list of rows beside the board, with the keyboard's focus and the text that is being typed.

use super::draft::Draft;
use crate::controls::{Action, Editing, Seek};
use crate::render::{Control, List, Row, TextField, Tone};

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
    pub list: List,
    /// The text of the row in focus, while it is being edited.
    pub field: Option<TextField>,
}

impl Form {
    /// Writes the open field's text to its row, if it has changed.
    pub fn write_field(&self, entries: &[Entry], draft: &mut Draft) {
        if let Some(new) = self.field.as_ref().map(TextField::text)
            && let Some(Entry { row: Row { control: Control::Field(old), .. }, effect: Effect::Write(write) }) =
                entries.get(self.list.focus())
            && new != *old
        {
            write(draft, new.trim());
        }
    }

    /// Writes and closes the open field, and says whether there was one.
    pub fn finish_typing(&mut self, entries: &[Entry], draft: &mut Draft) -> bool {
        self.write_field(entries, draft);
        self.field.take().is_some()
    }

    /// Moves the focus to the next row that does something, or else scrolls on.
    pub fn step(&mut self, entries: &[Entry], is_down: bool) {
        let is_usable = |&index: &usize| !matches!(entries[index].effect, Effect::None);
        let next = if is_down {
            (self.list.focus() + 1..entries.len()).find(is_usable)
        } else {
            (0..self.list.focus().min(entries.len())).rfind(is_usable)
        };
        match next {
            Some(index) => self.list.set_focus(index),
            None => self.list.turn_page(if is_down { 1 } else { -1 }),
        }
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
        self.list.set_focus(index);
        match (effect, &row.control) {
            (Effect::Act(Action::Editing(Editing::AdjustRange(end, _))), _) => {
                return Some(Action::Editing(Editing::AdjustRange(*end, way | 1)));
            }
            (Effect::Act(Action::Editing(Editing::Seek(seek))), _) => {
                let seek =
                    if let Seek::Step(_) = seek { Seek::Step(way | 1) } else { Seek::KeyMoment(way | 1) };
                return Some(Action::Editing(Editing::Seek(seek)));
            }
            (Effect::Adjust(adjust), Control::Stepper(_)) => adjust(draft, way | 1),
            _ if way != 0 => {}
            (Effect::Act(action), _) => return Some(*action),
            (Effect::Adjust(adjust), _) => adjust(draft, 1),
            (Effect::Write(_), Control::Field(text)) => self.field = Some(TextField::new(text, None)),
            _ => {}
        }
        None
    }
}
