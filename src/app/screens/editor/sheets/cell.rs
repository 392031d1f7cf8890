//! The things in one cell, and their fields.

use super::super::brush;
use super::super::draft::Draft;
use super::super::form::Entry;
use super::values;
use crate::language::t;
use crate::level::drawing::{Drawing, Pile};
use crate::render::Control;
use crate::world::{Pos, Value};

pub fn entries(drawing: &Drawing, pos: Pos) -> Vec<Entry> {
    let (pile, glyph_table) = (drawing.pile(pos), drawing.glyph_table());
    let mut entries = Vec::new();
    for (index, thing) in pile.iter().enumerate().rev() {
        let set = move |draft: &mut Draft, name: &str, value: Option<Value>| {
            change(draft, pos, |pile| pile[index].fields.set(name, value.clone()))
        };
        entries.push(Entry::new(
            t!("editor-thing-at", kind = &thing.kind, x = pos.x, y = pos.y),
            Control::Heading,
        ));
        for (name, value) in thing.fields.visible() {
            let field = name.to_owned();
            entries.push(values::entry(name, value, &[], move |draft, value| set(draft, &field, value)));
        }
        entries.push(Entry::new(t!("editor-set-field"), Control::Field(String::new())).writes(
            move |draft, text| {
                // A name alone is a trait to switch on.
                let (name, value) = text.split_once('=').unwrap_or((text, "true"));
                if !name.trim().is_empty() {
                    set(draft, name.trim(), values::parse(value.trim()));
                }
            },
        ));
        let remove = Entry::new(t!("editor-remove", kind = &thing.kind), Control::Button);
        entries.push(remove.adjusts(move |draft, _| change(draft, pos, |pile| _ = pile.remove(index))));
    }
    entries.push(Entry::new(t!("editor-add-thing", x = pos.x, y = pos.y), Control::Heading));
    for thing in glyph_table.kinds.keys().map(|kind| glyph_table.thing(kind)) {
        let add = Entry::new(format!("+ {}", thing.kind), Control::Button);
        entries.push(add.adjusts(move |draft, _| change(draft, pos, |pile| pile.push(thing.clone()))));
    }
    entries
}

fn change(draft: &mut Draft, pos: Pos, change: impl Fn(&mut Pile)) {
    let mut pile = draft.drawing.pile(pos).to_vec();
    change(&mut pile);
    brush::apply(draft, [pos], |drawing, pos| drawing.set_pile(pos, &pile));
}
