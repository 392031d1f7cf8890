//! The API that hooks use during play.

mod bodies;
mod call;
mod campaign;
mod globals;
mod methods;
mod motion;
mod properties;
mod sounds;

use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, LightUserData, Lua, Table};

use super::sandbox::Sandbox;
use crate::level::Level;
use crate::rules::host::{Access, Host};
use crate::world::Dir;
use call::{Call, function, indexer};

/// Adds what hooks use to a sandbox, for a level. Returns the table `turn`.
pub fn install(sandbox: &Sandbox, host: &Rc<Host>, level: &Level) -> mlua::Result<Table> {
    let Sandbox { lua, globals, .. } = sandbox;
    globals::install(&Api { lua, host, table: globals }, sandbox)?;
    bodies::install(&Api { lua, host, table: globals })?;
    motion::install(&Api { lua, host, table: globals })?;
    campaign::install(&Api { lua, host, table: globals }, level.puzzle.standings.as_ref())?;
    sounds::install(&Api { lua, host, table: globals })?;
    globals.raw_set("DIRS", sandbox.tool::<Table>("read_only", Dir::ALL)?)?;
    let board =
        lua.create_table_from([("width", level.width().max(1)), ("height", level.height().max(1))])?;
    globals
        .raw_set("board", sandbox.tool::<Function>("sealer", "property of `board`")?.call::<Table>(board)?)?;

    let (methods, handles) = (lua.create_table()?, lua.create_table()?);
    methods::install(&Api { lua, host, table: &methods })?;
    handles.raw_set("__index", indexer(lua, methods, function(lua, host, properties::get)?)?)?;
    handles.raw_set("__newindex", function(lua, host, properties::set)?)?;
    handles.raw_set("__tostring", function(lua, host, properties::display)?)?;
    handles.raw_set("__metatable", false)?;
    lua.set_type_metatable::<LightUserData>(Some(handles));

    let turn = lua.create_table()?;
    // A metatable of a mod's own would outlast the turn.
    turn.set_metatable(Some(lua.create_table_from([("__metatable", false)])?))?;
    globals.raw_set("turn", &turn)?;
    Ok(turn)
}

/// A table that is being filled with functions of the API.
pub struct Api<'a> {
    pub lua: &'a Lua,
    pub host: &'a Rc<Host>,
    pub table: &'a Table,
}

impl Api<'_> {
    /// Adds a function, which can be called only where `access` is permitted.
    pub fn define<R: IntoLuaMulti>(
        &self,
        name: &'static str,
        access: Access,
        body: impl Fn(&Call) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let function = function(self.lua, self.host, move |call| {
            call.permit(access, name)?;
            body(call)
        })?;
        self.table.raw_set(name, function)
    }
}
