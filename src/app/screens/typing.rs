//! Keys for an open text field, with the clipboard.

use crate::app::command::Command;
use crate::app::model::Model;
use crate::controls::{Action, Editing, Press};
use crate::render::TextField;

/// Gives a key to a text field. `None` if the field has no use for it.
pub fn handle_key(field: &mut TextField, press: &Press, model: &Model) -> Option<Command> {
    if field.handle_key(press) {
        return Some(Command::Redraw);
    }
    let Action::Editing(editing) = Editing::in_editor(press)? else { return None };
    match editing {
        Editing::Type('\n') => field.insert("\n"),
        Editing::SelectAll => field.select_all(),
        Editing::Paste => field.insert(&model.platform.clipboard_text().unwrap_or_default()),
        Editing::Copy | Editing::Cut => {
            let Some(text) = field.selected_text() else { return Some(Command::None) };
            if editing == Editing::Cut {
                field.insert("");
            }
            return Some(Command::Copy { text, notice: None });
        }
        _ => return None,
    }
    Some(Command::Redraw)
}
