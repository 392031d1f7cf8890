//! Makes a claim about moves into one about an event, by a mod that raises the event for each such move.

use crate::level::{Claim, Counted, Level};
use crate::problem::{Problem, Source};
use crate::rules::lua::Interpreter;
use crate::rules::model::{AvoidedEvent, Declaration, Mod};

/// An event that no other mod raises.
const MOVE_EVENT: &str = "\0moved";
/// Its hook runs before all others, which might remove the thing.
const COUNTING_MOD: &str =
    r#"mod("\0claim") on("moved", { priority = math.maxinteger }, function() event("\0moved") end)"#;

pub fn avoided_event(claim: &Claim) -> AvoidedEvent {
    let name = match &claim.counted {
        Counted::Event(name) => name,
        Counted::Moves(_) => MOVE_EVENT,
    };
    AvoidedEvent { name: name.to_owned(), limit: claim.at_least }
}

/// The mod that counts the moves of a level's avoided claim, if that is about moves. Its errors are at the claim's line.
pub fn counting_mod(level: &Level, lua: &Interpreter) -> Result<Option<Mod>, Problem> {
    let Some(Claim { counted: Counted::Moves(filters), line, .. }) = &level.puzzle.avoided else {
        return Ok(None);
    };
    let source =
        Source::generated("<host>/claim.lua".into(), COUNTING_MOD.into(), &level.origin.source, vec![*line]);
    let mut counting = lua.run(source)?;
    for (_, declaration) in &mut counting.declarations {
        if let Declaration::Hook { thing, onto, off, .. } = declaration {
            [*thing, *onto, *off] =
                filters.clone().map(|names| Some(names).filter(|names| !names.is_empty()));
        }
    }
    Ok(Some(counting))
}
