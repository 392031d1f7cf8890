//! A Lua state that cannot reach the machine, run for ever or fill the memory.

mod maths;
pub mod patterns;
pub mod script;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, LuaString, StdLib, Table, ffi};

use super::errors::{CHUNK, MEMORY_LIMIT, catch, mistake, running_line};
use super::lists::{self, ChangedLists};
use super::values::handle_of;
use super::{missing, notes};
use crate::problem::{Problem, did_you_mean, nearest};
use crate::rules::host::{Access, Host};
use crate::rules::model::{Handle, ModLine};
use patterns::Search;
use script::Script;

/// From how many bytes on it is worth noting which line takes memory.
const MUCH_MEMORY: usize = MEMORY_LIMIT / 32;
/// How many steps of a string search cost as much as one instruction.
const STEPS_AN_INSTRUCTION: usize = 4;

/// Lua's library as mods get it, in the order in which it is built.
static LIBRARY: [Script; 8] = [
    Script::new(include_str!("library/base.lua")),
    Script::new(include_str!("library/keys.lua")),
    Script::new(include_str!("library/metatables.lua")),
    Script::new(include_str!("library/lists.lua")),
    Script::new(include_str!("library/order.lua")),
    Script::new(include_str!("library/budget.lua")),
    Script::new(include_str!("library/costs.lua")),
    Script::new(include_str!("library/sharing.lua")),
];

/// A Lua state, and what `library/` has built in it.
#[derive(Debug)]
pub struct Sandbox {
    pub lua: Lua,
    /// The globals that all mods share.
    pub globals: Table,
    pub lists: Rc<ChangedLists>,
    tools: Table,
}

impl Sandbox {
    pub fn new(host: &Rc<Host>) -> mlua::Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH | StdLib::DEBUG;
        // SAFETY: `debug` is what makes this unsafe, and only our own scripts see it. Mods get their
        // own globals, with no way to the real ones.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
        let lists = Rc::default();
        let (services, tools) = (services(&lua, host, &lists)?, lua.create_table()?);
        for script in &LIBRARY {
            script.load(&lua)?.call::<()>((&services, &tools))?;
        }
        lua.set_named_registry_value(lists::METATABLE, tools.get::<Table>("list_metatable")?)?;
        disable_weak_tables(&lua)?;
        lua.set_memory_limit(MEMORY_LIMIT)?;
        Ok(Self { globals: tools.get("globals")?, lists, tools, lua })
    }

    /// Calls one of the helper functions that the Lua in `library/` exports to Rust.
    pub fn tool<R: FromLuaMulti>(&self, name: &str, args: impl IntoLuaMulti) -> mlua::Result<R> {
        self.tools.get::<Function>(name)?.call(args)
    }

    /// Runs built-in Lua code, free of the limits on work and memory.
    pub fn unmetered<R: mlua::FromLua>(&self, body: &Function, args: impl IntoLuaMulti) -> mlua::Result<R> {
        let limit = self.lua.set_memory_limit(0)?;
        let result = self.tool("unmetered", (body, args));
        self.lua.set_memory_limit(limit)?;
        result
    }
}

/// Makes `__mode` an ordinary key for all code that is compiled from now on, as play must not depend on the
/// garbage collector. The weak tables of `library/` stay weak.
///
/// A mod can add the key to a metatable at any time, so it cannot be filtered out. The collector looks it up by
/// the address of one interned string. With a byte of that changed, any later `"__mode"` is another string.
fn disable_weak_tables(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: the argument is that string, which is in writable memory and lives as long as the state. Tables
    // find it by its address and its stored hash, and neither changes.
    unsafe { lua.exec_raw("__mode", |state| ffi::lua_tostring(state, 1).cast_mut().cast::<u8>().write(0xff)) }
}

/// Source text without a first line such as `#!/usr/bin/env lua`. The other lines keep their numbers.
pub fn without_shebang(text: &str) -> &str {
    if text.starts_with('#') { text.trim_start_matches(|c| c != '\n') } else { text }
}

