//! The level's rules and things, and the inputs that do something in it.

use super::{Screen, ScreenName, leave_list};
use crate::app::command::Command;
use crate::app::model::Model;
use crate::controls::{Action, Device, Extra, Topic};
use crate::game::Game;
use crate::language::{t, translated};
use crate::render::{Controls, Frame, Guide, HitMap, List, Point, Renderer};
use crate::rules::Listing;
use crate::solve::is_classic;
use crate::world::Dir;

#[derive(Default)]
pub struct Help {
    guide: Guide,
    list: List,
}

impl Help {
    pub fn new(model: &Model) -> Self {
        let keys = model.keymap();
        let all = keys.mod_actions().chain(Action::all());
        let actions = all.filter(|&action| keys.offers(action) && is_of_use(action, model)).collect();
        let Some((game, scene)) = model.game().zip(model.play().scene()) else {
            return Self { guide: Guide { actions, ..Guide::default() }, ..Self::default() };
        };
        let (level, mods) = (game.level(), game.files());
        let about = level
            .puzzle
            .rules
            .iter()
            .filter(|rule| level.puzzle.embedded_mod_named(&rule.name).is_none())
            .filter_map(|rule| Listing::rule_of(&rule.name, mods, &level.origin.source.path));
        let named = |(kind, picture): (String, _)| (translated(&kind.replace('_', " ")), picture);
        let guide = Guide {
            rules: about.map(|text| keys.fill_in(&translated(&text))).collect(),
            legend: scene.legend(game).into_iter().map(named).collect(),
            gestures: gestures(game, keys.device),
            actions,
        };
        Self { guide, ..Self::default() }
    }
}

/// Whether an action does anything in the level on show, with the device in use.
fn is_of_use(action: Action, model: &Model) -> bool {
    use Action::*;
    let in_game = |test: fn(&Game) -> bool| model.game().is_some_and(test);
    let has_keys = model.platform.device != Device::Touch;
    match action {
        Go(_) => has_keys && in_game(|game| game.pieces().has_directions() || game.pieces().needs_cursor()),
        Confirm => {
            in_game(|game| game.pieces().has_action())
                || has_keys && in_game(|game| game.pieces().has_clicks())
        }
        NextPiece | PreviousPiece => has_keys && in_game(|game| game.pieces().has_selection()),
        Cursor => has_keys && in_game(|game| game.pieces().needs_cursor() && game.pieces().focus().is_some()),
        RightClick => has_keys && in_game(|game| game.pieces().has_right_clicks()),
        Zoom(_) | Pan(_) => has_keys,
        Step(_) => has_keys && in_game(|game| !game.engine().is_never_won()),
        Ask(_) | ToggleWarnings | Replay => in_game(|game| !game.engine().is_never_won()),
        Read(Topic::Spoiler) => {
            in_game(|game| !game.level().description.spoiler.is_empty() || !game.level().records.is_empty())
        }
        Reshuffle => in_game(Game::is_shuffled),
        PreviousLevel | NextLevel => model.playlist.levels().len() > 1,
        Extra(self::Extra::Reverse | self::Extra::Turn | self::Extra::Mirror) => in_game(is_classic),
        _ => true,
    }
}

/// What a finger, or else the mouse, can do in a level, and how.
fn gestures(game: &Game, device: Device) -> Vec<(String, String)> {
    if device == Device::Gamepad {
        return Vec::new();
    }
    let (pieces, is_touch, device) = (game.pieces(), device == Device::Touch, device.id());
    let walks = pieces.walker().is_some() && !pieces.needs_directions();
    let gestures = [
        (is_touch && pieces.has_directions(), t!("help-step"), t!("help-step-how")),
        (walks, t!("help-walk"), t!("help-cell-how", device = device)),
        (walks && pieces.has_pushes(), t!("help-push"), t!("help-push-how", device = device)),
        (pieces.needs_directions(), t!("move"), t!("help-in-line-how", device = device)),
        (pieces.has_selection(), t!("help-select"), t!("help-select-how", device = device)),
        (pieces.has_clicks(), t!("help-click"), t!("help-cell-how", device = device)),
        (pieces.has_drags(), t!("drag"), t!("help-drag-how", device = device)),
        (pieces.has_right_clicks(), t!("action-right-click"), t!("help-right-click-how", device = device)),
        (!is_touch, t!("help-zoom"), t!("help-zoom-how")),
        (true, t!("help-pan"), t!("help-pan-how", device = device)),
    ];
    gestures.into_iter().filter(|(applies, ..)| *applies).map(|(_, what, how)| (what, how)).collect()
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
