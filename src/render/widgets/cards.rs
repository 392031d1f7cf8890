//! What floats over the stage: errors, pages of text and notices.

use std::ops::Range;

use super::hit_map::Target;
use super::layout::Layout;
use super::ui::Ui;
use crate::controls::{Action, Topic};
use crate::language::t;
use crate::problem::Problem;
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph, Style};
use crate::rules::look::Color;

/// Where a card may go: the stage, or its top half if it is shared with a board.
fn card_room(ui: &Ui, layout: &Layout, has_board: bool) -> Area {
    let stage = layout.arena(None).inset(ui.px(ui.sizes.card_margin), ui.px(ui.sizes.card_margin));
    let room = stage.centered(stage.width.min(ui.px(ui.sizes.card_width)), stage.height);
    if has_board { room.strip(Side::Top, room.height / 2) } else { room }
}

/// An error, measured before it is drawn so that the board can keep clear of it.
pub struct ErrorCard {
    area: Area,
    place: Paragraph,
    message: Paragraph,
    excerpt: Paragraph,
    /// The pixels of the excerpt's line that are marked.
    mark: Option<Range<i32>>,
    advice: Paragraph,
}

impl ErrorCard {
    /// With a board, the card takes at most the top half of the stage. Without, it sits in the middle.
    pub fn new(ui: &Ui, problem: &Problem, layout: &Layout, has_board: bool) -> Self {
        let (margin, gap) = (ui.px(ui.sizes.card_margin), ui.px(ui.sizes.card_gap));
        let room = card_room(ui, layout, has_board);
        let width = room.width - 2 * margin;

        let style = ui.style(Face::Bold, 13, ui.colors.error_place);
        let line = problem.line().map(|line| format!(":{line}")).unwrap_or_default();
        let place = problem.file().map_or_else(|| t!("error"), |file| format!("{}{line}", file.display()));
        let place = Paragraph { style, lines: vec![style.tail(&place, width)] };
        let (excerpt, mark) = quote(problem, ui.style(Face::Mono, 13, ui.colors.text), width - 4 * gap);
        let advice =
            ui.style(Face::Regular, 13, ui.colors.accent).wrap(problem.advice().unwrap_or(""), width, 2);

        let spaced =
            |part: &Paragraph, gaps| if part.lines.is_empty() { 0 } else { part.height() + gaps * gap };
        let fixed = 2 * margin + place.height() + spaced(&excerpt, 3) + spaced(&advice, 1);
        let style = ui.style(Face::Regular, 15, ui.colors.text);
        let message =
            style.wrap(problem.message(), width, ((room.height - fixed) / style.line_height()).max(1));

        let height = (fixed + message.height()).min(room.height);
        let area = if has_board { room.strip(Side::Top, height) } else { room.centered(room.width, height) };
        Self { area, place, message, excerpt, mark, advice }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn draw(&self, ui: &mut Ui) {
        let gap = ui.px(ui.sizes.card_gap);
        ui.card(self.area, ui.colors.error_card, ui.colors.danger);
        let mut column = self.area.inset(ui.px(ui.sizes.card_margin), ui.px(ui.sizes.card_margin));
        ui.paragraph(&mut column, &self.place);
        ui.paragraph(&mut column, &self.message);
        ui.announce(&self.message.lines.join(" "));
        if !self.excerpt.lines.is_empty() {
            ui.gap(&mut column, ui.sizes.card_gap);
            let well = column.cut(Side::Top, self.excerpt.height() + 2 * gap);
            ui.canvas.fill_rounded(well, gap, ui.colors.panel);
            ui.paragraph(&mut well.inset(2 * gap, gap), &self.excerpt);
            if let Some(mark) = &self.mark {
                let line = well.inset(2 * gap, gap);
                let under = Area::new(line.x + mark.start, line.bottom(), mark.end - mark.start, ui.px(2));
                ui.canvas.fill(under, ui.colors.danger);
            }
        }
        ui.gap(&mut column, ui.sizes.card_gap);
        ui.paragraph(&mut column, &self.advice);
    }
}

/// The line at fault after its number, and the pixels of it to mark. A long line is cut so that its mark is in view.
fn quote(problem: &Problem, style: Style, width: i32) -> (Paragraph, Option<Range<i32>>) {
    let Some((line, text)) = problem.line().zip(problem.excerpt()) else {
        return (style.wrap("", width, 1), None);
    };
    let number = format!("{line} │ ");
    let Some(marked) = problem.marked() else { return (style.wrap(&(number + text), width, 1), None) };
    let offset = |characters| text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at);
    let (before, rest) = text.split_at(offset(marked.start));
    // A mark past the end of the line is for something that is missing there.
    let word = style.width(&text[before.len()..offset(marked.end)]).max(style.width("m"));
    let after = style.width(rest).max(word).min(word + width / 4);
    let start = number.clone() + &style.tail(before, width - style.width(&number) - after);
    let left = style.width(&start).min(width);
    (style.wrap(&(start + rest), width, 1), Some(left..(left + word).min(width)))
}

