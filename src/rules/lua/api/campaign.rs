//! What a level can ask and tell of the game that it is in. None of it changes the position.

use std::sync::Arc;

use super::Api;
use crate::level::{Standing, Standings};
use crate::problem::did_you_mean;
use crate::rules::host::Access;
use crate::rules::lua::errors::mistake;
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
    api.define("is_solved", Access::Reads, move |call| Ok(of(&call.text(1)?)? == Standing::Solved))?;
    let of = standing.clone();
    api.define("is_open", Access::Reads, move |call| Ok(of(&call.text(1)?)? != Standing::Locked))?;
    api.define("enter", Access::Changes, move |call| {
        let id = call.text(1)?;
        standing(&id)?;
        call.note(|_| (Happening::Enter((*id).into()), format!("enter: {id}")));
        Ok(())
    })?;
    api.define("message", Access::Changes, |call| {
        let text: String = call.text(1)?.chars().take(LONGEST_MESSAGE).collect();
        call.note(|_| (Happening::Message(text.as_str().into()), format!("message: {text}")));
        Ok(())
    })?;
    api.define("checkpoint", Access::Changes, |call| {
        call.note_text(|_| "checkpoint".into());
        call.query().host().has_checkpoint.set(true);
        Ok(())
    })
}
