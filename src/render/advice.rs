//! What the solver has to say: a badge above the board, marks on it, and a tip below it.

use super::area::Area;
use super::drawn::Target;
use super::grid::Grid;
use super::text::{Face, Style};
use super::ui::Ui;
use super::{cards, palette, strings};
use crate::controls::{Action, Request};
use crate::game::Preview;
use crate::level::moves::Input;
use crate::rules::look::Color;
use crate::solve::Assumption;
use crate::world::{Dir, Pos};

/// The height of the badge, in points.
const BADGE_HEIGHT: i32 = 22;
/// Around the badge and between its parts, in points.
const BADGE_GAP: i32 = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    pub badge: Option<Badge>,
    pub dead_boxes: Vec<Pos>,
    pub tip: Option<Tip>,
}

/// The verdict on the level from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Badge {
    pub solvability: Solvability,
    /// The mods' words that it rests on.
    pub assumes: Vec<Assumption>,
    pub remark: Option<Remark>,
}

/// The numbers are moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvability {
    Searching,
    /// Solved, and the search for fewer moves goes on.
    Shortening(usize),
    /// Solved, and the search for fewer moves gave up.
    Within(usize),
    Fewest(usize),
    Unsolvable,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The solution stored on this line does not win.
    Broken(usize),
    /// The best stored solution has this many moves, which is more than are needed.
    Beaten(usize),
    /// The message of the error that ended the search.
    Failed(String),
}

/// A word on the position in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tip {
    Searching,
    NoneFound,
    /// Not even the level's start can be won.
    Hopeless,
    DeadEnd {
        has_dead_box: bool,
        /// How many moves a rewind takes back, once that is known.
        back: Option<usize>,
    },
    Hint(Preview),
    Playing,
    Paused(Preview),
}

pub fn draw_marks(ui: &mut Ui, grid: Grid, advice: &Advice) {
    for &pos in &advice.dead_boxes {
        let cell = grid.cell(pos).inset(grid.tile / 12, grid.tile / 12);
        ui.canvas.fill_rounded(cell, grid.share(12), palette::DANGER);
        sign(ui, cell, "✗", palette::TEXT_DARK);
    }
    let Some(Tip::Hint(preview) | Tip::Paused(preview)) = &advice.tip else { return };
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

/// Draws the badge in the top right corner of the stage.
pub fn draw_badge(ui: &mut Ui, stage: Area, badge: &Badge) {
    let gap = ui.px(BADGE_GAP);
    let mut row = stage.inset(gap, gap).strip(Dir::Up, ui.px(BADGE_HEIGHT));
    let color = match badge.solvability {
        Solvability::Searching | Solvability::Unknown => palette::TEXT_SOFT,
        Solvability::Shortening(_) | Solvability::Within(_) | Solvability::Fewest(_) => palette::SUCCESS,
        Solvability::Unsolvable => palette::ERROR_PLACE,
    };
    let remark = badge.remark.as_ref().map(|remark| (strings::remark(remark), palette::ACCENT));
    for (text, color) in [(strings::verdict(badge, ui.keys), color)].into_iter().chain(remark) {
        let (style, padding) = (ui.style(Face::Regular, 12, color), ui.px(9));
        let pill = row.cut(Dir::Right, style.width(&text) + 2 * padding);
        row.cut(Dir::Right, gap);
        ui.target(pill, Target::Button(Action::Ask(Request::SearchLonger)));
        ui.canvas.fill_rounded(pill, pill.height, palette::RAISED);
        ui.label(pill.inset(padding, 0), &text, style);
    }
}

pub fn draw_tip(ui: &mut Ui, stage: Area, tip: &Tip) {
    let (border, request) = match tip {
        Tip::Hopeless | Tip::DeadEnd { .. } => (palette::DANGER, Request::Rewind),
        Tip::Hint(_) | Tip::Playing | Tip::Paused(_) => (palette::HINT, Request::Play),
        Tip::Searching | Tip::NoneFound => (palette::EDGE, Request::SearchLonger),
    };
    let toast = cards::toast(ui, stage, &strings::tip(tip, ui.keys), border);
    // A click on a hint must not give the rest away.
    if !matches!(tip, Tip::Hint(_) | Tip::Searching) {
        ui.target(toast, Target::Button(Action::Ask(request)));
    }
}
