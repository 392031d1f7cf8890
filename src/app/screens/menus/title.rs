//! The first screen.

use super::Choices;
use crate::app::playlist::Tale;
use crate::app::screens::{ScreenName, Transition};
use crate::app::session::{Edition, Session, own_pack};
use crate::controls::Action;
use crate::language::{t, translated};
use crate::render::Menu;

pub fn choices(session: &Session) -> Choices<'_> {
    let (playlist, is_studio) = (&session.playlist, session.edition == Edition::Studio);
    let (library, manifest, credits) =
        (playlist.library(), playlist.manifest(), playlist.journey().credits());
    let is_new = playlist.current() == 0 && !playlist.play.is_worth_saving();
    let (disk, edits) = (library.disk(), session.offers(Action::Edit));
    let has_own_levels = own_pack(&*disk).is_some_and(|path| disk.entry(&path).is_ok());
    let by = Some(&manifest.author)
        .filter(|name| !name.is_empty())
        .map(|name| t!("title-author", name = name.as_str()));
    let menu = Menu {
        heading: if manifest.title.is_empty() { library.name() } else { translated(&manifest.title) },
        logo: library.campaign().logo(),
        paragraphs: by
            .into_iter()
            .chain(Some(translated(&manifest.about)).filter(|text| !text.is_empty()))
            .collect(),
        picture: playlist.play.scene(),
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
        .item_if(is_studio && !library.is_built_in(), t!("built-in-levels"), Transition::BuiltInLevels)
        .item_if(is_studio, Action::Open.label(), Transition::Act(Action::Open))
        .item_if(is_studio || edits, t!("editor-new-level"), Transition::new_level())
        .item_if((is_studio || edits) && has_own_levels, t!("my-levels"), Transition::OwnLevels)
        .item(t!("settings"), Transition::Open(ScreenName::Settings))
        .item(Action::Help.label(), Transition::Open(ScreenName::Help))
        .item_if(
            !credits.is_empty(),
            t!("credits"),
            Transition::Tell(vec![Tale { name: "credits".into(), pages: credits }]),
        )
        .and_quit(session)
}
