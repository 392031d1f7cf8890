//! The screens. Each holds its own state, reads the model, and answers input with a [`Command`].

mod browser;
mod editor;
mod health;
mod held;
mod help;
pub mod level;
pub mod menus;
mod pointer;
mod showpiece;
mod stack;
mod story;
mod typing;
mod viewpoint;

use std::any::Any;
use std::time::Instant;

use super::command::{Command, ScreenId};
use super::model::{Arrival, Model};
pub use super::outbox::ScreenName;
use crate::controls::{Action, Press};
use crate::render::{Controls, Frame, HitMap, List, Point, Renderer, TextField};
use crate::world::Pos;
pub use held::Held;
pub use menus::command_for_extra;
pub use pointer::{Phase, Presser, Stroke};
pub use stack::ScreenStack;
pub use viewpoint::Viewpoint;

pub fn open(screen: ScreenId, model: &Model) -> Box<dyn Screen> {
    match screen {
        ScreenId::Menu(menu) => Box::new(menus::MenuScreen::new(menu, model)),
        // The condition keeps the board's code out of exported pages, which never offer it.
        ScreenId::Health if cfg!(feature = "desktop") => Box::<health::HealthBoard>::default(),
        ScreenId::Browser | ScreenId::Health => Box::new(browser::Browser::new(model.playlist.current())),
        ScreenId::Help => Box::new(help::Help::new(model)),
        ScreenId::Editor => Box::new(editor::Editor::new(model)),
        ScreenId::Story(tales, then) => Box::new(story::StoryScreen::new(tales, *then, model.keymap())),
    }
}

/// Only the top screen gets input and is drawn.
pub trait Screen: Any {
    fn name(&self) -> ScreenName;

    fn action(&mut self, action: Action, model: &Model) -> Command;

    /// Draws a frame, and says where its buttons and cells are.
    fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap;

    /// Takes a key before it is looked up among the actions, as for typing. `None` leaves it to them.
    fn key(&mut self, _press: &Press, _model: &Model) -> Option<Command> {
        None
    }

    /// The action of a key that has a fixed meaning on this screen. Only the level lets the player change all.
    fn fixed_action(&self, press: &Press) -> Option<Action> {
        if self.name() == ScreenName::Level { None } else { press.menu_action() }
    }

    /// Follows a press of the mouse or a finger that is not on a button, or is released off its button.
    fn pointer(&mut self, _phase: Phase, _stroke: &Stroke, _model: &Model) -> Command {
        Command::None
    }

    /// Takes some notches of the wheel, towards the user. By default they scroll a list, or else turn pages.
    fn scroll(&mut self, notches: i32, pointer: Option<Point>, model: &Model) -> Command {
        let Some(list) = self.list(pointer) else {
            return self.action(if notches > 0 { Action::NextLevel } else { Action::PreviousLevel }, model);
        };
        list.scroll(notches);
        Command::Redraw
    }

    /// The screen's main list, unless another is at the given pixel.
    fn list(&mut self, _at: Option<Point>) -> Option<&mut List> {
        None
    }

    /// The camera on the screen's board.
    fn viewpoint(&mut self) -> Option<&mut Viewpoint> {
        None
    }

    /// The text field that is open for typing.
    fn text_field(&mut self) -> Option<&mut TextField> {
        None
    }

    /// The cell under the mouse, if the picture depends on it.
    fn hovered_cell(&self, _at: Point, _model: &Model) -> Option<Pos> {
        None
    }

    /// Ends any stroke or drag, since the end of its press may never be heard of.
    fn end_input(&mut self, _model: &Model) -> Command {
        Command::None
    }

    /// Makes an edit of any text that is being typed, before a reload or in case the program ends.
    fn commit_draft(&mut self, _model: &Model) -> Command {
        Command::None
    }

    /// Catches up with the model after a command.
    fn refresh(&mut self, _model: &Model) {}

    /// A level has been loaded. Screens below the top are told too.
    fn level_loaded(&mut self, _arrival: Arrival, _model: &Model) {}

    /// Whether it stays on show after a load or an error.
    fn stays_open_after_reload(&self) -> bool {
        false
    }

    /// Whether a reload has to wait for what is under way on it.
    fn postpones_reload(&self) -> bool {
        false
    }

    /// Whether the level's clock may run while this is the top screen.
    fn lets_clock_run(&self) -> bool {
        false
    }

    /// When `tick` next has something to do.
    fn deadline(&self, _model: &Model, _now: Instant) -> Option<Instant> {
        None
    }

    /// Does a slice of work between frames.
    fn tick(&mut self, _model: &Model) -> Command {
        Command::None
    }

    /// What has to be done to the model before a frame.
    fn before_frame(&self) -> Command {
        Command::None
    }

    /// After a frame: when the picture next changes by itself. While something moves, that is at once.
    fn next_frame(&self, _model: &Model) -> Option<Instant> {
        None
    }
}

/// What Escape and Paste do on the screens that show a list.
fn leave_list(action: Action) -> Command {
    match action {
        Action::Menu => Command::Back,
        Action::Paste => Command::Perform(action),
        _ => Command::None,
    }
}
