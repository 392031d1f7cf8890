//! A screen of choices, beside a heading, some words and a picture.

use std::sync::Arc;
use std::time::Duration;

use crate::game::Scene;
use crate::render::board::{Motion, Still, Tiles, draw_motion, draw_scene};
use crate::render::raster::{Area, Side, fitted};
use crate::render::text::Face;
use crate::render::widgets::{Emphasis, Paging, Target, Ui, cards, key_legend, sheet, sky};
use crate::rules::look::Bitmap;

/// So many items are squeezed onto one page. With more, each takes at least so many points.
const MOST_SQUEEZED: usize = 14;
const LEAST_PITCH: i32 = 40;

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
    /// The item that the keyboard is on.
    pub focus: usize,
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

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, menu: &Menu) {
    let window = ui.canvas.area();
    sky::draw(ui, window);
    let mut room = window.inset(ui.px(28), ui.px(18));
    if menu.shows_keys {
        let foot = room.cut(Side::Bottom, ui.px(34));
        key_legend::draw(ui, foot, &key_legend::MAIN);
    }
    let is_wide = window.width >= window.height;
    let (width, height) =
        if is_wide { (ui.sizes.menu.0, ui.sizes.menu.1) } else { (ui.sizes.menu.1, ui.sizes.menu.0) };
    let mut words = room.centered(room.width.min(ui.px(width)), room.height.min(ui.px(height)));
    let items = if is_wide {
        words.cut(Side::Right, ui.px(ui.sizes.menu_items_width).min(words.width / 2))
    } else {
        words.cut(
            Side::Bottom,
            (menu.items.len() as i32 * ui.px(ui.sizes.menu_item.0 + ui.sizes.menu_item.1))
                .min(words.height * 3 / 5),
        )
    };
    words.cut(if is_wide { Side::Right } else { Side::Bottom }, ui.px(36));
    draw_words(ui, tiles, words, menu);
    draw_items(ui, items, menu);
    if let Some(notice) = menu.notice {
        cards::toast(ui, window, notice, ui.colors.edge);
    }
}

/// The heading, the paragraphs and the picture, together midway down their room.
fn draw_words(ui: &mut Ui, tiles: &mut Tiles, room: Area, menu: &Menu) {
    let moon = if menu.logo.is_some() { ui.px(72) } else { 0 };
    let mut style = ui.style(Face::Bold, 50, ui.colors.text);
    while style.size > ui.px(16) && style.width(&menu.heading) > room.width - moon * 5 / 4 {
        style.size -= 1;
    }
    let (prose, gap) = (ui.style(Face::Regular, 16, ui.colors.text_soft), ui.px(12));
    let paragraphs: Vec<_> = menu.paragraphs.iter().map(|text| prose.wrap(text, room.width, 5)).collect();
    let head = moon.max(style.line_height());
    let written = head + gap + paragraphs.iter().map(|text| text.height() + gap).sum::<i32>();
    let spare = Area { height: (room.height - written - gap).min(ui.px(260)), ..room };
    let picture = menu.picture.filter(|_| spare.height >= ui.px(48));
    let picture = picture.map(|scene| (scene, ui.fit_board(scene.width, scene.height, spare).area));

    let height = written + picture.map_or(0, |(_, area)| area.height + gap);
    let mut column = room.centered(room.width, height.min(room.height));
    let mut heading = column.cut(Side::Top, head);
    if let Some(logo) = menu.logo {
        ui.picture(fitted(logo, heading.cut(Side::Left, moon).centered(moon, moon), false), logo);
    }
    heading.cut(Side::Left, moon / 4);
    ui.label(heading, &menu.heading, style);
    for paragraph in &paragraphs {
        column.cut(Side::Top, gap);
        ui.paragraph(&mut column, paragraph);
    }
    if let Some((scene, area)) = picture {
        let area = column.strip(Side::Bottom, area.height).strip(Side::Left, area.width);
        let viewport = ui.fit_board(scene.width, scene.height, area);
        let (seen, margin) = (ui.canvas.seen(), viewport.tile / 3);
        ui.canvas.clip(area.inset(-margin, -margin).overlap(seen));
        draw_scene(&mut ui.canvas, tiles, ui.theme, Still::new(scene, viewport, menu.idle), |sprite| {
            menu.motion.is_some_and(|motion| motion.animation.moves(sprite))
        });
        ui.canvas.clip(seen);
        menu.motion
            .into_iter()
            .for_each(|motion| draw_motion(&mut ui.canvas, tiles, ui.colors, viewport, motion, menu.idle));
    }
}

/// A long list is broken into pages.
fn draw_items(ui: &mut Ui, mut room: Area, menu: &Menu) {
    let (least, mut page) = (ui.px(LEAST_PITCH), 0..menu.items.len());
    if menu.items.len() > MOST_SQUEEZED {
        let pager = room.cut(Side::Bottom, least);
        let paging = Paging { columns: 1, per_page: (room.height / least).max(1) as usize };
        page = sheet::turn_to(ui, pager, paging, menu.focus, menu.items.len());
    }
    let count = page.len().max(1) as i32;
    let pitch = ui.px(ui.sizes.menu_item.0 + ui.sizes.menu_item.1).min(room.height / count);
    let mut column = room.centered(room.width, pitch * count);
    for (index, item) in page.clone().zip(&menu.items[page]) {
        let area = column
            .cut(Side::Top, pitch)
            .inset(0, pitch * ui.sizes.menu_item.1 / (ui.sizes.menu_item.0 + ui.sizes.menu_item.1) / 2);
        let emphasis = if index == menu.focus { Emphasis::Strong } else { Emphasis::Plain };
        let mut style = ui.plate(area, Target::Item(index), emphasis);
        style.size = ui.px(16);
        let mut inside = area.inset(ui.px(16), 0);
        let value = item.value.as_deref().unwrap_or(if index == menu.focus { "›" } else { "" });
        let plain = ui.style(Face::Regular, 14, style.color);
        ui.label(inside.cut(Side::Right, plain.width(value)), value, plain);
        ui.label(inside, &item.label, style);
    }
}
