//! The help: what the mouse does, and every action with the keys in force. A click on an action does it.

use crate::controls::{Action, Keymap};
use crate::language::t;
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::{Paging, Target, Ui, sheet};

/// How many of the actions come before what the mouse does.
const MAIN_ACTIONS: usize = 14;

struct Row {
    label: String,
    keys: Vec<String>,
    action: Option<Action>,
}

/// Draws the page that holds a row, and says how many rows there are.
pub fn draw(ui: &mut Ui, focus: usize) -> usize {
    let (heading, mut body) = sheet::open(ui, &Action::Help.label());
    let style = ui.style(Face::Regular, 12, ui.colors.text_faint);
    let footnote = style.wrap(&t!("help-footnote"), body.width, 2);
    ui.paragraph(&mut body.cut(Side::Bottom, footnote.height()), &footnote);
    body.cut(Side::Bottom, ui.px(8));

    let (rows, gap) = (rows(ui.keys), ui.px(12));
    let columns = ((body.width + gap) / (ui.px(ui.sizes.help_row.0) + gap)).max(1);
    let lines = ((body.height - gap) / ui.px(ui.sizes.help_row.1))
        .clamp(1, rows.len().div_ceil(columns as usize) as i32);
    let paging = Paging { columns: columns as usize, per_page: (columns * lines) as usize };
    let page = sheet::turn_to(ui, heading, paging, focus.min(rows.len() - 1), rows.len());
    let width = (body.width + gap) / columns - gap;
    for rows in rows[page].chunks(lines as usize) {
        let card = body.cut(Side::Left, width).strip(Side::Top, lines * ui.px(ui.sizes.help_row.1) + gap);
        body.cut(Side::Left, gap);
        ui.card(card, ui.colors.panel, ui.colors.line);
        let mut column = card.inset(gap / 2, gap / 2);
        for row in rows {
            let area = column.cut(Side::Top, ui.px(ui.sizes.help_row.1));
            row.draw(ui, area);
        }
    }
    rows.len()
}

fn rows(keys: &Keymap) -> Vec<Row> {
    let bound = |action: Action| Row {
        label: keys.label(action),
        keys: keys.names(action).collect(),
        action: Some(action),
    };
    let fixed = [
        (t!("help-walk"), t!("help-walk-how")),
        (t!("help-push"), t!("help-push-how")),
        (t!("help-step"), t!("help-step-how")),
        (t!("help-select"), t!("help-select-how")),
        (t!("drag"), t!("help-drag-how")),
        (t!("action-right-click"), t!("help-right-click-how")),
        (t!("help-zoom"), t!("help-zoom-how")),
        (t!("help-pan"), t!("help-pan-how")),
    ];
    let mut rows: Vec<_> = Action::all().filter(|&action| keys.offers(action)).map(bound).collect();
    rows.splice(
        MAIN_ACTIONS..MAIN_ACTIONS,
        fixed.map(|(label, how)| Row { label, keys: vec![how], action: None }),
    );
    keys.mod_actions().map(bound).chain(rows).collect()
}

impl Row {
    fn draw(&self, ui: &mut Ui, area: Area) {
        if self.action.is_some_and(|action| ui.target(area, Target::Listed(action))) {
            ui.canvas.fill_rounded(area, ui.px(6), ui.colors.raised);
        }
        let mut row = area.inset(ui.px(8), ui.px(3));
        for key in self.keys.iter().rev() {
            if self.action.is_some() {
                ui.key(row.cut(Side::Right, ui.key_width(key)), key);
            } else {
                let style = ui.style(Face::Regular, 12, ui.colors.accent);
                ui.label(row.cut(Side::Right, style.width(key)), key, style);
            }
            row.cut(Side::Right, ui.px(4));
        }
        ui.label(row, &self.label, ui.style(Face::Regular, 13, ui.colors.text));
    }
}
