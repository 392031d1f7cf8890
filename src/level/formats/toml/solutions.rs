//! The edit that stores solutions and pars in a TOML level file.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike, Value};

use crate::level::Pack;
use crate::level::document::{LevelDocument, Splice};
use crate::level::formats::Format;
use crate::problem::Problem;

/// What changes in one level.
#[derive(Debug)]
pub struct Update {
    /// From 0.
    pub index: usize,
    /// In the move notation, which needs no escapes.
    pub solution: Option<String>,
    /// The places in its `solution` key of those that go. They are all of them only if there is a new one.
    pub dropped: Vec<usize>,
    pub par: Option<usize>,
}

/// Refuses a pack whose file is not TOML.
pub fn check_holds_solutions(pack: &Pack) -> Result<(), Problem> {
    let source = &pack.levels[0].origin.source;
    if Format::of(source) == Format::Toml {
        return Ok(());
    }
    let advice = "make one with `gridmoon convert FILE -o NEW.toml`";
    Err(Problem::in_file(&source.path, "solutions can be stored only in a TOML level file").advise(advice))
}

/// The splices that make these changes to a file that has passed [`check_holds_solutions`].
pub fn solution_splices(file: &LevelDocument, updates: &[Update]) -> Vec<Splice> {
    let document = Document::parse(file.text()).expect("it was read as TOML");
    let parsed = ParsedFile { text: file.text(), line_end: file.line_end(), document };
    let levels = parsed.levels();
    updates.iter().flat_map(|update| parsed.splices(levels[update.index], update)).collect()
}

/// A file's text, with the place of each key and value.
struct ParsedFile<'a> {
    text: &'a str,
    line_end: &'static str,
    document: Document<&'a str>,
}

impl ParsedFile<'_> {
    /// The item of each level. One that is not a table cannot be played, and so is never updated.
    fn levels(&self) -> Vec<Option<&dyn TableLike>> {
        match self.document.get("level") {
            None => vec![Some(self.document.as_table())],
            Some(Item::ArrayOfTables(tables)) => tables.iter().map(|table| Some(table as _)).collect(),
            Some(Item::Value(Value::Array(list))) => {
                list.iter().map(|value| Some(value.as_inline_table()? as _)).collect()
            }
            Some(item) => vec![item.as_table_like()],
        }
    }

    fn splices(&self, level: Option<&dyn TableLike>, update: &Update) -> Vec<Splice> {
        let level = level.expect("a level that was solved is a table");
        let value = |key| level.get(key).and_then(Item::as_value);
        let solution = update.solution.as_ref().map(|moves| format!("\"{moves}\""));
        let mut splices = match value("solution") {
            Some(Value::Array(list)) if !list.is_empty() => self.edit_list(list, solution, &update.dropped),
            Some(old) if old.is_str() && update.dropped.is_empty() => {
                let both = |new| (span(old), format!("[{new}, {}]", &self.text[span(old)]));
                Vec::from_iter(solution.map(both))
            }
            Some(old) => Vec::from_iter(solution.map(|new| (span(old), new))),
            None => Vec::from_iter(solution.map(|new| self.add_key(level, "solution", &new))),
        };
        splices.extend(update.par.map(|par| match value("par") {
            Some(old) => (span(old), par.to_string()),
            None => self.add_key(level, "par", &par.to_string()),
        }));
        splices
    }

    /// The new item takes the place of one that goes, else it comes first.
    fn edit_list(&self, list: &toml_edit::Array, mut new: Option<String>, dropped: &[usize]) -> Vec<Splice> {
        let (text, items): (_, Vec<_>) = (self.text, list.iter().map(span).collect());
        let mut splices = Vec::new();
        for item in dropped.iter().map(|&place| items[place].clone()) {
            match new.take() {
                Some(new) => splices.push((item, new)),
                None => {
                    let comma = comma_after(text, item.end);
                    splices.push((item, String::new()));
                    splices.extend(comma.map(|at| (at..at + 1, String::new())));
                }
            }
        }
        let first = items[0].start;
        let gap = self.line_break_like(first).unwrap_or_else(|| " ".into());
        splices.extend(new.map(|new| (first..first, format!("{new},{gap}"))));
        splices
    }

    /// A new key goes after the map, where it parts no comment from what that is about.
    fn add_key(&self, level: &dyn TableLike, key: &str, value: &str) -> Splice {
        let text = self.text;
        let (name, map) =
            level.get_key_value("map").or(level.get_key_value("maze")).expect("a level has a board");
        let (start, end) = (name.span().unwrap_or_default().start, map.span().unwrap_or_default().end);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let is_inline = self.document.get("level").is_some_and(Item::is_value);
        if is_inline {
            return (end..end, format!(", {key} = {value}"));
        }
        let line_end = text[end..].find(['\r', '\n']).map_or(text.len(), |length| end + length);
        // The lead is the indentation, and the first part of a dotted key.
        (line_end..line_end, format!("{}{}{key} = {value}", self.line_end, &text[line_start..start]))
    }

    /// A line end and the indentation of what stands at an offset, if that begins its line.
    fn line_break_like(&self, offset: usize) -> Option<String> {
        let (_, lead) = self.text[..offset].rsplit_once('\n')?;
        lead.trim().is_empty().then(|| format!("{}{lead}", self.line_end))
    }
}

fn span(value: &Value) -> Range<usize> {
    value.span().expect("a parsed value has a place")
}

/// The offset of the comma that follows an item of a list, past any comments.
fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let mut rest = text[offset..].trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}
