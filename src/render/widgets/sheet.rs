//! The heading, back button and page buttons that the browser and the help share.

use super::hit_map::{Paging, Target};
use super::sky;
use super::ui::{Emphasis, Ui};
use crate::controls::Action;
use crate::language::t;
use crate::render::raster::{Area, Side};
use crate::render::text::Face;

/// Draws the sky, a heading and the way back. It gives what is left of the heading's row, and the body.
pub fn open(ui: &mut Ui, heading: &str) -> (Area, Area) {
    let window = ui.canvas.area();
    sky::draw(ui, window);
    let room = window.inset(ui.px(24), ui.px(16));
    let mut body =
        room.centered(room.width.min(ui.px(ui.sizes.sheet.0)), room.height.min(ui.px(ui.sizes.sheet.1)));
    let mut row = body.cut(Side::Top, ui.px(ui.sizes.sheet_heading));
    ui.gap(&mut body, 14);
    let back = format!("‹ {}", t!("back"));
    ui.button(
        row.cut(Side::Left, ui.button_width(&back)),
        &back,
        Target::Button(Action::Menu),
        Emphasis::Plain,
    );
    row.cut(Side::Left, ui.px(16));
    let style = ui.style(Face::Bold, 24, ui.colors.text);
    ui.label(row.cut(Side::Left, style.width(heading)), heading, style);
    (row, body)
}

/// Breaks a list into pages, and draws the buttons that turn them. It gives the range that holds `focus`.
pub fn turn_to(
    ui: &mut Ui,
    mut row: Area,
    paging: Paging,
    focus: usize,
    count: usize,
) -> std::ops::Range<usize> {
    ui.hit_map.paging = paging;
    let (page, pages) = (focus / paging.per_page, count.div_ceil(paging.per_page));
    if pages > 1 {
        let (text, style) =
            (format!("{} / {pages}", page + 1), ui.style(Face::Bold, 13, ui.colors.text_soft));
        let next = row.cut(Side::Right, row.height);
        ui.centred(row.cut(Side::Right, style.width(&text) + ui.px(24)), &text, style);
        ui.button(next, "›", Target::Button(Action::NextLevel), Emphasis::Plain);
        ui.button(
            row.cut(Side::Right, row.height),
            "‹",
            Target::Button(Action::PreviousLevel),
            Emphasis::Plain,
        );
    }
    page * paging.per_page..count.min((page + 1) * paging.per_page)
}
