//! A screen of choices, beside a heading, some words and a picture.

use std::sync::Arc;
use std::time::Duration;

use crate::controls::Device;
use crate::game::Scene;
use crate::language;
use crate::render::board::{Motion, Tiles, draw_moving};
use crate::render::raster::{Area, Side, fitted};
use crate::render::text::Face;
use crate::render::widgets::{Emphasis, List, Target, TextField, Ui, cards, key_legend, sky};
use crate::rules::look::Bitmap;

#[derive(Clone, Default)]
pub struct Menu<'a> {
    pub heading: String,
    /// It stands before the heading.
    pub logo: Option<&'a Arc<Bitmap>>,
    pub paragraphs: Vec<String>,
    pub picture: Option<&'a Scene>,
    /// The way to that picture, and how long it has idled.
    pub motion: Option<Motion<'a>>,
    pub idle: Option<Duration>,
    pub items: Vec<Item>,
    /// Whether the main keys are named along the foot.
    pub shows_keys: bool,
    pub notice: Option<&'a str>,
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub label: String,
    /// How a setting stands.
    pub value: Option<String>,
}

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, menu: &Menu, list: &mut List, field: Option<&mut TextField>) {
    let window = ui.canvas.area();
    sky::draw(ui, window);
    for text in [&menu.heading].into_iter().chain(&menu.paragraphs) {
        ui.announce(text);
    }
    let mut room = window.inset(ui.px(28), ui.px(18));
    if menu.shows_keys && ui.keys.device != Device::Touch {
        let foot = room.cut(Side::Bottom, ui.px(34));
        key_legend::draw(ui, foot, &key_legend::MAIN);
    }
    let is_wide = window.width >= window.height;
    let (width, height) =
        if is_wide { (ui.sizes.menu.0, ui.sizes.menu.1) } else { (ui.sizes.menu.1, ui.sizes.menu.0) };
    let mut words = room.centered(room.width.min(ui.px(width)), room.height.min(ui.px(height)));
    let items = if is_wide {
        let column = words.cut(Side::Right, ui.px(ui.sizes.menu_items_width).min(words.width / 2));
        column.centered(
            column.width,
            column.height.max(menu.items.len() as i32 * least_pitch(ui)).min(room.height),
        )
    } else {
        words.cut(
            Side::Bottom,
            (menu.items.len() as i32 * ui.px(ui.sizes.menu_item.0 + ui.sizes.menu_item.1)).min(
                words.height * if menu.picture.is_some() || menu.paragraphs.len() > 1 { 3 } else { 4 } / 5,
            ),
        )
    };
    words.cut(if is_wide { Side::Right } else { Side::Bottom }, ui.px(36));
    draw_words(ui, tiles, words, menu, field);
    draw_items(ui, items, &menu.items, list);
    if let Some(notice) = menu.notice {
        cards::toast(ui, window, notice, ui.colors.edge);
    }
}

/// The heading, the paragraphs, the text field and the picture, centred vertically.
fn draw_words(ui: &mut Ui, tiles: &mut Tiles, room: Area, menu: &Menu, mut field: Option<&mut TextField>) {
    let logo_side = if menu.logo.is_some() { ui.px(72) } else { 0 };
    let mut style = ui.style(Face::Bold, 50, ui.colors.text);
    while style.size > ui.px(16) && style.width(&menu.heading) > room.width - logo_side * 5 / 4 {
        style.size -= 1;
    }
    let (prose, gap) = (ui.style(Face::Regular, 16, ui.colors.text_soft), ui.px(12));
    let paragraphs: Vec<_> = menu.paragraphs.iter().map(|text| prose.wrap(text, room.width, 8)).collect();
    let head = logo_side.max(style.line_height());
    let typed = field.as_mut().map_or(0, |field| field.lay_out(ui, prose, room.width, 2));
    let field_height = if field.is_some() { typed + 2 * gap } else { 0 };
    let written = head + gap + field_height + paragraphs.iter().map(|text| text.height() + gap).sum::<i32>();
    let spare = Area { height: (room.height - written - gap).min(ui.px(260)), ..room };
    let picture = menu.picture.filter(|_| spare.height >= ui.px(48));
    let picture = picture.map(|scene| (scene, ui.fit_board(scene, spare).frame()));

    let height = written + picture.map_or(0, |(_, area)| area.height + gap);
    let mut column = room.centered(room.width, height.min(room.height));
    ui.back_text(column.inset(-ui.px(14), -ui.px(14)));
    let mut heading = column.cut(Side::Top, head);
    if let Some(logo) = menu.logo {
        ui.picture(
            fitted(logo, heading.cut(Side::Left, logo_side).centered(logo_side, logo_side), false),
            logo,
        );
    }
    heading.cut(Side::Left, logo_side / 4);
    ui.write(&mut heading.centered(heading.width, style.line_height()), &menu.heading, style, 1);
    for paragraph in &paragraphs {
        column.cut(Side::Top, gap);
        ui.paragraph(&mut column, paragraph);
    }
    if let Some(field) = field {
        column.cut(Side::Top, gap);
        field.draw(ui, column.cut(Side::Top, field_height), prose, typed);
    }
    if let Some((scene, area)) = picture {
        let area = column.strip(Side::Bottom, area.height).strip(Side::Left, area.width);
        draw_moving(ui, tiles, scene, area, menu.motion, menu.idle);
    }
}

/// The least height of an item with its gap.
fn least_pitch(ui: &Ui) -> i32 {
    ui.px(ui.sizes.least_target.max(34)) + 2 * ui.px(ui.sizes.menu_item.1 / 2)
}

fn draw_items(ui: &mut Ui, room: Area, items: &[Item], list: &mut List) {
    let (count, (height, gap)) = (items.len().max(1) as i32, ui.sizes.menu_item);
    let pitch = ui.px(height + gap).min(room.height / count).max(least_pitch(ui));
    let is_mirrored = language::in_use().is_right_to_left();
    list.lay_out(ui, room.centered(room.width, room.height.min(pitch * count)), 0..items.len(), 1, |_| pitch);
    list.draw(ui, |ui, index, row| {
        let (item, has_focus) = (&items[index], index == list.focus());
        let area = row.inset(0, ui.px(gap / 2));
        let emphasis = if has_focus { Emphasis::Strong } else { Emphasis::Plain };
        let mut style = ui.button_background(area, Target::Item(index), emphasis);
        ui.name(Target::Item(index), &[&item.label, item.value.as_deref().unwrap_or("")], has_focus);
        style.size = ui.px(16);
        let mut inside = area.inset(ui.px(16), 0);
        let value = item.value.as_deref().unwrap_or(if has_focus { "›" } else { "" });
        let plain = ui.style(Face::Regular, 14, style.color);
        let (start, end) = if is_mirrored { (Side::Right, Side::Left) } else { (Side::Left, Side::Right) };
        let value = if is_mirrored && value == "›" { "‹" } else { value };
        ui.label(inside.cut(end, plain.width(value)), value, plain);
        if style.width(&item.label) > inside.width {
            style.size = ui.px(13);
        }
        let label = style.wrap(&item.label, inside.width, (inside.height / style.line_height()).max(1));
        ui.paragraph(&mut inside.strip(start, label.width()).centered(label.width(), label.height()), &label);
    });
}