/// An open text, from the first word to show to its end.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub topic: Topic,
    pub text: &'a str,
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
        let fixed = 2 * ui.px(ui.sizes.card_margin) + ui.px(ui.sizes.page_heading) + ui.px(ui.sizes.card_gap);
        let style = ui.style(Face::Regular, 14, ui.colors.text);
        let lines = ((room.height - fixed) / style.line_height()).max(1);
        let (text, rest) = style.page(page.text, room.width - 2 * ui.px(ui.sizes.card_margin), lines);
        let area = Area { height: fixed + text.height(), ..room };
        Self { area, left_over: rest.len(), topic: page.topic, text }
    }

    pub fn draw(&self, ui: &mut Ui) {
        ui.card(self.area, ui.colors.panel, ui.colors.edge);
        let mut column = self.area.inset(ui.px(ui.sizes.card_margin), ui.px(ui.sizes.card_margin));
        let mut heading = column.cut(Side::Top, ui.px(ui.sizes.page_heading));
        let read = Action::Read(self.topic);
        let name = &read.label();
        let action = &if self.left_over > 0 { t!("more") } else { t!("close") };
        ui.target(self.area, Target::Button(read));
        ui.hit_map.left_over = self.left_over;
        let style = ui.style(Face::Regular, 12, ui.colors.text_soft);
        ui.label(heading.cut(Side::Right, style.width(action)), action, style);
        heading.cut(Side::Right, ui.px(ui.sizes.card_gap));
        if !ui.keys.device.is_pointer()
            && let Some(key) = &ui.keys.shortcut(read)
        {
            ui.key(heading.cut(Side::Right, ui.key_width(key)), key);
        }
        ui.label(heading, name, ui.style(Face::Bold, 13, ui.colors.accent));
        ui.gap(&mut column, ui.sizes.card_gap);
        ui.paragraph(&mut column, &self.text);
        ui.announce(&self.text.lines.join(" "));
    }
}

/// Draws a notice at the foot of the stage, and says where.
pub fn toast(ui: &mut Ui, stage: Area, notice: &str, border: Color) -> Area {
    let (across, down) = (ui.px(ui.sizes.card_margin), ui.px(ui.sizes.card_gap));
    let room = stage.inset(across, down);
    let width = room.width.min(ui.px(ui.sizes.card_width)) - 2 * across;
    let text = ui.style(Face::Regular, 15, ui.colors.text).wrap(notice, width, 10);
    if text.lines.is_empty() {
        return Area::default();
    }
    ui.announce(notice);
    let height = text.height() + 2 * down;
    let area = room.strip(Side::Bottom, height).centered(text.width() + 2 * across, height);
    ui.card(area, ui.colors.raised, border);
    ui.paragraph(&mut area.inset(across, down), &text);
    area
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Source;

    #[test]
    fn the_mark_is_under_its_word_however_long_the_line() {
        let style = Style { face: Face::Mono, size: 13, color: Color::default() };
        for (before, after) in [(0, 0), (0, 40), (12, 0), (12, 5), (60, 60)] {
            let rule = format!("[ {}bxo{} ]", "é | ".repeat(before), " | a".repeat(after));
            let at = rule.find("bxo").unwrap();
            let problem =
                Source::new("m.lua", format!("rule('{rule}')")).problem(1, "no").mark(&rule, at..at + 3);
            let (excerpt, mark) = quote(&problem, style, 300);
            let (line, mark) = (&excerpt.lines[0], mark.unwrap());
            assert_eq!(mark.start, style.width(&line[..line.find("bxo").unwrap()]), "{line}");
            assert!(mark.end - mark.start == style.width("bxo") && excerpt.width() <= 301, "{line}");
        }
    }
}
