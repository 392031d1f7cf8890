//! The help: what the mouse does, and every action with the keys in force. A click on an action does it.

use super::area::Area;
use super::hit_map::{HitMap, Paging, Target};
use super::text::Face;
use super::ui::{Controls, Ui};
use super::{Frame, Renderer, palette, sheet};
use crate::controls::{Action, Keymap};
use crate::language::t;
use crate::world::Dir;

/// The least width of a column, and the height of a row, in points.
const ROW: (i32, i32) = (330, 27);
/// How many of the actions come before what the mouse does.
const MAIN_ACTIONS: usize = 14;

struct Row {
    label: String,
    keys: Vec<String>,
    action: Option<Action>,
}

impl Renderer {
    /// Draws the page that holds a row, and says how many rows there are.
    pub fn draw_help(&mut self, frame: &mut Frame, controls: Controls, focus: usize) -> (HitMap, usize) {
        let mut ui = Ui::new(frame, &mut self.typesetter, controls);
        let (heading, mut body) = sheet::open(&mut ui, &Action::Help.label());
        let style = ui.style(Face::Regular, 12, palette::TEXT_FAINT);
        let footnote = style.wrap(&t!("help-footnote"), body.width, 2);
        ui.paragraph(&mut body.cut(Dir::Down, footnote.height()), &footnote);
        body.cut(Dir::Down, ui.px(8));

        let (rows, gap) = (rows(controls.keys), ui.px(12));
        let columns = ((body.width + gap) / (ui.px(ROW.0) + gap)).max(1);
        let lines =
            ((body.height - gap) / ui.px(ROW.1)).clamp(1, rows.len().div_ceil(columns as usize) as i32);
        let paging = Paging { columns: columns as usize, per_page: (columns * lines) as usize };
        let page = sheet::turn_to(&mut ui, heading, paging, focus.min(rows.len() - 1), rows.len());
        let width = (body.width + gap) / columns - gap;
        for rows in rows[page].chunks(lines as usize) {
            let card = body.cut(Dir::Left, width).strip(Dir::Up, lines * ui.px(ROW.1) + gap);
            body.cut(Dir::Left, gap);
            ui.card(card, palette::PANEL, palette::LINE);
            let mut column = card.inset(gap / 2, gap / 2);
            for row in rows {
                let area = column.cut(Dir::Up, ui.px(ROW.1));
                row.draw(&mut ui, area);
            }
        }
        (ui.drawn, rows.len())
    }
}

fn rows(keys: &Keymap) -> Vec<Row> {
    let bound = |action: Action| Row {
        label: action.label(),
        keys: keys.names(action).collect(),
        action: Some(action),
    };
    let fixed = [
        (t!("help-walk"), t!("help-walk-how")),
        (t!("help-push"), t!("help-push-how")),
        (t!("help-step"), t!("help-step-how")),
        (t!("help-select"), t!("help-select-how")),
        (t!("help-zoom"), t!("help-zoom-how")),
        (t!("help-pan"), t!("help-pan-how")),
    ];
    let mut rows: Vec<_> = Action::all().map(bound).collect();
    rows.splice(
        MAIN_ACTIONS..MAIN_ACTIONS,
        fixed.map(|(label, how)| Row { label, keys: vec![how], action: None }),
    );
    rows
}

impl Row {
    fn draw(&self, ui: &mut Ui, area: Area) {
        if self.action.is_some_and(|action| ui.target(area, Target::Listed(action))) {
            ui.canvas.fill_rounded(area, ui.px(6), palette::RAISED);
        }
        let mut row = area.inset(ui.px(8), ui.px(3));
        for key in self.keys.iter().rev() {
            if self.action.is_some() {
                ui.key(row.cut(Dir::Right, ui.key_width(key)), key);
            } else {
                let style = ui.style(Face::Regular, 12, palette::ACCENT);
                ui.label(row.cut(Dir::Right, style.width(key)), key, style);
            }
            row.cut(Dir::Right, ui.px(4));
        }
        ui.label(row, &self.label, ui.style(Face::Regular, 13, palette::TEXT));
    }
}
