//! Rows and grids of buttons.

use super::hit_map::Target;
use super::ui::{Emphasis, Ui};
use crate::controls::{Action, Editing};
use crate::render::raster::{Area, Side};

#[derive(Clone)]
pub struct Button {
    pub action: Action,
    pub sign: String,
    pub words: Option<String>,
}

impl Button {
    pub fn sign(action: Action, sign: &str) -> Self {
        Self { action, sign: sign.into(), words: None }
    }
}

/// Fills a row from both ends, and gives what is left between.
pub fn draw(ui: &mut Ui, mut row: Area, left: &[Button], right: &[Button], on_right: Emphasis) -> Area {
    let (gap, count) = (ui.px(ui.sizes.toolbar_gap), (left.len() + right.len()) as i32);
    let in_full = |button: &Button| button.words.as_ref().map(|words| format!("{} {words}", button.sign));
    let square = ui.px(ui.sizes.toolbar_button).min((row.width + gap) / count - gap);
    let width =
        |ui: &Ui, label: &Option<String>| label.as_ref().map_or(square, |label| ui.button_width(label));
    let needs = |buttons: &[Button]| buttons.iter().map(|it| width(ui, &in_full(it)) + gap).sum::<i32>();
    let right_has_words = left.len() as i32 * (square + gap) + needs(right) <= row.width;
    let left_has_words = needs(left) + needs(right) <= row.width;
    let lefts = left.iter().map(|button| (button, Side::Left, Emphasis::Plain));
    for (button, side, emphasis) in
        lefts.chain(right.iter().rev().map(|button| (button, Side::Right, on_right)))
    {
        let label =
            in_full(button).filter(|_| if side == Side::Left { left_has_words } else { right_has_words });
        let area = row.cut(side, width(ui, &label));
        ui.button(area, label.as_deref().unwrap_or(&button.sign), Target::Button(button.action), emphasis);
        row.cut(side, gap);
    }
    row
}

/// The height of a small button, in points.
pub const SMALL: i32 = 28;

/// Takes small buttons, each of which may be lit, off the top of a column.
pub fn draw_grid(ui: &mut Ui, column: &mut Area, buttons: &[(Editing, bool)], columns: usize, height: i32) {
    let (gap, width) = (ui.px(4), (column.width + ui.px(4)) / columns as i32);
    for buttons in buttons.chunks(columns) {
        let mut row = column.cut(Side::Top, ui.px(height));
        for &(editing, is_lit) in buttons {
            let (area, label) = (row.cut(Side::Left, width).strip(Side::Left, width - gap), editing.label());
            let emphasis = if is_lit { Emphasis::Strong } else { Emphasis::Plain };
            let mut style = ui.button_background(area, Target::Button(Action::Editing(editing)), emphasis);
            while style.size > ui.px(9) && style.width(&label) > area.width - 2 * gap {
                style.size -= 1;
            }
            ui.centred(area, &label, style);
        }
        column.cut(Side::Top, gap);
    }
    column.cut(Side::Top, gap);
}
