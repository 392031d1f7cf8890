//! The buttons with the values that can be chosen for a cell.

use crate::controls::Action;
use crate::language::t;
use crate::level::moves::Choice;
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::{Emphasis, Target, Ui};
use crate::world::Pos;

/// The side of a button with the gap round it, in points.
const SLOT: i32 = 50;
/// The most values that are shown in a single row.
const LONGEST_ROW: usize = 5;

/// The values on offer for a cell. There is at least one, and either all are notes or none is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picker {
    pub cell: Pos,
    pub values: Vec<Choice>,
    /// The place of the value that the confirm key chooses.
    pub focus: usize,
}

impl Picker {
    pub fn columns(&self) -> usize {
        let count = self.values.len();
        if count <= LONGEST_ROW { count } else { (count - 1).isqrt() + 1 }
    }
}

/// Draws a card below the cell, or above it if there is no room below.
pub fn draw(ui: &mut Ui, picker: &Picker) {
    let Some(viewport) = ui.hit_map.grid else { return };
    let (cell, window) = (viewport.cell(picker.cell), ui.canvas.area());
    ui.canvas.frame(cell.overlap(ui.hit_map.arena), viewport.share(5), ui.colors.accent);

    let title = if picker.values[0].is_note() { t!("picker-note") } else { t!("picker-choose") };
    let (style, gap, title_height) = (ui.style(Face::Regular, 12, ui.colors.text_soft), ui.px(3), ui.px(22));
    let (columns, rows) = (picker.columns() as i32, picker.values.len().div_ceil(picker.columns()) as i32);
    let slot = ui
        .px(SLOT)
        .min((window.width - 2 * gap) / columns)
        .min((window.height - title_height - 2 * gap) / rows);
    let width = (columns * slot).max(style.width(&title) + 2 * gap) + 2 * gap;
    let height = rows * slot + title_height + 2 * gap;
    let below = cell.bottom() + gap;
    let y = if below + height <= window.bottom() { below } else { cell.y - gap - height };
    let x = (cell.middle().0 - width / 2).min(window.right() - width).max(window.x);
    let card = Area::new(x, y.min(window.bottom() - height).max(window.y), width, height);
    ui.card(card, ui.colors.raised, ui.colors.edge);

    let mut inside = card.inset(gap, gap);
    ui.centred(inside.cut(Side::Top, title_height), &title, style);
    ui.announce(&title);
    let grid = inside.centered(columns * slot, rows * slot);
    for (index, value) in picker.values.iter().enumerate() {
        let (column, row) = (index as i32 % columns, index as i32 / columns);
        let area = Area::new(grid.x + column * slot, grid.y + row * slot, slot, slot);
        let (target, has_focus, label) =
            (Target::Button(Action::Choose(index)), index == picker.focus, value.to_string());
        // A press between two buttons must not reach the cell behind the card.
        ui.target(area, target);
        let emphasis = if has_focus { Emphasis::Strong } else { Emphasis::Plain };
        let text = ui.button_background(area.inset(gap, gap), target, emphasis).color;
        let style = ui.style(Face::Bold, 20, text);
        ui.centred(area, &label, style);
        ui.name(target, &[&label], has_focus);
    }
}
