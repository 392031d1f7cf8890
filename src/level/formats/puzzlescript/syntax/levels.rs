//! The LEVELS section: maps and messages.

use super::super::model::{Game, Level, Map, ObjectId, Origin};
use super::forks;
use super::lines::{Line, Section, strip_keyword, trim};
use super::reader::{Reader, glyph};
use crate::level::model::MAX_SIDE;
use crate::problem::Problem;

pub fn read(reader: &mut Reader, section: &Section) -> Result<(), Problem> {
    let is_row = |line: &Line| !line.pieces.is_empty() && message(line).is_none();
    for lines in section.lines.chunk_by(|one, next| is_row(one) && is_row(next)) {
        if let Some(text) = message(&lines[0]) {
            reader.game.levels.push(Level::Message { origin: lines[0].origin.clone(), text: text.into() });
        } else if is_row(&lines[0]) {
            let map = read_map(reader, lines)?;
            reader.game.levels.push(Level::Map(map));
        }
    }
    Ok(())
}

fn message<'a>(line: &Line<'a>) -> Option<&'a str> {
    strip_keyword(line.first(), "message").map(trim)
}

/// Reads a map. The first row sets the width: a longer row is cut, and a shorter one repeats its last glyph.
fn read_map(reader: &mut Reader, lines: &[Line]) -> Result<Map, Problem> {
    let (line, width) = (lines[0].origin.line, lines[0].first().chars().count());
    if width.max(lines.len()) > MAX_SIDE {
        return Err(reader.problem(line, format!("a map can be at most {MAX_SIDE} cells wide and high")));
    }
    let comments = lines.iter().flat_map(|line| line.origin.comments.clone()).collect();
    let mut map = Map { origin: Origin { line, comments }, rows: vec![], cells: vec![], row_bytes: vec![] };
    for line in lines {
        let mut row: Vec<_> = line.first().chars().map(glyph).collect();
        if row.len() != width {
            reader
                .warn(line.origin.line, format!("this row is not {width} cells wide, as the map's first is"));
            row.resize(width, row[row.len() - 1]);
        }
        let cells = row.iter().map(|&sign| read_cell(reader, line, sign)).collect::<Result<_, _>>()?;
        map.cells.push(cells);
        map.rows.push(row);
        map.row_bytes.push(line.start..line.start + line.first().len());
    }
    fill_background(&reader.game, &mut map.cells);
    Ok(map)
}

fn read_cell(reader: &mut Reader, line: &Line, sign: char) -> Result<Vec<ObjectId>, Problem> {
    let number = line.origin.line;
    let Some(objects) = reader.game.glyphs.get(&sign).cloned() else {
        forks::check_level_command(reader, line)?;
        return Err(match reader.line_of(&sign.to_string()) {
            Some(_) => {
                reader.problem(number, format!("`{sign}` is defined with `or`, so it cannot be in a map"))
            }
            None if sign.is_whitespace() => reader.problem(number, "a map cannot have a space inside a row"),
            None => reader.problem(number, format!("`{sign}` is not in the legend")),
        });
    };
    reader.count_references(number, objects.len())?;
    Ok(objects)
}

/// Gives each cell that lacks a background the first one in the map, going down the columns from the left.
fn fill_background(game: &Game, cells: &mut [Vec<Vec<ObjectId>>]) {
    let is_background = |id: &ObjectId| game.objects[*id].layer == game.objects[game.background].layer;
    let mut by_column = (0..cells[0].len()).flat_map(|x| cells.iter().flat_map(move |row| &row[x])).copied();
    let background = by_column.find(is_background).unwrap_or(game.background);
    for cell in cells.iter_mut().flatten() {
        if !cell.iter().any(is_background) {
            cell.insert(0, background);
        }
    }
}
