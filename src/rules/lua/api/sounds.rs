//! The function `sound`.

use mlua::{UserData, Value};

use super::Api;
use crate::problem::did_you_mean;
use crate::rules::host::Access;
use crate::rules::lua::errors::mistake;
use crate::rules::lua::values::unexpected;
use crate::rules::model::trace::{Happening, SOUNDS, Sound};

/// What `audio()` returns.
impl UserData for Sound {}

pub fn install(api: &Api) -> mlua::Result<()> {
    api.define("sound", Access::Changes, |call| {
        let sound = read_sound(&call.get(1)?)?;
        call.note(|_| (Happening::Sound(sound.clone()), format!("sound: {}", sound.name())));
        Ok(())
    })
}

fn read_sound(value: &Value) -> mlua::Result<Sound> {
    let Some(name) = value.as_string() else {
        let loaded = value.as_userdata().and_then(|data| Some(data.borrow::<Sound>().ok()?.clone()));
        return loaded
            .ok_or_else(|| unexpected("the name of a sound, or what `audio(\"file.ogg\")` returns", value));
    };
    SOUNDS.into_iter().find(|known| name == known).map(Sound::Named).ok_or_else(|| {
        let name = name.to_string_lossy();
        let advice = match name.contains('.') {
            true => Some(format!(
                "load the file at the top of the mod with `audio(\"{name}\")`, and play what that returns"
            )),
            false => did_you_mean(&name, SOUNDS),
        };
        mistake(format!("unknown sound `{name}`"), advice)
    })
}
