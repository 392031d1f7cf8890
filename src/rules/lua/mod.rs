//! The Lua side of the rules: the sandbox, and the API that mods see in it.

mod api;
mod audit;
pub mod bitmaps;
pub mod bundled;
mod errors;
mod globals;
mod handle;
pub mod looks;
mod methods;
mod patterns;
mod properties;
pub mod sandbox;
mod script;
pub mod spec;
#[cfg(test)]
mod tests;
mod warnings;

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, Table};

pub use audit::Auditor;
pub use errors::{ModLine, Sources, clipped, mistake};
pub use handle::{Handle, from_lua, to_lua, unexpected, weight};
pub use properties::is_reserved;
pub use sandbox::Sandbox;
pub use warnings::warn_at;

use super::host::Host;
use crate::world::Dir;
use api::Api;

/// Adds what hooks use to a sandbox, for a board of some size. Returns the table `turn`.
pub fn install(sandbox: &Sandbox, host: &Rc<Host>, (width, height): (usize, usize)) -> mlua::Result<Table> {
    let Sandbox { lua, globals, .. } = sandbox;
    globals::install(&Api { lua, host, table: globals }, sandbox)?;
    globals.raw_set("DIRS", sandbox.tool::<Table>("read_only", Dir::ALL)?)?;
    let board = lua.create_table_from([("width", width), ("height", height)])?;
    globals
        .raw_set("board", sandbox.tool::<Function>("sealer", "property of `board`")?.call::<Table>(board)?)?;

    let (methods, handles) = (lua.create_table()?, lua.create_table()?);
    methods::install(&Api { lua, host, table: &methods })?;
    handles.raw_set(
        "__index",
        sandbox.tool::<Function>("indexer", (methods, bind(lua, host, properties::get)?))?,
    )?;
    handles.raw_set("__newindex", bind(lua, host, properties::set)?)?;
    handles.raw_set("__tostring", bind(lua, host, properties::display)?)?;
    handles.raw_set("__metatable", false)?;
    lua.set_type_metatable::<LightUserData>(Some(handles));

    let turn = lua.create_table()?;
    // A metatable of a mod's own would outlast the turn.
    turn.set_metatable(Some(lua.create_table_from([("__metatable", false)])?))?;
    globals.raw_set("turn", &turn)?;
    Ok(turn)
}

fn bind<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    host: &Rc<Host>,
    body: impl Fn(&Host, &Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let host = host.clone();
    lua.create_function(move |lua, args| body(&host, lua, args))
}
