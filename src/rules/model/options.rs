//! A mod's options: their defaults, and what a level sets them to.

use crate::level::{Level, OptionValue, Setting};
use crate::problem::{Problem, nearest};
use crate::world::{Dir, Float, Value};

/// An option that a mod declares. Its default gives its type.
#[derive(Clone, Debug)]
pub struct ModOption {
    pub name: String,
    pub default: OptionValue,
    /// The only texts allowed, if there are any.
    pub choices: Vec<String>,
    pub about: String,
}

impl ModOption {
    /// Whether it has `choices` that nothing is checked against.
    pub fn ignores_choices(&self) -> bool {
        matches!(self.default, OptionValue::List(_)) && !self.choices.is_empty()
    }

    /// Its value on a level.
    pub fn value(&self, mod_name: &str, level: &Level) -> Result<OptionValue, Problem> {
        let is_own = |setting: &&Setting| setting.mod_name == mod_name && setting.key == self.name;
        let setting = level.puzzle.options.iter().rfind(is_own);
        setting.map_or(Ok(self.default.clone()), |setting| self.accept(setting, level))
    }

    fn accept(&self, setting: &Setting, level: &Level) -> Result<OptionValue, Problem> {
        let refuse = |wanted: &str| {
            level.problem(
                setting.line,
                format!("the option `{}.{}` must be {wanted}", setting.mod_name, self.name),
            )
        };
        match (&self.default, &setting.value) {
            (OptionValue::List(_), OptionValue::List(values)) => Ok(OptionValue::List(values.clone())),
            (OptionValue::List(_), OptionValue::One(Value::Text(text))) => Ok(OptionValue::List(
                text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Value::from).collect(),
            )),
            (OptionValue::List(_), OptionValue::One(_)) => Err(refuse("a list of names")),
            (OptionValue::One(default), OptionValue::List(_)) => Err(refuse(type_name(default))),
            (OptionValue::One(default), OptionValue::One(value)) => {
                let value = convert(value, default).ok_or_else(|| refuse(type_name(default)))?;
                if self.choices.is_empty() || self.choices.contains(&value.to_string()) {
                    return Ok(OptionValue::One(value));
                }
                Err(refuse(&format!("one of: {}", self.choices.join(", "))).advise(
                    nearest(&value.to_string(), &self.choices)
                        .map(|meant| format!("did you mean `{meant}`?")),
                ))
            }
        }
    }
}

/// Converts a value from a level file or the command line, as the type of `like`.
pub fn convert(value: &Value, like: &Value) -> Option<Value> {
    let text = value.to_string();
    match like {
        Value::Bool(_) => text.parse().ok().map(Value::Bool),
        Value::Int(_) => text.parse().ok().map(Value::Int),
        Value::Float(_) => text.parse().ok().map(|number| Value::Float(Float::new(number))),
        Value::Dir(_) => {
            Dir::ALL.into_iter().find(|dir| dir.name().eq_ignore_ascii_case(&text)).map(Value::Dir)
        }
        Value::Text(_) => Some(text.as_str().into()),
        Value::Cell(_) | Value::Thing(_) | Value::List(_) => None,
    }
}

/// The type of a value, in a level author's words.
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "true or false",
        Value::Int(_) => "a whole number",
        Value::Float(_) => "a number",
        Value::Text(_) => "text",
        Value::Dir(_) => "up, down, left or right",
        Value::Cell(_) => "a cell",
        Value::Thing(_) => "a thing",
        Value::List(_) => "a list",
    }
}
