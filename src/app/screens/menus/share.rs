//! The menu for getting levels and moves in and out.

use super::Choices;
use crate::app::screens::{ScreenName, Transition};
use crate::controls::{Action, Keymap};
use crate::language::t;
use crate::render::Menu;

pub fn choices(keys: &Keymap) -> Choices<'static> {
    let menu = Menu { heading: t!("share"), paragraphs: vec![t!("share-how")], ..Menu::default() };
    let add = |menu: Choices<'static>, action: Action| {
        menu.valued(action.label(), keys.names(action).next(), Transition::Act(action))
    };
    [Action::Open, Action::Paste, Action::CopyLevel, Action::CopyMoves]
        .into_iter()
        .fold(Choices::new(menu), add)
        .item(t!("extras"), Transition::Open(ScreenName::List))
        .item(t!("back"), Transition::Back)
}
