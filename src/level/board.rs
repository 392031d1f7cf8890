//! Shared by all readers: trims a board, and enforces the size limits of boards and files.

use super::{Level, MAX_SIDE, Pack, Row};
use crate::problem::Problem;

/// The most levels in a file.
const MAX_LEVELS: usize = 1_000_000;
/// The most cells in a file, with run lengths expanded.
const MAX_CELLS: usize = 64_000_000;
/// What a row counts for at least, in cells, since even an empty one takes memory.
pub const ROW_COST: usize = 16;

/// Collects the levels of a file, and refuses one that grows out of all proportion to its bytes.
#[derive(Default)]
pub struct Collector {
    pub pack: Pack,
    /// The cells so far. A byte that a level inherits from its pack counts as one.
    cells: usize,
}

impl Collector {
    /// Adds a level, which takes the pack's author if it has none.
    pub fn add(&mut self, mut level: Level) -> Result<(), Problem> {
        if self.pack.levels.len() == MAX_LEVELS {
            let message = format!("the file has more levels than the limit of {MAX_LEVELS}");
            return Err(level.problem_at_start(message));
        }
        if level.description.author.is_empty() {
            self.spend(self.pack.author.len(), &level)?;
            level.description.author.clone_from(&self.pack.author);
        }
        self.pack.levels.push(level);
        Ok(())
    }

    /// Counts cells that a level takes against the file's limit.
    pub fn spend(&mut self, cells: usize, level: &Level) -> Result<(), Problem> {
        self.cells += cells;
        if self.cells <= MAX_CELLS {
            return Ok(());
        }
        let message = format!("the file expands past the limit of {} million cells", MAX_CELLS / 1_000_000);
        Err(level.problem_at_start(message).advise("split it into several files"))
    }

    /// Sets a level's board from rows and their line numbers, or marks the level as faulty.
    pub fn lay<'a>(
        &mut self,
        level: &mut Level,
        rows: impl Iterator<Item = (&'a str, usize)> + Clone,
    ) -> Result<(), Problem> {
        let rows = rows.map(|(text, line)| (text.trim_end(), line)).skip_while(|(text, _)| text.is_empty());
        let filled = rows.clone().enumerate().filter(|(_, (text, _))| !text.is_empty());
        let height = filled.last().map_or(0, |(y, _)| y + 1);
        let rows: Vec<_> = rows.take(height.min(MAX_SIDE + 1)).collect();
        level.origin.line = rows.first().map_or(level.origin.line, |&(_, line)| line);
        self.spend(rows.iter().map(|(text, _)| text.chars().count().max(ROW_COST)).sum(), level)?;

        let indent = common_indent(rows.iter().map(|&(text, _)| text));
        let rows = rows.iter().map(|&(text, line)| (text.get(indent..).unwrap_or_default(), line));
        let fault = match height {
            0 => Some((level.origin.line, "the board has no rows".to_owned())),
            1..=MAX_SIDE => rows.clone().find_map(|(text, line)| Some((line, row_fault(text)?))),
            _ => Some((level.origin.line, too_large_message())),
        };
        match fault {
            Some((line, message)) => level.fail(line, message),
            None => level.puzzle.rows = rows.map(|(text, line)| Row { glyphs: text.into(), line }).collect(),
        }
        Ok(())
    }
}

impl Level {
    /// Marks the level as unusable. The first cause is kept.
    pub(super) fn fail(&mut self, line: usize, message: impl Into<String>) {
        self.origin.fault.get_or_insert_with(|| self.origin.source.problem(line, message));
    }

    /// A level for tests, with rows parted by newlines or `/`.
    #[cfg(test)]
    pub(crate) fn bare(map: &str, rules: &[&str]) -> Self {
        let source = crate::problem::Source::new("bare.toml", map.replace('/', "\n"));
        let rules = rules.iter().map(|&name| super::Rule { name: name.into(), line: Some(1) }).collect();
        let mut level = Self::new(source.clone(), 1, rules);
        Collector::default().lay(&mut level, source.text.lines().zip(1..)).expect("a small board");
        level
    }
}

pub fn too_large_message() -> String {
    format!("the board is larger than the limit of {MAX_SIDE} cells a side")
}

/// The length in bytes of the white space that all rows with something in them begin with.
pub fn common_indent<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    let indents = rows.filter_map(|row| Some(&row[..row.find(|c: char| !c.is_whitespace())?]));
    let common = indents.reduce(|a, b| {
        let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
        &a[..shared.map(|(c, _)| c.len_utf8()).sum()]
    });
    common.map_or(0, str::len)
}

fn row_fault(row: &str) -> Option<String> {
    if row.chars().nth(MAX_SIDE).is_some() {
        return Some(too_large_message());
    }
    let message = "this row has a tab where others have none, so its width is unclear: write spaces instead";
    row.contains('\t').then(|| message.to_owned())
}
