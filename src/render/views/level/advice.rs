//! Shows the solver's advice: badges above the board, marks on it, and a tip below it.

use std::collections::HashSet;

use crate::controls::Action;
use crate::game::{Movers, NextAction, Preview};
use crate::level::moves::Input;
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::theme::Colors;
use crate::render::widgets::{Target, Ui, Viewport, cards, middle_of, move_text};
use crate::rules::look::Color;
use crate::world::{Dir, Pos};

/// What to show of the solver's findings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AdviceView {
    /// From the right edge leftwards.
    pub badges: Vec<Label>,
    pub dead_boxes: Vec<Pos>,
    pub hint: Option<Preview>,
    pub next_action: NextAction,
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

impl Tone {
    pub(in crate::render) fn color(self, colors: &Colors) -> Color {
        match self {
            Self::Neutral => colors.text_soft,
            Self::Good => colors.success,
            Self::Bad => colors.error_place,
            Self::Notable => colors.accent,
        }
    }
}

pub fn draw_marks(ui: &mut Ui, viewport: Viewport, advice: &AdviceView) {
    for &pos in &advice.dead_boxes {
        let (cell, side) = (viewport.cell(pos), viewport.share(56).max(ui.px(12).min(viewport.tile)));
        let (disc, rim) = (cell.centered(side, side), viewport.share(3));
        ui.canvas.fill_rounded(disc.inset(-rim, -rim), side, ui.colors.shade);
        ui.canvas.fill_rounded(disc, side, ui.colors.danger);
        ui.sign(disc, "✗", ui.colors.text_dark);
    }
    let NextAction { walk, route, .. } = &advice.next_action;
    for (&pos, radius) in walk.iter().map(|pos| (pos, 7)).chain(route.iter().skip(1).map(|pos| (pos, 12))) {
        let middle = viewport.pixel_at(middle_of(pos));
        ui.canvas.fill_circle(middle, viewport.share(radius + 3) as f32, ui.colors.shade);
        ui.canvas.fill_circle(middle, viewport.share(radius) as f32, ui.colors.hint);
    }
    for &pos in route.first().into_iter().chain(route.last()) {
        ui.canvas.frame(viewport.cell(pos), viewport.share(6), ui.colors.hint);
    }
    let Some(preview) = &advice.hint else { return };
    let (dir, text) = match preview.made.input {
        Input::Go(dir) | Input::Drag { dir, .. } => (Some(dir), move_text::arrow(dir).into()),
        Input::Click { .. } => (None, "+".into()),
        Input::RightClick { .. } => (None, "✱".into()),
        Input::Choose { choice, .. } => (None, choice.to_string()),
        Input::Tick => (None, "…".into()),
        Input::Named(name) => {
            let action = ui.keys.mod_action(&name.to_string());
            (None, action.map(|action| move_text::key_sign(ui.keys, action)).unwrap_or_default())
        }
        input => (None, move_text::input(input)),
    };
    // The cells of one piece share an outline, and only its front has signs.
    let is_one = matches!(preview.made.movers, Movers::Only(_));
    let body: HashSet<_> = preview.cells.iter().filter(|_| is_one).collect();
    let is_inner = |pos: Pos, dir| body.contains(&pos) && body.contains(&pos.next(dir));
    for &pos in preview.cells.iter().chain(&preview.pick).filter(|_| route.is_empty()) {
        let sides = Dir::ALL.into_iter().zip([Side::Top, Side::Right, Side::Bottom, Side::Left]);
        for (_, side) in sides.filter(|&(dir, _)| !is_inner(pos, dir)) {
            ui.canvas.fill(viewport.cell(pos).strip(side, viewport.share(5)), ui.colors.hint);
        }
    }
    for &pos in preview.cells.iter().filter(|&&pos| !dir.is_some_and(|dir| is_inner(pos, dir))) {
        let (cell, side) = (viewport.cell(pos), viewport.share(52).max(ui.px(12)));
        let (dx, dy) = dir.map_or((0, 0), |dir| dir.delta());
        let reach = viewport.share(62);
        let disc = Area { x: cell.x + dx * reach, y: cell.y + dy * reach, ..cell }.centered(side, side);
        let rim = viewport.share(3);
        ui.canvas.fill_rounded(disc.inset(-rim, -rim), side, ui.colors.shade);
        ui.canvas.fill_rounded(disc, side, ui.colors.hint);
        ui.sign(disc, &text, ui.colors.text_dark);
    }
}

/// Draws the badges in the top right corner of the stage.
pub fn draw_badges(ui: &mut Ui, stage: Area, badges: &[Label]) {
    let gap = ui.px(ui.sizes.badge_gap);
    let mut row = stage.inset(2 * gap, 0).strip(Side::Top, ui.px(ui.sizes.badge_height));
    for Label { text, tone, action } in badges {
        let (style, padding) = (ui.style(Face::Regular, 12, tone.color(ui.colors)), ui.px(9));
        let pill = row.cut(Side::Right, style.width(text) + 2 * padding);
        row.cut(Side::Right, gap);
        if let Some(action) = *action {
            ui.padded_target(pill, Target::Button(action));
        }
        ui.canvas.fill_rounded(pill, pill.height, ui.colors.raised);
        ui.label(pill.inset(padding, 0), text, style);
    }
}

pub fn draw_tip(ui: &mut Ui, stage: Area, tip: &Label) {
    let border = match tip.tone {
        Tone::Bad => ui.colors.danger,
        Tone::Good => ui.colors.hint,
        Tone::Neutral | Tone::Notable => ui.colors.edge,
    };
    let toast = cards::toast(ui, stage, &tip.text, border);
    if let Some(action) = tip.action {
        ui.padded_target(toast, Target::Button(action));
    }
}
