//! What a level can ask and tell of the game round it. None of it changes the position.

use std::sync::Arc;

use super::Api;
use crate::level::{Standing, Standings};
use crate::problem::did_you_mean;
use crate::rules::host::Access;
use crate::rules::lua::errors::mistake;
use crate::rules::lua::notes::note;
use crate::rules::model::trace::Happening;

/// The longest message, in characters.
const LONGEST_MESSAGE: usize = 500;

pub fn install(api: &Api, standings: Option<&Arc<Standings>>) -> mlua::Result<()> {
    let standings = standings.cloned();
    // A level that is played by itself finds every other open.
    let standing = move |id: &str| match &standings {
        None => Ok(Standing::Open),
        Some(known) => known.get(id).copied().ok_or_else(|| {
            mistake(format!("the game has no level with the id `{id}`"), did_you_mean(id, known.keys()))
        }),
    };
    let of = standing.clone();
    api.define("is_solved", Access::ReadsKnown, move |_, _, id: String| Ok(of(&id)? == Standing::Solved))?;
    let of = standing.clone();
    api.define("is_open", Access::ReadsKnown, move |_, _, id: String| Ok(of(&id)? != Standing::Locked))?;
    api.define("enter", Access::Changes, move |host, lua, id: String| {
        standing(&id)?;
        note(host, lua, || (Happening::Enter(id.as_str().into()), format!("enter: {id}")));
        Ok(())
    })?;
    api.define("message", Access::Changes, |host, lua, text: String| {
        let text: String = text.chars().take(LONGEST_MESSAGE).collect();
        note(host, lua, || (Happening::Message(text.as_str().into()), format!("message: {text}")));
        Ok(())
    })?;
    api.define("checkpoint", Access::Changes, |host, lua, (): ()| {
        note(host, lua, || (Happening::Unseen, "checkpoint".into()));
        host.has_checkpoint.set(true);
        Ok(())
    })
}
