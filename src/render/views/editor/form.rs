//! The form beside the editor's board: its tabs, and a page of its rows.

use std::ops::Range;
use std::sync::Arc;

use crate::controls::{Action, Editing, Sheet};
use crate::game::Scene;
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph};
use crate::render::views::level::advice::Tone;
use crate::render::widgets::{Emphasis, Target, Ui, buttons};

/// The height of a row with one line, of a picture, and of the gap below a row.
const ROW: (i32, i32, i32) = (28, 96, 6);
/// The most lines of a text, and of a note.
const LINES: (i32, i32) = (7, 3);

pub struct FormView<'a> {
    pub sheet: Sheet,
    pub rows: &'a [Row],
    /// Its page is on show.
    pub focus: usize,
    /// Its text, while that is being typed.
    pub typing: Option<&'a Typed>,
}

/// A text before the caret and after it.
#[derive(Clone, Default)]
pub struct Typed {
    pub before: String,
    pub after: String,
    /// All of it is, with the caret at its end.
    pub is_selected: bool,
}

pub struct Row {
    pub label: String,
    /// Small print below it.
    pub note: String,
    pub control: Control,
}

pub enum Control {
    Heading,
    Text(Tone),
    Button,
    Switch(bool),
    /// A value between two arrows.
    Stepper(String),
    /// A text to type.
    Field(String),
    Picture(Arc<Scene>),
    Key(String),
}

impl Row {
    pub fn is_usable(&self) -> bool {
        !matches!(self.control, Control::Heading | Control::Text(_) | Control::Key(_))
    }
}

/// A row with its texts wrapped.
struct Measured<'a> {
    row: &'a Row,
    text: Paragraph,
    is_selected: bool,
    note: Paragraph,
    /// Without its note.
    height: i32,
}

/// Draws the form, and says which rows are on the page.
pub fn draw(ui: &mut Ui, tiles: &mut Tiles, area: Area, form: &FormView) -> Range<usize> {
    ui.canvas.fill(area, ui.colors.panel);
    let mut column = area.inset(ui.px(14), ui.px(12));
    buttons::draw_grid(
        ui,
        &mut column,
        &Sheet::ALL.map(|sheet| (Editing::Open(sheet), sheet == form.sheet)),
        3,
    );
    let typed = |index| form.typing.filter(|_| index == form.focus);
    let rows: Vec<_> = form
        .rows
        .iter()
        .enumerate()
        .map(|(index, row)| measure(ui, row, typed(index), column.width))
        .collect();
    let heights: Vec<_> = rows.iter().map(|row| row.height + row.note.height() + ui.px(ROW.2)).collect();
    let mut shown = 0..rows.len();
    if heights.iter().sum::<i32>() > column.height + ui.px(ROW.2) {
        let foot = column.cut(Side::Bottom, ui.px(ROW.0));
        shown = draw_pager(ui, foot, &pages(&heights, column.height), form.focus);
    }
    for index in shown.clone() {
        let mut area = column.cut(Side::Top, heights[index]);
        if index == form.focus && form.sheet != Sheet::Facts && rows[index].row.is_usable() {
            let bar = Area::new(area.x - ui.px(9), area.y, ui.px(3), area.height - ui.px(ROW.2));
            ui.canvas.fill_rounded(bar, bar.width / 2, ui.colors.accent);
        }
        draw_row(ui, tiles, area.cut(Side::Top, rows[index].height), &rows[index], index);
        ui.paragraph(&mut area, &rows[index].note);
    }
    shown
}

fn measure<'a>(ui: &Ui, row: &'a Row, typed: Option<&Typed>, width: i32) -> Measured<'a> {
    let (line, plain) = (ui.px(ROW.0), ui.style(Face::Regular, 13, ui.colors.text));
    let text = match (&row.control, typed) {
        (Control::Text(tone), _) => {
            ui.style(Face::Regular, 14, tone.color(ui.colors)).wrap(&row.label, width, LINES.0)
        }
        (Control::Field(_), Some(Typed { before, after, .. })) => {
            // The lines round the caret are the ones to see.
            let mut text = plain.wrap(&format!("{before}│{after}"), width - ui.px(16), i32::MAX);
            let caret = text.lines.iter().position(|line| line.contains('│')).unwrap_or(0);
            text.lines.drain(..(caret + 1).saturating_sub(LINES.0 as usize));
            text.lines.truncate(LINES.0 as usize);
            text
        }
        (Control::Field(text), None) => plain.wrap(text, width - ui.px(16), LINES.0),
        _ => plain.wrap("", width, 0),
    };
    let height = match row.control {
        Control::Text(_) => text.height(),
        Control::Field(_) => line + line.max(text.height() + ui.px(10)),
        Control::Picture(_) => ui.px(ROW.1),
        Control::Key(_) => line * 2 / 3,
        Control::Button => line + ui.px(4),
        _ => line,
    };
    Measured {
        row,
        text,
        is_selected: typed.is_some_and(|typed| typed.is_selected),
        note: ui.style(Face::Regular, 11, ui.colors.text_faint).wrap(&row.note, width, LINES.1),
        height,
    }
}

