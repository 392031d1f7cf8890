//! Reading the tables that mods declare things with.

use mlua::{FromLua, Table};

use super::errors::mistake;
use super::lists;
use super::values::{describe, from_lua, unexpected};
use crate::problem::did_you_mean;
use crate::rules::model::is_reserved;
use crate::world::{Fields, MAX_TAGS, World};

/// How many entries a table of settings can have.
const MAX_ENTRIES: usize = 1024;
/// The longest name, in bytes.
const MAX_NAME: usize = 256;

/// The warning for a list that [`has_ignored_entries`].
pub const IGNORED_ENTRIES: &str =
    "part of a list of names is ignored: write `{ \"a\", \"b\" }`, with no `=` and no nil between";

/// A table of settings whose keys have been checked.
pub struct CheckedTable(Option<Table>);

impl CheckedTable {
    /// Checks that a value is nil, or a table with only some keys.
    pub fn new(value: &mlua::Value, what: &str, keys: &[&str]) -> mlua::Result<Self> {
        if value.is_nil() {
            return Ok(Self(None));
        }
        let table = value.as_table().ok_or_else(|| unexpected(&format!("a table for {what}"), value))?;
        for (key, _) in entries(table)? {
            if !keys.contains(&key.as_str()) {
                return Err(mistake(format!("{what} has no key `{key}`"), did_you_mean(&key, keys)));
            }
        }
        Ok(Self(Some(table.clone())))
    }

    pub fn value(&self, key: &str) -> mlua::Result<mlua::Value> {
        match self.0.as_ref().map_or(Ok(mlua::Nil), |table| table.raw_get(key))? {
            mlua::Value::Table(list) => lists::items(&list).map(mlua::Value::Table),
            value => Ok(value),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.value(key).is_ok_and(|value| !value.is_nil())
    }

    /// Reads the value of a key. `wanted` describes its type, for the error.
    pub fn get<T: FromLua>(&self, key: &str, wanted: &str) -> mlua::Result<Option<T>> {
        let Some(table) = &self.0 else { return Ok(None) };
        table.raw_get(key).or_else(|_| {
            let message = format!("`{key}` must be {wanted}, not {}", describe(&self.value(key)?));
            Err(mistake(message, format!("change the value of `{key}`, or leave it out")))
        })
    }

    pub fn flag(&self, key: &str) -> mlua::Result<bool> {
        match self.value(key)? {
            mlua::Value::Nil => Ok(false),
            value => {
                value.as_boolean().ok_or_else(|| unexpected(&format!("true or false for `{key}`"), &value))
            }
        }
    }

    /// Reads a key that holds a name or a list of names.
    pub fn names(&self, key: &str) -> mlua::Result<Option<Vec<String>>> {
        let value = self.value(key)?;
        if value.is_nil() { Ok(None) } else { names(&value).map(Some) }
    }

    /// The one of some named choices that a key holds.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> mlua::Result<Option<T>> {
        let Some(name) = self.get::<String>(key, "text")? else { return Ok(None) };
        let chosen = choices.iter().find(|(known, _)| *known == name).map(|&(_, choice)| Some(choice));
        chosen.ok_or_else(|| {
            mistake(
                format!("unknown {key} `{name}`"),
                did_you_mean(&name, choices.iter().map(|(known, _)| known)),
            )
        })
    }
}

/// Reads a name or a list of names.
pub fn names(value: &mlua::Value) -> mlua::Result<Vec<String>> {
    let name = |value: &mlua::Value| {
        read_name(value.as_string().ok_or_else(|| unexpected("a name in quotes, or a list of them", value))?)
    };
    match value.as_table() {
        Some(list) => bounded(MAX_TAGS, list.sequence_values().map(|item| name(&item?))),
        None => Ok(vec![name(value)?]),
    }
}

/// Whether a list has entries that [`names`] does not reach: named ones, or some after a nil.
pub fn has_ignored_entries(value: &mlua::Value) -> bool {
    value.as_table().is_some_and(|list| {
        let listed = list.sequence_values::<mlua::Value>().take(MAX_TAGS).count();
        list.pairs::<mlua::Value, mlua::Value>().nth(listed).is_some()
    })
}

/// The entries of a table, in the order of their keys.
pub fn entries(table: &Table) -> mlua::Result<Vec<(String, mlua::Value)>> {
    let named = |(key, value): (mlua::Value, _)| match key.as_string() {
        Some(key) => Ok((read_name(key)?, value)),
        None => Err(mistake(
            "this table takes only entries of the form `name = value`",
            "put a name and `=` before each value",
        )),
    };
    let mut entries = bounded(MAX_ENTRIES, table.pairs().map(|entry| named(entry?)))?;
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}

fn read_name(name: &mlua::LuaString) -> mlua::Result<String> {
    if name.as_bytes().len() > MAX_NAME {
        return Err(mistake(format!("a name is limited to {MAX_NAME} bytes"), "choose a shorter one"));
    }
    Ok(name.to_string_lossy())
}

fn bounded<T>(limit: usize, items: impl Iterator<Item = mlua::Result<T>>) -> mlua::Result<Vec<T>> {
    let items = items.take(limit + 1).collect::<mlua::Result<Vec<_>>>()?;
    if items.len() > limit {
        let advice = "look for a loop that fills it with more than was meant";
        return Err(mistake(format!("this table is limited to {limit} entries"), advice));
    }
    Ok(items)
}

pub fn read_fields(table: &Table, world: &World) -> mlua::Result<Fields> {
    let mut fields = Fields::default();
    for (name, value) in entries(table)? {
        if is_reserved(&name) {
            return Err(mistake(
                format!("`{name}` is part of the API, so it cannot be a field"),
                "give the field another name",
            ));
        }
        fields.set(&name, from_lua(&value, world)?);
    }
    Ok(fields)
}
