//! A screen of choices, beside a heading, some words and a picture.

use super::area::Area;
use super::grid::Viewport;
use super::hit_map::{HitMap, Target};
use super::text::Face;
use super::tiles::Tiles;
use super::ui::{Controls, Emphasis, Ui};
use super::{Frame, Renderer, board, cards, hints, palette, sky};
use crate::game::Scene;
use crate::world::Dir;

/// The most that a menu takes of the window, in points.
const LARGEST: (i32, i32) = (860, 470);
/// The column of items, in points.
const ITEMS_WIDTH: i32 = 320;
/// An item and the gap below it, in points.
const ITEM: (i32, i32) = (44, 10);

#[derive(Clone, Debug, Default)]
pub struct Menu<'a> {
    pub heading: String,
    pub paragraphs: Vec<String>,
    pub picture: Option<&'a Scene>,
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

impl Renderer {
    pub fn draw_menu(&mut self, frame: &mut Frame, controls: Controls, menu: &Menu) -> HitMap {
        let mut ui = Ui::new(frame, &mut self.typesetter, controls);
        let window = ui.canvas.area();
        sky::draw(&mut ui, window);
        let mut room = window.inset(ui.px(28), ui.px(18));
        if menu.shows_keys {
            let foot = room.cut(Dir::Down, ui.px(34));
            hints::draw_main(&mut ui, foot);
        }
        let is_wide = window.width >= window.height;
        let (width, height) = if is_wide { (LARGEST.0, LARGEST.1) } else { (LARGEST.1, LARGEST.0) };
        let mut words = room.centered(room.width.min(ui.px(width)), room.height.min(ui.px(height)));
        let items = if is_wide {
            words.cut(Dir::Right, ui.px(ITEMS_WIDTH).min(words.width / 2))
        } else {
            words.cut(Dir::Down, (menu.items.len() as i32 * ui.px(ITEM.0 + ITEM.1)).min(words.height * 3 / 5))
        };
        words.cut(if is_wide { Dir::Right } else { Dir::Down }, ui.px(36));
        draw_words(&mut ui, &mut self.tiles, words, menu);
        draw_items(&mut ui, items, menu);
        if let Some(notice) = menu.notice {
            cards::toast(&mut ui, window, notice, palette::EDGE);
        }
        ui.drawn
    }
}

/// The heading, the paragraphs and the picture, together midway down their room.
fn draw_words(ui: &mut Ui, tiles: &mut Tiles, room: Area, menu: &Menu) {
    let moon = ui.px(48);
    let mut style = ui.style(Face::Bold, 46, palette::TEXT);
    while style.size > ui.px(16) && style.width(&menu.heading) > room.width - moon * 5 / 4 {
        style.size -= 1;
    }
    let (prose, gap) = (ui.style(Face::Regular, 16, palette::TEXT_SOFT), ui.px(12));
    let paragraphs: Vec<_> = menu.paragraphs.iter().map(|text| prose.wrap(text, room.width, 5)).collect();
    let head = moon.max(style.line_height());
    let written = head + gap + paragraphs.iter().map(|text| text.height() + gap).sum::<i32>();
    let spare = Area { height: (room.height - written - gap).min(ui.px(260)), ..room };
    let picture = menu.picture.filter(|_| spare.height >= ui.px(48));
    let picture = picture.map(|scene| (scene, Viewport::fit(scene.width, scene.height, spare, ui.unit).area));

    let height = written + picture.map_or(0, |(_, area)| area.height + gap);
    let mut column = room.centered(room.width, height.min(room.height));
    let mut heading = column.cut(Dir::Up, head);
    sky::draw_moon(ui, heading.cut(Dir::Left, moon).centered(moon, moon));
    heading.cut(Dir::Left, moon / 4);
    ui.label(heading, &menu.heading, style);
    for paragraph in &paragraphs {
        column.cut(Dir::Up, gap);
        ui.paragraph(&mut column, paragraph);
    }
    if let Some((scene, area)) = picture {
        let area = column.strip(Dir::Down, area.height).strip(Dir::Left, area.width);
        board::draw(
            &mut ui.canvas,
            tiles,
            scene,
            Viewport::fit(scene.width, scene.height, area, ui.unit),
            |_| false,
        );
    }
}

fn draw_items(ui: &mut Ui, room: Area, menu: &Menu) {
    let count = menu.items.len().max(1) as i32;
    let pitch = ui.px(ITEM.0 + ITEM.1).min(room.height / count);
    let mut column = room.centered(room.width, pitch * count);
    for (index, item) in menu.items.iter().enumerate() {
        let area = column.cut(Dir::Up, pitch).inset(0, pitch * ITEM.1 / (ITEM.0 + ITEM.1) / 2);
        let emphasis = if index == menu.focus { Emphasis::Strong } else { Emphasis::Plain };
        let mut style = ui.plate(area, Target::Item(index), emphasis);
        style.size = ui.px(15);
        let mut inside = area.inset(ui.px(16), 0);
        let value = item.value.as_deref().unwrap_or(if index == menu.focus { "›" } else { "" });
        let plain = ui.style(Face::Regular, 14, style.color);
        ui.label(inside.cut(Dir::Right, plain.width(value)), value, plain);
        ui.label(inside, &item.label, style);
    }
}
