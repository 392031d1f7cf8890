//! What the screens of choices have in common.

use super::Name;
use crate::app::settings::Settings;
use crate::controls::Action;
use crate::render::{Item, Menu};

/// What an item of a menu does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Open(Name),
    Back,
    /// Back to the level as it stands.
    Resume,
    /// Into the level with this index.
    Enter(usize),
    /// Back to the level, to do this there.
    Act(Action),
    Set(Settings),
    BuiltInLevels,
    /// Back to the levels that were open before these.
    EarlierLevels,
    Quit,
}

/// A menu, with what each of its items does.
pub struct Choices<'a> {
    pub menu: Menu<'a>,
    pub choices: Vec<Choice>,
}

impl<'a> Choices<'a> {
    pub fn new(menu: Menu<'a>) -> Self {
        Self { menu, choices: Vec::new() }
    }

    pub fn item(self, label: String, choice: Choice) -> Self {
        self.valued(label, None, choice)
    }

    pub fn item_if(self, is_there: bool, label: String, choice: Choice) -> Self {
        if is_there { self.item(label, choice) } else { self }
    }

    pub fn valued(mut self, label: String, value: Option<String>, choice: Choice) -> Self {
        self.menu.items.push(Item { label, value });
        self.choices.push(choice);
        self
    }
}
