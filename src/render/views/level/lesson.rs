//! The words below the board: the level's notes, its mods' captions and its unusual keys, or else its outcome.

use super::panel::{Panel, Readout, sort_readouts};
use crate::controls::{Action, Device, Topic};
use crate::game::Status;
use crate::language::{t, translated};
use crate::render::raster::{Area, Side};
use crate::render::text::{ELLIPSIS, Face, Paragraph};
use crate::render::widgets::{Target, Ui, key_legend};
use crate::world::Dir;

/// The least room, which an outcome or a notice needs, and that of the row of keys. In points.
const LEAST_HEIGHT: i32 = 48;
const KEYS_HEIGHT: i32 = 28;

/// It is measured before the board is placed.
pub struct Lesson {
    paragraphs: [Paragraph; 3],
    keys: Vec<Action>,
    pub height: i32,
}

impl Lesson {
    pub fn new(ui: &Ui, stage: Area, panel: &Panel, readouts: &[Readout]) -> Self {
        let width = (stage.width - ui.px(32)).min(ui.px(ui.sizes.lesson_width));
        let lines = (stage.height / ui.px(190)).clamp(1, 4);
        // Its own line breaks would waste the few lines that there are.
        let notes = ui.keys.fill_in(&panel.notes).split_whitespace().take(200).collect::<Vec<_>>().join(" ");
        let paragraphs = [
            ui.style(Face::Regular, 17, ui.colors.text).wrap(&notes, width, lines),
            ui.style(Face::Bold, 14, ui.colors.accent).wrap(
                &ui.keys.fill_in(&sort_readouts(readouts).1.join("  ·  ")),
                width,
                lines + 1,
            ),
            ui.style(Face::Regular, 12, ui.colors.text_faint).wrap(
                &ui.keys.fill_in(&panel.footnote),
                width,
                1,
            ),
        ];
        let is_cut =
            paragraphs.iter().any(|text| text.lines.last().is_some_and(|line| line.ends_with(ELLIPSIS)));
        let keys = if ui.keys.device == Device::Touch { Vec::new() } else { keys(panel, is_cut) };
        let height = paragraphs.iter().map(Paragraph::height).sum::<i32>()
            + if keys.is_empty() { 0 } else { ui.px(KEYS_HEIGHT) };
        Self { paragraphs, keys, height: height.max(ui.px(LEAST_HEIGHT)).min(stage.height / 3) }
    }

    pub fn draw(&self, ui: &mut Ui, mut column: Area) {
        for paragraph in &self.paragraphs {
            let area = column.strip(Side::Top, paragraph.height());
            ui.target(
                area.centered(paragraph.width(), area.height),
                Target::Button(Action::Read(Topic::Notes)),
            );
            ui.centred_paragraph(&mut column, paragraph);
        }
        key_legend::draw(ui, column.strip(Side::Top, ui.px(KEYS_HEIGHT)), &self.keys);
    }
}

/// The keys that have no button, and that this level needs.
fn keys(panel: &Panel, has_more_notes: bool) -> Vec<Action> {
    let keys = [
        (Action::Go(Dir::Up), panel.number == 1 && panel.best.is_none() && !panel.is_hub),
        (Action::Confirm, panel.has_action),
        (Action::Pan(Dir::Up), panel.has_drags),
        (Action::RightClick, panel.has_right_clicks),
        (Action::Cursor, panel.has_hidden_cursor),
        (Action::NextPiece, panel.has_selection),
        (Action::Read(Topic::Notes), has_more_notes),
        (Action::Read(Topic::Spoiler), panel.has_spoiler),
        (Action::Reshuffle, panel.is_shuffled),
    ];
    keys.into_iter().filter_map(|(action, fits)| fits.then_some(action)).collect()
}

/// Draws a win or a loss at the top of some room, and says whether there is one.
pub fn draw_outcome(ui: &mut Ui, room: Area, panel: &Panel) -> bool {
    let won = || if panel.is_hinted { t!("won-with-help") } else { t!("won") };
    let (verdict, reason, color) = match &panel.status {
        Status::Playing => return false,
        Status::Won(reason) => {
            (won(), reason.as_deref().map_or_else(|| praise(panel), translated), ui.colors.success)
        }
        Status::Lost(reason) => (t!("lost"), translated(reason), ui.colors.danger),
    };
    let reason = ui.keys.fill_in(&reason);
    ui.announce(&format!("{verdict} {reason}"));
    let (bold, padding) = (ui.style(Face::Bold, 18, ui.colors.text_dark), ui.px(16));
    let heading = bold.width(&verdict) + padding;
    let reason =
        ui.style(Face::Regular, 15, ui.colors.text_dark).wrap(&reason, room.width - heading - 3 * padding, 2);
    let height = reason.height().max(bold.line_height()) + ui.px(12);
    let banner = Area { height, ..room }.centered(heading + reason.width() + 2 * padding, height);
    ui.canvas.fill_rounded(banner, ui.px(18), color);
    let mut inside = banner.inset(padding, 0);
    ui.label(inside.cut(Side::Left, heading), &verdict, bold);
    ui.paragraph(&mut inside.centered(inside.width, reason.height()), &reason);
    true
}

/// For a win whose rules give no reason.
fn praise(panel: &Panel) -> String {
    match panel.par.filter(|_| !panel.is_hinted).map(|par| panel.moves.saturating_sub(par)) {
        Some(0) => t!("won-at-par"),
        Some(over) => t!("won-over-par", moves = over),
        None => t!("won-plainly"),
    }
}
