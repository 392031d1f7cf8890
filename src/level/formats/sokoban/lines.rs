//! The lines of a Sokoban text, without its `::` comments and the `>` marks of a mail.

use super::{keys, rows};

/// A line, without the white space at its end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    /// From 1.
    pub number: usize,
}

/// The lines still to be read. A clone looks ahead.
#[derive(Clone)]
pub struct Lines<'a> {
    next: Option<Line<'a>>,
    rest: std::iter::Enumerate<std::str::Lines<'a>>,
    /// The `>` marks that a line begins with are quoting, and not glyphs.
    is_mail: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::start(text, text.contains('>') && Self::start(text, false).quote_a_board())
    }

    fn start(text: &'a str, is_mail: bool) -> Self {
        // DOS ended a file with Control-Z.
        let mut lines = Self { next: None, rest: text.trim_end_matches('\x1a').lines().enumerate(), is_mail };
        lines.next();
        lines
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.next
    }

    /// Whether a board has `>` before every row, as in a mail. A mod may use it as a glyph, but not all down one side.
    fn quote_a_board(mut self) -> bool {
        // Of the rows in the block so far.
        let (mut quoted, mut bare) = (0, 0);
        let mut is_all_quoted = true;
        while let Some(line) = self.peek() {
            self.nth(keys::comment_length(&self).map_or(0, |length| length - 1));
            let text = unquoted(line.text);
            let is_quoted = text.len() < line.text.len();
            is_all_quoted &= text.is_empty() || is_quoted && text.starts_with([' ', '#']);
            if !rows::is_row(text) {
                if quoted > 1 && bare == 0 {
                    return true;
                }
                (quoted, bare) = (0, 0);
            } else if is_quoted {
                quoted += text.split('|').filter(|row| row.contains(rows::WALLS)).count();
            } else {
                bare += 1;
            }
        }
        quoted > 1 && bare == 0 || is_all_quoted
    }
}

/// A line without marks such as `>` or `> >`. The space after them is indentation like any other.
fn unquoted(line: &str) -> &str {
    let marks = &line[..line.find(|c| !matches!(c, '>' | ' ' | '\t')).unwrap_or(line.len())];
    marks.rfind('>').map_or(line, |last| &line[last + 1..])
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let is_mail = self.is_mail;
        let following = self.rest.find_map(|(index, text)| {
            // Files that were joined keep their byte order marks.
            let text = text.trim_start_matches('\u{feff}').trim_end();
            let text = if is_mail { unquoted(text) } else { text };
            (!text.trim_start().starts_with("::")).then_some(Line { text, number: index + 1 })
        });
        std::mem::replace(&mut self.next, following)
    }
}
