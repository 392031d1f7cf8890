//! Puts solutions into a TOML level file, and leaves every other byte of it as it was.

use std::fs;
use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, TableLike, Value};

use crate::level::Pack;
use crate::level::text::TextForm;
use crate::problem::{Problem, Source};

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

/// Text to put in the place of a range of the file's.
type Splice = (Range<usize>, String);

/// A TOML level file as it was read.
#[derive(Debug)]
pub struct Original {
    source: Arc<Source>,
    document: Document<String>,
    form: TextForm,
    bytes: Vec<u8>,
}

impl Original {
    /// The file of a pack, if solutions can be stored in it.
    pub fn open(pack: &Pack) -> Result<Self, Problem> {
        let source = pack.levels[0].origin.source.clone();
        let refusal = |message, advice: &str| Problem::in_file(&source.path, message).advise(advice);
        let document = Document::parse(source.text.clone()).ok();
        let Some(document) =
            document.filter(|it| ["level", "map", "maze"].iter().any(|key| it.contains_key(key)))
        else {
            let advice = "make one with `gridmoon convert FILE -o NEW.toml`";
            return Err(refusal("solutions can be stored only in a TOML level file", advice));
        };
        if !fs::metadata(&source.path).is_ok_and(|file| file.is_file() && !file.permissions().readonly()) {
            return Err(refusal("this is not a file that can be written", "store the solutions in a copy"));
        }
        let (form, bytes) = (pack.form, read(&source)?);
        if form.is_damaged {
            return Err(form.damage(&source.path, "writing would change some of its characters"));
        }
        if form.encode(&source.text).as_ref() != Some(&bytes) {
            return Err(refusal("writing would change some of its characters", "save the file as UTF-8"));
        }
        Ok(Self { source, document, form, bytes })
    }

    /// The file's new content, unless someone else has changed it.
    pub fn updated(&self, updates: &[Update]) -> Result<Vec<u8>, Problem> {
        let Source { path, text, .. } = &*self.source;
        let levels = self.levels();
        let mut splices: Vec<_> =
            updates.iter().flat_map(|update| self.splices(levels[update.index], update)).collect();
        splices.sort_by_key(|(range, _)| range.start);
        let (mut new, mut done) = (String::new(), 0);
        for (range, replacement) in splices {
            new.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
        let bytes = self.form.encode(&(new + &text[done..])).expect("what is added is ASCII");
        Pack::parse_as(path, &bytes, Some(self.form.encoding)).map_err(|problem| {
            Problem::in_file(path, format!("it would not read back: {}", problem.message()))
        })?;
        if read(&self.source)? != self.bytes {
            return Err(Problem::in_file(path, "the file changed during the search, so nothing was stored"));
        }
        Ok(bytes)
    }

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
                let both = |new| (span(old), format!("[{new}, {}]", &self.source.text[span(old)]));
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
        let (text, items): (_, Vec<_>) = (&self.source.text, list.iter().map(span).collect());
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
        let text = &self.source.text;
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
        (line_end..line_end, format!("{}{}{key} = {value}", self.line_end(), &text[line_start..start]))
    }

    /// A line end and the indentation of what stands at an offset, if that begins its line.
    fn line_break_like(&self, offset: usize) -> Option<String> {
        let (_, lead) = self.source.text[..offset].rsplit_once('\n')?;
        lead.trim().is_empty().then(|| format!("{}{lead}", self.line_end()))
    }

    fn line_end(&self) -> &'static str {
        let first = self.source.text.split_inclusive('\n').next().unwrap_or_default();
        if first.ends_with("\r\n") { "\r\n" } else { "\n" }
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

fn read(source: &Source) -> Result<Vec<u8>, Problem> {
    fs::read(&source.path).map_err(|error| Problem::in_file(&source.path, format!("cannot be read: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_meanwhile_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        fs::write(&path, "map = '@$.'").unwrap();
        let original = Original::open(&Pack::load(&path).unwrap()).unwrap();
        let updates = [Update { index: 0, solution: None, dropped: Vec::new(), par: Some(1) }];
        assert_eq!(original.updated(&updates).unwrap(), b"map = '@$.'\npar = 1");
        fs::write(&path, "map = '.$@'").unwrap();
        assert!(original.updated(&updates).unwrap_err().message().contains("changed during the search"));
    }
}
