//! Drawing on a frame's pixels. Whatever falls outside it is cut off.

use super::area::{Area, Side};
use super::stamp::{Pixel, Stamp, over, premultiply};
use crate::rules::look::Color;

/// The picture to draw into.
pub struct Frame<'a> {
    /// RGBA8, row by row. Every pixel is overwritten with an opaque one.
    pub pixels: &'a mut [u8],
    pub width: u32,
    pub height: u32,
    /// Pixels to a logical point.
    pub scale: f32,
}

/// A borrowed RGBA picture.
pub struct Canvas<'a> {
    pixels: &'a mut [Pixel],
    area: Area,
    /// The part that can be drawn on.
    clip: Area,
}

impl<'a> Canvas<'a> {
    /// Rows that `bytes` is too short for are left out.
    pub fn new(bytes: &'a mut [u8], width: u32, height: u32) -> Self {
        let (pixels, _) = bytes.as_chunks_mut();
        let height = pixels.len().checked_div(width as usize).unwrap_or(0).min(height as usize);
        let area = Area::new(0, 0, width as i32, height as i32);
        Self { pixels, area, clip: area }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// Keeps all drawing within an area, until the next call.
    pub fn clip(&mut self, area: Area) {
        self.clip = area.overlap(self.area);
    }

    /// The part that can be drawn on.
    pub fn clip_area(&self) -> Area {
        self.clip
    }

    pub fn pixels(&mut self) -> &mut [Pixel] {
        self.pixels
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        let pixel = premultiply(color, 1.0);
        for (_, row) in self.rows(area.overlap(self.clip)) {
            if pixel[3] == u8::MAX {
                row.fill(pixel);
            } else {
                for below in row {
                    *below = over(pixel, *below);
                }
            }
        }
    }

    /// Fills an area but for its corners, which are rounded smoothly.
    pub fn fill_rounded(&mut self, area: Area, radius: i32, color: Color) {
        let radius = radius.min(area.width / 2).min(area.height / 2);
        self.fill(area.inset(0, radius), color);
        for side in [Side::Top, Side::Bottom] {
            let strip = area.strip(side, radius);
            self.fill(strip.inset(radius, 0), color);
            for end in [Side::Left, Side::Right] {
                let corner = strip.strip(end, radius);
                let x = if end == Side::Left { corner.right() } else { corner.x };
                let y = if side == Side::Top { corner.bottom() } else { corner.y };
                self.fill_disc(corner, (x as f32, y as f32), radius as f32, color);
            }
        }
    }

    pub fn fill_circle(&mut self, (x, y): (f32, f32), radius: f32, color: Color) {
        let reach = radius as i32 + 2;
        self.fill_disc(Area::new(x as i32, y as i32, 0, 0).inset(-reach, -reach), (x, y), radius, color);
    }

    /// Fills as much of a disc as lies within an area.
    pub fn fill_disc(&mut self, within: Area, middle: (f32, f32), radius: f32, color: Color) {
        let within = within.overlap(self.clip);
        for (y, row) in self.rows(within) {
            for (x, below) in (within.x..).zip(row) {
                let (across, down) = (x as f32 + 0.5 - middle.0, y as f32 + 0.5 - middle.1);
                match radius + 0.5 - (across * across + down * down).sqrt() {
                    ..=0.0 => {}
                    1.0.. if color[3] == u8::MAX => *below = color,
                    coverage => *below = over(premultiply(color, coverage), *below),
                }
            }
        }
    }

    /// Draws a line round the inside of an area.
    pub fn frame(&mut self, mut area: Area, thickness: i32, color: Color) {
        for side in Side::ALL {
            self.fill(area.cut(side, thickness), color);
        }
    }

    pub fn stamp(&mut self, stamp: &Stamp, x: i32, y: i32) {
        let (width, height) = stamp.size();
        let whole = Area::new(x + stamp.offset.0, y + stamp.offset.1, width, height);
        let seen = whole.overlap(self.clip);
        for (y, row) in self.rows(seen) {
            stamp.draw_row((y - whole.y) as usize, (seen.x - whole.x) as usize, row);
        }
    }

    /// The rows, with their numbers, of an area that is either empty or on the canvas.
    fn rows(&mut self, area: Area) -> impl Iterator<Item = (i32, &mut [Pixel])> {
        let (stride, width) = (self.area.width as usize, area.width as usize);
        let start = area.y.max(0) as usize * stride + area.x.max(0) as usize;
        let rest = self.pixels.get_mut(start..).filter(|_| width > 0).unwrap_or_default();
        (area.y..area.bottom()).zip(rest.chunks_mut(stride.max(1)).map(move |row| &mut row[..width]))
    }
}
