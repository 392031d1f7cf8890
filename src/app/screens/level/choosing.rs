//! Choosing one of the values that the mods offer for a cell.

use crate::app::command::{Command, PlayCommand, PointCommand};
use crate::app::model::Model;
use crate::controls::{Action, Press};
use crate::game::{Game, Status};
use crate::level::moves::{Choice, Input};
use crate::render::Picker;
use crate::rules::HookKind;
use crate::world::Pos;

#[derive(Default)]
pub struct Choosing {
    /// `None` while it is closed.
    pub picker: Option<Picker>,
}

impl Choosing {
    /// Opens the picker if a command clicks on a cell with values, or right-clicks on one with values to note.
    /// The click itself is kept only if the rules have hooks for such clicks.
    pub fn open_for(&mut self, command: Command, model: &Model) -> Command {
        let Some(game) = game_in_play(model) else { return command };
        let (cell, kind) = match command {
            Command::Batch(all) => {
                return Command::Batch(
                    all.into_iter().map(|command| self.open_for(command, model)).collect(),
                );
            }
            Command::Point(PointCommand::Click { cell, .. }) => (cell, HookKind::Click),
            Command::Play(PlayCommand::Input(Input::RightClick { x, y })) => {
                (Pos::new(x.into(), y.into()), HookKind::RightClick)
            }
            _ => return command,
        };
        let values = game.pieces().values_at(cell, kind == HookKind::RightClick);
        if values.is_empty() {
            return command;
        }
        self.picker = Some(Picker { cell, values, focus: 0 });
        if game.engine().book().hooks.has(kind) { command } else { Command::Redraw }
    }

    /// What an action does with the open picker. Any that is not for the picker closes it, and gives `None`.
    pub fn act(&mut self, action: Action) -> Option<Command> {
        let mut picker = self.picker.take()?;
        match action {
            Action::Menu => Some(Command::Redraw),
            Action::Confirm => Some(choose(picker.cell, picker.values[picker.focus])),
            Action::Choose(index) => Some(choose(picker.cell, *picker.values.get(index)?)),
            Action::Go(dir) => {
                let (dx, dy) = dir.delta();
                let next =
                    picker.focus.checked_add_signed(dx as isize + dy as isize * picker.columns() as isize);
                picker.focus = next.filter(|&next| next < picker.values.len()).unwrap_or(picker.focus);
                self.picker = Some(picker);
                Some(Command::Redraw)
            }
            _ => None,
        }
    }

    /// Chooses the value that a key prints: any of the open picker's, or else a digit for the cell at the cursor.
    pub fn type_value(&mut self, press: &Press, cursor: Option<Pos>, model: &Model) -> Option<Command> {
        let game = game_in_play(model).filter(|_| !press.ctrl && press.label.len() == 1)?;
        let (cell, values) = match (&self.picker, cursor) {
            (Some(picker), _) => (picker.cell, picker.values.clone()),
            (None, Some(cell)) if press.label.parse::<u8>().is_ok() => {
                (cell, game.pieces().values_at(cell, false))
            }
            _ => return None,
        };
        let choice = values.into_iter().find(|value| value.to_string().eq_ignore_ascii_case(&press.label))?;
        self.picker = None;
        Some(choose(cell, choice))
    }

    /// Closes the picker once the game takes no more input.
    pub fn refresh(&mut self, model: &Model) {
        if game_in_play(model).is_none() {
            self.picker = None;
        }
    }
}

fn game_in_play(model: &Model) -> Option<&Game> {
    model.game().filter(|game| model.board.replay.is_none() && *game.status() == Status::Playing)
}

fn choose(cell: Pos, choice: Choice) -> Command {
    Command::Redraw.then(Input::Choose { x: cell.x as u16, y: cell.y as u16, choice })
}
