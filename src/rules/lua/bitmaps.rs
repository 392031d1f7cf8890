//! Pixel pictures: sprites written as text, and PNG files.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use mlua::Table;

use super::errors::mistake;
use super::spec::entries;
use crate::rules::model::look::{Bitmap, Color};

/// The longest side of a picture, in pixels.
const MAX_SIDE: usize = 512;

/// What `image()` returns.
pub struct Image(pub Arc<Bitmap>);

impl mlua::UserData for Image {}

/// Rows of characters, parted by white space. `.` is clear, and the palette colours the others.
pub fn read_sprite(text: &str, palette: Option<&Table>, plain: [u8; 4]) -> mlua::Result<Bitmap> {
    let mut colors = BTreeMap::from([(".".to_owned(), [0; 4]), ("#".to_owned(), plain)]);
    for (character, color) in palette.map_or(Ok(Vec::new()), entries)? {
        colors.insert(character, parse_color(&color.to_string()?)?);
    }
    let rows: Vec<_> = text.split_whitespace().take(MAX_SIDE + 1).collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    if !(1..=MAX_SIDE).contains(&width.max(rows.len())) || rows.iter().any(|row| row.chars().count() != width)
    {
        let advice = "part the rows with line breaks or spaces, and write `.` for a clear pixel";
        return Err(mistake(
            format!("a sprite needs rows of one length, and sides of 1 to {MAX_SIDE} pixels"),
            advice,
        ));
    }
    let color = |character: char| {
        let advice = || format!("add `palette = {{ [\"{character}\"] = \"gold\" }}`");
        colors
            .get(&*character.encode_utf8(&mut [0; 4]))
            .copied()
            .ok_or_else(|| mistake(format!("the sprite's `{character}` has no color"), advice()))
    };
    let pixels = rows.iter().flat_map(|row| row.chars()).map(color).collect::<mlua::Result<_>>()?;
    Ok(Bitmap { width: width as u32, height: rows.len() as u32, pixels })
}

/// Decodes a PNG file, or says why not.
pub fn read_png(bytes: &[u8]) -> Result<Bitmap, String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
    let (width, height) = reader.info().size();
    if width.max(height) as usize > MAX_SIDE {
        return Err(format!("its sides are limited to {MAX_SIDE} pixels"));
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(|error| error.to_string())?;
    let pixels =
        samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(|pixel| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [pixel[0], pixel[0], pixel[0], pixel[pixel.len() - 1]],
        });
    Ok(Bitmap { width: frame.width, height: frame.height, pixels: pixels.collect() })
}

pub fn parse_color(name: &str) -> mlua::Result<Color> {
    let advice = "write a CSS name such as \"tomato\", or \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"";
    csscolorparser::parse(name)
        .map(|color| color.to_rgba8())
        .map_err(|_| mistake(format!("unknown color `{name}`"), advice))
}
