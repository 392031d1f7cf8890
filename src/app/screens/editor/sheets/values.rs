//! The row that suits the value of a field or an option.

use super::super::draft::Draft;
use super::super::form::Entry;
use crate::render::Control;
use crate::world::{Float, Value};

/// `set` is given `None` for a text that has been emptied.
pub fn entry(
    name: &str,
    value: &Value,
    choices: &[String],
    set: impl Fn(&mut Draft, Option<Value>) + 'static,
) -> Entry {
    let stepper = Entry::new(name, Control::Stepper(value.to_string()));
    match *value {
        Value::Bool(is_on) => Entry::new(name, Control::Switch(is_on))
            .adjusts(move |draft, _| set(draft, Some(Value::Bool(!is_on)))),
        Value::Int(number) => {
            stepper.adjusts(move |draft, way| set(draft, Some(Value::Int(number.saturating_add(way as i64)))))
        }
        Value::Dir(dir) => stepper
            .adjusts(move |draft, way| set(draft, Some(Value::Dir(dir.turned(way.rem_euclid(4) as usize))))),
        _ if !choices.is_empty() => {
            let (at, choices) =
                (choices.iter().position(|it| *it == value.to_string()).unwrap_or(0), choices.to_vec());
            let next = move |way: isize| {
                choices[(at as isize + way).rem_euclid(choices.len() as isize) as usize].as_str().into()
            };
            stepper.adjusts(move |draft, way| set(draft, Some(next(way))))
        }
        _ => {
            let is_text = matches!(value, Value::Text(_));
            let read =
                move |text: &str| if is_text && !text.is_empty() { Some(text.into()) } else { parse(text) };
            Entry::new(name, Control::Field(value.to_string()))
                .writes(move |draft, text| set(draft, read(text)))
        }
    }
}

/// What a typed text most plainly means.
pub fn parse(text: &str) -> Option<Value> {
    let float = || {
        text.parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(|number| Value::Float(Float::new(number)))
    };
    let plain = text.parse().map(Value::Int).or(text.parse().map(Value::Bool)).ok().or_else(float);
    plain.or_else(|| (!text.is_empty()).then(|| text.trim_matches(['"', '\'']).into()))
}
