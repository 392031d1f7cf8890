//! The lines of a Sokoban text, without its `::` comments.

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
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        // DOS ended a file with Control-Z.
        let mut lines = Self { next: None, rest: text.trim_end_matches('\x1a').lines().enumerate() };
        lines.next();
        lines
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.next
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let following = self.rest.find_map(|(index, text)| {
            // Files that were joined keep their byte order marks.
            let text = text.trim_start_matches('\u{feff}').trim_end();
            (!text.trim_start().starts_with("::")).then_some(Line { text, number: index + 1 })
        });
        std::mem::replace(&mut self.next, following)
    }
}
