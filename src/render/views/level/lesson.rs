//! The words below the board: the level's notes, its mods' captions and its unusual keys, or else its outcome.

use super::panel::{Panel, Readout, sort_readouts};
use crate::controls::{Action, Device, Topic};
use crate::game::Status;
use crate::language::{t, translated};
use crate::level::manifest::Part;
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph};
use crate::render::widgets::{Target, Ui, key_legend};
use crate::world::Dir;

/// The least room, which an outcome or a notice needs, and that of the row of keys. In points.
const LEAST_HEIGHT: i32 = 48;
const KEYS_HEIGHT: i32 = 28;

/// The sizes that the notes are tried in, in points.
const NOTE_SIZES: [i32; 4] = [17, 15, 14, 13];

/// It is measured before the board is placed.
pub struct Lesson {
    /// The notes, the link to their rest, the captions and the footnote.
    paragraphs: [Paragraph; 4],
    keys: Vec<Action>,
    pub height: i32,
}

impl Lesson {
    /// Notes that do not fit the room in any size are shown in part, with a link to the whole.
    pub fn new(ui: &Ui, room: Area, panel: &Panel, readouts: &[Readout]) -> Self {
        let width = (room.width - ui.px(36)).min(ui.px(ui.sizes.lesson_width));
        let captions = ui.keys.fill_in(&sort_readouts(readouts).1.join("  ·  "));
        let captions = ui.style(Face::Bold, 14, ui.colors.accent).wrap(&captions, width, 5);
        let footnote = ui.style(Face::Regular, 12, ui.colors.text_faint).wrap(
            &ui.keys.fill_in(&panel.footnote),
            width,
            3,
        );
        let has_keys = ui.keys.device != Device::Touch && panel.show.has(Part::Keys);
        let keys = if has_keys { keys(panel) } else { Vec::new() };
        let others =
            captions.height() + footnote.height() + if keys.is_empty() { 0 } else { ui.px(KEYS_HEIGHT) };

        // Their own line breaks would waste lines.
        let text = ui.keys.fill_in(&panel.notes.split_whitespace().take(400).collect::<Vec<_>>().join(" "));
        let wrap = |points, height: i32| {
            let style = ui.style(Face::Regular, points, ui.colors.text);
            style.page(&text, width, (height / style.line_height()).max(1))
        };
        let spare = room.height - others;
        let whole =
            NOTE_SIZES.into_iter().map(|points| wrap(points, spare)).find(|(_, rest)| rest.is_empty());
        let link = ui.style(Face::Bold, 14, ui.colors.accent);
        let (notes, more) = match whole {
            Some((notes, _)) => (notes, String::new()),
            None => {
                let how = ui.keys.instruction_here(Action::Read(Topic::Notes));
                (wrap(15, (spare - 2 * link.line_height()).min(ui.px(90))).0, t!("notes-more", how = how))
            }
        };
        let more = link.wrap(&more, width, 2);
        let height = (notes.height() + more.height() + others).max(ui.px(LEAST_HEIGHT)).min(room.height);
        Self { paragraphs: [notes, more, captions, footnote], keys, height }
    }

    pub fn draw(&self, ui: &mut Ui, mut column: Area) {
        let width = self.paragraphs.iter().map(Paragraph::width).max().unwrap_or(0);
        let written = column.strip(Side::Top, self.paragraphs.iter().map(Paragraph::height).sum());
        if width > 0 {
            let written = written.centered(width, written.height);
            ui.back_text(written.inset(-ui.px(10), -ui.px(4)));
            ui.padded_target(written, Target::Button(Action::Read(Topic::Notes)));
        }
        for paragraph in &self.paragraphs {
            ui.centred_paragraph(&mut column, paragraph);
        }
        key_legend::draw(ui, column.strip(Side::Top, ui.px(KEYS_HEIGHT)), &self.keys);
    }
}

/// The keys that have no button, and that this level needs.
fn keys(panel: &Panel) -> Vec<Action> {
    let keys = [
        (Action::Go(Dir::Up), panel.number == 1 && panel.best.is_none() && !panel.is_hub),
        (Action::Confirm, panel.has_action),
        (Action::Pan(Dir::Up), panel.has_drags),
        (Action::RightClick, panel.has_right_clicks),
        (Action::Cursor, panel.has_hidden_cursor),
        (Action::NextPiece, panel.has_selection),
        (Action::Read(Topic::Spoiler), panel.has_spoiler),
        (Action::Reshuffle, panel.is_shuffled),
    ];
    keys.into_iter().filter_map(|(action, fits)| fits.then_some(action)).collect()
}

/// Draws a win or a loss at the top of some room, and says whether there is one.
pub fn draw_outcome(ui: &mut Ui, room: Area, panel: &Panel) -> bool {
    let won =
        || if panel.is_hinted && panel.show.has(Part::HelpedBadge) { t!("won-with-help") } else { t!("won") };
    let (verdict, reason, color) = match &panel.status {
        Status::Playing => return false,
        Status::Won(None) if !panel.show.has(Part::SolvedBadge) => return false,
        Status::Won(reason) => {
            (won(), reason.as_deref().map_or_else(|| praise(panel), translated), ui.colors.success)
        }
        Status::Lost(reason) => (t!("lost"), translated(reason), ui.colors.danger),
    };
    let reason = ui.keys.fill_in(&reason);
    ui.announce(&format!("{verdict} {reason}"));
    let (bold, padding) = (ui.style(Face::Bold, 18, ui.colors.text_dark), ui.px(16));
    let (plain, width) = (ui.style(Face::Regular, 15, ui.colors.text_dark), room.width - 3 * padding);
    let heading = bold.width(&verdict) + padding;
    if heading + plain.width(&reason) <= width {
        let height = bold.line_height() + ui.px(12);
        let banner = Area { height, ..room }.centered(heading + plain.width(&reason) + 2 * padding, height);
        ui.canvas.fill_rounded(banner, ui.px(18), color);
        let mut inside = banner.inset(padding, 0);
        ui.label(inside.cut(Side::Left, heading), &verdict, bold);
        ui.label(inside, &reason, plain);
    } else {
        let paragraphs = [bold.wrap(&verdict, width, 2), plain.wrap(&reason, width, 5)];
        let height = paragraphs[0].height() + paragraphs[1].height() + ui.px(12);
        let banner = Area { y: room.y.min(room.bottom() - height), height, ..room }
            .centered(paragraphs[0].width().max(paragraphs[1].width()) + 2 * padding, height);
        ui.canvas.fill_rounded(banner, ui.px(18), color);
        let mut inside = banner.inset(0, ui.px(6));
        for paragraph in &paragraphs {
            ui.centred_paragraph(&mut inside, paragraph);
        }
    }
    true
}

/// For a win whose rules give no reason.
fn praise(panel: &Panel) -> String {
    match panel
        .par
        .filter(|_| !panel.is_hinted && panel.show.has(Part::Par))
        .map(|par| panel.moves.saturating_sub(par))
    {
        Some(0) => t!("won-at-par"),
        Some(over) => t!("won-over-par", moves = over),
        None => t!("won-plainly"),
    }
}