fn pages(heights: &[i32], room: i32) -> Vec<Range<usize>> {
    let (mut pages, mut used) = (Vec::<Range<usize>>::new(), 0);
    for (index, &height) in heights.iter().enumerate() {
        match pages.last_mut().filter(|_| used + height <= room) {
            Some(page) => (page.end, used) = (index + 1, used + height),
            None => {
                pages.push(index..index + 1);
                used = height;
            }
        }
    }
    pages
}

/// It gives the page that holds a row.
fn draw_pager(ui: &mut Ui, mut foot: Area, pages: &[Range<usize>], focus: usize) -> Range<usize> {
    let open = pages.iter().rposition(|page| page.start <= focus).unwrap_or(0);
    for (side, sign, way) in [(Side::Left, "‹", -1), (Side::Right, "›", 1)] {
        ui.button(
            foot.cut(side, ui.px(56)),
            sign,
            Target::Button(Action::Editing(Editing::TurnPage(way))),
            Emphasis::Plain,
        );
    }
    ui.centred(
        foot,
        &format!("{} / {}", open + 1, pages.len()),
        ui.style(Face::Bold, 13, ui.colors.text_soft),
    );
    pages.get(open).cloned().unwrap_or_default()
}

fn draw_row(
    ui: &mut Ui,
    tiles: &mut Tiles,
    mut area: Area,
    Measured { row, text, is_selected, .. }: &Measured,
    index: usize,
) {
    let target = |way| Target::Button(Action::Editing(Editing::Adjust(index, way)));
    let (label, plain) = (&row.label, ui.style(Face::Regular, 13, ui.colors.text));
    let is_pointed = ui.target(area, target(0));
    match &row.control {
        Control::Heading => ui.label(area, label, ui.style(Face::Bold, 13, ui.colors.accent)),
        Control::Text(_) => ui.paragraph(&mut area, text),
        Control::Button => ui.button(area.inset(0, ui.px(2)), label, target(0), Emphasis::Plain),
        &Control::Switch(is_on) => {
            let track = area.cut(Side::Right, ui.px(36)).centered(ui.px(36), ui.px(20));
            ui.canvas.fill_rounded(
                track,
                track.height,
                if is_on {
                    ui.colors.success
                } else if is_pointed {
                    ui.colors.edge
                } else {
                    ui.colors.line
                },
            );
            let knob = track
                .strip(if is_on { Side::Right } else { Side::Left }, track.height)
                .inset(ui.px(3), ui.px(3));
            ui.canvas.fill_rounded(
                knob,
                knob.height,
                if is_on { ui.colors.text_dark } else { ui.colors.text_soft },
            );
            ui.label(area, label, ui.style(Face::Bold, 13, ui.colors.text));
        }
        Control::Stepper(value) => {
            let width = (plain.width(value) + ui.px(16)).max(ui.px(48)).min(area.width / 2);
            ui.button(area.cut(Side::Right, area.height), "›", target(1), Emphasis::Plain);
            ui.centred(area.cut(Side::Right, width), value, plain);
            ui.button(area.cut(Side::Right, area.height), "‹", target(-1), Emphasis::Plain);
            ui.label(area, label, plain);
        }
        Control::Field(_) => {
            ui.label(area.cut(Side::Top, ui.px(ROW.0)), label, plain);
            let ground = if *is_selected { ui.colors.edge } else { ui.colors.sky_top };
            ui.card(area, ground, if is_pointed || *is_selected { ui.colors.accent } else { ui.colors.edge });
            ui.paragraph(&mut area.inset(ui.px(8), 0).centered(area.width - ui.px(16), text.height()), text);
        }
        Control::Picture(scene) => {
            let style = ui.plate(area, target(0), Emphasis::Plain);
            ui.centred(area.cut(Side::Right, area.width * 2 / 5), label, style);
            let room = area.inset(ui.px(6), ui.px(6));
            draw_thumbnail(ui, tiles, scene, ui.fit_board(scene.width, scene.height, room), room);
        }
        Control::Key(key) => {
            ui.key(area.cut(Side::Right, ui.key_width(key)), key);
            ui.label(area, label, ui.style(Face::Regular, 12, ui.colors.text_soft));
        }
    }
}
