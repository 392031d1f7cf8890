//! The level's rules and things, and the list of actions and their keys.

use super::{Screen, ScreenName, leave_list};
use crate::app::command::Command;
use crate::app::model::Model;
use crate::controls::Action;
use crate::language::translated;
use crate::render::{Controls, Frame, Guide, HitMap, Paging, Renderer};
use crate::rules::Listing;
use crate::world::Dir;

#[derive(Default)]
pub struct Help {
    guide: Guide,
    /// A row of the page on show.
    row: usize,
    paging: Paging,
}

impl Help {
    pub fn new(model: &Model) -> Self {
        let Some((game, scene)) = model.game().zip(model.play().scene()) else {
            return Self::default();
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
        Self { guide, ..Self::default() }
    }
}

impl Screen for Help {
    fn name(&self) -> ScreenName {
        ScreenName::Help
    }

    fn action(&mut self, action: Action, _: &Model) -> Command {
        let per_page = self.paging.per_page;
        let first = self.row / per_page * per_page;
        match action {
            Action::Go(Dir::Up | Dir::Left) | Action::PreviousLevel => {
                self.row = first.saturating_sub(per_page)
            }
            Action::Go(_) | Action::NextLevel => self.row = first + per_page,
            Action::Confirm => return Command::Back,
            _ => return leave_list(action),
        }
        Command::Redraw
    }

    fn draw(&mut self, renderer: &mut Renderer, frame: &mut Frame, controls: Controls, _: &Model) -> HitMap {
        let (drawn, row_count) = renderer.draw_help(frame, controls, &self.guide, self.row);
        (self.row, self.paging) = (self.row.min(row_count - 1), drawn.paging);
        drawn
    }
}
