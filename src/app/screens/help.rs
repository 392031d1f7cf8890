//! The level's rules and things, and the list of actions and their keys.

use super::Transition;
use crate::app::session::Session;
use crate::controls::Action;
use crate::language::translated;
use crate::render::{Guide, Paging};
use crate::rules::Listing;
use crate::world::Dir;

pub struct Help {
    pub guide: Guide,
    /// A row of the page on show.
    pub row: usize,
}

impl Help {
    pub fn new(session: &Session) -> Self {
        let Some((game, scene)) = session.game().zip(session.play().scene()) else {
            return Self { guide: Guide::default(), row: 0 };
        };
        let (level, mods) = (game.level(), game.files());
        let about = level
            .puzzle
            .rules
            .iter()
            .filter_map(|rule| Listing::rule_of(&rule.name, mods, &level.origin.source.path));
        let named = |(kind, picture): (String, _)| (translated(&kind.replace('_', " ")), picture);
        let guide = Guide {
            rules: about.map(|text| translated(&text)).collect(),
            legend: scene.legend(game).into_iter().map(named).collect(),
        };
        Self { guide, row: 0 }
    }

    pub fn act(&mut self, action: Action, Paging { per_page, .. }: Paging) -> Transition {
        let first = self.row / per_page * per_page;
        match action {
            Action::Go(Dir::Up | Dir::Left) | Action::PreviousLevel => {
                self.row = first.saturating_sub(per_page)
            }
            Action::Go(_) | Action::NextLevel => self.row = first + per_page,
            Action::Confirm => return Transition::Back,
            _ => {}
        }
        Transition::Stay
    }
}
