//! The menu over a level.

use super::Choices;
use crate::app::screens::{ScreenName, Transition};
use crate::app::session::{Edition, Session};
use crate::controls::Action;
use crate::language::t;
use crate::level::Standing;
use crate::render::Menu;

pub fn choices(session: &Session) -> Choices<'_> {
    let (playlist, journey, current) =
        (&session.playlist, session.playlist.journey(), session.playlist.current());
    let (hub, tales) = (journey.hub_of(current), [journey.before(current), journey.after(current)].concat());
    let is_stuck = playlist.library().is_game()
        && journey.standing(current) != Standing::Solved
        && !journey.is_hub(current);
    let skip = journey
        .first_open(current + 1..playlist.levels().len())
        .filter(|&next| is_stuck && journey.pack_of(next) == journey.pack_of(current));
    let pack = playlist
        .library()
        .packs()
        .map(|(_, levels)| levels)
        .find(|levels| levels.contains(&current))
        .unwrap_or_default();
    let place = t!("pause-place", number = current - pack.start + 1, count = pack.len());
    let title = &playlist.translated_level().description.title;
    let earlier = playlist.earlier().map(|library| t!("back-to", name = library.name()));
    let paragraphs = vec![if title.is_empty() || *title == (current - pack.start + 1).to_string() {
        place
    } else {
        format!("{place}: {title}")
    }];
    Choices::new(Menu { heading: t!("pause"), paragraphs, picture: playlist.play.scene(), ..Menu::default() })
        .item(t!("resume"), Transition::Resume)
        .item_if(skip.is_some(), t!("skip"), Transition::Enter(skip.unwrap_or(current)))
        .item_if(hub.is_some(), t!("to-hub"), Transition::Enter(hub.unwrap_or(current)))
        .item_if(earlier.is_some(), earlier.unwrap_or_default(), Transition::EarlierLevels)
        .item(Action::Levels.label(), Transition::Open(ScreenName::Browser))
        .item(Action::Replay.label(), Transition::Act(Action::Replay))
        .item_if(!tales.is_empty(), t!("story-again"), Transition::Tell(tales))
        .item_if(session.edition == Edition::Studio, t!("share"), Transition::Open(ScreenName::Share))
        .item(t!("settings"), Transition::Open(ScreenName::Settings))
        .item(Action::Help.label(), Transition::Open(ScreenName::Help))
        .item(t!("to-title"), Transition::Open(ScreenName::Title))
        .item_if(session.offers(Action::Edit), Action::Edit.label(), Transition::Act(Action::Edit))
        .and_quit(session)
}
