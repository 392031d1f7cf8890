//! A TOML level file's text, with the place of each key and value.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike, Value};

use super::write::key;
use crate::level::edit::text::{Splice, line_at, line_end};

pub struct ParsedFile<'a> {
    pub text: &'a str,
    pub document: Document<&'a str>,
}

impl<'a> ParsedFile<'a> {
    pub fn new(text: &'a str) -> Option<Self> {
        Some(Self { text, document: Document::parse(text).ok()? })
    }

    pub fn level(&self, index: usize) -> Option<&dyn TableLike> {
        match self.document.get("level") {
            None => Some(self.document.as_table()),
            Some(Item::ArrayOfTables(tables)) => Some(tables.get(index)?),
            Some(Item::Value(Value::Array(list))) => Some(list.get(index)?.as_inline_table()?),
            Some(item) => item.as_table_like(),
        }
    }

    /// Gives a key of a level a value. A new key joins the innermost table that has a heading or braces.
    pub fn set(&self, level: &dyn TableLike, path: &[&str], value: &str) -> Option<Splice> {
        let (mut table, mut home) = (level, None);
        for (depth, name) in (1..).zip(path) {
            let Some(item) = table.get(name) else { break };
            if depth == path.len() {
                return Some((item.span()?, value.into()));
            }
            table = item.as_table_like()?;
            if !table.is_dotted() && !item.as_table().is_some_and(toml_edit::Table::is_implicit) {
                home = Some((item, depth));
            }
        }
        let names: Vec<_> =
            path[home.map_or(0, |(_, depth)| depth)..].iter().map(|&name| key(name).to_string()).collect();
        let pair = format!("{} = {value}", names.join("."));
        let Some((item, _)) = home else { return self.add_to_level(level, &pair) };
        let last = item
            .as_table_like()?
            .get_values()
            .into_iter()
            .map(|(_, value)| span(value))
            .max_by_key(|it| it.end);
        let opening = item.span()?.start;
        Some(match last {
            Some(last) if item.is_value() => (last.end..last.end, format!(", {pair}")),
            None if item.is_value() => (opening + 1..opening + 1, format!(" {pair} ")),
            _ => {
                let last = last.unwrap_or(opening..opening);
                let line = &self.text[line_at(self.text, last.start)];
                self.add_line(last.end, &format!("{}{pair}", &line[..line.len() - line.trim_start().len()]))
            }
        })
    }

    /// Takes a key out of a level. `None` if the level lacks it, or it shares its lines with other keys.
    pub fn unset(&self, level: &dyn TableLike, path: &[&str]) -> Option<Splice> {
        let (name, tables) = path.split_last()?;
        let table = tables.iter().try_fold(level, |table, name| table.get(name)?.as_table_like())?;
        let value = table.get(name)?.as_value()?.span()?;
        let (first, last) = (line_at(self.text, value.start), line_at(self.text, value.end));
        let rest = self.text[value.end..last.end].trim_start();
        if self.text[first.start..value.start].contains(['{', ',']) || rest.starts_with([',', '}']) {
            return None;
        }
        let has_line_end = rest.is_empty() && last.end < self.text.len();
        let end = if has_line_end {
            last.end + self.text[last.end..].find('\n')? + 1
        } else {
            last.end - rest.len()
        };
        Some((first.start..end, String::new()))
    }

    /// Adds a key to a level after its map, where it separates no comment from its subject.
    fn add_to_level(&self, level: &dyn TableLike, pair: &str) -> Option<Splice> {
        let (name, map) = level.get_key_value("map").or(level.get_key_value("maze"))?;
        let (start, end) = (name.span()?.start, map.span()?.end);
        if self.document.get("level").is_some_and(Item::is_value) {
            return Some((end..end, format!(", {pair}")));
        }
        // The lead is the indentation, and the first part of a dotted key.
        Some(self.add_line(end, &format!("{}{pair}", &self.text[line_at(self.text, start).start..start])))
    }

    /// Adds a line after the one that holds an offset.
    fn add_line(&self, offset: usize, line: &str) -> Splice {
        let end = line_at(self.text, offset).end;
        (end..end, format!("{}{line}", line_end(self.text)))
    }
}

pub fn span(value: &Value) -> Range<usize> {
    value.span().expect("a parsed value has a place")
}
