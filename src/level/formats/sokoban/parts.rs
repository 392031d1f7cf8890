//! Splits Sokoban text into boards, move records and the text between them.

use std::iter::Take;

use super::lines::{Line, Lines};
use super::{keys, records, rows};
use crate::level::is_floor;

pub enum Part<'a, 'b> {
    /// A line without text.
    Blank,
    /// A line of text, trimmed.
    Text(&'a str),
    /// The lines from `Comment:` to `Comment-End:`, in which nothing has a meaning.
    Comment(Take<Lines<'a>>),
    Board(&'b [Line<'a>]),
    /// Moves, with their label if that is on the same line.
    Record {
        label: Option<&'a str>,
        moves: String,
        line: usize,
    },
}

/// Hands each part to `visit`, until that fails.
pub fn split<'a, E>(
    mut lines: Lines<'a>,
    mut visit: impl FnMut(Part<'a, '_>) -> Result<(), E>,
) -> Result<(), E> {
    // `above` is the line before the next one, if that is blank or text.
    let (mut has_board, mut above) = (false, None);
    while let Some(line) = lines.peek() {
        let (before, start) = (above.take(), lines.clone());
        let mut text = |line: &Line<'a>| {
            let text = if line.text.trim_start() == ";" { "" } else { line.text.trim_start() };
            above = Some(text);
            if text.is_empty() { Part::Blank } else { Part::Text(text) }
        };
        // Under a solution's label, even mistyped moves are a record, so that `check` can report them.
        let is_announced = before.is_some_and(records::names_solution);
        if let Some(length) = keys::comment_length(&lines) {
            lines.nth(length - 1);
            visit(Part::Comment(start.take(length)))?;
        } else if rows::is_row(line.text) {
            let block = rows::take_block(&mut lines);
            let board = rows::find_board(&block).unwrap_or(0..0);
            // Dashes that touch a board only underline its title.
            for line in block[..board.start].iter().filter(|line| !line.text.trim().chars().all(is_floor)) {
                visit(Part::Text(line.text.trim_start()))?;
            }
            if !board.is_empty() {
                has_board = true;
                visit(Part::Board(&block[board.clone()]))?;
            }
            block[board.end..].iter().try_for_each(|line| visit(text(line)))?;
        } else if has_board
            && (records::begins(line.text) || is_announced && records::resembles_moves(&lines))
        {
            let (moves, length) = records::take(&mut lines);
            if is_announced || records::is_record(&moves, before == Some(""), &lines) {
                visit(Part::Record { label: None, moves, line: line.number })?;
            } else {
                start.take(length).try_for_each(|line| visit(text(&line)))?;
            }
        } else {
            lines.next();
            visit(match records::on_one_line(line.text) {
                Some((label, moves)) if has_board => {
                    Part::Record { label: Some(label), moves, line: line.number }
                }
                _ => text(&line),
            })?;
        }
    }
    Ok(())
}
