//! The menu over a level, and those for sharing and for the extras that it leads to.

use super::Choices;
use crate::app::command::{Command, LevelSource, MenuId, ScreenId};
use crate::app::model::{Edition, Model};
use crate::controls::{Action, Device, Request};
use crate::language::t;
use crate::level::Standing;
use crate::level::manifest::Part;

pub fn choices(model: &Model) -> Choices {
    let (playlist, progress, current) =
        (&model.playlist, model.playlist.progress(), model.playlist.current());
    let (_, pack) = playlist.library().pack_of(current);
    let (number, level) = (current - pack.start + 1, playlist.translated_level());
    let mut place = t!("pause-place", number = number, count = pack.len());
    if !level.title().is_empty() && level.title() != number.to_string() {
        place = format!("{place}: {}", level.title());
    }
    let mut menu = Choices::new(t!("pause"), [place]);
    menu.add(t!("resume"), Command::Resume);
    // A finger has no other way to an action whose button the game hides.
    for (part, action) in [
        (Part::Restart, Action::Restart),
        (Part::Redo, Action::Redo),
        (Part::Hint, Action::Ask(Request::Hint)),
    ] {
        if !playlist.manifest().show.has(part) && model.offers(action) {
            menu.add(action.label(), Command::Perform(action));
        }
    }
    if playlist.library().is_game()
        && progress.standing(current) != Standing::Solved
        && !progress.is_hub(current)
        && let Some(next) = progress.first_open(current + 1..pack.end)
    {
        menu.add(t!("skip"), Command::Enter(next));
    }
    if let Some(hub) = progress.hub_of(current) {
        menu.add(t!("to-hub"), Command::Enter(hub));
    }
    if let Some(library) = playlist.earlier() {
        menu.add(t!("back-to", name = library.name()), LevelSource::Earlier);
    }
    menu.add(Action::Levels.label(), ScreenId::Browser);
    menu.add(Action::Replay.label(), Command::Perform(Action::Replay));
    let stories = [progress.before(current), progress.after(current)].concat();
    if !stories.is_empty() {
        menu.add(t!("story-again"), ScreenId::Story(stories, Box::default()));
    }
    if model.edition == Edition::Studio {
        menu.add(t!("share"), MenuId::Share);
    }
    menu.add(t!("settings"), MenuId::Settings);
    menu.add(Action::Help.label(), ScreenId::Help);
    menu.add(t!("to-title"), MenuId::Title);
    if model.offers(Action::Edit) {
        menu.add(Action::Edit.label(), Command::Perform(Action::Edit));
    }
    menu.add_quit(model);
    menu
}

pub fn share(model: &Model) -> Choices {
    let mut menu = Choices::new(t!("share"), [t!("share-how")]);
    add_actions(&mut menu, [Action::Open, Action::Paste, Action::CopyLevel, Action::CopyMoves], model);
    menu.add(t!("extras"), MenuId::Extras);
    menu.add(t!("back"), Command::Back);
    menu
}

pub fn extras(model: &Model) -> Choices {
    let mut menu = Choices::new(t!("extras"), []);
    add_actions(&mut menu, Action::all().filter(|action| matches!(action, Action::Extra(_))), model);
    menu
}

/// Adds those that are offered, each with its key.
fn add_actions(menu: &mut Choices, actions: impl IntoIterator<Item = Action>, model: &Model) {
    let keys = model.keymap();
    for action in actions.into_iter().filter(|&action| model.offers(action)) {
        let key = keys.shortcut(action).filter(|_| keys.device != Device::Touch).unwrap_or_default();
        menu.add_with_value(action.label(), key, Command::Perform(action));
    }
}
