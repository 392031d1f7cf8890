//! What the solver has to say: a badge above the board, marks on it, and a tip below it.

use super::area::Area;
use super::grid::Viewport;
use super::hit_map::Target;
use super::text::{Face, Style};
use super::ui::Ui;
use super::{cards, palette, strings};
use crate::controls::Action;
use crate::game::Preview;
use crate::level::moves::Input;
use crate::rules::look::Color;
use crate::world::{Dir, Pos};

/// The height of the badge, in points.
const BADGE_HEIGHT: i32 = 22;
/// Around the badge and between its parts, in points.
const BADGE_GAP: i32 = 6;

/// What to show of the solver's findings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AdviceView {
    /// From the right edge leftwards.
    pub badges: Vec<Label>,
    pub dead_boxes: Vec<Pos>,
    pub hint: Option<Preview>,
    pub tip: Option<Label>,
}

/// A few words, and what a click on them does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub text: String,
    pub tone: Tone,
    pub action: Option<Action>,
}

/// What sort of news a label has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Good,
    Bad,
    Notable,
}

pub fn draw_marks(ui: &mut Ui, grid: Viewport, advice: &AdviceView) {
    for &pos in &advice.dead_boxes {
        let cell = grid.cell(pos).inset(grid.tile / 12, grid.tile / 12);
        ui.canvas.fill_rounded(cell, grid.share(12), palette::DANGER);
        sign(ui, cell, "✗", palette::TEXT_DARK);
    }
    let Some(preview) = &advice.hint else { return };
    for &pos in preview.cells.iter().chain(&preview.pick) {
        ui.canvas.frame(grid.cell(pos), grid.share(5), palette::HINT);
    }
    for &pos in &preview.cells {
        let (cell, side) = (grid.cell(pos), grid.share(52).max(ui.px(12)));
        let (dx, dy) = if let Input::Go(dir) = preview.made.input { dir.delta() } else { (0, 0) };
        let reach = grid.share(62);
        let disc = Area { x: cell.x + dx * reach, y: cell.y + dy * reach, ..cell }.centered(side, side);
        let rim = grid.share(3);
        ui.canvas.fill_rounded(disc.inset(-rim, -rim), side, palette::SHADE);
        ui.canvas.fill_rounded(disc, side, palette::HINT);
        let is_click = matches!(preview.made.input, Input::Click { .. });
        sign(
            ui,
            disc,
            &if is_click { "+".into() } else { strings::input(preview.made.input) },
            palette::TEXT_DARK,
        );
    }
}

/// Draws one character to fill a square.
fn sign(ui: &mut Ui, square: Area, text: &str, color: Color) {
    let style = Style { face: Face::Bold, size: (square.height * 3 / 4).max(1), color };
    ui.label(square.centered(style.width(text), square.height), text, style);
}

/// Draws the badges in the top right corner of the stage.
pub fn draw_badges(ui: &mut Ui, stage: Area, badges: &[Label]) {
    let gap = ui.px(BADGE_GAP);
    let mut row = stage.inset(gap, gap).strip(Dir::Up, ui.px(BADGE_HEIGHT));
    for Label { text, tone, action } in badges {
        let color = match tone {
            Tone::Neutral => palette::TEXT_SOFT,
            Tone::Good => palette::SUCCESS,
            Tone::Bad => palette::ERROR_PLACE,
            Tone::Notable => palette::ACCENT,
        };
        let (style, padding) = (ui.style(Face::Regular, 12, color), ui.px(9));
        let pill = row.cut(Dir::Right, style.width(text) + 2 * padding);
        row.cut(Dir::Right, gap);
        if let Some(action) = *action {
            ui.target(pill, Target::Button(action));
        }
        ui.canvas.fill_rounded(pill, pill.height, palette::RAISED);
        ui.label(pill.inset(padding, 0), text, style);
    }
}

pub fn draw_tip(ui: &mut Ui, stage: Area, tip: &Label) {
    let border = match tip.tone {
        Tone::Bad => palette::DANGER,
        Tone::Good => palette::HINT,
        Tone::Neutral | Tone::Notable => palette::EDGE,
    };
    let toast = cards::toast(ui, stage, &tip.text, border);
    if let Some(action) = tip.action {
        ui.target(toast, Target::Button(action));
    }
}
