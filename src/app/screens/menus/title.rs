//! The first screen.

use std::path::Path;

use super::Choices;
use crate::app::playlist::Playlist;
use crate::app::screens::{ScreenName, Transition};
use crate::app::session::own_pack;
use crate::controls::Action;
use crate::game::{Game, Scene};
use crate::language::t;
use crate::level::Pack;
use crate::render::Menu;
use crate::rules::ModFiles;

const EMBLEM: &str = "rules = ['sokoban', 'ice']\nmap = '@$~~.-*'";

/// A row of cells that shows the rules.
pub fn emblem() -> Option<Scene> {
    let pack = Pack::parse(Path::new("emblem.toml"), EMBLEM.as_bytes()).ok()?;
    Game::new(&pack.levels[0], &ModFiles::bundled_only()).ok()?.scene().ok()
}

pub fn choices<'a>(playlist: &'a Playlist, emblem: Option<&'a Scene>) -> Choices<'a> {
    let is_new = playlist.current() == 0 && !playlist.play.is_worth_saving();
    let disk = playlist.library().disk();
    let has_own_levels = own_pack(&*disk).is_some_and(|path| disk.entry(&path).is_ok());
    let menu = Menu {
        heading: "Gridmoon".into(),
        paragraphs: vec![t!("title-rules")],
        picture: emblem,
        shows_keys: true,
        notice: playlist.play.notice(),
        ..Menu::default()
    };
    Choices::new(menu)
        .item(
            if is_new { t!("title-play") } else { t!("title-continue") },
            Transition::Enter(playlist.current()),
        )
        .item(Action::Levels.label(), Transition::Open(ScreenName::Browser))
        .item_if(!playlist.library().is_built_in(), t!("built-in-levels"), Transition::BuiltInLevels)
        .item(Action::Open.label(), Transition::Act(Action::Open))
        .item(t!("editor-new-level"), Transition::new_level())
        .item_if(has_own_levels, t!("my-levels"), Transition::OwnLevels)
        .item(t!("settings"), Transition::Open(ScreenName::Settings))
        .item(Action::Help.label(), Transition::Open(ScreenName::Help))
        .item(t!("quit"), Transition::Quit)
}
