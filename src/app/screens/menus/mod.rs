//! The screens that are lists of choices. Each menu is a function that says what it offers.

mod collections;
mod ending;
mod pause;
mod settings;
mod solutions;
mod title;

use std::collections::BTreeMap;
use std::mem;
use std::time::Instant;

use super::showpiece::Showpiece;
use super::{Screen, ScreenName, leave_list, typing};
use crate::app::command::{Command, LevelSource, MenuId};
use crate::app::model::{Edition, Model};
use crate::app::ports::PlatformRequest;
use crate::app::profile::Settings;
use crate::controls::{Action, Extra, Press};
use crate::language::t;
use crate::render::{Controls, Frame, HitMap, Item, List, Menu, Point, Renderer, TextField};
use crate::world::Dir;

/// The most that can be typed, in characters.
const LONGEST_TYPED: usize = 40;

pub struct MenuScreen {
    id: MenuId,
    choices: Choices,
    list: List,
    /// In the menus that take a text.
    field: Option<TextField>,
    /// In the menu of keys: the action that waits for its new key.
    rebinding: Option<Action>,
    /// In the menu of keys: keys have been changed, so any notice is about that.
    has_bound: bool,
    showpiece: Option<Showpiece>,
}

impl MenuScreen {
    pub fn new(id: MenuId, model: &Model) -> Self {
        let showpiece = if let MenuId::Title = id { Showpiece::of(model) } else { None };
        let takes_text = matches!(id, MenuId::FindLevel | MenuId::Snapshots);
        let field = if takes_text { Some(TextField::new("", Some(LONGEST_TYPED))) } else { None };
        let (choices, list, rebinding, has_bound) = Default::default();
        Self { id, choices, list, field, rebinding, has_bound, showpiece }
    }

    pub fn view<'a>(&'a self, model: &'a Model) -> Menu<'a> {
        let Choices { heading, paragraphs, items, .. } = self.choices.clone();
        let (is_title, play) = (self.name() == ScreenName::Title, model.play());
        let has_picture =
            matches!(self.id, MenuId::Title | MenuId::Pause | MenuId::Settings | MenuId::Ending);
        let mut menu = Menu {
            heading,
            paragraphs,
            items,

            logo: if is_title { model.playlist.library().campaign().logo() } else { None },
            picture: if has_picture { play.scene() } else { None },
            shows_keys: is_title,
            notice: if is_title || self.has_bound { play.notice() } else { None },
            ..Menu::default()
        };
        if let Some(play) = self.showpiece.as_ref().map(Showpiece::play) {
            (menu.picture, menu.motion, menu.idle) =
                (play.scene(), play.motion(model.now), play.picture.idle_time(model.now));
        }
        menu
    }

    fn choose(&mut self, model: &Model) -> Command {
        match (&self.id, self.choices.commands.get(self.list.focus()).cloned().unwrap_or_default()) {
            (MenuId::Keys, Command::Perform(action)) => {
                self.rebinding = Some(action);
                self.refresh(model);
                Command::Redraw
            }
            (_, command) => {
                self.has_bound |= matches!(command, Command::ResetKeys);
                command
            }
        }
    }

    /// Escape keeps the action's keys, and Delete gives it its usual ones again.
    fn bind(&mut self, action: Action, press: &Press) -> Command {
        self.has_bound |= press.label != "Escape";
        match &*press.label {
            "Escape" => Command::Redraw,
            "Delete" => Command::BindKey(action, None),
            _ => Command::BindKey(action, Some(press.clone())),
        }
    }

    fn type_key(&mut self, press: &Press, model: &Model) -> Option<Command> {
        let focus = self.list.focus();
        let command = match self.id {
            MenuId::Snapshots if press.label == "Delete" && focus > 0 => {
                solutions::delete_snapshot(focus, model)
            }
            _ => typing::handle_key(self.field.as_mut()?, press, model)?,
        };
        self.list.set_focus(0);
        Some(command)
    }
}

impl Screen for MenuScreen {
    fn name(&self) -> ScreenName {
        match self.id {
            MenuId::Title => ScreenName::Title,
            MenuId::Pause => ScreenName::Pause,
            MenuId::Share => ScreenName::Share,
            MenuId::Settings => ScreenName::Settings,
            MenuId::Keys => ScreenName::Keys,
            MenuId::Ending => ScreenName::Ending,
            _ => ScreenName::List,
        }
    }

