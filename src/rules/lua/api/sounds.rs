//! The function `sound`.

use mlua::LuaString;

use super::Api;
use crate::problem::did_you_mean;
use crate::rules::host::Access;
use crate::rules::lua::errors::mistake;
use crate::rules::lua::notes::note;
use crate::rules::model::trace::{Happening, SOUNDS};

pub fn install(api: &Api) -> mlua::Result<()> {
    api.define("sound", Access::Changes, |host, lua, name: LuaString| {
        let unknown = || {
            mistake(
                format!("unknown sound `{}`", name.display()),
                did_you_mean(&name.to_string_lossy(), SOUNDS),
            )
        };
        let sound = SOUNDS.into_iter().find(|known| name == *known).ok_or_else(unknown)?;
        note(host, lua, || (Happening::Sound(sound), format!("sound: {sound}")));
        Ok(())
    })
}
