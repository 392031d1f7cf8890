//! What the screens that list things in pages have in common.

use super::area::Area;
use super::hit_map::{Paging, Target};
use super::text::Face;
use super::ui::{Emphasis, Ui};
use super::{palette, sky};
use crate::controls::Action;
use crate::language::t;
use crate::world::Dir;

/// The most that a sheet takes of the window, in points.
const LARGEST: (i32, i32) = (1160, 760);
/// The row of the heading, in points.
const HEADING: i32 = 38;

/// Draws the sky, a heading and the way back. It gives what is left of the heading's row, and the body.
pub fn open(ui: &mut Ui, heading: &str) -> (Area, Area) {
    let window = ui.canvas.area();
    sky::draw(ui, window);
    let room = window.inset(ui.px(24), ui.px(16));
    let mut body = room.centered(room.width.min(ui.px(LARGEST.0)), room.height.min(ui.px(LARGEST.1)));
    let mut row = body.cut(Dir::Up, ui.px(HEADING));
    ui.gap(&mut body, 14);
    let back = format!("‹ {}", t!("back"));
    ui.button(
        row.cut(Dir::Left, ui.button_width(&back)),
        &back,
        Target::Button(Action::Menu),
        Emphasis::Plain,
    );
    row.cut(Dir::Left, ui.px(16));
    let style = ui.style(Face::Bold, 24, palette::TEXT);
    ui.label(row.cut(Dir::Left, style.width(heading)), heading, style);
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
    ui.drawn.paging = paging;
    let (page, pages) = (focus / paging.per_page, count.div_ceil(paging.per_page));
    if pages > 1 {
        let (text, style) = (format!("{} / {pages}", page + 1), ui.style(Face::Bold, 13, palette::TEXT_SOFT));
        let next = row.cut(Dir::Right, row.height);
        ui.centred(row.cut(Dir::Right, style.width(&text) + ui.px(24)), &text, style);
        ui.button(next, "›", Target::Button(Action::NextLevel), Emphasis::Plain);
        ui.button(
            row.cut(Dir::Right, row.height),
            "‹",
            Target::Button(Action::PreviousLevel),
            Emphasis::Plain,
        );
    }
    page * paging.per_page..count.min((page + 1) * paging.per_page)
}
