//! The text between boards: which lines head the next board, and what the others say.

use std::collections::VecDeque;

use super::keys::{has_key, is_comment, is_numbered, is_quoted, plain, uncommented, unquoted, value_of};
use super::lines::Line;
use super::records::names_solution;
use super::title_layout::TitleLayout;

/// The most lines above a board that can be its own.
const MAX_HEADING: usize = 32;

/// What is written about a board, or about the file.
#[derive(Default)]
pub struct Notes<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub collection: Option<&'a str>,
    /// The rest.
    pub text: String,
}

impl<'a> Notes<'a> {
    fn add(&mut self, line: &'a str) {
        let Self { title, author, collection, text } = self;
        for (key, field) in [("title", title), ("author", author), ("collection", collection)] {
            if let (None, Some(value)) = (&field, value_of(key, line)) {
                *field = Some(unquoted(value).unwrap_or(value)).filter(|value| !value.is_empty());
                return;
            }
        }
        text.extend([uncommented(line), "\n"]);
    }
}

/// Gathers the notes after a board, and holds back their last paragraph, which may head what follows.
#[derive(Default)]
pub struct Gap<'a> {
    notes: Notes<'a>,
    paragraph: VecDeque<&'a str>,
    /// A blank line comes before the paragraph.
    after_blank: bool,
    /// No text comes between the paragraph and the last board or record.
    is_first: bool,
    /// A blank line has come since the last text.
    ends_in_blank: bool,
    has_text: bool,
    /// Notes under a record are about that record, and are not kept.
    under_record: bool,
}

impl<'a> Gap<'a> {
    /// The gap above the first board, where the start of the file counts as a blank line.
    pub fn at_start() -> Self {
        Self { ends_in_blank: true, ..Self::default() }
    }

    pub fn blank(&mut self) {
        self.ends_in_blank = true;
    }

    pub fn push(&mut self, line: &'a str) {
        if self.ends_in_blank || self.paragraph.is_empty() {
            self.begin_paragraph();
        } else if self.paragraph.len() == MAX_HEADING {
            self.release(1);
            (self.after_blank, self.is_first) = (false, false);
        }
        self.paragraph.push_back(line);
    }

    /// Adds the lines from `Comment:` to `Comment-End:`.
    pub fn comment(&mut self, mut lines: impl Iterator<Item = Line<'a>>) {
        self.begin_paragraph();
        let mut held = lines.next().and_then(|line| value_of("comment", line.text));
        held = held.filter(|text| !text.is_empty());
        for line in lines {
            if let Some(text) = held.replace(line.text)
                && !self.under_record
            {
                self.notes.text.extend([text, "\n"]);
            }
        }
    }

    /// Whether a line, if it came next, would be a `; title` directly under the board.
    pub fn is_caption(&self, line: &str) -> bool {
        let touches_board = !(self.has_text || self.ends_in_blank || self.under_record);
        touches_board && is_comment(line) && !has_key(line) && !names_solution(line)
    }

    /// Takes such a line as the title.
    pub fn caption(&mut self, line: &'a str) {
        self.notes.title = Some(plain(line));
        self.has_text = true;
    }

    /// Whether the last paragraph touches what follows.
    pub fn touches_next(&self) -> bool {
        !self.paragraph.is_empty() && !self.ends_in_blank
    }

    /// Whether the last paragraph is parted from what came before, and ends in a line that could be a title.
    pub fn has_own_heading(&self) -> bool {
        self.after_blank && self.paragraph.back().is_some_and(|line| !has_key(line))
    }

    /// The place of the last line with a key, in a paragraph that may head a board.
    pub fn find_key(&self, key: &str) -> Option<usize> {
        self.paragraph.iter().rposition(|line| self.may_head() && value_of(key, line).is_some())
    }

    /// The place of a level's number, in a paragraph that may head a board. `Level 3` beats a bare `1999`.
    pub fn find_number(&self) -> Option<usize> {
        let numbered =
            self.paragraph.iter().enumerate().filter(|(_, line)| self.may_head() && is_numbered(line));
        numbered.min_by_key(|(_, line)| !line.contains(char::is_alphabetic)).map(|(at, _)| at)
    }

    /// Takes the lines that belong to the board that follows. It also gives the first of them.
    pub fn take_heading(&mut self, layout: TitleLayout) -> (Notes<'a>, Option<&'a str>) {
        let keys = [("title", layout.title_above), ("author", layout.author_above)];
        let first_key = keys
            .into_iter()
            .filter(|&(_, is_above)| is_above)
            .filter_map(|(key, _)| self.find_key(key))
            .min();
        let title = self.find_title(layout, first_key);
        let start = title.into_iter().chain(first_key).min().unwrap_or(self.paragraph.len());
        let mut own = self.paragraph.split_off(start);
        let first = own.front().copied();
        let title = title.and_then(|at| {
            // In `Level 12` and then `'Name'`, the two lines are one heading.
            let line = own.remove(at - start)?;
            let is_named = own.get(at - start).is_some_and(|next| is_quoted(next));
            if is_named { own.remove(at - start) } else { Some(line) }
        });
        let mut notes = Notes::default();
        for line in own {
            notes.add(line);
        }
        (Notes { title: notes.title.or(title.map(plain)), ..notes }, first)
    }

    /// Takes the label of the record that follows.
    pub fn take_label(&mut self) -> &'a str {
        let stands_alone = self.paragraph.len() == 1 && self.stands_apart();
        let is_label =
            |line: &mut &str| (stands_alone || !self.ends_in_blank && names_solution(line)) && !has_key(line);
        self.paragraph.pop_back_if(is_label).map_or("", plain)
    }

    pub fn begin_record(&mut self) {
        *self = Self { notes: std::mem::take(self).finish(), under_record: true, ..Self::default() };
    }

    pub fn finish(mut self) -> Notes<'a> {
        self.release(self.paragraph.len());
        self.notes
    }

    /// The place of the line that is the next board's title, or of the number before its quoted name.
    fn find_title(&self, layout: TitleLayout, first_key: Option<usize>) -> Option<usize> {
        let (lines, number) = (&self.paragraph, self.find_number());
        let is_named = |at: usize| at + 2 == lines.len() && is_quoted(lines[at + 1]);
        let stands_alone = self.stands_apart()
            && lines.front().is_some_and(|line| !has_key(line))
            && (lines.len() == 1
                || is_named(0) && (is_comment(lines[0]) || is_numbered(lines[0]))
                || first_key == Some(1) && !layout.title_above && self.after_blank);
        let title = number.filter(|&at| layout.numbered || is_named(at)).or(stands_alone.then_some(0));
        if layout.caption_under { None } else { title }
    }

    fn stands_apart(&self) -> bool {
        self.after_blank || self.is_first
    }

    /// Whether the last paragraph may head the next board. One that touches only what came before it belongs there.
    fn may_head(&self) -> bool {
        self.after_blank || !self.ends_in_blank
    }

    fn begin_paragraph(&mut self) {
        self.release(self.paragraph.len());
        let text = &mut self.notes.text;
        if self.ends_in_blank && !text.is_empty() && !text.ends_with("\n\n") {
            text.push('\n');
        }
        (self.after_blank, self.is_first) = (self.ends_in_blank, !self.has_text);
        (self.ends_in_blank, self.has_text) = (false, true);
    }

    /// Makes notes of the first lines that were held back.
    fn release(&mut self, count: usize) {
        for line in self.paragraph.drain(..count) {
            if !self.under_record {
                self.notes.add(line);
            }
        }
    }
}
