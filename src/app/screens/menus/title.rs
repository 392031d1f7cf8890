//! The first screen.

use super::Choices;
use crate::app::command::{Command, LevelSource, MenuId, ScreenId};
use crate::app::model::{Edition, Model};
use crate::app::playlist::NamedStory;
use crate::controls::Action;
use crate::language::{t, translated};

pub fn choices(model: &Model) -> Choices {
    let (playlist, is_studio) = (&model.playlist, model.edition == Edition::Studio);
    let (library, manifest) = (playlist.library(), playlist.manifest());
    let heading = if manifest.title.is_empty() { library.name() } else { translated(&manifest.title) };
    let author =
        if manifest.author.is_empty() { String::new() } else { t!("title-author", name = &*manifest.author) };
    let mut menu = Choices::new(
        heading,
        [author, translated(&manifest.about)].into_iter().filter(|text| !text.is_empty()),
    );
    let is_new = playlist.current() == 0 && !playlist.play.is_worth_saving();
    menu.add(
        if is_new { t!("title-play") } else { t!("title-continue") },
        Command::Enter(playlist.current()),
    );
    menu.add(Action::Levels.label(), ScreenId::Browser);
    if is_studio && !library.is_built_in() {
        menu.add(t!("built-in-levels"), LevelSource::BuiltIn);
    }
    if is_studio {
        menu.add(Action::Open.label(), Command::Perform(Action::Open));
    }
    if is_studio || model.offers(Action::Edit) {
        let neighbour = (library.is_game() && !library.is_built_in()).then(|| playlist.current_id());
        menu.add(t!("editor-new-level"), Command::new_level(neighbour));
        if model.own_pack().is_some_and(|path| library.disk().entry(&path).is_ok()) {
            menu.add(t!("my-levels"), LevelSource::Own);
        }
    }
    menu.add(t!("settings"), MenuId::Settings);
    menu.add(Action::Help.label(), ScreenId::Help);
    let credits = NamedStory { name: "credits".into(), pages: playlist.progress().credits() };
    if !credits.pages.is_empty() {
        menu.add(t!("credits"), ScreenId::Story(vec![credits], Box::default()));
    }
    menu.add_quit(model);
    menu
}
