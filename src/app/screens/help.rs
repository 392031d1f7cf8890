//! The level's rules and things, and the list of actions and their keys.

use super::{Screen, ScreenName, leave_list};
use crate::app::command::Command;
use crate::app::model::Model;
use crate::controls::Action;
use crate::language::translated;
use crate::render::{Controls, Frame, Guide, HitMap, List, Point, Renderer};
use crate::rules::Listing;
use crate::world::Dir;

#[derive(Default)]
pub struct Help {
    guide: Guide,
    list: List,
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
            rules: about.map(|text| model.keymap().fill_in(&translated(&text))).collect(),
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
        match action {
            Action::Go(Dir::Up | Dir::Left) | Action::PreviousLevel => self.list.turn_page(-1),
            Action::Go(_) | Action::NextLevel => self.list.turn_page(1),
            Action::Confirm => return Command::Back,
            _ => return leave_list(action),
        }
        Command::Redraw
    }

    fn draw(&mut self, renderer: &mut Renderer, frame: &mut Frame, controls: Controls, _: &Model) -> HitMap {
        renderer.draw_help(frame, controls, &self.guide, &mut self.list)
    }

    fn list(&mut self, _: Option<Point>) -> Option<&mut List> {
        Some(&mut self.list)
    }
}
