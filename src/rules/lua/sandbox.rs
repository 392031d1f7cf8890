//! A Lua state that cannot reach the machine, run for ever or fill the memory.

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table};

use super::{Place, mistake};
use crate::problem::{Problem, did_you_mean};
use crate::rules::host::Host;

/// The most memory that one level's mods may hold, in bytes.
pub const MEMORY_LIMIT: usize = 256 << 20;

/// A Lua state, and what `sandbox.lua` returned in it.
#[derive(Debug)]
pub struct Sandbox {
    pub lua: Lua,
    /// The globals that all mods share.
    pub globals: Table,
    tools: Table,
}

impl Sandbox {
    pub fn new(host: &Rc<Host>) -> mlua::Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH | StdLib::DEBUG;
        // SAFETY: `debug` is what makes this unsafe, and only `sandbox.lua` sees it. Mods get their
        // own globals, with no way to the real ones.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
        let tools: Table =
            lua.load(include_str!("sandbox.lua")).set_name("=sandbox").call(services(&lua, host)?)?;
        lua.set_memory_limit(MEMORY_LIMIT)?;
        Ok(Self { globals: tools.get("globals")?, tools, lua })
    }

    /// Calls one of the functions that `sandbox.lua` returned.
    pub fn tool<R: mlua::FromLuaMulti>(&self, name: &str, args: impl IntoLuaMulti) -> mlua::Result<R> {
        self.tools.get::<Function>(name)?.call(args)
    }
}

/// Compiles source text, never binary, to run with a mod's globals.
pub fn compile(lua: &Lua, text: &str, name: String, environment: Table) -> mlua::Result<Function> {
    lua.load(text).set_name(name).set_mode(ChunkMode::Text).set_environment(environment).into_function()
}

/// Charges the budget for work that Lua's hook does not see.
pub fn spend(lua: &Lua, host: &Host, work: usize) -> mlua::Result<()> {
    if host.budget.spend(work) { Ok(()) } else { Err(overspent(lua, host)) }
}

fn overspent(lua: &Lua, host: &Host) -> mlua::Error {
    let message = format!("this ran past {}", host.budget.describe());
    let problem = match Place::of_caller(lua) {
        Some(place) => host.problem(place, message),
        None => Problem::new(message),
    };
    problem.advise("look for a loop or a chain reaction that never ends".to_owned()).into()
}

/// The `SandboxHost` of `sandbox.lua`.
fn services(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let services = lua.create_table()?;
    let fail = |_: &Lua, (message, advice): (String, Option<String>)| Err::<(), _>(mistake(message, advice));
    services.set("fail", lua.create_function(fail)?)?;
    let unknown = |_: &Lua, (what, name, known): (String, mlua::Value, Table)| {
        let name = name.to_string()?;
        let known = known.pairs::<String, mlua::Value>().flatten().map(|(name, _)| name);
        Err::<(), _>(mistake(format!("unknown {what} `{name}`"), did_you_mean(&name, known)))
    };
    services.set("unknown", lua.create_function(unknown)?)?;
    let rank =
        |_: &Lua, value: mlua::Value| Ok(value.as_light_userdata().map_or(0, |handle| handle.0.addr()));
    services.set("rank", lua.create_function(rank)?)?;
    let shared = host.clone();
    services.set("spend", lua.create_function(move |lua, work: f64| spend(lua, &shared, work as usize))?)?;
    let shared = host.clone();
    let tick = move |lua: &Lua, work: usize| {
        if shared.budget.spend_timed(work) { Ok(()) } else { Err(overspent(lua, &shared)) }
    };
    services.set("tick", lua.create_function(tick)?)?;
    let shared = host.clone();
    let print = move |lua: &Lua, line: mlua::LuaString| {
        shared.print(lua, &line.to_string_lossy());
        Ok(())
    };
    services.set("print", lua.create_function(print)?)?;
    let shared = host.clone();
    services.set("is_spent", lua.create_function(move |_, ()| Ok(shared.budget.is_spent()))?)?;
    let shared = host.clone();
    services.set("random", lua.create_function(move |_, range| super::globals::random(&shared, range))?)?;
    Ok(services)
}
