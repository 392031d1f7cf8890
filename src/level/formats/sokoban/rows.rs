//! Boards in Sokoban text: which lines are rows, and what they expand to.

use std::ops::Range;
use std::str::Chars;

use super::dialects::leading_number;
use super::lines::{Line, Lines};
use crate::level::board::{Collector, common_indent, too_large_message};
use crate::level::runs::{self, Alphabet};
use crate::level::{Level, MAX_SIDE, is_floor};
use crate::problem::Problem;

/// The most symbols in a board: its cells, and a `|` after each row.
const MAX_SYMBOLS: usize = (MAX_SIDE + 1) * MAX_SIDE;
/// The most lines of a block that are kept: enough to tell that a board is too tall.
const MAX_LINES: usize = 2 * MAX_SIDE;
/// This many letters in a run are prose, not glyphs.
const WORD_LENGTH: usize = 3;

/// The second is a wall only in a board without the first.
pub const WALLS: [char; 2] = ['#', 'W'];
const PLAYERS: [char; 4] = ['@', '+', 'p', 'P'];
const BOXES: [char; 4] = ['$', '*', 'b', 'B'];
const GOALS: [char; 5] = ['.', '+', '*', 'P', 'B'];

/// The glyph that the rules know, for one that has several spellings.
pub fn usual_glyph(glyph: char) -> char {
    match glyph {
        'p' => '@',
        'P' => '+',
        'b' => '$',
        'B' => '*',
        // Boards copied from web pages have spaces that do not break.
        '\u{a0}' => ' ',
        _ => glyph,
    }
}

struct Glyphs;

impl Alphabet for Glyphs {
    type Symbol = char;

    fn read(first: char, _: &mut Chars) -> Result<char, String> {
        Ok(usual_glyph(first))
    }
}

/// Whether a line looks like a row. It may hold other glyphs than Sokoban's, for the rules to judge.
pub fn is_row(line: &str) -> bool {
    let line = line.trim_start();
    if line.starts_with([';', '/']) || !line.contains(is_glyph) {
        return false;
    }
    let is_foreign = |c: char| !is_glyph(c) && !is_notation(c) && !c.is_whitespace();
    if !line.contains(is_foreign) && runs::measure::<Glyphs>(line).is_ok() {
        return true;
    }
    if leading_number(line).and_then(|(_, rest)| rest.strip_prefix(':')).is_some_and(is_framed) {
        return true;
    }
    let mut words = line.split(|c: char| !c.is_alphabetic());
    if words.any(|word| word.chars().count() >= WORD_LENGTH && word.contains(is_foreign)) {
        return false;
    }
    let mostly_glyphs = line.matches(is_glyph).count() > line.matches(is_foreign).count();
    is_framed(line) || mostly_glyphs && !line.contains(is_notation)
}

/// Takes lines for as long as they are rows.
pub fn take_block<'a>(lines: &mut Lines<'a>) -> Vec<Line<'a>> {
    let mut block = Vec::new();
    while let Some(line) = lines.peek() {
        // A mistyped row must give an error, not cut its board in two.
        let is_mistyped = || {
            line.text.trim_start_matches(is_margin).starts_with('#')
                && line.text.matches('#').count() > 1
                && lines.clone().nth(1).is_some_and(|next| is_row(next.text))
        };
        if !is_row(line.text) && !is_mistyped() {
            break;
        }
        lines.next();
        if block.len() < MAX_LINES {
            block.push(line);
        }
    }
    block
}

