//! Small pictures, drawn once and then copied many times.

use std::ops::Range;

use crate::rules::look::Color;

/// Red, green, blue and alpha, premultiplied.
pub type Pixel = [u8; 4];

/// A picture that knows which parts of each row can be skipped, and which copied without blending.
#[derive(Default)]
pub struct Stamp {
    /// From the point where it is put to its top left corner.
    pub offset: (i32, i32),
    width: usize,
    pixels: Vec<Pixel>,
    rows: Vec<Runs>,
}

/// The columns of a row that need work.
struct Runs {
    /// All that is not clear.
    inked: Range<usize>,
    /// The first opaque run, within `inked`.
    opaque: Range<usize>,
}

impl Stamp {
    pub fn new(width: usize, pixels: Vec<Pixel>, offset: (i32, i32)) -> Self {
        let rows = pixels.chunks(width.max(1)).map(Runs::of).collect();
        Self { offset, width, pixels, rows }
    }

    pub fn size(&self) -> (i32, i32) {
        (self.width as i32, self.rows.len() as i32)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pixels[..]) + size_of_val(&self.rows[..])
    }

    /// Draws row `y`, from column `skip` on, over all of `target`.
    pub fn draw_row(&self, y: usize, skip: usize, target: &mut [Pixel]) {
        let source = &self.pixels[y * self.width + skip..][..target.len()];
        let Runs { inked, opaque } = &self.rows[y];
        let [first, solid, soft, end] = [inked.start, opaque.start, opaque.end, inked.end]
            .map(|x| x.saturating_sub(skip).min(source.len()));
        target[solid..soft].copy_from_slice(&source[solid..soft]);
        for x in (first..solid).chain(soft..end) {
            target[x] = over(source[x], target[x]);
        }
    }
}

impl Runs {
    fn of(row: &[Pixel]) -> Self {
        let end = row.iter().rposition(|pixel| pixel[3] > 0).map_or(0, |last| last + 1);
        let first = row.iter().position(|pixel| pixel[3] > 0).unwrap_or(end);
        let solid = row.iter().position(|pixel| pixel[3] == u8::MAX).unwrap_or(end);
        let length = row[solid..].iter().take_while(|pixel| pixel[3] == u8::MAX).count();
        Self { inked: first..end, opaque: solid..solid + length }
    }
}

/// A channel times a fraction of 255, rounded.
fn times(channel: u8, fraction: u8) -> u8 {
    ((u16::from(channel) * u16::from(fraction) + 127) / 255) as u8
}

/// A colour as a pixel, thinned to the share of that pixel which it covers.
pub fn premultiply([red, green, blue, alpha]: Color, coverage: f32) -> Pixel {
    let alpha = (f32::from(alpha) * coverage.clamp(0.0, 1.0) + 0.5) as u8;
    [times(red, alpha), times(green, alpha), times(blue, alpha), alpha]
}

/// One pixel laid over another.
pub fn over(top: Pixel, below: Pixel) -> Pixel {
    std::array::from_fn(|channel| top[channel].saturating_add(times(below[channel], u8::MAX - top[3])))
}
