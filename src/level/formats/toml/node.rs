//! A TOML value with its key and line number, for error messages.

use std::ops::Range;

use toml_edit::{Item, Key, TableLike};

use crate::problem::{Problem, Source};
use crate::world::{Float, Value};

/// A value in the file, with the key and the line that errors give for it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a Source,
    pub name: &'a str,
    pub line: usize,
    data: Data<'a>,
}

#[derive(Clone, Copy)]
enum Data<'a> {
    Item(&'a Item),
    Table(&'a toml_edit::Table),
    Value(&'a toml_edit::Value),
}

impl<'a> Node<'a> {
    pub fn top(source: &'a Source, item: &'a Item) -> Self {
        Self { source, name: "the file", line: 1, data: Data::Item(item) }
    }

    fn child(self, name: &'a str, span: Option<Range<usize>>, data: Data<'a>) -> Self {
        Self { name, line: span.map_or(self.line, |span| self.source.line_of(span.start)), data, ..self }
    }

    pub fn value(self) -> Option<&'a toml_edit::Value> {
        match self.data {
            Data::Item(item) => item.as_value(),
            Data::Table(_) => None,
            Data::Value(value) => Some(value),
        }
    }

    fn table(self) -> Option<&'a dyn TableLike> {
        match self.data {
            Data::Item(item) => item.as_table_like(),
            Data::Table(table) => Some(table),
            Data::Value(value) => Some(value.as_inline_table()?),
        }
    }

    pub fn get(self, name: &str) -> Option<Self> {
        let (key, item) = self.table()?.get_key_value(name)?;
        Some(self.child(key.get(), Key::span(key), Data::Item(item)))
    }

    pub fn entries(self) -> Result<impl Iterator<Item = Self>, Problem> {
        let table = self.table().ok_or_else(|| self.expected("a table"))?;
        Ok(table.iter().filter_map(move |(name, _)| self.get(name)))
    }

    pub fn is_list(self) -> bool {
        matches!(self.data, Data::Item(Item::ArrayOfTables(_)))
            || self.value().is_some_and(toml_edit::Value::is_array)
    }

    /// The members of a list. Anything else is a list of one.
    pub fn each(self) -> Vec<Self> {
        if let Data::Item(Item::ArrayOfTables(tables)) = self.data {
            return tables
                .iter()
                .map(|table| self.child(self.name, table.span(), Data::Table(table)))
                .collect();
        }
        match self.value().and_then(toml_edit::Value::as_array) {
            Some(list) => {
                list.iter().map(|value| self.child(self.name, value.span(), Data::Value(value))).collect()
            }
            None => vec![self],
        }
    }

    pub fn text(self) -> Result<&'a str, Problem> {
        self.value().and_then(toml_edit::Value::as_str).ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text for people to read, the same whichever way the file ends its lines.
    pub fn caption(self) -> Result<String, Problem> {
        Ok(self.text()?.trim().replace("\r\n", "\n"))
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Result<T, Problem> {
        let number = self.value().and_then(|value| T::try_from(value.as_integer()?).ok());
        number.ok_or_else(|| self.expected("a whole number, 0 or more"))
    }

    pub fn scalar(self) -> Result<Value, Problem> {
        match self.value() {
            Some(toml_edit::Value::String(text)) => Ok(text.value().as_str().into()),
            Some(toml_edit::Value::Integer(number)) => Ok(Value::Int(*number.value())),
            Some(toml_edit::Value::Float(number)) => Ok(Value::Float(Float::new(*number.value()))),
            Some(toml_edit::Value::Boolean(flag)) => Ok(Value::Bool(*flag.value())),
            _ => Err(self.expected("text, a number, true or false")),
        }
    }

    pub fn expected(self, what: &str) -> Problem {
        self.problem(format!("`{}` must be {what}", self.name))
    }

    pub fn problem(self, message: String) -> Problem {
        self.source.problem(self.line, message)
    }

    /// The line on which each row of a string begins. Escapes can add rows or join lines.
    pub fn row_lines(self) -> impl Iterator<Item = usize> + Clone {
        let span = self.value().and_then(toml_edit::Value::span).unwrap_or_default();
        let raw = &self.source.text[span];
        let opening = raw.strip_prefix("'''").or(raw.strip_prefix("\"\"\""));
        let body = opening.and_then(|rest| rest.strip_prefix('\n').or(rest.strip_prefix("\r\n")));
        let first = self.line + usize::from(body.is_some());
        let has_escapes = raw.starts_with('"');
        let (mut rest, mut line) = (body.unwrap_or(raw).chars(), first);
        std::iter::once(first).chain(std::iter::repeat_with(move || {
            while let Some(c) = rest.next() {
                if c == '\n' {
                    line += 1;
                    break;
                } else if c == '\\' && has_escapes {
                    let (escaped, after) = (rest.as_str(), rest.as_str().trim_start());
                    line += escaped[..escaped.len() - after.len()].matches('\n').count();
                    rest = after.chars();
                    if escaped.len() == after.len() && rest.next() == Some('n') {
                        break;
                    }
                }
            }
            line
        }))
    }
}
