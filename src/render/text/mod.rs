//! Measuring, wrapping and drawing text.

mod direction;
mod fonts;

use ab_glyph::{Font, GlyphId, point};
use cosmic_text::fontdb::ID;

use crate::render::raster::{Cache, Canvas, Point, Stamp, premultiply};
use crate::rules::look::Color;
use direction::directed;
use fonts::LONGEST_TEXT;
pub use fonts::{
    Face, FontFile, GameFonts, Glyph, is_font, missing_characters, shape_buffer, use_fallback_font,
    use_fonts, with_font_system, with_outlines,
};

pub const ELLIPSIS: &str = "…";
/// How many places between two pixels a glyph can start at. More than one keeps spacing even.
const PHASES: f32 = 4.0;
/// From one baseline to the next, in ems.
const LINE_HEIGHT: f32 = 1.4;
/// The height of a capital, in ems.
const CAP_HEIGHT: f32 = 0.7;
const GLYPH_CACHE_BYTES: usize = 8 << 20;

/// How text is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    pub face: Face,
    /// Pixels to the em.
    pub size: i32,
    pub color: Color,
}

impl Style {
    pub fn line_height(self) -> i32 {
        (self.size as f32 * LINE_HEIGHT).ceil() as i32
    }

    pub fn width(self, line: &str) -> i32 {
        self.face.shape(line).clusters.last().map_or(0, |(_, width)| (width * self.size as f32).ceil() as i32)
    }

    /// Breaks text into lines, between words where it can. If there are too many, the last ends in an ellipsis.
    pub fn wrap(self, text: &str, width: i32, most_lines: i32) -> Paragraph {
        let text: String = text.chars().take(LONGEST_TEXT).collect();
        let text = text.trim();
        let mut rest = text;
        let mut lines = Vec::new();
        while !rest.is_empty() && (lines.len() as i32) < most_lines {
            let whole = rest.lines().next().unwrap_or(rest);
            let end = self.line_end(whole, width);
            let is_last = lines.len() as i32 + 1 == most_lines;
            if is_last && end < rest.len() {
                let kept = &whole[..self.fitting(whole, width - self.width(ELLIPSIS))];
                lines.push(directed(
                    &format!("{}{ELLIPSIS}", kept.trim_end()),
                    text,
                    text.len() - rest.len(),
                ));
                break;
            }
            lines.push(directed(whole[..end].trim_end(), text, text.len() - rest.len()));
            rest = past_break(&rest[end..]);
        }
        Paragraph { style: self, lines }
    }

    /// Breaks the start of a text into lines, and returns the rest too.
    pub fn page(self, text: &str, width: i32, most_lines: i32) -> (Paragraph, &str) {
        let (mut lines, mut rest) = (Vec::new(), text.trim_start());
        while !rest.is_empty() && (lines.len() as i32) < most_lines {
            let end = self.line_end(rest.lines().next().unwrap_or(rest), width);
            lines.push(directed(rest[..end].trim_end(), text, text.len() - rest.len()));
            rest = past_break(&rest[end..]);
        }
        (Paragraph { style: self, lines }, rest.trim_start())
    }

    /// Where to break a line, in bytes. It keeps a character even if none fits, or wrapping would never end.
    fn line_end(self, line: &str, width: i32) -> usize {
        let end = self.fitting(line, width).max(line.ceil_char_boundary(1));
        if end == line.len() || line[end..].starts_with(' ') {
            return end;
        }
        let breaks = unicode_linebreak::linebreaks(line).map(|(offset, _)| offset);
        breaks.take_while(|&offset| offset <= end).last().unwrap_or(end)
    }

    /// Shortens a line from its start, for a path, whose end says most.
    pub fn tail(self, line: &str, width: i32) -> String {
        if self.width(line) <= width {
            return line.to_owned();
        }
        let line = &line[line.char_indices().nth_back(LONGEST_TEXT - 1).map_or(0, |(start, _)| start)..];
        let (shaped, spare) = (self.face.shape(line), self.width(line) + self.width(ELLIPSIS) - width);
        let cut = shaped.clusters.iter().find(|(_, gone)| gone * self.size as f32 >= spare as f32);
        format!("{ELLIPSIS}{}", &line[cut.map_or(line.len(), |&(end, _)| end)..])
    }

    /// How many bytes of a line fit a width.
    fn fitting(self, line: &str, width: i32) -> usize {
        let shaped = self.face.shape(line);
        let fit = shaped.clusters.iter().take_while(|(_, used)| used * self.size as f32 <= width as f32);
        fit.last().map_or(0, |&(end, _)| end)
    }
}

/// What follows the white space at which a line was broken.
fn past_break(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\t', '\r']);
    text.strip_prefix('\n').unwrap_or(text)
}

/// Text that has been broken into lines.
pub struct Paragraph {
    pub style: Style,
    pub lines: Vec<String>,
}

impl Paragraph {
    pub fn width(&self) -> i32 {
        self.lines.iter().map(|line| self.style.width(line)).max().unwrap_or(0)
    }

    pub fn height(&self) -> i32 {
        self.lines.len() as i32 * self.style.line_height()
    }
}

/// Draws text, and keeps the glyphs that it has drawn.
#[derive(Default)]
pub struct Typesetter {
    glyphs: Cache<(Style, ID, u16, u8), GLYPH_CACHE_BYTES>,
}

impl Typesetter {
    pub fn begin_frame(&mut self) {
        self.glyphs.begin_frame();
    }

    /// Draws a line from its top left corner, with capitals midway in the line's height.
    pub fn draw(&mut self, canvas: &mut Canvas, glyphs: &[Glyph], style: Style, (x, y): Point) {
        let baseline =
            y + ((style.line_height() as f32 + style.size as f32 * CAP_HEIGHT) / 2.0).round() as i32;
        for glyph in glyphs {
            let (start, drop) = (glyph.at.0 * style.size as f32, glyph.at.1 * style.size as f32);
            let phase = (start.fract() * PHASES) as u8;
            let stamp = self.glyphs.get((style, glyph.font, glyph.id, phase), || {
                with_outlines(glyph.font, |font| rasterise(font, style, GlyphId(glyph.id), phase))
                    .unwrap_or_default()
            });
            canvas.stamp(stamp, x + start as i32, baseline + drop.round() as i32);
        }
    }
}

fn rasterise(font: &impl Font, style: Style, glyph: GlyphId, phase: u8) -> Option<Stamp> {
    let scale = style.size as f32 / font.units_per_em()? * font.height_unscaled();
    let outline =
        font.outline_glyph(glyph.with_scale_and_position(scale, point(f32::from(phase) / PHASES, 0.0)))?;
    let bounds = outline.px_bounds();
    let width = bounds.width() as usize;
    let mut pixels = vec![[0; 4]; width * bounds.height() as usize];
    outline
        .draw(|x, y, coverage| pixels[y as usize * width + x as usize] = premultiply(style.color, coverage));
    Some(Stamp::new(width, pixels, (bounds.min.x as i32, bounds.min.y as i32)))
}
