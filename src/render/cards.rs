//! What floats over the stage: errors, pages of text and notices.

use super::area::Area;
use super::hit_map::Target;
use super::layout::Layout;
use super::text::{Face, Paragraph};
use super::ui::Ui;
use super::{Page, palette};
use crate::controls::{Action, Topic};
use crate::language::t;
use crate::problem::Problem;
use crate::rules::look::Color;
use crate::world::Dir;

/// The widest that a card gets, in points.
const WIDEST: i32 = 720;
/// Between a card and the edge of the stage, and between its border and its text, in points.
const MARGIN: i32 = 14;
/// Between the parts of a card, in points.
const GAP: i32 = 6;
/// The row that names a page and its key, in points.
const PAGE_HEADING: i32 = 20;

/// Where a card may go: the stage, or its top half if it is shared with a board.
fn card_room(ui: &Ui, layout: &Layout, has_board: bool) -> Area {
    let stage = layout.arena(None).inset(ui.px(MARGIN), ui.px(MARGIN));
    let room = stage.centered(stage.width.min(ui.px(WIDEST)), stage.height);
    if has_board { room.strip(Dir::Up, room.height / 2) } else { room }
}

/// An error, measured before it is drawn so that the board can keep clear of it.
pub struct ErrorCard {
    area: Area,
    place: Paragraph,
    message: Paragraph,
    excerpt: Paragraph,
    advice: Paragraph,
}

impl ErrorCard {
    /// With a board, the card takes at most the top half of the stage. Without, it sits in the middle.
    pub fn new(ui: &Ui, problem: &Problem, layout: &Layout, has_board: bool) -> Self {
        let (margin, gap) = (ui.px(MARGIN), ui.px(GAP));
        let room = card_room(ui, layout, has_board);
        let width = room.width - 2 * margin;

        let style = ui.style(Face::Bold, 13, palette::ERROR_PLACE);
        let line = problem.line().map(|line| format!(":{line}")).unwrap_or_default();
        let place = problem.file().map_or_else(|| t!("error"), |file| format!("{}{line}", file.display()));
        let place = Paragraph { style, lines: vec![style.tail(&place, width)] };
        let excerpt = problem.line().zip(problem.excerpt()).map(|(line, text)| format!("{line} │ {text}"));
        let excerpt =
            ui.style(Face::Mono, 13, palette::TEXT).wrap(&excerpt.unwrap_or_default(), width - 4 * gap, 1);
        let advice =
            ui.style(Face::Regular, 13, palette::ACCENT).wrap(problem.advice().unwrap_or(""), width, 2);

        let spaced =
            |part: &Paragraph, gaps| if part.lines.is_empty() { 0 } else { part.height() + gaps * gap };
        let fixed = 2 * margin + place.height() + spaced(&excerpt, 3) + spaced(&advice, 1);
        let style = ui.style(Face::Regular, 15, palette::TEXT);
        let message =
            style.wrap(problem.message(), width, ((room.height - fixed) / style.line_height()).max(1));

        let height = (fixed + message.height()).min(room.height);
        let area = if has_board { room.strip(Dir::Up, height) } else { room.centered(room.width, height) };
        Self { area, place, message, excerpt, advice }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn draw(&self, ui: &mut Ui) {
        let gap = ui.px(GAP);
        ui.card(self.area, palette::ERROR_CARD, palette::DANGER);
        let mut column = self.area.inset(ui.px(MARGIN), ui.px(MARGIN));
        ui.paragraph(&mut column, &self.place);
        ui.paragraph(&mut column, &self.message);
        if !self.excerpt.lines.is_empty() {
            ui.gap(&mut column, GAP);
            let well = column.cut(Dir::Up, self.excerpt.height() + 2 * gap);
            ui.canvas.fill_rounded(well, gap, palette::SKY_TOP);
            ui.paragraph(&mut well.inset(2 * gap, gap), &self.excerpt);
        }
        ui.gap(&mut column, GAP);
        ui.paragraph(&mut column, &self.advice);
    }
}

/// As much of a text as fits above the board.
pub struct PageCard {
    pub area: Area,
    /// How many bytes at the end of the text do not fit.
    left_over: usize,
    topic: Topic,
    text: Paragraph,
}

impl PageCard {
    pub fn new(ui: &Ui, page: Page, layout: &Layout) -> Self {
        let room = card_room(ui, layout, true);
        let fixed = 2 * ui.px(MARGIN) + ui.px(PAGE_HEADING) + ui.px(GAP);
        let style = ui.style(Face::Regular, 14, palette::TEXT);
        let lines = ((room.height - fixed) / style.line_height()).max(1);
        let (text, rest) = style.page(page.text, room.width - 2 * ui.px(MARGIN), lines);
        let area = Area { height: fixed + text.height(), ..room };
        Self { area, left_over: rest.len(), topic: page.topic, text }
    }

    pub fn draw(&self, ui: &mut Ui) {
        ui.card(self.area, palette::PANEL, palette::EDGE);
        let mut column = self.area.inset(ui.px(MARGIN), ui.px(MARGIN));
        let mut heading = column.cut(Dir::Up, ui.px(PAGE_HEADING));
        let read = Action::Read(self.topic);
        let (name, key) = (&read.label(), &ui.keys.name(read));
        let action = &if self.left_over > 0 { t!("more") } else { t!("close") };
        ui.target(self.area, Target::Button(read));
        ui.drawn.left_over = self.left_over;
        let style = ui.style(Face::Regular, 12, palette::TEXT_SOFT);
        ui.label(heading.cut(Dir::Right, style.width(action)), action, style);
        heading.cut(Dir::Right, ui.px(GAP));
        ui.key(heading.cut(Dir::Right, ui.key_width(key)), key);
        ui.label(heading, name, ui.style(Face::Bold, 13, palette::ACCENT));
        ui.gap(&mut column, GAP);
        ui.paragraph(&mut column, &self.text);
    }
}

/// Draws a notice at the foot of the stage, and says where.
pub fn toast(ui: &mut Ui, stage: Area, notice: &str, border: Color) -> Area {
    let (across, down) = (ui.px(MARGIN), ui.px(GAP));
    let room = stage.inset(across, down);
    let width = room.width.min(ui.px(WIDEST)) - 2 * across;
    let text = ui.style(Face::Regular, 13, palette::TEXT).wrap(notice, width, 2);
    if text.lines.is_empty() {
        return Area::default();
    }
    let height = text.height() + 2 * down;
    let area = room.strip(Dir::Down, height).centered(text.width() + 2 * across, height);
    ui.card(area, palette::RAISED, border);
    ui.paragraph(&mut area.inset(across, down), &text);
    area
}
