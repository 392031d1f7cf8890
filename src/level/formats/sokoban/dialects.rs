//! Boards that are spelled in another way, or that only look like Sokoban.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lines::Line;
use crate::level::{Level, ThingSpec, is_floor};
use crate::world::Fields;

/// Makes `W` the wall of a board that has no `#`, and refuses Hexoban.
pub fn apply_dialect(level: &mut Level) {
    let has = |glyph| level.puzzle.rows.iter().any(|row| row.glyphs.contains(glyph));
    let wall = if has('W') && !has('#') { 'W' } else { '#' };
    if wall == 'W' {
        let thing = ThingSpec { kind: "wall".into(), fields: Fields::default(), line: level.origin.line };
        level.puzzle.legend = Arc::new(BTreeMap::from([(wall, vec![thing])]));
        level.puzzle.legend_yields = true;
    }
    if is_hexoban(level, wall) {
        let message = "this board has a space between its cells, as in Hexoban, which Gridmoon does not play";
        level.fail(level.origin.line, message);
    }
}

/// Whether a board is Hexoban. Square boards may have diagonal walls too, but not with every other cell empty.
fn is_hexoban(level: &Level, wall: char) -> bool {
    let rows = || level.puzzle.rows.iter().map(|row| &row.glyphs);
    let is_spaced =
        |row: &String| row.chars().zip(row.chars().skip(1)).all(|(a, b)| is_floor(a) || is_floor(b));
    let has_run = |row: &String| row.chars().zip(row.chars().skip(2)).any(|pair| pair == (wall, wall));
    let walled = || rows().filter(|row| row.contains(wall));
    rows().all(is_spaced)
        && walled().count() >= 3
        && walled().next().is_some_and(has_run)
        && walled().next_back().is_some_and(has_run)
}

/// The line and message for a diagram whose rows are numbered, which would pass for run lengths.
pub fn row_numbers(lines: &[Line]) -> Option<(usize, String)> {
    let rows = || lines.iter().filter(|line| line.text.contains(['#', 'W']));
    let numbered: Vec<_> = rows().map(|line| leading_number(line.text)).collect::<Option<_>>()?;
    let [(first, _), .., (last, _)] = numbered[..] else { return None };
    let in_order = numbered.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) == 1)
        && first.abs_diff(last) == numbered.len() - 1;
    // Nobody writes a run of one, or repeats the end of a row.
    let is_no_run =
        first.min(last) <= 1 || numbered.iter().all(|(_, rest)| rest.trim_start().starts_with(['|', ':']));
    let message = format!("the rows of this diagram are numbered from {first} to {last}: remove the numbers");
    (in_order && is_no_run).then_some((rows().next()?.number, message))
}

/// The number that a line begins with, and the rest of it.
pub fn leading_number(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest))
}
