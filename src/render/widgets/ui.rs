//! Text, cards, buttons and keys on a canvas, measured in points.

use std::sync::Arc;

use super::hit_map::{HitMap, Target};
use super::icons;
use super::layout::Unit;
use super::viewport::{TileLimits, Viewport};
use crate::controls::{Action, Device, Keymap};
use crate::game::Scene;
use crate::render::raster::{Area, Cache, Canvas, Frame, Pictures, Point, Side, faded};
use crate::render::text::{Face, Glyph, Paragraph, Style, Typesetter};
use crate::render::theme::{Colors, Sizes, Theme};
use crate::rules::look::{Bitmap, Color};
use crate::world::Pos;

const ICON_CACHE_BYTES: usize = 2 << 20;

/// What every screen is drawn with.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub keys: &'a Keymap,
    /// Where the mouse is.
    pub pointer: Option<Point>,
}

/// How much a button stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    /// It has the keyboard's focus, or is the obvious next step.
    Strong,
}

/// A canvas, with what it takes to put text, cards and buttons on it.
pub struct Ui<'a> {
    pub canvas: Canvas<'a>,
    pub theme: &'a Theme,
    /// Short for `theme.colors`.
    pub colors: &'a Colors,
    /// The theme's, adapted to the device.
    pub sizes: Sizes,
    pub unit: Unit,
    pub keys: &'a Keymap,
    pub hit_map: HitMap,
    pointer: Option<Point>,
    caches: &'a mut Caches,
}

/// What has been rasterised for earlier frames.
#[derive(Default)]
pub struct Caches {
    typesetter: Typesetter,
    pictures: Pictures,
    icons: Cache<(String, i32, Color), ICON_CACHE_BYTES>,
}

impl Caches {
    pub fn begin_frame(&mut self) {
        self.typesetter.begin_frame();
        self.icons.begin_frame();
    }
}

impl<'a> Ui<'a> {
    pub fn new(
        frame: &'a mut Frame,
        theme: &'a Theme,
        caches: &'a mut Caches,
        controls: Controls<'a>,
    ) -> Self {
        let canvas = Canvas::new(frame.pixels, frame.width, frame.height);
        let (Controls { keys, pointer }, colors) = (controls, &theme.colors);
        let sizes = if keys.device == Device::Touch { theme.sizes.for_touch() } else { theme.sizes };
        let unit = Unit::of(canvas.area(), frame.scale, &sizes);
        Self { canvas, theme, colors, sizes, unit, keys, hit_map: HitMap::default(), pointer, caches }
    }

    /// Makes the unclipped part of an area clickable, and says whether the mouse is on it.
    pub fn target(&mut self, area: Area, target: Target) -> bool {
        let area = area.overlap(self.canvas.clip_area());
        self.hit_map.targets.push((area, target));
        self.is_pointed(area)
    }

    /// Makes a small area clickable from beyond its edges, and says whether the mouse is on it.
    pub fn padded_target(&mut self, area: Area, target: Target) -> bool {
        let least = self.px(self.sizes.least_target);
        self.target(area.centered(area.width.max(least), area.height.max(least)), target)
    }

    /// Whether text cannot be drawn straight on the sky.
    pub fn needs_panels(&self) -> bool {
        self.colors.needs_panels || self.theme.art.background.is_some()
    }

    /// Puts a panel behind text that would otherwise be hard to read on the sky.
    pub fn back_text(&mut self, area: Area) {
        if self.needs_panels() {
            self.canvas.fill_rounded(area, self.px(self.sizes.card_radius), self.colors.panel);
        }
    }

    pub fn is_pointed(&self, area: Area) -> bool {
        self.pointer.is_some_and(|pointer| area.contains(pointer))
    }

    /// What the button that the mouse is on does.
    pub fn pointed_action(&self) -> Option<Action> {
        if let Target::Button(action) = self.hit_map.target_at(self.pointer?)? { Some(action) } else { None }
    }

