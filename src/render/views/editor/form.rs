//! The form beside the editor's board: its tabs, and a list of its rows.

use std::sync::Arc;

use crate::controls::{Action, Editing, Seek, Sheet};
use crate::game::Scene;
use crate::render::board::{Tiles, draw_thumbnail};
use crate::render::raster::{Area, Side};
use crate::render::text::{Face, Paragraph};
use crate::render::views::level::advice::Tone;
use crate::render::widgets::{Emphasis, FIELD_PADDING, List, Target, TextField, Ui, buttons};

/// Heights in points: of a row with one line, of a picture, and of the gap below a row.
const ROW_HEIGHT: i32 = 28;
const PICTURE_HEIGHT: i32 = 96;
const ROW_GAP: i32 = 6;
/// The most lines that a text shows, and a note.
const TEXT_LINES: i32 = 7;
const NOTE_LINES: i32 = 3;

pub struct FormView<'a> {
    pub sheet: Sheet,
    pub rows: &'a [Row],
    pub list: &'a mut List,
    /// The text of the row in focus, while it is being edited.
    pub field: Option<&'a mut TextField>,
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
    /// A bar with a place for each position from 0 to `end`, of which some are marked.
    Timeline {
        position: usize,
        end: usize,
        marks: Vec<usize>,
    },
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
    note: Paragraph,
    /// The height without the note.
    height: i32,
}

pub fn draw(ui: &mut Ui, tiles: &mut Tiles, area: Area, FormView { sheet, rows, list, mut field }: FormView) {
    ui.canvas.fill(area, ui.colors.panel);
    let (margin, gap, focus) = (ui.px(14), ui.px(ROW_GAP), list.focus());
    let mut column = area.inset(margin, ui.px(12));
    buttons::draw_grid(
        ui,
        &mut column,
        &Sheet::ALL.map(|tab| (Editing::Open(tab), tab == sheet)),
        3,
        buttons::SMALL,
    );
    let style = ui.style(Face::Regular, 13, ui.colors.text);
    let typed = field.as_mut().map(|field| field.lay_out(ui, style, column.width, TEXT_LINES));
    let rows: Vec<_> = (0..)
        .zip(rows)
        .map(|(index, row)| measure(ui, row, if index == focus { typed } else { None }, column.width))
        .collect();
    // The margins hold the focus mark and the scroll bar.
    let height_of = |index: usize| rows[index].height + rows[index].note.height() + gap;
    list.lay_out(ui, column.inset(-margin, 0), 0..rows.len(), 1, height_of);
    list.draw(ui, |ui, index, area| {
        let (row, mut area) = (&rows[index], Area { x: column.x, width: column.width, ..area });
        if index == focus && sheet != Sheet::Facts && row.row.is_usable() {
            let mark = Area::new(area.x - ui.px(9), area.y, ui.px(3), area.height - gap);
            ui.canvas.fill_rounded(mark, mark.width / 2, ui.colors.accent);
        }
        let mut control = area.cut(Side::Top, row.height);
        if index == focus
            && let Some((field, height)) = field.as_mut().zip(typed)
        {
            ui.label(control.cut(Side::Top, ui.px(ROW_HEIGHT)), &row.row.label, style);
            field.draw(ui, control, style, height);
        } else {
            draw_row(ui, tiles, control, row, index);
        }
        ui.paragraph(&mut area, &row.note);
    });
}

/// `typed` is the height of the row's text while it is being edited.
fn measure<'a>(ui: &Ui, row: &'a Row, typed: Option<i32>, width: i32) -> Measured<'a> {
    let (line, plain) = (ui.px(ROW_HEIGHT), ui.style(Face::Regular, 13, ui.colors.text));
    let text = match &row.control {
        Control::Text(tone) => {
            ui.style(Face::Regular, 14, tone.color(ui.colors)).wrap(&row.label, width, TEXT_LINES)
        }
        Control::Field(text) => plain.wrap(text, width - 2 * ui.px(FIELD_PADDING), TEXT_LINES),
        _ => plain.wrap("", width, 0),
    };
    let height = match row.control {
        Control::Text(_) => text.height(),
        Control::Field(_) => line + line.max(typed.unwrap_or(text.height()) + ui.px(10)),
        Control::Picture(_) => ui.px(PICTURE_HEIGHT),
        Control::Key(_) => line * 2 / 3,
        Control::Button => line + ui.px(4),
        _ => line,
    };
    let note = ui.style(Face::Regular, 11, ui.colors.text_faint).wrap(&row.note, width, NOTE_LINES);
    Measured { row, text, note, height }
}

fn draw_row(
    ui: &mut Ui,
    tiles: &mut Tiles,
    mut area: Area,
    Measured { row, text, .. }: &Measured,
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
            ui.label(area.cut(Side::Top, ui.px(ROW_HEIGHT)), label, plain);
            ui.card(area, ui.colors.sky_top, if is_pointed { ui.colors.accent } else { ui.colors.edge });
            ui.paragraph(&mut area.centered(area.width - 2 * ui.px(FIELD_PADDING), text.height()), text);
        }
        Control::Picture(scene) => {
            let style = ui.button_background(area, target(0), Emphasis::Plain);
            ui.centred(area.cut(Side::Right, area.width * 2 / 5), label, style);
            let room = area.inset(ui.px(6), ui.px(6));
            draw_thumbnail(ui, tiles, scene, ui.fit_board(scene, room), room);
        }
        Control::Timeline { position, end, marks } => {
            let left = |step: usize| area.x + (area.width as usize * step / (end + 1)) as i32;
            let slot = |step| Area { x: left(step), width: left(step + 1) - left(step), ..area };
            ui.canvas.fill(area.centered(area.width, ui.px(4)), ui.colors.edge);
            for step in (0..=*end).filter(|&step| slot(step).width > 0) {
                ui.target(slot(step), Target::Button(Action::Editing(Editing::Seek(Seek::To(step)))));
            }
            for &step in marks {
                ui.canvas.fill(slot(step).centered(ui.px(2), ui.px(14)), ui.colors.hint);
            }
            let knob =
                Area { x: slot(*position).middle().0 - ui.px(3), width: ui.px(6), ..area.inset(0, ui.px(3)) };
            ui.canvas.fill_rounded(knob, ui.px(3), ui.colors.text);
        }
        Control::Key(key) => {
            ui.key(area.cut(Side::Right, ui.key_width(key)), key);
            ui.label(area, label, ui.style(Face::Regular, 12, ui.colors.text_soft));
        }
    }
}
