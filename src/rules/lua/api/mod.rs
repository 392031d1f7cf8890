//! The API that hooks use during play.

mod bodies;
mod campaign;
mod globals;
mod methods;
mod properties;
mod shortcuts;
mod sounds;
mod stack;

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, LuaString, Table};

use super::errors::mistake;
use super::lists;
use super::sandbox::{Sandbox, bind};
use super::values::unexpected;
use crate::level::Level;
use crate::rules::bundled::advise_on_name;
use crate::rules::host::{Access, Host};
use crate::world::{Dir, MAX_TAGS, Tag, Tags, Thing, ThingId, Vocabulary, World};

/// Adds what hooks use to a sandbox, for a level. Returns the table `turn`.
pub fn install(sandbox: &Sandbox, host: &Rc<Host>, level: &Level) -> mlua::Result<Table> {
    let Sandbox { lua, globals, .. } = sandbox;
    globals::install(&Api { lua, host, table: globals }, sandbox)?;
    bodies::install(&Api { lua, host, table: globals })?;
    campaign::install(&Api { lua, host, table: globals }, level.puzzle.standings.as_ref())?;
    sounds::install(&Api { lua, host, table: globals })?;
    globals.raw_set("DIRS", sandbox.tool::<Table>("read_only", Dir::ALL)?)?;
    let board =
        lua.create_table_from([("width", level.width().max(1)), ("height", level.height().max(1))])?;
    globals
        .raw_set("board", sandbox.tool::<Function>("sealer", "property of `board`")?.call::<Table>(board)?)?;

    let (methods, handles) = (lua.create_table()?, lua.create_table()?);
    methods::install(&Api { lua, host, table: &methods })?;
    shortcuts::install(lua, host, globals, &methods)?;
    let property = stack::wrap(lua, host, bind(lua, host, properties::get)?, shortcuts::property)?;
    handles.raw_set("__index", stack::indexer(lua, methods, property)?)?;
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

/// A table that is being filled with functions of the API.
pub struct Api<'a> {
    pub lua: &'a Lua,
    pub host: &'a Rc<Host>,
    pub table: &'a Table,
}

impl Api<'_> {
    pub fn define<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        access: Access,
        body: impl Fn(&Host, &Lua, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let host = self.host.clone();
        let function = self.lua.create_function(move |lua, args| {
            host.permit(access, name)?;
            body(&host, lua, args)
        })?;
        self.table.raw_set(name, function)
    }
}

/// The tag of a kind or trait.
pub fn tag(vocabulary: &Vocabulary, name: &LuaString) -> mlua::Result<Tag> {
    let name = name.to_str()?;
    vocabulary.tag(&name).ok_or_else(|| {
        let known = vocabulary.tags().map(|tag| vocabulary.name(tag));
        mistake(format!("unknown kind or trait `{name}`"), advise_on_name(&name, known))
    })
}

/// The tags of a name, or of a list of them.
pub fn tags(vocabulary: &Vocabulary, names: &mlua::Value) -> mlua::Result<Tags> {
    let one = |name: &mlua::Value| {
        tag(vocabulary, name.as_string().ok_or_else(|| unexpected("the name of a kind or trait", name))?)
    };
    match names.as_table() {
        Some(list) => lists::items(list)?
            .sequence_values()
            .take(MAX_TAGS)
            .try_fold(Tags::NONE, |tags, name| Ok(tags | one(&name?)?)),
        None => one(names).map(Tags::from),
    }
}

/// The thing behind a handle. One that was kept from a turn that has been undone is gone.
pub fn thing(world: &World, id: ThingId) -> mlua::Result<&Thing> {
    if id.index() < world.population() {
        return Ok(&world[id]);
    }
    Err(mistake(
        "this thing was kept from a turn that has been taken back",
        "find things afresh in each hook",
    ))
}
