//! The functions that declare pattern rules, and what those need.

use std::time::Duration;

use mlua::{Function, Value};

use super::calls::{Call, Declaring};
use crate::rules::lua::checked_table::CheckedTable;
use crate::rules::lua::errors::mistake;
use crate::rules::model::{Declaration, PatternRule, TurnStyle};

/// The longest time for which a round of `again` can be shown, in seconds.
const MAX_AGAIN_SECONDS: f64 = 60.0;

pub fn install(api: &Declaring) -> mlua::Result<()> {
    api.define("rule", 2, rule)?;
    api.define("alias", 2, alias)?;
    api.define("collision_layer", 1, |call, kinds: Value| {
        call.declare(Declaration::CollisionLayer(call.names(&kinds)?))
    })?;
    api.define("turns", 1, turns)
}

/// For Lua's `rule(text)`, `rule(text, action)` and `rule(text, { when = condition, action = action, event = name })`.
fn rule(call: &Call, (text, second): (String, Value)) -> mlua::Result<()> {
    let (condition, action, event): (Option<Function>, _, Option<String>) = match second {
        Value::Function(action) => (None, Some(action), None),
        spec => {
            let spec = CheckedTable::new(&spec, "a rule", &["when", "action", "event"])?;
            (spec.get("when", "a function")?, spec.get("action", "a function")?, spec.get("event", "a name")?)
        }
    };
    call.declare(Declaration::Rule(PatternRule {
        text: text.into(),
        place: call.place,
        condition: condition.map(|function| call.callback(function)).transpose()?,
        action: action.map(|function| call.callback(function)).transpose()?,
        event: event.map(Into::into),
        is_off: false,
    }))
}

fn alias(call: &Call, (name, spec): (String, Value)) -> mlua::Result<()> {
    let spec = CheckedTable::new(&spec, "an alias", &["any", "all"])?;
    match (call.names_under(&spec, "any")?, call.names_under(&spec, "all")?) {
        (Some(members), None) => call.declare(Declaration::Alias { name, members, needs_all: false }),
        (None, Some(members)) => call.declare(Declaration::Alias { name, members, needs_all: true }),
        _ => Err(mistake(
            "an alias needs either `any` or `all`",
            "write `alias(\"fruit\", { any = { \"apple\", \"pear\" } })`",
        )),
    }
}

fn turns(call: &Call, spec: Value) -> mlua::Result<()> {
    let keys = ["order", "rules_at_start", "must_move", "action_key", "again_seconds"];
    let spec = CheckedTable::new(&spec, "`turns`", &keys)?;
    let again_interval = match spec.get::<f64>("again_seconds", "a number")? {
        Some(seconds) if !(0.0..=MAX_AGAIN_SECONDS).contains(&seconds) => {
            let message = format!("`again_seconds` must be from 0 to {MAX_AGAIN_SECONDS}");
            return Err(mistake(message, "0.15 is usual"));
        }
        seconds => seconds.map(Duration::from_secs_f64),
    };
    call.declare(Declaration::Turns(TurnStyle {
        is_puzzlescript: spec.choice("order", &[("beats", false), ("puzzlescript", true)])? == Some(true),
        runs_at_start: spec.flag("rules_at_start")?,
        must_move: spec.flag("must_move")?,
        has_no_action_key: spec.has("action_key") && !spec.flag("action_key")?,
        again_interval,
    }))
}
