//! The menu over a level.

use super::Choices;
use crate::app::playlist::Playlist;
use crate::app::screens::{ScreenName, Transition};
use crate::controls::Action;
use crate::language::t;
use crate::render::Menu;

pub fn choices(playlist: &Playlist) -> Choices<'_> {
    let place = t!("pause-place", number = playlist.current() + 1, count = playlist.levels().len());
    let title = &playlist.translated_level().description.title;
    let earlier = playlist.earlier().map(|library| t!("back-to", name = library.name()));
    let paragraphs = vec![if title.is_empty() || *title == (playlist.current() + 1).to_string() {
        place
    } else {
        format!("{place}: {title}")
    }];
    Choices::new(Menu { heading: t!("pause"), paragraphs, picture: playlist.play.scene(), ..Menu::default() })
        .item(t!("resume"), Transition::Resume)
        .item_if(earlier.is_some(), earlier.unwrap_or_default(), Transition::EarlierLevels)
        .item(Action::Levels.label(), Transition::Open(ScreenName::Browser))
        .item(Action::Replay.label(), Transition::Act(Action::Replay))
        .item(t!("share"), Transition::Open(ScreenName::Share))
        .item(t!("settings"), Transition::Open(ScreenName::Settings))
        .item(Action::Help.label(), Transition::Open(ScreenName::Help))
        .item(t!("to-title"), Transition::Open(ScreenName::Title))
        .item(Action::Edit.label(), Transition::Act(Action::Edit))
        .item(t!("quit"), Transition::Quit)
}
