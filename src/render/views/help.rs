//! The help: the level's rules and things, and then the keys in groups. A click on an action does it.

use crate::controls::{Action, Group, Keymap};
use crate::game::Scene;
use crate::language::t;
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Style};
use crate::render::widgets::{Paging, Target, Ui, sheet};

/// How many things share a line of the legend.
const LEGEND_COLUMNS: usize = 2;

/// What there is to know of a level.
#[derive(Clone, Default)]
pub struct Guide {
    /// One for each of its mods.
    pub rules: Vec<String>,
    /// The name of each kind of thing, and its picture.
    pub legend: Vec<(String, Scene)>,
}

/// Each takes the same height, so that they can be counted into pages.
enum Row<'a> {
    Blank,
    Heading(String),
    Text(String),
    Things(&'a [(String, Scene)]),
    Keys(Action),
    /// What is done, and how.
    Gesture(String, String),
}

/// Draws the page that holds a row, and says how many rows there are.
pub fn draw(ui: &mut Ui, tiles: &mut Tiles, guide: &Guide, focus: usize) -> usize {
    let (heading, mut body) = sheet::open(ui, &Action::Help.label());
    let style = ui.style(Face::Regular, 12, ui.colors.text_faint);
    let footnote = style.wrap(&t!("help-footnote"), body.width, 2);
    ui.paragraph(&mut body.cut(Side::Bottom, footnote.height()), &footnote);
    body.cut(Side::Bottom, ui.px(8));

    let (gap, pitch) = (ui.px(12), ui.px(ui.sizes.help_row.1));
    let columns = ((body.width + gap) / (ui.px(ui.sizes.help_row.0) + gap)).max(1);
    let (width, lines) = ((body.width + gap) / columns - gap, ((body.height - gap) / pitch).max(1));
    let rows = in_columns(sections(guide, ui.keys, prose(ui), width - gap - ui.px(16)), lines as usize);
    let paging = Paging { columns: columns as usize, per_page: (columns * lines) as usize };
    let page = sheet::turn_to(ui, heading, paging, focus.min(rows.len() - 1), rows.len());
    for rows in rows[page].chunks(lines as usize) {
        let card = body.cut(Side::Left, width).strip(Side::Top, lines * pitch + gap);
        body.cut(Side::Left, gap);
        ui.card(card, ui.colors.panel, ui.colors.line);
        let mut column = card.inset(gap / 2, gap / 2);
        rows.iter().for_each(|row| row.draw(ui, tiles, column.cut(Side::Top, pitch)));
    }
    rows.len()
}

fn prose(ui: &Ui) -> Style {
    ui.style(Face::Regular, 14, ui.colors.text)
}

fn sections<'a>(guide: &'a Guide, keys: &Keymap, style: Style, width: i32) -> Vec<(String, Vec<Row<'a>>)> {
    let rules = guide.rules.iter().flat_map(|rule| style.wrap(rule, width, 8).lines).map(Row::Text);
    let mut sections =
        vec![(t!("help-rules"), rules.chain(guide.legend.chunks(LEGEND_COLUMNS).map(Row::Things)).collect())];
    for group in Group::ALL {
        let actions = keys
            .mod_actions()
            .chain(Action::all())
            .filter(|&action| action.group() == group && keys.offers(action));
        sections.push((group.label(), actions.map(Row::Keys).collect()));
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
    sections.insert(2, (t!("help-pointing"), gestures.map(|(what, how)| Row::Gesture(what, how)).into()));
    sections
}

/// The sections in one list, in which no heading is near the foot of a column.
fn in_columns(sections: Vec<(String, Vec<Row>)>, lines: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (heading, section) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        while rows.len() % lines > 0 && rows.len() % lines + 3 > lines {
            rows.push(Row::Blank);
        }
        rows.extend([Row::Heading(heading)].into_iter().chain(section));
    }
    rows
}

impl Row<'_> {
    fn draw(&self, ui: &mut Ui, tiles: &mut Tiles, area: Area) {
        let (mut row, plain) = (area.inset(ui.px(8), ui.px(3)), prose(ui));
        match *self {
            Self::Blank => {}
            Self::Heading(ref text) => ui.label(row, text, ui.style(Face::Bold, 15, ui.colors.accent)),
            Self::Text(ref text) => ui.label(row, text, plain),
            Self::Things(things) => {
                let width = row.width / LEGEND_COLUMNS as i32;
                for (name, scene) in things {
                    let mut entry = row.cut(Side::Left, width);
                    let square = entry.cut(Side::Left, entry.height);
                    draw_thumbnail(ui, tiles, scene, ui.fit_board(1, 1, square), square);
                    entry.cut(Side::Left, ui.px(8));
                    ui.label(entry, name, plain);
                }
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
