//! The pieces that screens are made of, measured in points.

use super::area::Area;
use super::canvas::Canvas;
use super::layout::Unit;
use super::palette;
use super::text::{Face, Paragraph, Style, Typesetter};
use crate::rules::look::Color;
use crate::world::Dir;

/// The corners of cards, in points.
pub const CARD_RADIUS: i32 = 10;

/// A canvas, with what it takes to put text and cards on it.
pub struct Ui<'a> {
    pub canvas: Canvas<'a>,
    typesetter: &'a mut Typesetter,
    unit: Unit,
}

impl<'a> Ui<'a> {
    pub fn new(canvas: Canvas<'a>, typesetter: &'a mut Typesetter, unit: Unit) -> Self {
        Self { canvas, typesetter, unit }
    }

    pub fn px(&self, points: i32) -> i32 {
        self.unit.px(points)
    }

    pub fn style(&self, face: Face, points: i32, color: Color) -> Style {
        Style { face, size: self.px(points), color }
    }

    /// Takes some points off the top of a column.
    pub fn gap(&self, column: &mut Area, points: i32) {
        column.cut(Dir::Up, self.px(points));
    }

    /// Draws the lines that a column has room for at its top, and takes their room from it.
    pub fn paragraph(&mut self, column: &mut Area, paragraph: &Paragraph) {
        let height = paragraph.style.line_height();
        for line in paragraph.lines.iter().take((column.height / height) as usize) {
            let row = column.cut(Dir::Up, height);
            self.typesetter.draw(&mut self.canvas, line, paragraph.style, row.x, row.y);
        }
    }

    /// Wraps text into the top of a column, and takes its room from it.
    pub fn write(&mut self, column: &mut Area, text: &str, style: Style, most_lines: i32) {
        let most_lines = most_lines.min(column.height / style.line_height());
        self.paragraph(column, &style.wrap(text, column.width, most_lines));
    }

    /// Draws one line at the left of an area, midway down it.
    pub fn label(&mut self, area: Area, text: &str, style: Style) {
        self.write(&mut area.centered(area.width, style.line_height()), text, style, 1);
    }

    /// Draws a bordered card that floats over what is behind it.
    pub fn card(&mut self, area: Area, fill: Color, border: Color) {
        let (radius, line) = (self.px(CARD_RADIUS), self.px(1));
        let shadow = Area { y: area.y + self.px(3), ..area };
        self.canvas.fill_rounded(shadow, radius, palette::faded(palette::SHADE, 140));
        self.canvas.fill_rounded(area, radius, border);
        self.canvas.fill_rounded(area.inset(line, line), radius - line, fill);
    }

    /// Draws a button that fills an area. It is `lit` under the pointer or the keyboard's focus.
    pub fn button(&mut self, area: Area, label: &str, lit: bool) {
        let (fill, border) =
            if lit { (palette::LINE, palette::ACCENT) } else { (palette::RAISED, palette::LINE) };
        self.card(area, fill, border);
        let style = self.style(Face::Bold, 14, palette::TEXT);
        self.label(area.centered(style.width(label).min(area.width - self.px(8)), area.height), label, style);
    }

    pub fn key_width(&self, label: &str) -> i32 {
        (self.key_style().width(label) + self.px(10)).max(self.px(20))
    }

    /// Draws a key that fills an area.
    pub fn key(&mut self, mut key: Area, label: &str) {
        let style = self.key_style();
        self.canvas.fill_rounded(key, self.px(5), palette::RAISED);
        key.cut(Dir::Down, self.px(2));
        self.canvas.fill_rounded(key, self.px(5), palette::LINE);
        self.label(key.centered(style.width(label), key.height), label, style);
    }

    fn key_style(&self) -> Style {
        self.style(Face::Bold, 11, palette::TEXT_SOFT)
    }
}
