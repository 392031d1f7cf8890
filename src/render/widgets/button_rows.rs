//! Labelled buttons in as many centred rows as they need.

use super::buttons::Button;
use super::hit_map::Target;
use super::ui::{Emphasis, Ui};
use crate::controls::Action;
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Style};

/// The least width of a button, and the width that it grows to where there is room. In points.
const WIDTHS: (i32, i32) = (44, 60);

pub struct ButtonRows {
    /// Each button with its width.
    rows: Vec<Vec<(Button, i32)>>,
    /// The words are under the icons, and not beside them.
    is_stacked: bool,
}

impl ButtonRows {
    /// One row, if all the buttons fit. Otherwise each group starts a new row.
    pub fn new(ui: &Ui, groups: &[Vec<Button>], width: i32) -> Self {
        let all = [groups.concat()];
        for is_stacked in [false, true] {
            let one_row = Self::wrapped(ui, &all, width, is_stacked);
            if one_row.rows.len() <= 1 {
                return one_row;
            }
        }
        Self::grouped(ui, groups, width)
    }

    /// Each group starts a new row.
    pub fn grouped(ui: &Ui, groups: &[Vec<Button>], width: i32) -> Self {
        Self::wrapped(ui, groups, width, true)
    }

    fn wrapped(ui: &Ui, groups: &[Vec<Button>], width: i32, is_stacked: bool) -> Self {
        let mut rows: Vec<Vec<_>> = Vec::new();
        for group in groups {
            let mut left = 0;
            for button in group {
                let needed = match &button.words {
                    Some(words) if is_stacked => caption_style(ui, button).width(words) + ui.px(12),
                    Some(_) => ui.button_width(&label(button)),
                    None => 0,
                };
                let needed = needed.max(ui.px(WIDTHS.0));
                match rows.last_mut() {
                    Some(row) if needed <= left => row.push((button.clone(), needed)),
                    _ => {
                        rows.push(vec![(button.clone(), needed.min(width))]);
                        left = width;
                    }
                }
                left -= needed + ui.px(ui.sizes.toolbar_gap);
            }
        }
        for row in &mut rows {
            let spare = (width - row_width(ui, row)) / row.len() as i32;
            for (_, width) in row {
                *width = (*width + spare).min(ui.px(WIDTHS.1)).max(*width);
            }
        }
        Self { rows, is_stacked }
    }

    pub fn height(&self, ui: &Ui) -> i32 {
        let gap = ui.px(ui.sizes.toolbar_gap);
        self.rows.len() as i32 * (ui.px(ui.sizes.toolbar_button) + gap) - gap
    }

    /// Draws them from the top of an area. The button of the `strong` action stands out.
    pub fn draw(&self, ui: &mut Ui, mut column: Area, strong: Option<Action>) {
        let gap = ui.px(ui.sizes.toolbar_gap);
        for buttons in &self.rows {
            let row = column.cut(Side::Top, ui.px(ui.sizes.toolbar_button));
            let mut row = row.centered(row_width(ui, buttons), row.height);
            for (button, width) in buttons {
                let emphasis = if strong == Some(button.action) { Emphasis::Strong } else { Emphasis::Plain };
                self.draw_button(ui, row.cut(Side::Left, *width), button, emphasis);
                row.cut(Side::Left, gap);
            }
            column.cut(Side::Top, gap);
        }
    }

    fn draw_button(&self, ui: &mut Ui, area: Area, button: &Button, emphasis: Emphasis) {
        let target = Target::Button(button.action);
        let Some(words) = button.words.as_ref().filter(|_| self.is_stacked) else {
            return ui.button(area, &label(button), target, emphasis);
        };
        let color = ui.button_background(area, target, emphasis).color;
        ui.name(target, &[words], false);
        let style = Style { color, ..caption_style(ui, button) };
        let side = if button.sign.is_empty() { 0 } else { ui.px(24) };
        let mut inside = area.centered(area.width, side + style.line_height());
        if side > 0 {
            ui.sign(inside.cut(Side::Top, side).centered(side, side), &button.sign, color);
        }
        ui.centred(inside, words, style);
    }
}

fn label(button: &Button) -> String {
    format!("{} {}", button.sign, button.words.as_deref().unwrap_or_default()).trim().to_owned()
}

fn caption_style(ui: &Ui, button: &Button) -> Style {
    ui.style(Face::Bold, if button.sign.is_empty() { ui.sizes.button_text } else { 11 }, ui.colors.text)
}

fn row_width(ui: &Ui, row: &[(Button, i32)]) -> i32 {
    let gap = ui.px(ui.sizes.toolbar_gap);
    row.iter().map(|(_, width)| width + gap).sum::<i32>() - gap
}
