//! The function `sound_on`, which binds a sound to an event.

use mlua::Value;

use crate::problem::did_you_mean;
use crate::rules::lua::checked_table::CheckedTable;
use crate::rules::lua::errors::mistake;
use crate::rules::lua::sounds::read_sound;
use crate::rules::lua::values::{handle_of, unexpected};
use crate::rules::model::sounds::{SoundBinding, SoundEvent};
use crate::rules::model::{Declaration, Filter, Handle};
use crate::world::Dir;

/// Reads the arguments of `sound_on(event, filter, sound, seed)`, of which the filter may be left out.
pub fn read((name, second, third, fourth): (String, Value, Value, Value)) -> mlua::Result<Declaration> {
    let Some((_, event)) = SoundEvent::all().find(|&(known, _)| known == name) else {
        let advice = did_you_mean(&name, SoundEvent::all().map(|(known, _)| known));
        return Err(mistake(format!("unknown sound event `{name}`"), advice));
    };
    let has_filter = second.is_table() || second.is_nil();
    let (filter, sound, seed) =
        if has_filter { (second, third, fourth) } else { (Value::Nil, second, third) };
    let filter = CheckedTable::new(&filter, &format!("the filter of `{name}`"), event.filters())?;
    let sound = match (sound, event) {
        (Value::Boolean(false), SoundEvent::BuiltIn(_)) => None,
        (Value::Boolean(false), _) => {
            let advice = "`false` is for a built-in sound, as in `sound_on(\"step\", false)`";
            return Err(mistake(format!("`{name}` has no sound of its own to silence"), advice));
        }
        (sound, _) => Some(read_sound(&sound, &seed)?),
    };
    let binding =
        SoundBinding { event, thing: Filter::default(), dirs: read_dirs(filter.value("dir")?)?, sound };
    Ok(Declaration::Sound(filter.names("thing")?, binding))
}

/// Reads a direction or a list of them. Nil stands for all four.
fn read_dirs(value: Value) -> mlua::Result<Vec<Dir>> {
    let dir = |value: &Value| match handle_of(value) {
        Some(Handle::Dir(dir)) => Ok(dir),
        _ => Err(unexpected("a direction such as UP, or a list of them, for `dir`", value)),
    };
    match &value {
        Value::Nil => Ok(Dir::ALL.to_vec()),
        Value::Table(list) if list.raw_len() > Dir::ALL.len() => {
            Err(mistake("`dir` lists more than four directions", "name each direction once"))
        }
        Value::Table(list) if list.raw_len() > 0 => list.sequence_values().map(|item| dir(&item?)).collect(),
        _ => Ok(vec![dir(&value)?]),
    }
}