/// The lines of a block that are a board, without a title or a rule that touches it.
pub fn find_board(block: &[Line]) -> Option<Range<usize>> {
    let has = |lines: &[Line], glyphs: &[char]| lines.iter().any(|line| line.text.contains(glyphs));
    let (wall, repeated) = if has(block, &['#']) { ('#', "#|)") } else { ('W', "W|)") };
    let rows = block.iter().flat_map(|line| line.text.split('|'));
    let walled = rows.filter(|row| row.contains(wall)).count()
        + block.iter().filter(|line| line.text.contains(repeated)).count();
    if walled < 2 {
        let playable = has(block, &PLAYERS) && has(block, &BOXES) && has(block, &GOALS);
        return playable.then_some(0..block.len());
    }
    let first = block.iter().position(|line| line.text.contains(wall))?;
    let last = block.iter().rposition(|line| line.text.contains(wall))?;
    // Beyond a closed wall only boxes on goals belong to the board, as decoration.
    let is_apart = |line: &Line, edge: &Line| {
        let is_decoration = line.text.contains(['*', 'B'])
            && line.text.chars().all(|c| matches!(c, '*' | 'B') || is_margin(c));
        let is_closed = edge.text.chars().all(|c| c == wall || matches!(c, '*' | 'B') || is_margin(c));
        let is_plain = line.text.chars().all(|c| is_glyph(c) && !c.is_alphabetic() || c.is_whitespace());
        let is_solid = is_closed && !edge.text.trim_matches(is_margin).contains(is_floor);
        !is_decoration
            && (is_solid || !is_plain && is_framed(edge.text))
            && has(&block[first..=last], &PLAYERS)
    };
    let start = (0..first).rfind(|&at| is_apart(&block[at], &block[first])).map_or(0, |at| at + 1);
    let end = (last + 1..block.len()).find(|&at| is_apart(&block[at], &block[last]));
    Some(start..end.unwrap_or(block.len()))
}

/// Expands a board's lines into a level's rows.
pub fn lay(lines: &[Line], level: &mut Level, collector: &mut Collector) -> Result<(), Problem> {
    let indent = common_indent(lines.iter().map(|line| line.text));
    // SokoSave has its own glyph for the player on a goal. In other files, `^` is free for mods.
    let is_sokosave =
        level.origin.source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sokomaze"));
    let mut room = MAX_SYMBOLS;
    let mut expanded = Vec::with_capacity(lines.len());
    for line in lines {
        let text = &line.text[indent..];
        let glyphs: String = match runs::expand::<Glyphs>(text, room) {
            Ok(Some(glyphs)) => {
                room -= glyphs.len();
                glyphs
                    .into_iter()
                    .map(|glyph| if is_sokosave && glyph == '^' { '+' } else { glyph })
                    .collect()
            }
            Ok(None) => {
                level.fail(line.number, too_large_message());
                break;
            }
            Err(mistake) => {
                let culprit = &text[mistake.offset..=mistake.offset];
                level.fail(line.number, format!("`{culprit}` in this row {}", mistake.complaint));
                break;
            }
        };
        expanded.push((glyphs, line.number));
    }
    let symbols = MAX_SYMBOLS - room;
    if level.origin.fault.is_some() {
        return collector.spend(symbols, level);
    }
    let mut rows: Vec<_> = expanded
        .iter()
        .flat_map(|(glyphs, line)| glyphs.split_terminator('|').map(|row| (row, *line)))
        .collect();
    while rows.pop_if(|(row, _)| row.chars().all(is_floor)).is_some() {}
    collector.lay(level, rows.into_iter())?;
    // What was expanded only to be dropped took time all the same.
    collector
        .spend(symbols.saturating_sub(level.puzzle.rows.iter().map(|row| row.glyphs.len() + 1).sum()), level)
}

fn is_glyph(c: char) -> bool {
    matches!(c, '#' | 'W' | '@' | '+' | '$' | '*' | '.' | '-' | '_' | 'p' | 'P' | 'b' | 'B')
}

fn is_notation(c: char) -> bool {
    matches!(c, '0'..='9' | '(' | ')' | '|')
}

/// Whether a character may stand outside a row's first and last wall.
fn is_margin(c: char) -> bool {
    is_floor(c) || c.is_whitespace() || is_notation(c)
}

/// Whether a line begins and ends with a wall, floor aside.
fn is_framed(line: &str) -> bool {
    let line = line.trim_matches(is_margin);
    line.len() > 1 && WALLS.iter().any(|&wall| line.starts_with(wall) && line.ends_with(wall))
}
