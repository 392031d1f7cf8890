//! Decodes PNG files.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::MediaBudget;
use crate::rules::model::look::{Bitmap, Color};

/// Decodes a PNG file and counts it against the budget, or says why not.
pub fn read_png(bytes: &[u8], max_side: usize, budget: &mut MediaBudget) -> Result<Bitmap, String> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
    let info = reader.info();
    if info.width.max(info.height) as usize > max_side {
        return Err(format!("its sides are limited to {max_side} pixels"));
    }
    // The decoder panics on a palette that is not up to 256 whole colours.
    let palette = info.palette.as_deref().unwrap_or_default();
    if info.color_type == ColorType::Indexed && (!palette.len().is_multiple_of(3) || palette.len() > 3 * 256)
    {
        return Err("its palette is damaged".into());
    }
    let count = info.width as usize * info.height as usize;
    budget.check(count * size_of::<Color>())?;

    let mut pixels = vec![[0; 4]; count];
    let frame = reader.next_frame(pixels.as_flattened_mut()).map_err(|error| error.to_string())?;
    pixels.truncate(frame.width as usize * frame.height as usize);
    if frame.color_type == ColorType::GrayscaleAlpha {
        // Two grey pixels are packed into each entry. Going backwards overwrites none that is still needed.
        let pixels = &mut pixels[..];
        for index in (0..pixels.len()).rev() {
            let (packed, half) = (pixels[index / 2], index % 2 * 2);
            pixels[index] = [packed[half], packed[half], packed[half], packed[half + 1]];
        }
    }
    budget.used += count * size_of::<Color>();
    Ok(Bitmap { width: frame.width, height: frame.height, pixels })
}