    /// The cell of the board that the mouse is on.
    pub fn pointed_cell(&self) -> Option<Pos> {
        self.hit_map.cell_at(self.pointer?)
    }

    pub fn px(&self, points: i32) -> i32 {
        self.unit.px(points)
    }

    /// Places a board of so many columns and rows in the middle of its room.
    pub fn fit_board(&self, scene: &Scene, room: Area) -> Viewport {
        let limits = TileLimits::new(self.unit, &self.sizes).in_steps_of(scene.display.pixels.unwrap_or(1));
        let whole = Viewport::fit(scene.width, scene.height, room, limits);
        scene.camera.map_or(whole, |region| whole.fixed_on(region))
    }

    pub fn style(&self, face: Face, points: i32, color: Color) -> Style {
        Style { face, size: self.px(points), color }
    }

    /// Takes some points off the top of a column.
    pub fn gap(&self, column: &mut Area, points: i32) {
        column.cut(Side::Top, self.px(points));
    }

    /// Draws the lines that a column has room for at its top, and takes their room from it.
    /// Right-to-left lines are aligned at the right.
    pub fn paragraph(&mut self, column: &mut Area, paragraph: &Paragraph) {
        let height = paragraph.style.line_height();
        for line in paragraph.lines.iter().take((column.height / height) as usize) {
            let row = column.cut(Side::Top, height);
            let shaped = paragraph.style.face.shape(line);
            let indent = if shaped.is_right_to_left { row.width - paragraph.style.width(line) } else { 0 };
            #[cfg(test)]
            self.record(
                line,
                Area { x: row.x + indent, width: paragraph.style.width(line), ..row },
                paragraph.style.color,
            );
            self.glyphs(&shaped.glyphs, paragraph.style, (row.x + indent, row.y));
        }
    }

    /// Draws a shaped line from its top left corner.
    pub fn glyphs(&mut self, glyphs: &[Glyph], style: Style, corner: Point) {
        self.caches.typesetter.draw(&mut self.canvas, glyphs, style, corner);
    }

    /// Wraps text into the top of a column, and takes its room from it.
    pub fn write(&mut self, column: &mut Area, text: &str, style: Style, most_lines: i32) {
        let most_lines = most_lines.min(column.height / style.line_height());
        self.paragraph(column, &style.wrap(text, column.width, most_lines));
    }

    /// Draws one line at the left of an area, midway down it.
    pub fn label(&mut self, area: Area, text: &str, style: Style) {
        let line = style.wrap(text, area.width, 1);
        self.paragraph(
            &mut area.centered(area.width, style.line_height()).strip(Side::Left, line.width()),
            &line,
        );
    }

    /// Stretches a picture over an area.
    pub fn picture(&mut self, area: Area, picture: &Arc<Bitmap>) {
        self.caches.pictures.draw(&mut self.canvas, picture, area);
    }

    /// Draws a bordered card that floats over what is behind it.
    pub fn card(&mut self, area: Area, fill: Color, border: Color) {
        let (radius, line) = (self.px(self.sizes.card_radius), self.px(1));
        let shadow = Area { y: area.y + self.px(3), ..area };
        self.canvas.fill_rounded(shadow, radius, faded(self.colors.shade, 140));
        self.canvas.fill_rounded(area, radius, border);
        self.canvas.fill_rounded(area.inset(line, line), radius - line, fill);
    }

    /// Draws one line in the middle of an area.
    pub fn centred(&mut self, area: Area, text: &str, style: Style) {
        self.label(area.centered(style.width(text).min(area.width), area.height), text, style);
    }

    /// Draws one character to fill a square.
    pub fn sign(&mut self, square: Area, text: &str, color: Color) {
        if icons::is_icon(text) {
            let side = square.width.min(square.height) * 3 / 4;
            #[cfg(test)]
            self.record(text, square.centered(side, side), color);
            let icon = self
                .caches
                .icons
                .get((text.into(), side, color), || icons::rasterise(text, side, color).unwrap_or_default());
            return self.canvas.stamp(icon, square.centered(side, side).x, square.centered(side, side).y);
        }
        let style = Style { face: Face::Bold, size: (square.height * 3 / 4).max(1), color };
        self.label(square.centered(style.width(text), square.height), text, style);
    }

