//! Reads the arguments that name a sound.

use mlua::{UserData, Value};

use super::errors::mistake;
use super::values::{describe, unexpected};
use crate::problem::did_you_mean;
use crate::rules::model::sounds::SoundStyle;
use crate::rules::model::trace::{SOUNDS, Sound};

/// What `audio()` returns.
impl UserData for Sound {}

/// Reads a style and a seed, or without a seed the name of a built-in sound or what `audio` returned.
pub fn read_sound(value: &Value, seed: &Value) -> mlua::Result<Sound> {
    let Some(name) = value.as_string() else {
        let loaded = value.as_userdata().and_then(|data| Some(data.borrow::<Sound>().ok()?.clone()));
        return loaded.ok_or_else(|| {
            unexpected(
                "the name of a sound, a style and a seed, or what `audio(\"file.ogg\")` returns",
                value,
            )
        });
    };
    if !seed.is_nil() {
        return read_seeded(&name.to_string_lossy(), seed);
    }
    SOUNDS.into_iter().find(|known| name == known).map(Sound::Named).ok_or_else(|| {
        let name = name.to_string_lossy();
        if SoundStyle::named(&name).is_some() {
            return lacks_seed(&name);
        }
        let advice = if name.contains('.') {
            Some(format!(
                "load the file at the top of the mod with `audio(\"{name}\")`, and play what that returns"
            ))
        } else {
            did_you_mean(&name, SOUNDS)
        };
        mistake(format!("unknown sound `{name}`"), advice)
    })
}

/// The error for a style that is given alone.
pub fn lacks_seed(style: &str) -> mlua::Error {
    mistake(format!("`{style}` is a style, not a sound"), format!("put a seed after it: `\"{style}\", 1`"))
}

pub fn read_seeded(style: &str, seed: &Value) -> mlua::Result<Sound> {
    let Some(known) = SoundStyle::named(style) else {
        return Err(mistake(
            format!("unknown sound style `{style}`"),
            did_you_mean(style, SoundStyle::names()),
        ));
    };
    let number = seed.as_f64().or(seed.as_integer().map(|whole| whole as f64));
    match number {
        Some(number) if f64::from(number as u32) == number => Ok(Sound::Seeded(known, number as u32)),
        _ => {
            let given = number.map_or_else(|| describe(seed), |number| number.to_string());
            let message =
                format!("a sound's seed must be a whole number from 0 to {}, not {given}", u32::MAX);
            Err(mistake(message, format!("`gridmoon sound {style}` plays some to choose from")))
        }
    }
}
