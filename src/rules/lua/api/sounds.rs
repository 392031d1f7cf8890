//! The function `sound`.

use super::Api;
use crate::rules::host::Access;
use crate::rules::lua::sounds::read_sound;
use crate::rules::model::trace::Happening;

pub fn install(api: &Api) -> mlua::Result<()> {
    api.define("sound", Access::Changes, |call| {
        let sound = read_sound(&call.get(1)?, &call.get(2)?)?;
        call.note(|_| (Happening::Sound(sound.clone()), format!("sound: {sound}")));
        Ok(())
    })
}
