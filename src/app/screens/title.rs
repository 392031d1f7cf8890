//! The first screen.

use std::path::Path;

use super::menu::{Choice, Choices};
use super::{LevelScreen, Name};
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

pub fn choices<'a>(level: &'a LevelScreen, emblem: Option<&'a Scene>) -> Choices<'a> {
    let is_new = level.current() == 0 && !level.play().is_worth_saving();
    let menu = Menu {
        heading: "Gridmoon".into(),
        paragraphs: vec![t!("title-rules")],
        picture: emblem,
        shows_keys: true,
        notice: level.play().notice(),
        ..Menu::default()
    };
    Choices::new(menu)
        .item(if is_new { t!("title-play") } else { t!("title-continue") }, Choice::Enter(level.current()))
        .item(Action::Levels.label(), Choice::Open(Name::Browser))
        .item_if(!level.library().is_built_in(), t!("built-in-levels"), Choice::BuiltInLevels)
        .item(Action::Open.label(), Choice::Act(Action::Open))
        .item(t!("settings"), Choice::Open(Name::Settings))
        .item(Action::Help.label(), Choice::Open(Name::Help))
        .item(t!("quit"), Choice::Quit)
}
