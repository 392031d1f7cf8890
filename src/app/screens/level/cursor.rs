//! The cursor with which the keyboard clicks and drags on cells.

use crate::app::command::{Command, PointCommand};
use crate::app::model::Model;
use crate::controls::Action;
use crate::game::Status;
use crate::level::moves::Input;
use crate::world::Pos;

#[derive(Default)]
pub struct Cursor {
    /// `None` while it is hidden.
    pub cell: Option<Pos>,
}

impl Cursor {
    /// What an action does with the cursor. `None` if it is not for the cursor.
    pub fn steer(&mut self, action: Action, model: &Model) -> Option<Command> {
        let game = model.game().filter(|game| *game.status() == Status::Playing)?;
        let (pieces, scene) = (game.pieces(), model.play().scene()?);
        let start = pieces.focus().unwrap_or_default();
        let is_only_way = pieces.needs_cursor() && pieces.focus().is_none();
        let on_board = |Pos { x, y }| {
            Pos::new(x.min(scene.width as i32 - 1).max(0), y.min(scene.height as i32 - 1).max(0))
        };
        let (cell, command) = match (action, self.cell) {
            (Action::Cursor, Some(_)) => (None, PointCommand::Cancel.into()),
            (Action::Cursor, None) => (Some(start), Command::Redraw),
            (Action::Go(_), None) if is_only_way => (Some(start), Command::Redraw),
            (Action::Go(dir), Some(cell)) => (Some(on_board(cell.next(dir))), Command::Redraw),
            (Action::Pan(_), None) if pieces.has_drags() && is_only_way => (Some(start), Command::Redraw),
            (Action::Pan(dir), Some(cell)) if pieces.has_drags() => {
                (Some(on_board(cell.next(dir))), PointCommand::DragCursor(cell, dir).into())
            }
            (Action::RightClick, None) if pieces.has_right_clicks() => (Some(start), Command::Redraw),
            (Action::RightClick, Some(cell)) if pieces.has_right_clicks() => (Some(cell), right_click(cell)),
            (Action::Confirm, Some(cell)) => {
                (Some(cell), PointCommand::Click { cell, is_finger: false }.into())
            }
            _ => return None,
        };
        self.cell = cell;
        Some(command)
    }
}

pub fn right_click(cell: Pos) -> Command {
    Input::RightClick { x: cell.x as u16, y: cell.y as u16 }.into()
}
