//! The heading and back button that the browser and the help share.

use super::hit_map::Target;
use super::sky;
use super::ui::{Emphasis, Ui};
use crate::controls::Action;
use crate::language::t;
use crate::render::raster::{Area, Side};
use crate::render::text::Face;

/// Draws the sky, a heading and the back button, and returns the area below them.
pub fn open(ui: &mut Ui, heading: &str) -> Area {
    let window = ui.canvas.area();
    sky::draw(ui, window);
    ui.announce(heading);
    let room = window.inset(ui.px(24).min(window.width / 28), ui.px(16));
    let mut body =
        room.centered(room.width.min(ui.px(ui.sizes.sheet.0)), room.height.min(ui.px(ui.sizes.sheet.1)));
    ui.back_text(body.inset(-ui.px(8), -ui.px(8)));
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
    ui.label(row, heading, style);
    body
}
