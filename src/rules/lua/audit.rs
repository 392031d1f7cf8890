//! Finds state that mods keep in Lua, where undo and the solver cannot follow it.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

use mlua::{Function, Table};

use super::compiled::Code;
use super::errors::{CHUNK, MEMORY_LIMIT};
use super::sandbox::Sandbox;
use super::sandbox::script::Script;
use super::values::handle_of;
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::model::{Handle, ModLine};

static AUDIT: Script = Script::new(include_str!("audit.lua"));

const ADVICE: &str = "keep state in `vars` or in a thing's fields, and notes for one turn in `turn`; \
    declare a passing value `local` inside the hook";

/// Keeps a copy of what the mods held in Lua when the level had started, to find changes to it.
#[derive(Debug, Default)]
pub struct Auditor {
    /// The function of `audit.lua` that compares the present with a copy of that.
    compare: OnceCell<Function>,
    /// The count of Lua calls when all was last known to be in order.
    calls: Cell<u32>,
}

impl Auditor {
    /// Copies what the mods hold, on the first call only. It must be called before any Lua runs on the started level.
    #[inline]
    pub fn prepare(&self, sandbox: &Sandbox, host: &Host, callbacks: &Table) -> Result<(), Problem> {
        if self.compare.get().is_some() { Ok(()) } else { self.copy(sandbox, host, callbacks) }
    }

    #[cold]
    fn copy(&self, sandbox: &Sandbox, host: &Host, callbacks: &Table) -> Result<(), Problem> {
        let compare = snapshot(sandbox, host, callbacks).map_err(failure)?;
        self.compare.get_or_init(|| compare);
        self.calls.set(host.calls.count());
        Ok(())
    }

    /// Puts back whatever has changed, and reports one such change.
    pub fn audit(&self, sandbox: &Sandbox, host: &Host) -> Result<(), Problem> {
        let calls = host.calls.count();
        let Some(compare) = self.compare.get() else { return Ok(()) };
        if self.calls.replace(calls) == calls {
            return Ok(());
        }
        match sandbox.unmetered::<Option<Table>>(compare, ()).map_err(failure)? {
            Some(finding) => Err(explain(host, &finding).unwrap_or_else(failure)),
            None => Ok(()),
        }
    }
}

/// Copies what the mods hold, tells the host of the things among it, and returns the function that compares.
fn snapshot(sandbox: &Sandbox, host: &Host, callbacks: &Table) -> mlua::Result<Function> {
    let lua = &sandbox.lua;
    let before = lua.used_memory();
    lua.set_memory_limit(0)?;
    let script = AUDIT.load(lua)?;
    let wakings: Table = sandbox.tool("wakings", ())?;
    let found: Table = sandbox.unmetered(&script, (&sandbox.globals, wakings, CHUNK, callbacks))?;
    // The copy does not count against the mods.
    lua.set_memory_limit(MEMORY_LIMIT + lua.used_memory().saturating_sub(before))?;
    let mut things = Vec::new();
    for value in found.get::<Table>("handles")?.sequence_values() {
        if let Some(Handle::Thing(id)) = handle_of(&value?) {
            things.push(id);
        }
    }
    things.sort_unstable();
    host.remember(things);
    found.get("compare")
}

fn explain(host: &Host, finding: &Table) -> mlua::Result<Problem> {
    let (what, name): (mlua::LuaString, String) = (finding.get("what")?, finding.get("name")?);
    let message = format!("{} changes during play, where undo cannot follow it", what.display());
    let sources = &host.sources;
    let (mut suspects, mut files) = (Vec::new(), BTreeMap::new());
    for user in finding.get::<Table>("users")?.sequence_values::<Function>() {
        let info = user?.info();
        let chunk = info.short_src.and_then(|source| source.strip_prefix(CHUNK)?.parse().ok());
        let (Some(chunk), Some(first), Some(last)) = (chunk, info.line_defined, info.last_line_defined)
        else {
            continue;
        };
        let code =
            files.entry(chunk).or_insert_with(|| Code::of(&sources.source(ModLine { chunk, line: 1 })));
        let (rank, line) = code.likely_write(first..=last, &name).unwrap_or((u8::MAX, first));
        suspects.push((rank, chunk, line as u32));
    }
    let place = suspects.into_iter().min().map(|(_, chunk, line)| ModLine { chunk, line });
    let problem = match place.or(host.calls.last()) {
        Some(place) => sources.problem(place, message),
        None => Problem::new(message),
    };
    Ok(problem.advise(ADVICE))
}

fn failure(error: mlua::Error) -> Problem {
    Problem::new(format!("cannot check the mods for hidden state: {error}"))
}
