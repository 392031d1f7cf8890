//! The key legend: a row of keys, each beside what it does.

use super::ui::Ui;
use crate::controls::{Action, Device, Request};
use crate::language::t;
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Style};
use crate::world::Dir;

struct Entry {
    key: String,
    label: String,
}

impl Entry {
    fn of(ui: &Ui, action: Action) -> Self {
        match action {
            Action::Go(_) => Self::of_four(ui, Action::Go, t!("move")),
            // Only rules with drags list these keys.
            Action::Pan(_) => Self::of_four(ui, Action::Pan, t!("drag")),
            _ => Self { key: name(ui, action), label: ui.keys.label(action) },
        }
    }

    /// One entry for all directions. A Shift that they share is written once.
    fn of_four(ui: &Ui, action: fn(Dir) -> Action, label: String) -> Self {
        let keys = [Dir::Left, Dir::Up, Dir::Down, Dir::Right].map(|dir| name(ui, action(dir)));
        let shifted: Option<String> = keys.iter().map(|key| key.strip_prefix('⇧')).collect();
        Self { key: shifted.map_or_else(|| keys.concat(), |keys| format!("⇧{keys}")), label }
    }

    fn width(&self, ui: &Ui) -> i32 {
        ui.key_width(&self.key) + ui.px(ui.sizes.key_gap) + style(ui).width(&self.label)
    }

    /// Takes its room off the left of a row.
    fn draw(&self, ui: &mut Ui, row: &mut Area) {
        let mut area = row.cut(Side::Left, self.width(ui));
        ui.key(area.cut(Side::Left, ui.key_width(&self.key)), &self.key);
        area.cut(Side::Left, ui.px(ui.sizes.key_gap));
        ui.label(area, &self.label, style(ui));
    }
}

fn name(ui: &Ui, action: Action) -> String {
    ui.keys.shortcut(action).unwrap_or_else(|| ui.keys.name(action))
}

fn style(ui: &Ui) -> Style {
    ui.style(Face::Regular, 13, ui.colors.text_faint)
}

/// The keys that a newcomer needs.
pub const MAIN: [Action; 5] =
    [Action::Go(Dir::Up), Action::Undo, Action::Restart, Action::Ask(Request::Hint), Action::Menu];

/// Draws as many keys as fit, along the middle of a row. A touch screen gets none.
pub fn draw(ui: &mut Ui, row: Area, actions: &[Action]) {
    if ui.keys.device == Device::Touch {
        return;
    }
    let mut entries: Vec<_> = actions
        .iter()
        .filter(|&&action| ui.keys.offers(action))
        .map(|&action| Entry::of(ui, action))
        .collect();
    let gap = ui.px(2 * ui.sizes.legend_gap);
    let width =
        |ui: &Ui, entries: &[Entry]| entries.iter().map(|entry| entry.width(ui) + gap).sum::<i32>() - gap;
    while !entries.is_empty() && width(ui, &entries) > row.width {
        entries.pop();
    }
    let mut row = row.centered(width(ui, &entries), ui.px(ui.sizes.key_height));
    if !entries.is_empty() {
        ui.back_text(row.inset(-ui.px(10), -ui.px(4)));
    }
    for entry in entries {
        entry.draw(ui, &mut row);
        row.cut(Side::Left, gap);
    }
}
