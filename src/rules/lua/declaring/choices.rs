//! The values that a `choose` hook offers.

use mlua::{Function, Value};

use crate::level::moves::Choice;
use crate::rules::lua::checked_table::CheckedTable;
use crate::rules::lua::errors::mistake;
use crate::rules::lua::values::unexpected;

/// The most values that one hook offers.
const MAX_VALUES: usize = 64;

/// Makes a function of a cell from a function of a cell and a value. The tail call keeps it out of error messages.
const BIND: &str = "local hook, value = ... return function(cell) return hook(cell, value) end";

/// Reads a filter's `values`. Each comes with a function of a cell, which calls `hook` with that cell and the value.
pub fn bind(spec: &CheckedTable, is_note: bool, hook: &Function) -> mlua::Result<Vec<(Choice, Function)>> {
    let advice =
        "list whole numbers from 0 to 99, or texts of one or two letters or digits: `values = { 1, 2, 3 }`";
    let values = spec.value("values")?;
    let Some(list) = values.as_table().filter(|list| (1..=MAX_VALUES).contains(&list.raw_len())) else {
        return Err(mistake(format!("`choose` needs a list of 1 to {MAX_VALUES} `values`"), advice));
    };
    let binder = list.weak_lua().upgrade().load(BIND).set_name("=choose").into_function()?;
    let mut bound = Vec::<(Choice, Function)>::new();
    for index in 1..=list.raw_len() {
        let value: Value = list.raw_get(index)?;
        let text = match &value {
            Value::Integer(number) => number.to_string(),
            Value::String(text) => text.to_string_lossy().chars().take(20).collect(),
            other => return Err(unexpected("a whole number or a text in `values`", other)),
        };
        let choice = Choice::new(&text, is_note)
            .ok_or_else(|| mistake(format!("`{text}` cannot be one of the `values`"), advice))?;
        if bound.iter().any(|&(known, _)| known == choice) {
            return Err(mistake(
                format!("`{choice}` is in `values` twice"),
                "capitals and small letters count as one",
            ));
        }
        bound.push((choice, binder.call((hook, value))?));
    }
    Ok(bound)
}
