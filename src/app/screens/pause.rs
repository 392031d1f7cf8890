//! The menu over a level.

use super::menu::{Choice, Choices};
use super::{LevelScreen, Name};
use crate::controls::Action;
use crate::language::t;
use crate::render::Menu;

pub fn choices(level: &LevelScreen) -> Choices<'_> {
    let place = t!("pause-place", number = level.current() + 1, count = level.levels().len());
    let title = &level.worded().description.title;
    let earlier = level.earlier().map(|library| t!("back-to", name = library.name()));
    let paragraphs = vec![if title.is_empty() || *title == (level.current() + 1).to_string() {
        place
    } else {
        format!("{place}: {title}")
    }];
    Choices::new(Menu { heading: t!("pause"), paragraphs, picture: level.play().scene(), ..Menu::default() })
        .item(t!("resume"), Choice::Resume)
        .item_if(earlier.is_some(), earlier.unwrap_or_default(), Choice::EarlierLevels)
        .item(Action::Levels.label(), Choice::Open(Name::Browser))
        .item(Action::Replay.label(), Choice::Act(Action::Replay))
        .item(t!("share"), Choice::Open(Name::Share))
        .item(t!("settings"), Choice::Open(Name::Settings))
        .item(Action::Help.label(), Choice::Open(Name::Help))
        .item(t!("to-title"), Choice::Open(Name::Title))
        .item(t!("quit"), Choice::Quit)
}
