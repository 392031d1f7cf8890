//! Move records in Sokoban text, and how they differ from words that use the same letters.

use super::lines::Lines;
use super::rows;
use crate::level::moves::Input;
use crate::level::runs;

/// Words that keep a label with `solution` in it from promising a win.
const NEGATIONS: [&str; 5] = ["no", "not", "partial", "incomplete", "unfinished"];

/// Whether a record could begin with this line.
pub fn begins(line: &str) -> bool {
    continues(line) && (line.contains(is_direction) || line.trim() == "[]")
}

/// Whether the next line is mostly directions, or a count that the line after it completes.
pub fn resembles_moves(lines: &Lines) -> bool {
    let mut lines = lines.clone().map(|line| line.text);
    let (first, second) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    3 * first.matches(is_direction).count() > 2 * first.trim().len() || continues(first) && continues(second)
}

/// Takes the lines of a record. Gives its moves, joined, and the number of lines.
pub fn take(lines: &mut Lines) -> (String, usize) {
    let mut moves: String = lines.next().into_iter().flat_map(|line| bare(line.text)).collect();
    let mut length = 1;
    while let Some(line) = lines.peek().filter(|line| continues(line.text)) {
        // A last line with only a number is the next board's title.
        let is_number = line.text.trim().bytes().all(|byte| byte.is_ascii_digit());
        if is_number && !lines.clone().nth(1).is_some_and(|next| continues(next.text)) {
            break;
        }
        lines.next();
        moves.extend(bare(line.text));
        length += 1;
    }
    (moves, length)
}

/// Whether these are moves, and not a title such as `Dull`. `after` holds the lines that follow them.
pub fn is_record(moves: &str, after_blank: bool, after: &Lines) -> bool {
    if moves.starts_with('[') {
        return true;
    }
    let is_row = |line: super::Line| rows::is_row(line.text);
    let touches_board = after.peek().is_some_and(is_row);
    let above_board = after.clone().find(|line| !line.text.is_empty()).is_some_and(is_row);
    // A solution that marks its pushes ends in a capital.
    let is_word = moves.len() > 2
        && moves.starts_with(char::is_uppercase)
        && moves.chars().skip(1).all(char::is_lowercase);
    let is_title = after_blank && (touches_board || above_board && is_word);
    !is_title && runs::measure::<Input>(moves).is_ok()
}

/// Parses the label and moves of a line such as `Solution: rrR`.
pub fn on_one_line(line: &str) -> Option<(&str, String)> {
    let (label, moves) = line.split_once(':')?;
    (begins(moves) && names_solution(label)).then(|| (label.trim(), bare(moves).collect()))
}

/// Whether a label promises that its moves win.
pub fn names_solution(label: &str) -> bool {
    let has = |wanted: &str| {
        label.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(wanted))
    };
    has("solution") && !NEGATIONS.into_iter().any(has)
}

fn continues(line: &str) -> bool {
    let allowed = |c: char| is_direction(c) || c.is_ascii_digit() || c.is_whitespace() || "()[]*".contains(c);
    !line.is_empty() && line.chars().all(allowed)
}

/// Whether a character of a record is part of its moves: no space, and not the mark of the current position.
pub fn is_sign(c: char) -> bool {
    c != '*' && !c.is_whitespace()
}

fn bare(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| is_sign(c))
}

fn is_direction(c: char) -> bool {
    matches!(c.to_ascii_lowercase(), 'l' | 'u' | 'r' | 'd')
}
