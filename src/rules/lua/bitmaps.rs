//! Pixel pictures: sprites written as text, and sprite sheets.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::Table;

use super::checked_table::entries;
use super::errors::mistake;
use super::values::unexpected;
use crate::rules::model::look::{Bitmap, Color};

/// The longest side of a picture, in pixels.
pub const MAX_SIDE: usize = 512;
/// The longest side of a sprite sheet, in pixels.
pub const MAX_SHEET_SIDE: usize = 1024;
/// How many tiles a sprite sheet can have.
const MAX_TILES: usize = 16_384;

/// What `image()` and `sheet()` return. A plain image is a sheet of one tile.
pub struct Image {
    /// Row by row.
    tiles: Vec<Arc<Bitmap>>,
    columns: usize,
}

impl mlua::UserData for Image {}

impl Image {
    pub fn whole(bitmap: Bitmap) -> Self {
        Self { tiles: vec![Arc::new(bitmap)], columns: 1 }
    }

    /// Cuts a picture into tiles of a size, or says why not.
    pub fn cut(sheet: &Bitmap, (width, height): (usize, usize)) -> Result<Self, String> {
        let (across, down) = (sheet.width as usize, sheet.height as usize);
        if !across.is_multiple_of(width) || !down.is_multiple_of(height) {
            return Err(format!("its {across}×{down} pixels are no whole number of {width}×{height} tiles"));
        }
        let (columns, rows) = (across / width, down / height);
        if columns * rows > MAX_TILES {
            return Err(format!("a sheet is limited to {MAX_TILES} tiles"));
        }
        let tile = |number: usize| {
            let (left, top) = (number % columns * width, number / columns * height);
            let pixels = (top..top + height).flat_map(|y| &sheet.pixels[y * across + left..][..width]);
            Arc::new(Bitmap { width: width as u32, height: height as u32, pixels: pixels.copied().collect() })
        };
        Ok(Self { tiles: (0..columns * rows).map(tile).collect(), columns })
    }

    /// The tile with a number or a `{ column, row }`, all counted from 0. Nil is the first.
    pub fn tile(&self, which: &mlua::Value) -> mlua::Result<Arc<Bitmap>> {
        let whole = |value: &mlua::Value| match *value {
            mlua::Value::Integer(number) => Ok(number),
            mlua::Value::Number(number) if number.fract() == 0.0 => Ok(number as i64),
            _ => Err(unexpected("a whole number or `{ column, row }` for `tile`", value)),
        };
        let (columns, count) = (self.columns as i64, self.tiles.len() as i64);
        let (named, (column, row)) = match which {
            mlua::Value::Nil => (String::new(), (0, 0)),
            mlua::Value::Table(pair) => {
                let (column, row) = (whole(&pair.raw_get(1)?)?, whole(&pair.raw_get(2)?)?);
                (format!("{{ {column}, {row} }}"), (column, row))
            }
            number => {
                whole(number).map(|number| (number.to_string(), (number % columns, number / columns)))?
            }
        };
        let rows = count / columns;
        if (0..columns).contains(&column) && (0..rows).contains(&row) {
            return Ok(self.tiles[(row * columns + column) as usize].clone());
        }
        let advice = match count {
            1 => "cut the picture into tiles by loading it with `sheet(file, width, height)`".to_owned(),
            _ => format!(
                "give a number from 0 to {}, or {{ 0, 0 }} to {{ {}, {} }}",
                count - 1,
                columns - 1,
                rows - 1
            ),
        };
        Err(mistake(format!("tile {named} is outside this image of {columns}×{rows} tiles"), advice))
    }
}

/// Parses a sprite: rows of characters, separated by white space. `.` is clear, and the palette colours the others.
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

pub fn parse_color(name: &str) -> mlua::Result<Color> {
    let advice = "write a CSS name such as \"tomato\", or \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"";
    csscolorparser::parse(name)
        .map(|color| color.to_rgba8())
        .map_err(|_| mistake(format!("unknown color `{name}`"), advice))
}
