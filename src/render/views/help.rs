//! The help: the level's rules and things, and then the keys in groups. A click on an action does it.

use crate::controls::{Action, Group};
use crate::game::Scene;
use crate::language::t;
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph, Style};
use crate::render::widgets::{List, Target, Ui, sheet};

/// What there is to know of a level.
#[derive(Clone, Default)]
pub struct Guide {
    /// One for each of its mods.
    pub rules: Vec<String>,
    /// The name of each kind of thing, and its picture.
    pub legend: Vec<(String, Scene)>,
}

/// An item of the help's list.
enum Entry<'a> {
    /// Fills a row, so that the next entry starts a new one.
    Blank,
    Heading(String),
    Rule(Paragraph),
    Thing(&'a str, &'a Scene),
    Keys(Action),
    /// What is done, and how.
    Gesture(String, String),
}

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, guide: &Guide, list: &mut List) {
    let mut body = sheet::open(ui, &Action::Help.label());
    for rule in &guide.rules {
        ui.announce(rule);
    }
    let style = ui.style(Face::Regular, 12, ui.colors.text_faint);
    let footnote = style.wrap(&t!("help-footnote"), body.width, 2);
    ui.paragraph(&mut body.cut(Side::Bottom, footnote.height()), &footnote);
    body.cut(Side::Bottom, ui.px(8));
    ui.card(body, ui.colors.panel, ui.colors.line);

    let (area, pitch) = (body.inset(ui.px(6), ui.px(6)), ui.px(ui.sizes.help_row.1));
    let columns = (area.width / ui.px(ui.sizes.help_row.0)).max(1) as usize;
    let mut entries = Vec::new();
    for group in groups(ui, guide, area.width / columns as i32 - ui.px(40)) {
        entries.extend(group);
        entries.resize_with(entries.len().next_multiple_of(columns), || Entry::Blank);
    }
    let margin = ui.px(8);
    list.lay_out(ui, area, 0..entries.len(), columns, |index| match &entries[index] {
        Entry::Heading(_) => pitch * 3 / 2,
        Entry::Rule(text) => text.height() + margin,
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
        let actions = ui.keys.mod_actions().chain(Action::all());
        let offered = actions.filter(|&action| action.group() == group && ui.keys.offers(action));
        sections.push((group.label(), offered.map(Entry::Keys).collect()));
    }
    let gestures = [
        (t!("help-walk"), t!("help-walk-how")),
        (t!("help-push"), t!("help-push-how")),
        (t!("help-step"), t!("help-step-how")),
        (t!("help-select"), t!("help-select-how")),
        (t!("drag"), t!("help-drag-how")),
        (t!("action-right-click"), t!("help-right-click-how")),
        (t!("help-zoom"), t!("help-zoom-how")),
        (t!("help-pan"), t!("help-pan-how")),
    ];
    sections.insert(1, (t!("help-pointing"), gestures.map(|(what, how)| Entry::Gesture(what, how)).into()));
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
                draw_thumbnail(ui, tiles, scene, ui.fit_board(1, 1, square), square);
                row.cut(Side::Left, ui.px(8));
                ui.label(row, name, plain);
            }
            Self::Keys(action) => {
                if ui.target(area, Target::Listed(action)) {
                    ui.canvas.fill_rounded(area, ui.px(6), ui.colors.raised);
                }
                for key in ui.keys.names(action).collect::<Vec<_>>().iter().rev() {
                    ui.key(row.cut(Side::Right, ui.key_width(key)), key);
                    row.cut(Side::Right, ui.px(4));
                }
                ui.label(row, &ui.keys.label(action), plain);
            }
            Self::Gesture(ref what, ref how) => {
                let style = ui.style(Face::Regular, 12, ui.colors.text_faint);
                ui.label(row.cut(Side::Right, style.width(how)), how, style);
                ui.label(row, what, plain);
            }
        }
    }
}
