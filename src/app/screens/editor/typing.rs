//! The text of a field while it is being typed.

use std::mem;

use crate::app::ports::Clipboard;
use crate::controls::{Action, Editing};
use crate::render::Typed;
use crate::world::Dir;

/// Takes a key of typing, and says whether it was one. The only selection is that of the whole text.
pub fn take_key(text: &mut Typed, action: Action, clipboard: &mut dyn Clipboard) -> bool {
    use Editing::*;
    let Typed { before, after, is_selected } = text;
    let key = match action {
        Action::Go(dir @ (Dir::Left | Dir::Right)) if *is_selected => Action::Editing(Edge(dir)),
        other => other,
    };
    if matches!(key, Action::Editing(Copy | Cut)) && *is_selected && clipboard.copy(before.clone()).is_err() {
        return true;
    }
    if matches!(key, Action::Editing(Type(_) | Backspace | Delete | Cut | Paste)) && *is_selected {
        before.clear();
    }
    let mut next = || (!after.is_empty()).then(|| after.remove(0));
    match key {
        Action::Editing(Type(sign)) => before.push(sign),
        Action::Editing(Paste) => before.push_str(&clipboard.paste().unwrap_or_default().replace('\r', "")),
        Action::Editing(Backspace) => _ = before.pop(),
        Action::Editing(Delete) => _ = next(),
        Action::Go(Dir::Right) => before.extend(next()),
        Action::Go(Dir::Left) => before.pop().into_iter().for_each(|sign| after.insert(0, sign)),
        Action::Editing(Edge(Dir::Left)) => after.insert_str(0, &mem::take(before)),
        Action::Editing(Edge(_) | SelectAll) => before.push_str(&mem::take(after)),
        // These would change the board behind the typist's back.
        Action::Editing(Copy | Cut | Extend(_) | Nudge(_) | Shrink(_)) => {}
        _ => return false,
    }
    *is_selected = key == Action::Editing(SelectAll) || *is_selected && key == Action::Editing(Copy);
    true
}
