//! Splits a source into sections and lines, and separates code from comments.

use std::mem::take;
use std::ops::Range;

use super::super::model::Origin;
use super::rules;
use crate::problem::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    Objects,
    Legend,
    Sounds,
    CollisionLayers,
    Rules,
    WinConditions,
    Levels,
}

impl Heading {
    /// In the order in which a game has them.
    pub const ALL: [Self; 7] = [
        Self::Objects,
        Self::Legend,
        Self::Sounds,
        Self::CollisionLayers,
        Self::Rules,
        Self::WinConditions,
        Self::Levels,
    ];

    pub fn name(self) -> &'static str {
        ["OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"][self as usize]
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = trim(text);
        Self::ALL.into_iter().find(|heading| text.eq_ignore_ascii_case(heading.name()))
    }
}

pub struct Section<'a> {
    pub heading: Heading,
    /// The heading's line.
    pub line: usize,
    pub lines: Vec<Line<'a>>,
}

/// A line of code, or a blank line. Lines of `=` and lines that hold only comments are left out.
pub struct Line<'a> {
    pub origin: Origin,
    /// The offset of the first piece in the source.
    pub start: usize,
    /// The code before, between and after the comments, trimmed. A blank line has none.
    pub pieces: Vec<&'a str>,
}

impl<'a> Section<'a> {
    /// The lines that are not blank.
    pub fn code(&self) -> impl Iterator<Item = &Line<'a>> {
        self.lines.iter().filter(|line| !line.pieces.is_empty())
    }
}

impl<'a> Line<'a> {
    /// The code up to the first comment that follows any.
    pub fn first(&self) -> &'a str {
        self.pieces.first().copied().unwrap_or_default()
    }

    /// All the code, with a space for each comment.
    pub fn joined(&self) -> String {
        self.pieces.join(" ")
    }
}

/// A source's lines by section.
#[derive(Default)]
pub struct Outline<'a> {
    pub prelude: Vec<Line<'a>>,
    pub prelude_comments: Vec<String>,
    pub sections: Vec<Section<'a>>,
    /// The text of each comment, line by line.
    pub comment_bytes: Vec<Range<usize>>,
    /// The lines with a `)` outside any comment.
    pub stray_parentheses: Vec<usize>,
    /// The line on which a comment opens that runs to the end of the file.
    pub unclosed_comment: Option<usize>,
    /// How many comments are open.
    depth: usize,
    /// The comments that no line of code has taken yet.
    comments: Vec<String>,
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a Source) -> Self {
        let mut outline = Self::default();
        for (index, line) in source.text.split('\n').enumerate() {
            // A carriage return ends a line of its own only if it is not next to a line feed.
            let inner = line.trim_start_matches('\r');
            let mut start = source.start_of(index + 1) + line.len() - inner.len();
            for text in inner.trim_end_matches('\r').split('\r') {
                outline.add(index + 1, start, text);
                start += text.len() + 1;
            }
        }
        outline
    }

    fn heading(&self) -> Option<Heading> {
        self.sections.last().map(|section| section.heading)
    }

    fn add(&mut self, number: usize, start: usize, text: &'a str) {
        let is_blank = self.depth == 0 && trim(text).is_empty();
        let mut line = self.separate(number, start, text);
        if !is_blank && line.pieces.iter().all(|piece| piece.chars().all(|sign| sign == '=')) {
            return;
        }
        if self.sections.is_empty() {
            self.prelude_comments.append(&mut self.comments);
        }
        if let [only] = line.pieces[..]
            && let Some(heading) = Heading::parse(only)
            && self.heading() != Some(Heading::Levels)
        {
            return self.sections.push(Section { heading, line: number, lines: Vec::new() });
        }
        if !is_blank {
            line.origin.comments = take(&mut self.comments);
        }
        self.sections.last_mut().map_or(&mut self.prelude, |section| &mut section.lines).push(line);
    }

    /// Takes the comments out of a line.
    fn separate(&mut self, number: usize, start: usize, text: &'a str) -> Line<'a> {
        let mut line =
            Line { origin: Origin { line: number, comments: Vec::new() }, start, pieces: Vec::new() };
        let (mut at, mut is_ignored) = (0, false);
        while at < text.len() {
            let rest = &text[at..];
            if self.depth > 0 {
                at += self.read_comment(start + at, rest) + 1;
                continue;
            }
            let code = &rest[..self.code_length(rest, line.pieces.is_empty())];
            if !trim(code).is_empty() && !is_ignored {
                if line.pieces.is_empty() {
                    line.start = start + at + code.len() - code.trim_start_matches(is_space).len();
                }
                line.pieces.push(trim(code));
            }
            match rest[code.len()..].chars().next() {
                Some('(') => (self.depth, self.unclosed_comment) = (1, Some(number)),
                Some(_) => {
                    self.stray_parentheses.push(number);
                    // PuzzleScript skips a rule or a row that opens with `)`, and a definition of that sign.
                    is_ignored |= line.pieces.is_empty()
                        && match self.heading() {
                            Some(Heading::Legend) => rest[code.len() + 1..].trim_start().starts_with('='),
                            heading => matches!(heading, Some(Heading::Rules | Heading::Levels)),
                        };
                }
                None => {}
            }
            at += code.len() + 1;
        }
        line
    }

    /// How much of a text is code. A message runs to the end of its line, and a prelude's value may hold a `)`.
    fn code_length(&self, text: &str, is_first: bool) -> usize {
        let length = text.find(['(', ')']).unwrap_or(text.len());
        let code = trim(&text[..length]);
        match self.heading() {
            None if !code.is_empty() => text.find('(').unwrap_or(text.len()),
            Some(Heading::Rules) if is_first && rules::has_message(code) => text.len(),
            Some(Heading::Levels) if is_first && strip_keyword(code, "message").is_some() => text.len(),
            _ => length,
        }
    }

    /// Reads up to the end of the open comment or of the line, and returns how many bytes that is.
    fn read_comment(&mut self, start: usize, text: &str) -> usize {
        let mut length = text.len();
        for (at, sign) in text.match_indices(['(', ')']) {
            self.depth = if sign == "(" { self.depth + 1 } else { self.depth - 1 };
            if self.depth == 0 {
                (length, self.unclosed_comment) = (at, None);
                break;
            }
        }
        let comment = trim(&text[..length]);
        if !comment.is_empty() {
            self.comment_bytes.push(start..start + length);
            self.comments.push(comment.into());
        }
        length
    }
}

/// White space, and the byte order marks that joining files leaves in a text.
pub fn is_space(sign: char) -> bool {
    sign.is_whitespace() || sign == '\u{feff}'
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// Splits a text after the letters, digits and underscores that it opens with.
pub fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(text.len()))
}

/// The rest of a text that opens with a keyword in any letter case.
pub fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    text.split_at_checked(keyword.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(keyword))
        .map(|it| it.1)
}
