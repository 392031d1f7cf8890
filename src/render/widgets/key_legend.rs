//! The key legend: rows of keys, each beside what it does.

use super::hit_map::Target;
use super::ui::Ui;
use crate::controls::{Action, Request};
use crate::language::t;
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Style};
use crate::world::Dir;

struct Entry {
    key: String,
    label: String,
    /// What a click on it does.
    action: Option<Action>,
}

impl Entry {
    fn of(ui: &Ui, action: Action) -> Self {
        match action {
            Action::Go(_) => Self::of_four(ui, Action::Go, t!("move")),
            // Only rules with drags list these keys.
            Action::Pan(_) => Self::of_four(ui, Action::Pan, t!("drag")),
            _ => Self { key: ui.keys.name(action), label: ui.keys.label(action), action: Some(action) },
        }
    }

    /// One entry for all directions. A Shift that they share is written once.
    fn of_four(ui: &Ui, action: fn(Dir) -> Action, label: String) -> Self {
        let keys = [Dir::Left, Dir::Up, Dir::Down, Dir::Right].map(|dir| ui.keys.name(action(dir)));
        let shifted: Option<String> = keys.iter().map(|key| key.strip_prefix('⇧')).collect();
        Self { key: shifted.map_or_else(|| keys.concat(), |keys| format!("⇧{keys}")), label, action: None }
    }

    fn width(&self, ui: &Ui) -> i32 {
        ui.key_width(&self.key) + ui.px(ui.sizes.key_gap) + style(ui).width(&self.label)
    }

    /// Takes its room off the left of a row.
    fn draw(&self, ui: &mut Ui, row: &mut Area) {
        let mut area = row.cut(Side::Left, self.width(ui));
        self.action.map(|action| ui.target(area, Target::Button(action)));
        ui.key(area.cut(Side::Left, ui.key_width(&self.key)), &self.key);
        area.cut(Side::Left, ui.px(ui.sizes.key_gap));
        ui.label(area, &self.label, style(ui));
    }
}

fn style(ui: &Ui) -> Style {
    ui.style(Face::Regular, 12, ui.colors.text_faint)
}

/// Takes at most `room` pixels off the foot of a column. The last keys are left out first.
pub fn draw(ui: &mut Ui, column: &mut Area, actions: impl Iterator<Item = Action>, room: i32) {
    let mut rows: Vec<(i32, Vec<Entry>)> = Vec::new();
    for entry in actions.filter(|&action| ui.keys.offers(action)).map(|action| Entry::of(ui, action)) {
        let width = entry.width(ui);
        match rows
            .last_mut()
            .filter(|(used, row)| row.len() == 1 && used + ui.px(ui.sizes.legend_gap) + width <= column.width)
        {
            Some((used, row)) => {
                *used += ui.px(ui.sizes.legend_gap) + width;
                row.push(entry);
            }
            None => rows.push((width, vec![entry])),
        }
    }
    rows.truncate((room.max(0) / (ui.px(ui.sizes.key_height) + ui.px(ui.sizes.key_gap))) as usize);
    for (_, entries) in rows.iter().rev() {
        let mut row = column.cut(Side::Bottom, ui.px(ui.sizes.key_height));
        for (at, entry) in entries.iter().enumerate() {
            // The second of a pair lines up with those of the other rows, where it can.
            if at == 1 {
                row = row.strip(Side::Right, entry.width(ui).max(column.width / 2));
            }
            entry.draw(ui, &mut row);
            row.cut(Side::Left, ui.px(ui.sizes.legend_gap));
        }
        column.cut(Side::Bottom, ui.px(ui.sizes.key_gap));
    }
}

/// Draws as many of the keys that a newcomer needs as fit, along the middle of a row.
pub fn draw_main(ui: &mut Ui, row: Area) {
    let actions =
        [Action::Go(Dir::Up), Action::Undo, Action::Restart, Action::Ask(Request::Hint), Action::Menu];
    let mut entries = Vec::from_iter(
        actions
            .into_iter()
            .filter(|&action| ui.keys.offers(action))
            .map(|action| Entry { action: None, ..Entry::of(ui, action) }),
    );
    let gap = ui.px(2 * ui.sizes.legend_gap);
    let width =
        |ui: &Ui, entries: &[Entry]| entries.iter().map(|entry| entry.width(ui) + gap).sum::<i32>() - gap;
    while width(ui, &entries) > row.width {
        entries.pop();
    }
    let mut row = row.centered(width(ui, &entries), ui.px(ui.sizes.key_height));
    for entry in entries {
        entry.draw(ui, &mut row);
        row.cut(Side::Left, gap);
    }
}