    fn refresh(&mut self, model: &Model) {
        let typed = self.field.as_ref().map(TextField::text).unwrap_or_default();
        self.choices = match &self.id {
            MenuId::Title => title::choices(model),
            MenuId::Pause => pause::choices(model),
            MenuId::Share => pause::share(model),
            MenuId::Extras => pause::extras(model),
            MenuId::Settings => settings::choices(model),
            MenuId::Keys => settings::keys(self.rebinding, model),
            MenuId::Ending => ending::choices(model),
            MenuId::Library => collections::library(model),
            MenuId::Files { folder, imports } => collections::files(folder, *imports, model),
            MenuId::FindLevel => collections::find_level(typed.trim(), model),
            MenuId::Solutions => solutions::all(model),
            MenuId::Solution(win) => solutions::one(win),
            MenuId::Snapshots => solutions::snapshots(typed.trim(), model),
        };
        if self.name() == ScreenName::List {
            self.choices.add(t!("back"), Command::Back);
        }
    }

    fn key(&mut self, press: &Press, model: &Model) -> Option<Command> {
        let command = match self.rebinding {
            Some(action) if press.is_bindable() => {
                self.rebinding = None;
                self.bind(action, press)
            }
            None => self.type_key(press, model)?,
            _ => return None,
        };
        self.refresh(model);
        Some(command)
    }

    fn action(&mut self, action: Action, model: &Model) -> Command {
        let (count, focus) = (self.choices.items.len(), self.list.focus());
        match action {
            Action::Menu if self.name() == ScreenName::Title => return Command::None,
            Action::Edit if self.name() != ScreenName::List => return Command::Perform(action),
            Action::Undo | Action::Restart | Action::Replay | Action::PreviousLevel
                if self.name() == ScreenName::Ending =>
            {
                return Command::Perform(action);
            }
            Action::Confirm => return self.choose(model),
            Action::NextLevel if self.list.overflows() => self.list.turn_page(1),
            Action::PreviousLevel if self.list.overflows() => self.list.turn_page(-1),
            Action::Go(Dir::Up) | Action::PreviousPiece => self.list.set_focus((focus + count - 1) % count),
            Action::Go(Dir::Down) | Action::NextPiece => self.list.set_focus((focus + 1) % count),
            Action::Go(dir) => {
                let Some([lower, higher]) = self.choices.steps.get(&focus) else { return Command::None };
                return Command::ChangeSettings(if dir == Dir::Left { *lower } else { *higher });
            }
            _ => return leave_list(action),
        }
        Command::Redraw
    }

    fn list(&mut self, _: Option<Point>) -> Option<&mut List> {
        Some(&mut self.list)
    }

    fn text_field(&mut self) -> Option<&mut TextField> {
        self.field.as_mut()
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap {
        if let Some(showpiece) = &mut self.showpiece {
            showpiece.update(model.now, model.profile.settings().reduced_motion);
        }
        let (mut list, mut field) = (mem::take(&mut self.list), self.field.take());
        let drawn = renderer.draw_menu(frame, controls, &self.view(model), &mut list, field.as_mut());
        (self.list, self.field) = (list, field);
        drawn
    }

    fn next_frame(&self, model: &Model) -> Option<Instant> {
        self.showpiece.as_ref()?.next_frame(model.now)
    }
}

/// What a menu offers.
#[derive(Clone, Default)]
struct Choices {
    heading: String,
    paragraphs: Vec<String>,
    items: Vec<Item>,
    /// What each item does.
    commands: Vec<Command>,
    /// For the items that are settings, by index: what Left and Right make of them.
    steps: BTreeMap<usize, [Settings; 2]>,
}

impl Choices {
    fn new(heading: String, paragraphs: impl IntoIterator<Item = String>) -> Self {
        Self { heading, paragraphs: paragraphs.into_iter().collect(), ..Self::default() }
    }

    fn add(&mut self, label: String, command: impl Into<Command>) {
        self.add_with_value(label, String::new(), command);
    }

    /// The value stands at the right of the label.
    fn add_with_value(&mut self, label: String, value: String, command: impl Into<Command>) {
        self.items.push(Item { label, value: Some(value).filter(|value| !value.is_empty()) });
        self.commands.push(command.into());
    }

    /// A page has nothing to quit to.
    fn add_quit(&mut self, model: &Model) {
        if model.edition != Edition::Page {
            self.add(t!("quit"), PlatformRequest::Quit);
        }
    }
}

/// What an extra does that needs nothing of the level screen's. `None` for the others.
pub fn command_for_extra(extra: Extra, model: &Model) -> Option<Command> {
    Some(match extra {
        Extra::Library => MenuId::Library.into(),
        Extra::Find => MenuId::FindLevel.into(),
        Extra::Solutions => MenuId::Solutions.into(),
        Extra::Snapshots => MenuId::Snapshots.into(),
        Extra::NextUnsolved => Command::NextUnsolved,
        Extra::Optimize => solutions::optimize_own(model),
        Extra::Reverse => LevelSource::Reversed.into(),
        Extra::Timeline | Extra::Turn | Extra::Mirror => return None,
    })
}
