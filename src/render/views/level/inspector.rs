//! The inspector's pane: the last turn, the cell under the pointer, the variables and `print`.

use crate::controls::Action;
use crate::game::inspection::{Entity, Line, TurnDescription};
use crate::language::t;
use crate::render::raster::{Area, Side};
use crate::render::text::{ELLIPSIS, Face, Style};
use crate::render::theme::Colors;
use crate::render::widgets::{Target, Ui};
use crate::rules::trace::Happening;
use crate::world::Pos;

/// The most rows that one note or field is wrapped into.
const MOST_WRAPPED: i32 = 4;

/// What the inspector shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inspection<'a> {
    pub account: Option<&'a TurnDescription>,
    /// The beat that the board shows.
    pub beat: usize,
    /// The cells where rules fired.
    pub fired: &'a [Pos],
    /// The cell under the pointer, and what is in it.
    pub cell: Option<Pos>,
    pub contents: Vec<Entity>,
    pub variables: Vec<String>,
    /// The latest last.
    pub printed: &'a [String],
}

/// One line on the screen.
struct Row {
    text: String,
    style: Style,
    indent: i32,
    /// Set at the right end.
    origin: Option<String>,
    /// Whether it belongs to the beat on show.
    lit: bool,
}

struct Section {
    heading: String,
    rows: Vec<Row>,
    /// Whether, with no lit row to keep in view, the last rows matter more than the first.
    from_end: bool,
}

/// Turns text into rows of one width.
struct RowWrapper {
    plain: Style,
    colors: Colors,
    width: i32,
    indent: i32,
    /// How many rows the whole pane holds. There is no need to wrap more.
    room: usize,
}

pub fn draw(ui: &mut Ui, area: Area, inspection: &Inspection) {
    ui.canvas.fill(area, ui.colors.panel);
    let edge = if area.x == 0 { Side::Top } else { Side::Left };
    ui.canvas.fill(area.strip(edge, ui.px(1)), ui.colors.line);
    let mut column = area.inset(ui.px(14), ui.px(6));

    let plain = ui.style(Face::Regular, ui.sizes.inspector_text, ui.colors.text_soft);
    let room = (column.height / plain.line_height()) as usize;
    let writer = RowWrapper {
        plain,
        colors: *ui.colors,
        width: column.width,
        indent: ui.px(ui.sizes.inspector_indent),
        room,
    };
    let sections = writer.sections(inspection);
    let free = (column.height - sections.len() as i32 * ui.px(ui.sizes.inspector_heading)).max(0)
        / plain.line_height();
    let needs: Vec<_> = sections.iter().map(|section| section.rows.len()).collect();
    for (index, (section, share)) in sections.iter().zip(distribute_rows(free as usize, &needs)).enumerate() {
        let mut heading = column.cut(Side::Top, ui.px(ui.sizes.inspector_heading)).inset(0, ui.px(3));
        if index == 0 && inspection.account.is_some_and(|account| account.last_beat() > 0) {
            let [back, on] = [-1, 1].map(|beats| ui.keys.name(Action::Step(beats)));
            for (key, beats) in &[(format!("{on} ›"), 1), (format!("‹ {back}"), -1)] {
                let area = heading.cut(Side::Right, ui.key_width(key));
                ui.target(area, Target::Button(Action::Step(*beats)));
                ui.key(area, key);
                heading.cut(Side::Right, ui.px(4));
            }
        }
        heading.cut(Side::Top, ui.px(3));
        ui.label(heading, &section.heading, ui.style(Face::Bold, 11, ui.colors.accent));
        section.draw(ui, column.cut(Side::Top, share as i32 * plain.line_height()), share);
    }
}

impl RowWrapper {
    fn sections(&self, inspection: &Inspection) -> Vec<Section> {
        let section = |heading: &str, rows, from_end| Section { heading: heading.into(), rows, from_end };
        let hint = |text: &str| self.rows(text, Style { color: self.colors.text_faint, ..self.plain }, 0);
        let list = |lines: &[String]| lines.iter().flat_map(|line| self.rows(line, self.plain, 0)).collect();

        let mut sections = vec![match inspection.account {
            Some(account) => section(&account.title, self.turn(account, inspection.beat), false),
            None => section(&t!("inspector-last-turn"), hint(&t!("inspector-no-turn")), false),
        }];
        let is_past = inspection.account.is_some_and(|account| inspection.beat < account.last_beat());
        sections.push(match inspection.cell {
            Some(_) if is_past => {
                section(&t!("inspector-cell-now"), self.contents(&inspection.contents), false)
            }
            Some(_) => section(&t!("inspector-cell"), self.contents(&inspection.contents), false),
            None => section(&t!("inspector-cell"), hint(&t!("inspector-no-cell")), false),
        });
        let Inspection { variables, printed, .. } = inspection;
        sections.push(section(
            &t!("inspector-variables"),
            list(&variables[..variables.len().min(self.room)]),
            false,
        ));
        sections.push(section(
            &t!("inspector-printed"),
            list(&printed[printed.len().saturating_sub(self.room)..]),
            true,
        ));
        sections.retain(|section| !section.rows.is_empty());
        sections
    }

