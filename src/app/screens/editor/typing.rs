//! The text of a field while it is being typed.

use std::mem;

use crate::app::command::Command;
use crate::app::model::Model;
use crate::controls::{Action, Editing};
use crate::render::Typed;
use crate::world::Dir;

/// Takes a key of typing. `None` if it is not one. The only selection is that of the whole text.
pub fn take_key(text: &mut Typed, action: Action, model: &Model) -> Option<Command> {
    use Editing::*;
    let Typed { before, after, is_selected } = text;
    let key = match action {
        Action::Go(dir @ (Dir::Left | Dir::Right)) if *is_selected => Action::Editing(Edge(dir)),
        other => other,
    };
    let is_copied = matches!(key, Action::Editing(Copy | Cut)) && *is_selected;
    let command =
        if is_copied { Command::Copy { text: before.clone(), notice: None } } else { Command::Redraw };
    if matches!(key, Action::Editing(Type(_) | Backspace | Delete | Cut | Paste)) && *is_selected {
        before.clear();
    }
    let mut next = || (!after.is_empty()).then(|| after.remove(0));
    match key {
        Action::Editing(Type(sign)) => before.push(sign),
        Action::Editing(Paste) => {
            before.push_str(&model.platform.clipboard_text().unwrap_or_default().replace('\r', ""))
        }
        Action::Editing(Backspace) => _ = before.pop(),
        Action::Editing(Delete) => _ = next(),
        Action::Go(Dir::Right) => before.extend(next()),
        Action::Go(Dir::Left) => before.pop().into_iter().for_each(|sign| after.insert(0, sign)),
        Action::Editing(Edge(Dir::Left)) => after.insert_str(0, &mem::take(before)),
        Action::Editing(Edge(_) | SelectAll) => before.push_str(&mem::take(after)),
        // These would change the board behind the typist's back.
        Action::Editing(Copy | Cut | Extend(_) | Nudge(_) | Shrink(_)) => {}
        _ => return None,
    }
    *is_selected = key == Action::Editing(SelectAll) || *is_selected && key == Action::Editing(Copy);
    Some(command)
}
