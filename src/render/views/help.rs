//! The help: the level's rules and things, and then the keys in groups. A click on an action does it.

use crate::controls::{Action, Device, Group, Keymap};
use crate::game::Scene;
use crate::language::t;
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph, Style};
use crate::render::widgets::{List, Target, Ui, sheet};
use crate::world::Dir;

/// The height of a thing's row, and of any row that a finger may tap. In points.
const TALL_ROW: i32 = 48;

/// What there is to know of a level.
#[derive(Clone, Default)]
pub struct Guide {
    /// One for each of its mods.
    pub rules: Vec<String>,
    /// The name of each kind of thing, and its picture.
    pub legend: Vec<(String, Scene)>,
    /// The actions that do something in it.
    pub actions: Vec<Action>,
    /// What the mouse or a finger can do in it, and how.
    pub gestures: Vec<(String, String)>,
}

/// An item of the help's list.
enum Entry<'a> {
    /// Fills a row, so that the next entry starts a new one.
    Blank,
    Heading(String),
    Rule(Paragraph),
    Thing(&'a str, &'a Scene),
    Keys(Action),
    /// One entry for the four directions of an action, with its label.
    Directions(String, fn(Dir) -> Action),
    /// What is done, and how.
    Gesture(&'a str, &'a str),
}

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, guide: &Guide, list: &mut List) {
    let body = sheet::open(ui, &Action::Help.label());
    for rule in &guide.rules {
        ui.announce(rule);
    }
    ui.card(body, ui.colors.panel, ui.colors.line);

    let (area, pitch) = (body.inset(ui.px(6), ui.px(6)), ui.px(ui.sizes.help_row.1));
    let columns = (area.width / ui.px(ui.sizes.help_row.0)).max(1) as usize;
    let mut entries = Vec::new();
    for group in groups(ui, guide, area.width / columns as i32 - ui.px(40)) {
        entries.extend(group);
        entries.resize_with(entries.len().next_multiple_of(columns), || Entry::Blank);
    }
    let (margin, tall, is_touch) = (ui.px(8), ui.px(TALL_ROW), ui.keys.device == Device::Touch);
    list.lay_out(ui, area, 0..entries.len(), columns, |index| match &entries[index] {
        Entry::Heading(_) => pitch * 3 / 2,
        Entry::Rule(text) => text.height() + margin,
        Entry::Thing(..) => tall,
        Entry::Keys(_) if is_touch => tall,
        _ => pitch,
    });
    list.draw(ui, |ui, index, area| entries[index].draw(ui, tiles, area));
}

fn prose(ui: &Ui) -> Style {
    ui.style(Face::Regular, 14, ui.colors.text)
}

/// The entries, in groups that each start a new row. Rules are wrapped to `width`.
fn groups<'a>(ui: &Ui, guide: &'a Guide, width: i32) -> Vec<Vec<Entry<'a>>> {
    let mut sections: Vec<(_, Vec<_>)> = Vec::new();
    for group in Group::ALL {
        let actions = guide.actions.iter().filter(|action| action.group() == group);
        sections.push((group.label(), actions.filter_map(|&action| Entry::of(action)).collect()));
    }
    let gestures = guide.gestures.iter().map(|(what, how)| Entry::Gesture(what, how));
    let heading = t!("help-pointing", device = ui.keys.device.id());
    sections.insert(if ui.keys.device.is_pointer() { 0 } else { 1 }, (heading, gestures.collect()));
    let rules = guide.rules.iter().map(|rule| Entry::Rule(prose(ui).wrap(rule, width, 8)));
    sections.insert(0, (t!("help-rules"), rules.collect()));
    let mut groups = Vec::new();
    for (heading, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
        groups.extend([vec![Entry::Heading(heading)], entries]);
    }
    let things = guide.legend.iter().map(|(name, scene)| Entry::Thing(name, scene));
    groups.insert(if guide.rules.is_empty() { 0 } else { 2 }, things.collect());
    groups
}