/// Compiles source text, never binary, to run with a mod's globals.
pub fn compile(lua: &Lua, text: &str, file: ModLine, environment: Table) -> mlua::Result<Function> {
    lua.load(without_shebang(text))
        .set_name(format!("={CHUNK}{}", file.chunk))
        .set_mode(ChunkMode::Text)
        .set_environment(environment)
        .into_function()
}

/// Makes a Lua function whose Rust body also receives the host.
fn bind<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    host: &Rc<Host>,
    body: impl Fn(&Host, &Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let host = host.clone();
    lua.create_function(move |lua, args| body(&host, lua, args))
}

/// Charges the budget for work that Lua's hook does not see.
pub fn spend(lua: &Lua, host: &Host, work: usize) -> mlua::Result<()> {
    if host.budget.spend(work) { Ok(()) } else { Err(overspent(lua, host)) }
}

fn overspent(lua: &Lua, host: &Host) -> mlua::Error {
    let message = format!("this ran past {}", host.budget.describe());
    let problem = match running_line(lua) {
        Some(place) => host.sources.problem(place, message),
        None => Problem::new(message),
    };
    let advice = match host.budget.is_out_of_time() {
        true => "look for slow steps in a loop, such as joining or comparing very long texts",
        false => "look for a loop or a chain reaction that never ends",
    };
    problem.advise(advice).into()
}

/// Notes the running line as the one to blame, should memory run out.
fn note_growth(lua: &Lua, host: &Host, wanted: usize) {
    if lua.used_memory().saturating_add(wanted) > MUCH_MEMORY
        && let Some(place) = running_line(lua)
    {
        host.sources.growing.set(Some(place));
    }
}

/// Charges for a string search. `number` is where it starts or, for `gsub`, how many matches it takes.
fn search(
    host: &Host,
    _: &Lua,
    (name, text, pattern, number, replacement): (String, LuaString, LuaString, Option<i64>, Option<usize>),
) -> mlua::Result<()> {
    let (text, pattern) = (&*text.as_bytes(), &*pattern.as_bytes());
    let from = match number.unwrap_or(1) {
        back @ ..0 => text.len().saturating_sub(back.unsigned_abs() as usize),
        place => (place as usize).saturating_sub(1),
    };
    let (from, matches) = match &*name {
        "gsub" => (0, number.map_or(usize::MAX, |most| most.max(0) as usize)),
        "gmatch" => (from, usize::MAX),
        _ => (from, 1),
    };
    let replacement = replacement.unwrap_or(0);
    let search = Search { text, pattern, from, matches, anchors: name != "gmatch", replacement };
    let limit = (host.budget.left() + 1) * STEPS_AN_INSTRUCTION;
    let plain = name == "plain" || name == "find" && !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte));
    let steps = if plain { search.plain_steps(limit) } else { search.steps(limit) };
    if host.budget.spend(steps / STEPS_AN_INSTRUCTION) {
        return Ok(());
    }
    let message = format!("this string search would run past {}", host.budget.describe());
    Err(mistake(message, "use a shorter text, or a pattern with fewer `*`, `+`, `-` and `?`"))
}

/// Converts an error to the value that a mod catches. That of a spent budget is to be raised again as it is.
fn caught(host: &Host, lua: &Lua, error: mlua::Value) -> mlua::Result<mlua::Value> {
    match running_line(lua) {
        Some(place) if !host.budget.is_spent() => catch(&host.sources, lua, error, place),
        _ => Ok(error),
    }
}

/// The place of a handle among the keys of a table. The numbers of spawned things and of moves depend on
/// what has been undone, so they come last, where only their order counts.
fn rank(host: &Host, _: &Lua, key: mlua::Value) -> mlua::Result<i64> {
    let (world, bits) = (host.world.borrow(), key.as_light_userdata().map_or(0, |handle| handle.0.addr()));
    let group = match handle_of(&key) {
        Some(Handle::Thing(id)) if id.index() < world.population() => {
            host.observer.note(|observed| observed.ordered |= world[id].kind);
            i64::from(world.number(id).is_none())
        }
        Some(Handle::Move(_)) => 2,
        _ => 0,
    };
    Ok(group << 32 | bits as i64)
}

