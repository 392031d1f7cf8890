//! A page of a game's story: some text, below its picture if it has one.

use std::sync::Arc;

use crate::controls::Action;
use crate::language::t;
use crate::render::raster::{Area, Side, fitted};
use crate::render::text::Face;
use crate::render::widgets::{Emphasis, Target, Ui, sky};
use crate::rules::look::Bitmap;

/// The most that the page takes of the window.
const PAGE: (i32, i32) = (640, 620);

pub struct StoryView<'a> {
    /// What is yet to be read. The hit map tells how much of it has not fitted.
    pub text: &'a str,
    pub picture: Option<&'a Arc<Bitmap>>,
}

pub fn draw(ui: &mut Ui, story: &StoryView) {
    let (window, gap, next) = (ui.canvas.area(), ui.px(24), Target::Button(Action::Confirm));
    sky::draw(ui, window);
    ui.target(window, next);
    let room = window.inset(gap * 3 / 2, gap * 3 / 2);
    let mut room = room.centered(room.width.min(ui.px(PAGE.0)), room.height.min(ui.px(PAGE.1)));
    room.height = (room.height - ui.px(44) - gap).max(0);
    let style = ui.style(Face::Regular, 20, ui.colors.text);
    let text_room = if story.picture.is_some() { room.height / 2 } else { room.height };
    let (text, rest) = style.page(story.text, room.width, (text_room / style.line_height()).max(1));
    ui.hit_map.left_over = rest.len();
    let picture = story
        .picture
        .map(|it| (it, fitted(it, room.strip(Side::Top, room.height - text.height() - gap), false)));
    let mut column =
        room.centered(room.width, text.height() + picture.map_or(0, |(_, area)| area.height + gap));
    let foot = Area::new(room.x, column.bottom() + gap, room.width, ui.px(44));
    ui.back_text(Area { height: foot.bottom() - column.y, ..column }.inset(-gap, -gap));
    if let Some((picture, area)) = picture {
        ui.picture(Area { y: column.cut(Side::Top, area.height + gap).y, ..area }, picture);
    }
    ui.centred_paragraph(&mut column, &text);
    ui.announce(&text.lines.join(" "));
    let label = t!("story-next");
    ui.button(foot.centered(ui.button_width(&label) + 2 * gap, foot.height), &label, next, Emphasis::Strong);
}