    /// The rows round the beat on show.
    fn turn(&self, account: &TurnDescription, shown: usize) -> Vec<Row> {
        let before = account.lines().take_while(|(beat, _)| *beat < shown).count();
        let mut all = Vec::new();
        for (beat, line) in account.lines().skip(before.saturating_sub(self.room)).take(2 * self.room) {
            let color = if beat == shown { self.colors.text } else { self.colors.text_faint };
            let style = Style { color, ..self.plain };
            let rows = match line {
                Line::Note(note) if beat == shown && matches!(note.what, Happening::Fired { .. }) => {
                    let style = Style { color: self.colors.accent, ..style };
                    self.with_origin(self.rows(&note.text, style, self.indent), &note.origin)
                }
                Line::Heading(heading) => self.rows(&heading, Style { face: Face::Bold, ..style }, 0),
                Line::Note(note) => self.with_origin(self.rows(&note.text, style, self.indent), &note.origin),
            };
            all.extend(rows.into_iter().map(|row| Row { lit: beat == shown, ..row }));
        }
        all
    }

    /// Puts an origin after a note, or below it where there is no room.
    fn with_origin(&self, mut rows: Vec<Row>, origin: &Option<String>) -> Vec<Row> {
        let Some(origin) = origin else { return rows };
        let origin = self.plain.tail(origin, self.width - self.indent);
        let left_over = self.width - 2 * self.indent - self.plain.width(&origin);
        match rows.last_mut().filter(|row| row.style.width(&row.text) <= left_over) {
            Some(row) => row.origin = Some(origin),
            None => rows.push(Row { origin: Some(origin), ..Row::new(String::new(), self.plain, 0) }),
        }
        rows
    }

    fn contents(&self, contents: &[Entity]) -> Vec<Row> {
        let bold = Style { face: Face::Bold, color: self.colors.text, ..self.plain };
        let mut rows = Vec::new();
        for Entity { name, details } in contents.iter().take(self.room) {
            rows.extend(self.rows(name, bold, 0));
            rows.extend(details.iter().flat_map(|line| self.rows(line, self.plain, self.indent)));
        }
        rows
    }

    fn rows(&self, text: &str, style: Style, indent: i32) -> Vec<Row> {
        let lines = style.wrap(text, self.width - indent, MOST_WRAPPED).lines;
        lines.into_iter().map(|text| Row::new(text, style, indent)).collect()
    }
}

impl Row {
    fn new(text: String, style: Style, indent: i32) -> Self {
        Self { text, style, indent, origin: None, lit: false }
    }
}

impl Section {
    /// The first of `count` rows that keep what matters in view.
    fn first_shown(&self, count: usize) -> usize {
        let lit = self.rows.iter().filter(|row| row.lit).count();
        let wanted = match self.rows.iter().position(|row| row.lit) {
            Some(first) => first.saturating_sub(count.saturating_sub(lit) / 2),
            None if self.from_end => usize::MAX,
            None => 0,
        };
        wanted.min(self.rows.len() - count)
    }

    fn draw(&self, ui: &mut Ui, mut column: Area, count: usize) {
        let first = self.first_shown(count);
        for (index, row) in self.rows.iter().enumerate().skip(first).take(count) {
            let mut area = column.cut(Side::Top, row.style.line_height());
            if row.lit {
                ui.canvas.fill(area.inset(-ui.px(6), 0), ui.colors.line);
            }
            area.cut(Side::Left, row.indent);
            if count > 1 && index + 1 == first + count && index + 1 < self.rows.len() {
                return ui.label(area, ELLIPSIS, row.style);
            }
            if let Some(origin) = &row.origin {
                let style = Style { color: ui.colors.success, ..row.style };
                ui.label(area.cut(Side::Right, style.width(origin)), origin, style);
            }
            ui.label(area, &row.text, row.style);
        }
    }
}

/// Shares rows out evenly, but gives nobody more than they need.
fn distribute_rows(mut rows: usize, needs: &[usize]) -> Vec<usize> {
    let mut order: Vec<_> = (0..needs.len()).collect();
    order.sort_by_key(|&index| needs[index]);
    let mut shares = vec![0; needs.len()];
    for (served, index) in order.into_iter().enumerate() {
        shares[index] = needs[index].min(rows / (needs.len() - served));
        rows -= shares[index];
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_sections_leave_their_room_to_long_ones() {
        for (rows, needs, shares) in
            [(20, [3, 2, 1], [3, 2, 1]), (20, [50, 2, 50], [9, 2, 9]), (0, [1, 2, 3], [0, 0, 0])]
        {
            assert_eq!(distribute_rows(rows, &needs), shares);
        }
    }
}