    /// Draws a blank button that fills an area, and gives the style of its text.
    pub fn button_background(&mut self, area: Area, target: Target, emphasis: Emphasis) -> Style {
        let (fill, border, text) = match (emphasis, self.target(area, target)) {
            (Emphasis::Strong, _) => (self.colors.accent, self.colors.accent, self.colors.on_accent),
            (Emphasis::Plain, true) => (self.colors.button, self.colors.accent, self.colors.text),
            (Emphasis::Plain, false) => (self.colors.button, self.colors.line, self.colors.text),
        };
        self.card(area, fill, border);
        self.style(Face::Bold, self.sizes.button_text, text)
    }

    /// A label is words, one character, or an icon and a space and words.
    pub fn button(&mut self, area: Area, label: &str, target: Target, emphasis: Emphasis) {
        let (style, side) = (self.button_background(area, target, emphasis), self.px(26));
        match label.split_once(' ').filter(|(sign, _)| icons::is_icon(sign)) {
            Some((sign, words)) => {
                self.name(target, &[words], false);
                let mut inside =
                    area.centered((side + self.px(3) + style.width(words)).min(area.width), area.height);
                self.sign(inside.cut(Side::Left, side).centered(side, side), sign, style.color);
                self.label(inside.strip(Side::Right, style.width(words)), words, style);
            }
            None if label.chars().count() == 1 => self.sign(area.centered(side, side), label, style.color),
            None => {
                self.name(target, &[label], false);
                self.centred(area, label, style);
            }
        }
    }

    /// The width that a button needs for its label.
    pub fn button_width(&self, label: &str) -> i32 {
        let style = self.style(Face::Bold, self.sizes.button_text, self.colors.text);
        let words = label.split_once(' ').filter(|(sign, _)| icons::is_icon(sign)).map(|(_, words)| words);
        words.map_or_else(|| style.width(label), |words| style.width(words) + self.px(25)) + self.px(24)
    }

    /// Draws lines in the middle of the top of a column, and takes their room from it.
    pub fn centred_paragraph(&mut self, column: &mut Area, paragraph: &Paragraph) {
        for line in &paragraph.lines {
            self.centred(column.cut(Side::Top, paragraph.style.line_height()), line, paragraph.style);
        }
    }

    pub fn key_width(&self, label: &str) -> i32 {
        (self.key_style().width(label) + self.px(10)).max(self.px(20))
    }

    /// Draws a key that fills an area.
    pub fn key(&mut self, mut key: Area, label: &str) {
        let style = self.key_style();
        self.canvas.fill_rounded(key, self.px(5), self.colors.line);
        key.cut(Side::Bottom, self.px(2));
        self.canvas.fill_rounded(key, self.px(5), self.colors.button);
        self.centred(key, label, style);
    }

    /// Notes a text that is about to be drawn.
    #[cfg(test)]
    fn record(&mut self, text: &str, area: Area, color: Color) {
        let (area, stride) = (area.overlap(self.canvas.clip_area()), self.canvas.area().width);
        let (pixels, y) = (self.canvas.pixels(), area.middle().1);
        let below = (area.x..area.right())
            .step_by(4)
            .filter(|_| area.height > 0)
            .map(|x| pixels[(y * stride + x) as usize]);
        if let Some(contrast) =
            below.map(|pixel| crate::render::raster::contrast(pixel, color)).reduce(f32::min)
        {
            self.hit_map.texts.push(super::hit_map::DrawnText { text: text.into(), area, contrast });
        }
    }

    fn key_style(&self) -> Style {
        self.style(Face::Bold, 11, self.colors.text)
    }
}