/// Implements `math.random` with numbers from the journal, so that undo rewinds it.
fn random(host: &Host, _: &Lua, range: (Option<i64>, Option<i64>)) -> mlua::Result<mlua::Value> {
    host.calls.permit(Access::Changes, "math.random")?;
    let bits = host.world.borrow_mut().random();
    let (low, high) = match range {
        (None, _) => return Ok(mlua::Value::Number((bits >> 11) as f64 / (1_u64 << 53) as f64)),
        (Some(0), None) => return Ok(mlua::Value::Integer(bits.cast_signed())),
        (Some(high), None) => (1, high),
        (Some(low), Some(high)) => (low, high),
    };
    if low > high {
        return Err(mistake(
            format!("there is no number from {low} to {high}"),
            "check that the list is not empty",
        ));
    }
    let offset = (u128::from(bits) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
    Ok(mlua::Value::Integer(low.wrapping_add_unsigned(offset as u64)))
}

/// Builds the table of Rust functions that `library/base.lua` knows as `SandboxHost`.
fn services(lua: &Lua, host: &Rc<Host>, changed: &Rc<ChangedLists>) -> mlua::Result<Table> {
    let services = lua.create_table()?;
    let fail = |_: &Lua, (message, advice): (String, Option<String>)| Err::<(), _>(mistake(message, advice));
    services.set("fail", lua.create_function(fail)?)?;
    let unknown = |_: &Lua, (what, name, known, advice): (String, mlua::Value, Table, Option<String>)| {
        let name = name.to_string()?;
        let known: Vec<_> = known.pairs::<String, mlua::Value>().flatten().map(|(name, _)| name).collect();
        let advice = match advice {
            Some(advice) if nearest(&name, &known).is_none() => Some(advice),
            _ => did_you_mean(&name, &known),
        };
        Err::<(), _>(mistake(format!("unknown {what} `{name}`"), advice))
    };
    services.set("unknown", lua.create_function(unknown)?)?;
    let files = RefCell::new(BTreeMap::new());
    let missing = move |host: &Host, lua: &Lua, read| match running_line(lua) {
        Some(place) => missing::note_read(host, &mut files.borrow_mut(), place, read),
        None => Ok(()),
    };
    services.set("missing", bind(lua, host, missing)?)?;
    services.set("maths", maths::functions(lua)?)?;
    services.set("items_key", lists::ITEMS)?;
    services.set("is_unused_key", lists::IS_UNUSED)?;
    let changed = changed.clone();
    let list_changed = move |host: &Host, lua: &Lua, list: Table| {
        if let Some(place) = running_line(lua).or(host.calls.last()) {
            changed.add(list, place);
        }
        Ok(())
    };
    services.set("list_changed", bind(lua, host, list_changed)?)?;
    services.set("rank", bind(lua, host, rank)?)?;
    services.set("spend", bind(lua, host, |host, lua, work: f64| spend(lua, host, work as usize))?)?;
    let tick = |host: &Host, lua: &Lua, work: usize| {
        note_growth(lua, host, 0);
        if host.budget.spend_timed(work) { Ok(()) } else { Err(overspent(lua, host)) }
    };
    services.set("tick", bind(lua, host, tick)?)?;
    services.set("search", bind(lua, host, search)?)?;
    let growing = |host: &Host, lua: &Lua, wanted: Option<f64>| {
        note_growth(lua, host, wanted.unwrap_or(0.0) as usize);
        Ok(())
    };
    services.set("growing", bind(lua, host, growing)?)?;
    let print = |host: &Host, lua: &Lua, line: LuaString| {
        notes::print(host, lua, &line.to_string_lossy());
        Ok(())
    };
    services.set("print", bind(lua, host, print)?)?;
    services.set("is_spent", bind(lua, host, |host, _, ()| Ok(host.budget.is_spent()))?)?;
    services.set("caught", bind(lua, host, caught)?)?;
    services.set("calls", bind(lua, host, |host, _, ()| Ok(host.calls.count()))?)?;
    services.set("random", bind(lua, host, random)?)?;
    Ok(services)
}