impl Entry<'_> {
    /// `None` for the directions that the entry of `Dir::Up` stands for.
    fn of(action: Action) -> Option<Self> {
        match action {
            Action::Go(Dir::Up) => Some(Self::Directions(t!("move"), Action::Go)),
            Action::Pan(Dir::Up) => Some(Self::Directions(t!("help-pan"), Action::Pan)),
            Action::Go(_) | Action::Pan(_) => None,
            _ => Some(Self::Keys(action)),
        }
    }

    fn draw(&self, ui: &mut Ui, tiles: &mut Tiles, area: Area) {
        let (mut row, plain) = (area.inset(ui.px(12), ui.px(3)), prose(ui));
        match *self {
            Self::Blank => {}
            Self::Heading(ref text) => {
                ui.label(
                    row.strip(Side::Bottom, ui.px(22)),
                    text,
                    ui.style(Face::Bold, 15, ui.colors.accent),
                );
            }
            Self::Rule(ref text) => ui.paragraph(&mut row, text),
            Self::Thing(name, scene) => {
                let square = row.cut(Side::Left, row.height);
                draw_thumbnail(
                    ui,
                    tiles,
                    scene,
                    ui.fit_board(scene, square.inset(ui.px(3), ui.px(3))),
                    square,
                );
                row.cut(Side::Left, ui.px(8));
                ui.label(row, name, plain);
            }
            Self::Keys(action) => {
                if ui.target(area, Target::Listed(action)) {
                    ui.canvas.fill_rounded(area, ui.px(6), ui.colors.raised);
                }
                let label = match action {
                    Action::Confirm => ui.keys.button_label(action),
                    _ => ui.keys.label(action),
                };
                draw_keys(ui, row, &label, &key_names(ui.keys, action));
            }
            Self::Directions(ref label, action) => {
                draw_keys(ui, row, label, &direction_names(ui.keys, action))
            }
            Self::Gesture(what, how) => {
                let style = ui.style(Face::Regular, 12, ui.colors.text_faint);
                ui.label(row.cut(Side::Right, style.width(how)), how, style);
                ui.label(row, what, plain);
            }
        }
    }
}

fn draw_keys(ui: &mut Ui, mut row: Area, label: &str, keys: &[String]) {
    for key in keys.iter().rev() {
        ui.key(row.cut(Side::Right, ui.key_width(key)), key);
        row.cut(Side::Right, ui.px(4));
    }
    ui.label(row, label, prose(ui));
}

/// An action's keys or gamepad button. A key that is bound by its position loses the brackets that say so in `keys.toml`.
fn key_names(keys: &Keymap, action: Action) -> Vec<String> {
    let names: Vec<_> = match keys.device {
        Device::Touch => Vec::new(),
        Device::Gamepad => keys.shortcut(action).into_iter().collect(),
        Device::Keyboard | Device::Mouse => keys.names(action).collect(),
    };
    let plain = |name: String| {
        if name.contains('[') && name.ends_with(']') { name.replace(['[', ']'], "") } else { name }
    };
    names.into_iter().map(plain).collect()
}

/// Each set of keys for the four directions, such as `WASD`. A Shift that a set shares is written once.
fn direction_names(keys: &Keymap, action: fn(Dir) -> Action) -> Vec<String> {
    let names = [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(|dir| key_names(keys, action(dir)));
    let mut sets = Vec::new();
    for index in 0..names.iter().map(Vec::len).max().unwrap_or(0) {
        let set = names.iter().filter_map(|names| names.get(index)).map(String::as_str);
        let shifted: Option<String> = set.clone().map(|name| name.strip_prefix('⇧')).collect();
        sets.push(shifted.map_or_else(|| set.collect(), |names| format!("⇧{names}")));
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_named_as_players_know_them() {
        let mut keys = Keymap::default();
        assert_eq!(direction_names(&keys, Action::Go), ["↑←↓→", "WASD"]);
        assert_eq!(direction_names(&keys, Action::Pan), ["⇧↑←↓→"]);
        keys.device = Device::Touch;
        assert_eq!(key_names(&keys, Action::Undo), [""; 0]);
    }
}
