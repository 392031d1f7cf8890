//! The text between boards: which line is a title, and what the others say.

use super::lines::{Line, Lines};
use super::records::names_solution;

/// What is written under a board, or above the first one.
#[derive(Default)]
pub struct Notes<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub collection: Option<&'a str>,
    /// The rest.
    pub text: String,
}

/// Gathers notes, and holds back the last line, which may be the title of what follows.
#[derive(Default)]
pub struct Gap<'a> {
    notes: Notes<'a>,
    last: Option<&'a str>,
    /// The last line came after a blank one, or is the only text since a board or a record.
    last_stands_alone: bool,
    /// A blank line has come since the last text.
    parted: bool,
    has_text: bool,
    /// Notes under a record are about that record, and are not kept.
    under_record: bool,
}

impl<'a> Gap<'a> {
    pub fn push(&mut self, line: &'a str) {
        let line = line.trim();
        if line.is_empty() {
            self.parted = true;
            return;
        }
        // In `; 12` and then `'Name'`, the two lines are one heading.
        let names_last = self.last_stands_alone
            && self.last.is_some_and(|last| last.starts_with(';'))
            && unquoted(line).is_some()
            && !self.parted;
        if !names_last {
            self.flush();
            self.last_stands_alone = self.parted || !self.has_text;
        }
        self.begin_text();
        self.last = Some(line);
    }

    /// Adds a line that touches a board. Dashes there only underline the title.
    pub fn push_above_board(&mut self, line: &'a str) {
        if !line.chars().all(crate::level::is_floor) {
            self.push(line);
        }
    }

    /// Adds the lines from `Comment:` to `Comment-End:`, in which nothing has a meaning.
    pub fn comment(&mut self, mut lines: impl Iterator<Item = Line<'a>>) {
        self.flush();
        self.begin_text();
        let mut held = lines.next().and_then(|line| value_of("comment", line.text));
        held = held.filter(|text| !text.is_empty());
        for line in lines {
            if let Some(text) = held.replace(line.text) {
                self.write(text);
            }
        }
    }

    /// Whether a blank line has come since the last text, board or record.
    pub fn is_parted(&self) -> bool {
        self.parted
    }

    /// Whether the line just above is the label of a solution.
    pub fn announces_solution(&self) -> bool {
        !self.parted && self.last.is_some_and(names_solution)
    }

    /// Takes the title of the board that follows.
    pub fn take_title(&mut self, first_board: bool) -> String {
        let last = self.last.filter(|_| self.last_stands_alone);
        match last.and_then(|line| value_of("title", line)).filter(|_| first_board) {
            Some(title) => plain(title).into(),
            None => self.take_heading(self.last_stands_alone),
        }
    }

    /// Takes the label of the record that follows.
    pub fn take_label(&mut self) -> String {
        self.take_heading(self.last_stands_alone || self.announces_solution())
    }

    pub fn begin_record(&mut self) {
        self.flush();
        *self = Self { notes: std::mem::take(&mut self.notes), under_record: true, ..Self::default() };
    }

    pub fn finish(mut self) -> Notes<'a> {
        self.flush();
        self.notes.text.truncate(self.notes.text.trim_end().len());
        self.notes
    }

    fn take_heading(&mut self, is_heading: bool) -> String {
        let keys = ["title", "author", "collection", "comment"];
        let has_key = |line: &str| keys.iter().any(|key| value_of(key, line).is_some());
        self.last.take_if(|line| is_heading && !has_key(line)).map_or("", plain).into()
    }

    fn begin_text(&mut self) {
        if self.parted && !self.notes.text.is_empty() && !self.notes.text.ends_with("\n\n") {
            self.write("");
        }
        (self.parted, self.has_text) = (false, true);
    }

    /// Makes a note of the line that was held back.
    fn flush(&mut self) {
        let Some(line) = self.last.take() else { return };
        let Notes { title, author, collection, .. } = &mut self.notes;
        for (key, field) in [("title", title), ("author", author), ("collection", collection)] {
            if let (None, Some(value)) = (&field, value_of(key, line)) {
                *field = Some(unquoted(value).unwrap_or(value)).filter(|value| !value.is_empty());
                return;
            }
        }
        self.write(uncommented(line));
    }

    fn write(&mut self, line: &str) {
        if !self.under_record {
            self.notes.text.extend([line, "\n"]);
        }
    }
}

/// The number of lines from `Comment:` to its `Comment-End:`, if `lines` begins with such a block.
pub fn comment_length(lines: &Lines) -> Option<usize> {
    let opens = |line: &Line| value_of("comment", line.text).is_some();
    let ends = |line: &Line| {
        let text = line.text.trim().trim_end_matches(':');
        text.eq_ignore_ascii_case("comment-end") || text.eq_ignore_ascii_case("comment_end")
    };
    lines.peek().filter(opens)?;
    let inside = lines.clone().skip(1).take_while(|line| !opens(line)).position(|line| ends(&line))?;
    Some(inside + 2)
}

/// The value in a `Key: value` line with this key.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = uncommented(line).split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then(|| rest.trim_start().strip_prefix(':'))?.map(str::trim)
}

/// A title without its comment mark and quotes.
fn plain(line: &str) -> &str {
    let line = uncommented(line);
    unquoted(line).unwrap_or(line)
}

fn uncommented(line: &str) -> &str {
    line.trim().trim_start_matches(';').trim_start_matches("//").trim_start()
}

fn unquoted(text: &str) -> Option<&str> {
    let quotes = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];
    quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).map(str::trim)
}
