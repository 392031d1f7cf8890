//! The keys that matter just now, each beside what it does.

use super::area::Area;
use super::hit_map::Target;
use super::text::{Face, Style};
use super::ui::Ui;
use super::{Panel, palette};
use crate::controls::{Action, Request, Topic};
use crate::game::Status;
use crate::language::t;
use crate::world::Dir;

/// The height of a key, in points.
const KEY_HEIGHT: i32 = 20;
/// Above each row, and between a key and its action, in points.
const KEY_GAP: i32 = 5;
/// Between two hints in a row, in points.
const HINT_GAP: i32 = 10;

struct Hint {
    key: String,
    label: String,
    /// What a click on it does.
    action: Option<Action>,
}

impl Hint {
    fn of(ui: &Ui, action: Action) -> Self {
        match action {
            Action::Go(_) => {
                let keys =
                    [Dir::Left, Dir::Up, Dir::Down, Dir::Right].map(|dir| ui.keys.name(Action::Go(dir)));
                Self { key: keys.concat(), label: t!("move"), action: None }
            }
            _ => Self { key: ui.keys.name(action), label: action.label(), action: Some(action) },
        }
    }

    fn width(&self, ui: &Ui) -> i32 {
        ui.key_width(&self.key) + ui.px(KEY_GAP) + style(ui).width(&self.label)
    }

    /// Takes its room off the left of a row.
    fn draw(&self, ui: &mut Ui, row: &mut Area) {
        let mut area = row.cut(Dir::Left, self.width(ui));
        self.action.map(|action| ui.target(area, Target::Button(action)));
        ui.key(area.cut(Dir::Left, ui.key_width(&self.key)), &self.key);
        area.cut(Dir::Left, ui.px(KEY_GAP));
        ui.label(area, &self.label, style(ui));
    }
}

fn style(ui: &Ui) -> Style {
    ui.style(Face::Regular, 12, palette::TEXT_FAINT)
}

/// Takes at most `room` pixels off the foot of a column. The last keys are left out first.
pub fn draw(ui: &mut Ui, column: &mut Area, panel: &Panel, room: i32) {
    let mut rows: Vec<(i32, Vec<Hint>)> = Vec::new();
    for hint in fitting(panel).map(|action| Hint::of(ui, action)) {
        let width = hint.width(ui);
        match rows
            .last_mut()
            .filter(|(used, row)| row.len() == 1 && used + ui.px(HINT_GAP) + width <= column.width)
        {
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
        for (at, hint) in hints.iter().enumerate() {
            // The second of a pair lines up with those of the other rows, where it can.
            if at == 1 {
                row = row.strip(Dir::Right, hint.width(ui).max(column.width / 2));
            }
            hint.draw(ui, &mut row);
            row.cut(Dir::Left, ui.px(HINT_GAP));
        }
        column.cut(Dir::Down, ui.px(KEY_GAP));
    }
}

/// Draws as many of the keys that a newcomer needs as fit, along the middle of a row.
pub fn draw_main(ui: &mut Ui, row: Area) {
    let actions =
        [Action::Go(Dir::Up), Action::Undo, Action::Restart, Action::Ask(Request::Hint), Action::Menu];
    let mut hints = Vec::from(actions.map(|action| Hint { action: None, ..Hint::of(ui, action) }));
    let gap = ui.px(2 * HINT_GAP);
    let width = |ui: &Ui, hints: &[Hint]| hints.iter().map(|hint| hint.width(ui) + gap).sum::<i32>() - gap;
    while width(ui, &hints) > row.width {
        hints.pop();
    }
    let mut row = row.centered(width(ui, &hints), ui.px(KEY_HEIGHT));
    for hint in hints {
        hint.draw(ui, &mut row);
        row.cut(Dir::Left, gap);
    }
}

/// The actions that do something now, the most needed first.
fn fitting(panel: &Panel) -> impl Iterator<Item = Action> {
    let is_playing = panel.status == Status::Playing;
    let hints = [
        (Action::Go(Dir::Up), is_playing),
        (Action::Ask(Request::Hint), is_playing),
        (Action::Undo, true),
        (Action::Restart, true),
        (Action::Replay, matches!(panel.status, Status::Won(_))),
        (Action::Confirm, is_playing && panel.has_action),
        (Action::NextPiece, is_playing && panel.has_selection),
        (Action::Read(Topic::Notes), !(panel.notes.is_empty() && panel.footnote.is_empty())),
        (Action::Read(Topic::Spoiler), panel.has_spoiler),
        (Action::Reshuffle, panel.is_shuffled),
        (Action::Help, true),
    ];
    hints.into_iter().filter_map(|(action, fits)| (fits && !panel.is_replay).then_some(action))
}
