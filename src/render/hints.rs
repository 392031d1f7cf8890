//! The keys that matter in a level, at the foot of the panel.

use super::area::Area;
use super::strings::{self, KeyHint};
use super::text::{Face, Style};
use super::ui::Ui;
use super::{Panel, palette};
use crate::game::Status;
use crate::world::Dir;

/// The height of a key, in points.
const KEY_HEIGHT: i32 = 20;
/// Above each row, and between a key and its action, in points.
const KEY_GAP: i32 = 5;
/// Between two hints in a row, in points.
const HINT_GAP: i32 = 10;

/// Takes at most `room` pixels off the foot of a column. The keys that are easiest to guess are left out first.
pub fn draw(ui: &mut Ui, column: &mut Area, panel: &Panel, room: i32) {
    let style = ui.style(Face::Regular, 12, palette::TEXT_FAINT);
    let mut rows: Vec<(i32, Vec<KeyHint>)> = Vec::new();
    for hint in fitting(panel) {
        let width = width(ui, hint, style);
        match rows.iter_mut().find(|(used, _)| used + ui.px(HINT_GAP) + width <= column.width) {
            Some((used, row)) => {
                *used += ui.px(HINT_GAP) + width;
                row.push(hint);
            }
            None => rows.push((width, vec![hint])),
        }
    }
    rows.truncate((room.max(0) / (ui.px(KEY_HEIGHT) + ui.px(KEY_GAP))) as usize);
    for (_, hints) in rows.iter().rev() {
        let mut row = column.cut(Dir::Down, ui.px(KEY_HEIGHT));
        for (at, &(action, key)) in hints.iter().enumerate() {
            // The second of a pair lines up with those of the other rows, where it can.
            let whole = width(ui, (action, key), style);
            if at == 1 && hints.len() == 2 {
                row = row.strip(Dir::Right, whole.max(column.width / 2));
            }
            ui.key(row.cut(Dir::Left, ui.key_width(key)), key);
            row.cut(Dir::Left, ui.px(KEY_GAP));
            ui.label(row.cut(Dir::Left, style.width(action)), action, style);
            row.cut(Dir::Left, ui.px(HINT_GAP));
        }
        column.cut(Dir::Down, ui.px(KEY_GAP));
    }
}

fn width(ui: &Ui, (action, key): KeyHint, style: Style) -> i32 {
    ui.key_width(key) + ui.px(KEY_GAP) + style.width(action)
}

/// The keys that do something now, the most needed first.
fn fitting(panel: &Panel) -> impl Iterator<Item = KeyHint> {
    let is_playing = panel.status == Status::Playing;
    let is_won = matches!(panel.status, Status::Won(_));
    let hints = [
        (strings::LEVEL_KEYS, is_won && panel.count > 1),
        (strings::MOVE_KEYS, is_playing),
        (strings::SELECT_KEY, is_playing && panel.has_selection),
        (strings::UNDO_KEYS, !is_playing),
        (strings::RESTART_KEY, !is_playing),
        (strings::NOTES_KEY, !(panel.notes.is_empty() && panel.footnote.is_empty())),
        (strings::SPOILER_KEY, panel.has_spoiler),
        (strings::RESHUFFLE_KEY, panel.is_shuffled),
        (strings::UNDO_KEYS, is_playing),
        (strings::RESTART_KEY, is_playing),
        (strings::HINT_KEYS, is_playing),
        (strings::LEVEL_KEYS, !is_won && panel.count > 1),
    ];
    hints.into_iter().filter_map(|(hint, fits)| fits.then_some(hint))
}
