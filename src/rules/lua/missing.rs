//! Globals and library functions that do not exist.
//!
//! Lua libraries test for those, as in `unpack or table.unpack`, and must get nil. A misspelt name must get an
//! error with advice. So the error is raised at once where the code plainly uses the value. Elsewhere the
//! name reads as nil, and its error is kept in case that nil makes something fail.

use std::collections::BTreeMap;

use mlua::{Function, LuaString};

use super::compiled::{Code, Usage};
use crate::problem::Problem;
use crate::rules::host::{Host, MissingName, Sources};
use crate::rules::model::ModLine;

/// How many reads are kept.
const MAX_KEPT: usize = 256;
/// What finding advice for a name costs, in Lua instructions.
const ADVICE_COST: usize = 1000;

/// Notes a read of a missing name at a line. `raise` raises its error. If `is_strict`, a plain use fails at once.
/// `files` keeps the code of each file that has been looked at, by its number.
pub fn note_read(
    host: &Host,
    files: &mut BTreeMap<u32, Code>,
    place: ModLine,
    (name, is_strict, raise): (LuaString, bool, Function),
) -> mlua::Result<()> {
    let (name, kept) = (name.to_string_lossy(), &host.sources.missing);
    if kept.borrow().iter().any(|read| read.place == place && read.name == name) {
        return Ok(());
    }
    host.spend(ADVICE_COST)?;
    let Err(error) = raise.call::<()>(()) else { return Ok(()) };
    let code = files.entry(place.chunk).or_insert_with(|| Code::of(&host.sources.source(place)));
    let usage = code.usage(place.line as usize, &name);
    if is_strict && usage == Usage::Used || host.budget.is_spent() {
        return Err(error);
    }
    let Some(cause) = error.downcast_ref::<Problem>() else { return Err(error) };
    let problem = host.sources.problem(place, cause.message()).advise_as(cause);
    let mut kept = kept.borrow_mut();
    if kept.len() == MAX_KEPT {
        kept.remove(0);
    }
    let copied_to = if let Usage::CopiedToLocal(local) = &usage { Some(local.to_string()) } else { None };
    kept.push(MissingName { name, place, is_tested: usage == Usage::Tested, copied_to, problem });
    Ok(())
}

/// The error of the missing name whose nil has caused another error, if one has.
pub fn cause_of(sources: &Sources, message: &str, place: ModLine) -> Option<Problem> {
    if !message.contains("nil") {
        return None;
    }
    // Lua names the variable if it can: "attempt to call a nil value (global 'name')".
    let variable = message.strip_suffix("')").and_then(|rest| rest.rsplit_once('(')?.1.split_once(" '"));
    let is_cause = |read: &&MissingName| match variable {
        Some(("global", name)) => name == read.name,
        Some(("local" | "upvalue", name)) => {
            read.place.chunk == place.chunk && (name == read.name || Some(name) == read.copied_to.as_deref())
        }
        Some((_, name)) => read.place == place && name == read.name,
        None => read.place == place && !read.is_tested,
    };
    sources.missing.borrow().iter().rfind(is_cause).map(|read| read.problem.clone())
}
