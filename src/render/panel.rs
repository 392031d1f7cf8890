//! The level's name, counters, outcome and keys.

use super::area::Area;
use super::strings::KeyHint;
use super::text::Face;
use super::ui::{CARD_RADIUS, Ui};
use super::{Panel, palette, strings};
use crate::game::Status;
use crate::world::Dir;

/// The height of a key, in points.
const KEY_HEIGHT: i32 = 22;
/// The space above each row of keys, in points.
const KEY_GAP: i32 = 5;
/// How many lines of notes come before the keys when room is short.
const NOTE_LINES: i32 = 3;

/// Fills the panel from the top. When room is short the notes are cut, and the last keys left out.
pub fn draw(ui: &mut Ui, area: Area, panel: &Panel) {
    let is_band = area.width == ui.canvas.area().width;
    ui.canvas.fill(area, palette::PANEL);
    ui.canvas.fill(area.strip(if is_band { Dir::Down } else { Dir::Right }, ui.px(1)), palette::LINE);

    let mut column = area.inset(ui.px(24), ui.px(24));
    // Above the board, the panel is two columns: words, and the state of play.
    let mut beside = is_band.then(|| column.cut(Dir::Right, column.width / 2));
    if is_band {
        column.cut(Dir::Right, ui.px(20));
    }
    heading(ui, &mut column, panel);
    let play = beside.as_mut().unwrap_or(&mut column);
    counters(ui, play, panel);
    outcome(ui, play, &panel.status);
    let style = ui.style(Face::Regular, 13, palette::TEXT_SOFT);
    // Once a level is over, how to go on matters more than its notes.
    let is_playing = panel.status == Status::Playing;
    let kept_lines = if is_playing && !is_band { NOTE_LINES } else { 0 };
    let kept = style.wrap(&panel.notes, play.width, kept_lines).height();
    let hints = match panel.status {
        Status::Playing => {
            &[strings::MOVE_KEYS, strings::UNDO_KEYS, strings::RESTART_KEYS, strings::LEVEL_KEYS][..]
        }
        Status::Won(_) => &[strings::LEVEL_KEYS, strings::UNDO_KEYS, strings::RESTART_KEYS],
        Status::Lost(_) => &[strings::UNDO_KEYS, strings::RESTART_KEYS, strings::LEVEL_KEYS],
    };
    key_hints(ui, play, hints, play.height - kept);
    ui.write(&mut column, &panel.notes, style, i32::MAX);
}

fn heading(ui: &mut Ui, column: &mut Area, panel: &Panel) {
    if panel.count > 0 {
        let place = strings::level_of(panel.number, panel.count);
        ui.write(column, &place, ui.style(Face::Bold, 11, palette::ACCENT), 1);
        ui.gap(column, 6);
        let track = column.cut(Dir::Up, ui.px(3));
        let reached = (track.width as f32 * (panel.number as f32 / panel.count as f32).min(1.0)) as i32;
        ui.canvas.fill_rounded(track, track.height, palette::LINE);
        ui.canvas.fill_rounded(track.strip(Dir::Left, reached.max(ui.px(3))), track.height, palette::ACCENT);
        ui.gap(column, 14);
    }
    let untitled = (panel.title.is_empty() && panel.number > 0).then(|| strings::untitled(panel.number));
    ui.write(column, untitled.as_ref().unwrap_or(&panel.title), ui.style(Face::Bold, 21, palette::TEXT), 2);
    if !panel.author.is_empty() {
        ui.write(column, &strings::by(&panel.author), ui.style(Face::Regular, 13, palette::TEXT_FAINT), 1);
    }
    ui.gap(column, 18);
}

fn counters(ui: &mut Ui, column: &mut Area, panel: &Panel) {
    let row = column.cut(Dir::Up, ui.px(62));
    for (side, name, count) in
        [(Dir::Left, strings::MOVES, panel.moves), (Dir::Right, strings::PUSHES, panel.pushes)]
    {
        let card = row.strip(side, (row.width - ui.px(8)) / 2);
        ui.canvas.fill_rounded(card, ui.px(CARD_RADIUS), palette::RAISED);
        let mut inside = card.inset(ui.px(12), ui.px(8));
        ui.write(&mut inside, name, ui.style(Face::Regular, 11, palette::TEXT_FAINT), 1);
        // A long number shrinks, since one that is cut short would mislead.
        let count = count.to_string();
        let mut style = ui.style(Face::Bold, 22, palette::TEXT);
        while style.size > 1 && style.width(&count) > inside.width {
            style.size -= 1;
        }
        ui.label(inside, &count, style);
    }
    ui.gap(column, 16);
}

fn outcome(ui: &mut Ui, column: &mut Area, status: &Status) {
    let (verdict, reason, color) = match status {
        Status::Playing => return,
        Status::Won(reason) => {
            (strings::WON, reason.as_deref().unwrap_or(strings::WON_REASON), palette::SUCCESS)
        }
        Status::Lost(reason) => (strings::LOST, reason.as_str(), palette::DANGER),
    };
    let padding = ui.px(12);
    let room = column.inset(padding, padding);
    let verdict = ui.style(Face::Bold, 18, palette::TEXT_DARK).wrap(verdict, room.width, 1);
    let style = ui.style(Face::Regular, 13, palette::TEXT_DARK);
    let reason = style.wrap(reason, room.width, (room.height - verdict.height()) / style.line_height());
    let card = column.cut(Dir::Up, verdict.height() + reason.height() + 2 * padding);
    ui.canvas.fill_rounded(card, ui.px(CARD_RADIUS), color);
    let mut inside = card.inset(padding, padding);
    ui.paragraph(&mut inside, &verdict);
    ui.paragraph(&mut inside, &reason);
    ui.gap(column, 16);
}

/// Lists as many keys as fit in `room` pixels at the foot of the column.
fn key_hints(ui: &mut Ui, column: &mut Area, hints: &[KeyHint], room: i32) {
    let rows = room.max(0) / (ui.px(KEY_HEIGHT) + ui.px(KEY_GAP));
    for (action, keys) in hints.iter().take(rows as usize).rev() {
        let mut row = column.cut(Dir::Down, ui.px(KEY_HEIGHT));
        keys.iter().rev().for_each(|key| ui.key(&mut row, key));
        ui.label(row, action, ui.style(Face::Regular, 13, palette::TEXT_FAINT));
        column.cut(Dir::Down, ui.px(KEY_GAP));
    }
}
