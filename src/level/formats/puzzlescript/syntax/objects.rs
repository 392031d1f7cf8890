//! The OBJECTS section: for each object a line of names, a line of colors, and perhaps a sprite.

use std::iter::Peekable;
use std::slice::Iter;

use super::super::model::{LegendEntry, Meaning, Object, ObjectId, Origin};
use super::colors::unknown_color;
use super::forks;
use super::lines::{Line, Section, is_space, split_name, words};
use super::reader::Reader;
use crate::problem::Problem;

/// A sprite's width and height.
const SIDE: usize = 5;
const MAX_COLORS: usize = 10;

type Lines<'a> = Peekable<Iter<'a, Line<'a>>>;

pub fn read(reader: &mut Reader, section: &Section) -> Result<(), Problem> {
    let mut lines = section.lines.iter().peekable();
    while let Some(line) = lines.next() {
        let text = line.joined();
        let (name, synonyms) = split_name(&text);
        if name.is_empty() {
            skip(reader, line);
            continue;
        }
        forks::check_object(reader, line)?;
        let (origin, spelling) = (line.origin.clone(), name.to_owned());
        let object =
            Object { origin, name: name.to_lowercase(), spelling, colors: vec![], sprite: vec![], layer: 0 };
        let id = reader.add_object(object)?;
        add_synonyms(reader, id, line, synonyms)?;
        let Some(colors) = lines.next().filter(|line| !line.pieces.is_empty()) else {
            forks::check_failed_object(reader, line)?;
            let advice = match name.starts_with(|sign: char| sign.is_ascii_digit()) {
                true => {
                    "if this is a row of the sprite above, that has more than 5 rows or a blank line in it"
                }
                false => "put its colors on the line right below its name",
            };
            return Err(reader
                .problem(line.origin.line, format!("the object `{name}` has no color"))
                .advise(advice));
        };
        read_colors(reader, id, colors)
            .or_else(|problem| forks::check_failed_object(reader, line).and(Err(problem)))?;
        read_sprite(reader, id, &mut lines)?;
    }
    Ok(())
}

fn skip(reader: &mut Reader, line: &Line) {
    if !line.pieces.is_empty() {
        reader.warn(line.origin.line, "this line is ignored, because it does not open with a name");
    }
}

fn add_synonyms(reader: &mut Reader, id: ObjectId, line: &Line, text: &str) -> Result<(), Problem> {
    for word in words(text) {
        reader.count_references(line.origin.line, 1)?;
        reader.add_entry(LegendEntry {
            origin: Origin { line: line.origin.line, comments: Vec::new() },
            name: word.to_lowercase(),
            spelling: word.into(),
            meaning: Meaning::Synonym,
            parts: vec![reader.game.objects[id].name.clone()],
            objects: vec![id],
        })?;
    }
    Ok(())
}

fn read_colors(reader: &mut Reader, id: ObjectId, line: &Line) -> Result<(), Problem> {
    let (number, mut colors) = (line.origin.line, Vec::new());
    for word in words(&line.joined()) {
        colors.extend(reader.palette.colors(word).ok_or_else(|| unknown_color(reader, number, word))?);
    }
    if colors.len() > MAX_COLORS {
        return Err(reader.problem(number, format!("an object can have at most {MAX_COLORS} colors")));
    }
    let object = &mut reader.game.objects[id];
    object.colors = colors;
    object.origin.comments.extend_from_slice(&line.origin.comments);
    Ok(())
}

fn read_sprite(reader: &mut Reader, id: ObjectId, lines: &mut Lines) -> Result<(), Problem> {
    let mut rows: Vec<Vec<Option<u8>>> = Vec::new();
    let mut is_misshapen = false;
    let is_stray = |sign: char| !sign.is_alphanumeric() && !matches!(sign, '_' | '.');
    while let Some(line) = lines.next_if(|line| line.first().starts_with(is_stray)) {
        skip(reader, line);
    }
    // The next object's name may follow the colors at once, but not an incomplete sprite.
    let is_row = |line: &Line, is_begun| {
        line.first().starts_with(|sign: char| is_begun || sign == '.' || sign.is_ascii_digit())
    };
    while let Some(line) = lines.next_if(|line| is_row(line, !rows.is_empty())) {
        reader.game.objects[id].origin.comments.extend_from_slice(&line.origin.comments);
        let text = line.joined();
        let (mut row, mut signs) = (Vec::new(), text.chars());
        let is_last = rows.len() + 1 == SIDE;
        while !(is_last && row.len() == SIDE)
            && let Some(sign) = signs.find(|&sign| !is_space(sign))
        {
            row.push(pixel(reader, id, line, sign, row.len() < SIDE)?);
        }
        let is_full = row.len() == SIDE;
        is_misshapen |= !is_full;
        rows.push(row);
        if is_last && is_full {
            // PuzzleScript reads whatever follows the last pixel as further names.
            add_synonyms(reader, id, line, signs.as_str())?;
            break;
        }
    }
    if rows.is_empty() {
        return Ok(());
    }
    if is_misshapen || rows.len() != SIDE {
        reader.warn(reader.game.objects[id].origin.line, "this object's sprite is not 5 by 5 pixels");
    }
    // A sprite with too few rows is cut to a square.
    let side = rows.len().min(SIDE);
    let at = |x: usize, y: usize| *rows.get(y)?.get(x).filter(|_| x < side)?;
    reader.game.objects[id].sprite = (0..SIDE).map(|y| (0..SIDE).map(|x| at(x, y)).collect()).collect();
    Ok(())
}

/// Reads one sign of a sprite. A pixel that is not shown may have a color that does not exist.
fn pixel(
    reader: &Reader,
    id: ObjectId,
    line: &Line,
    sign: char,
    is_shown: bool,
) -> Result<Option<u8>, Problem> {
    let Object { spelling, colors, .. } = &reader.game.objects[id];
    let (message, advice) = match sign.to_digit(10) {
        None if sign == '.' => return Ok(None),
        Some(index) if (index as usize) < colors.len() || !is_shown => return Ok(Some(index as u8)),
        Some(index) => (
            format!("`{spelling}` has no color number {index}"),
            format!("colors are numbered from 0, and it has {}", colors.len()),
        ),
        None => {
            forks::check_object(reader, line)?;
            (
                format!("`{sign}` cannot be in the sprite of `{spelling}`"),
                "a sprite is 5 rows of 5 digits or dots".into(),
            )
        }
    };
    Err(reader.problem(line.origin.line, message).advise(advice))
}
