//! The functions and tables that hooks use during play.

use mlua::{LuaString, Table};

use super::call::{Call, function};
use super::methods::has_room;
use super::{Api, properties};
use crate::problem::did_you_mean;
use crate::rules::host::{Access, clipped};
use crate::rules::lua::errors::mistake;
use crate::rules::lua::sandbox::Sandbox;
use crate::rules::lua::values::{to_lua, weight};
use crate::rules::model::trace::Happening;
use crate::rules::model::traits::SOLID;
use crate::rules::model::{Handle, Status};
use crate::rules::turn;
use crate::world::{Cell, Dir, Pos, ThingId};

/// How many things a board can hold, on average, in each cell.
const MAX_THINGS_A_CELL: usize = 16;
/// How many things one cell can be filled with by `spawn`.
const MAX_PILE: usize = 64;
/// What making a thing costs, in Lua instructions.
const SPAWN_COST: usize = 100;
/// What each thing in a list costs, in Lua instructions.
pub const LISTING_COST: usize = 4;

pub fn install(api: &Api, sandbox: &Sandbox) -> mlua::Result<()> {
    for dir in Dir::ALL {
        api.table.raw_set(dir.name().to_uppercase(), dir)?;
    }
    api.table.raw_set("vars", variables(api, sandbox)?)?;
    install_queries(api)?;
    install_changes(api)
}

fn install_queries(api: &Api) -> mlua::Result<()> {
    api.define("cell", Access::Reads, |call| {
        Ok(call.query().grid().cell(Pos::new(call.get(1)?, call.get(2)?)))
    })?;
    api.define("cells", Access::Reads, |call| {
        let grid = call.query().grid();
        call.spend(grid.size())?;
        call.lua.create_sequence_from(grid.cells().filter(|&cell| call.query().is_on_map(cell)))
    })?;
    api.define("count", Access::Reads, |call| {
        if call.str(1).is_some() {
            return Ok(call.query().count(call.tag(1)?));
        }
        let count = call.query().all(&call.tags(1)?).len();
        call.spend(LISTING_COST * count)?;
        Ok(count)
    })?;
    api.define("all", Access::Reads, |call| {
        let (query, tags) = (call.query(), call.tags(1)?);
        let things = if call.is_nil(2) { query.all(&tags) } else { query.all_from(&tags, call.get(2)?) };
        call.spend(LISTING_COST * things.len())?;
        call.push_list(&things)
    })?;
    api.define("all_with", Access::Reads, |call| {
        let (query, tags, others) = (call.query(), call.tags(1)?, call.tags(2)?);
        let mut things = query.all(&tags);
        call.spend(LISTING_COST * things.len())?;
        things.retain(|&id| query.thing(id).cell.is_some_and(|cell| query.has(cell, &others)));
        call.push_list(&things)
    })?;
    api.define("find", Access::Reads, |call| {
        let (tags, wanted) = (call.tags(1)?, call.fields(2)?);
        let (query, things) = (call.query(), call.query().all(&tags));
        call.spend(LISTING_COST * things.len())?;
        Ok(things.iter().copied().find(|&id| query.has_fields(id, &wanted)))
    })?;
    api.define("selected", Access::Reads, |call| Ok(call.query().selected()))?;
    api.define("has_objective", Access::Reads, |call| {
        let name = call.text(1)?;
        Ok(call.query().book().objectives.iter().any(|objective| objective.name == name))
    })?;
    api.define("solved", Access::Reads, |call| {
        let host = call.query().host();
        let declared = matches!(host.pending.borrow().verdict, Status::Won(_));
        Ok(declared || turn::objectives_hold(host)?)
    })?;
    api.define("warn", Access::Reads, |call| {
        call.query().host().sources.warn(&call.text(1)?);
        Ok(())
    })
}

fn install_changes(api: &Api) -> mlua::Result<()> {
    api.define("spawn", Access::Changes, spawn)?;
    api.define("grant", Access::Grants, grant)?;
    api.define("end_beat", Access::Changes, |call| {
        let host = call.query().host();
        if host.recorder.is_on() {
            turn::next_beat(host)?;
        }
        Ok(())
    })?;
    api.define("event", Access::Changes, |call| {
        let (name, host) = (call.text(1)?, call.query().host());
        call.note(|_| (Happening::Event((*name).into()), format!("event: {}", clipped(&name))));
        host.raise_event(&name);
        Ok(())
    })?;
    api.define("pass", Access::Changes, |call| {
        call.query().host().pending.borrow_mut().passed = true;
        Ok(())
    })?;
    api.define("win", Access::Changes, |call| {
        let reason: Option<String> = call.get(1)?;
        call.note_text(|_| "the level is won".to_owned());
        let verdict = &mut call.query().host().pending.borrow_mut().verdict;
        if *verdict == Status::Playing {
            *verdict = Status::Won(reason.as_deref().map(clipped));
        }
        Ok(())
    })?;
    api.define("lose", Access::Changes, |call| {
        let reason: mlua::Value = call.get(1)?;
        let reason = reason.as_string().map(LuaString::to_string_lossy);
        let reason = clipped(&reason.ok_or_else(|| call.unexpected(1, "the reason, as text"))?);
        call.note_text(|_| format!("the level is lost: {reason}"));
        let verdict = &mut call.query().host().pending.borrow_mut().verdict;
        if !matches!(verdict, Status::Lost(_)) {
            *verdict = Status::Lost(reason);
        }
        Ok(())
    })
}

fn spawn(call: &Call) -> mlua::Result<Option<ThingId>> {
    call.spend(SPAWN_COST)?;
    let (cell, kind, host): (Cell, _, _) = (call.get(2)?, call.tag(1)?, call.query().host());
    let world = host.world.borrow();
    let Some(definition) = host.book().kinds.get(&kind) else {
        let kinds = host.book().kinds.keys().map(|&kind| world.vocabulary.name(kind));
        let name = world.vocabulary.name(kind);
        return Err(mistake(format!("`{name}` is a trait, not a kind"), did_you_mean(name, kinds)));
    };
    let mut fields = definition.fields.clone();
    for (name, value) in call.fields(3)?.iter() {
        fields.set(name, Some(value.clone()));
    }
    call.spend(fields.iter().map(|(name, value)| 8 + weight(name, Some(value))).sum())?;
    if world.count_all() >= MAX_THINGS_A_CELL * world.grid.size() || world.things_at(cell).count() >= MAX_PILE
    {
        let message = format!(
            "too many things: the limits are {MAX_PILE} in one cell and {MAX_THINGS_A_CELL} a cell on average"
        );
        return Err(mistake(message, "look for a chain reaction that never ends"));
    }
    let is_solid = world.vocabulary.tags_of(kind, &fields).has(SOLID);
    let height = if is_solid { Some(world.vocabulary.height_of(&fields)) } else { None };
    drop(world);
    if !has_room(host, cell, height, |_| false) {
        return Ok(None);
    }
    let thing = host.world.borrow_mut().spawn(kind, cell, fields);
    call.note(|world| {
        (Happening::Spawned { thing, at: world.grid.pos(cell) }, format!("{} appears", world.name(thing)))
    });
    Ok(Some(thing))
}

fn grant(call: &Call) -> mlua::Result<()> {
    let query = call.query();
    let Some(granted) = call.str(2).and_then(|name| query.vocabulary().trait_named(name)) else {
        let kind = call.tag(2)?;
        return Err(mistake(
            format!("`{}` is a kind, and only a trait can be granted", query.vocabulary().name(kind)),
            "declare a trait with `trait(name)` and grant that",
        ));
    };
    match call.handle(1) {
        Some(Handle::Cell(cell)) => query.grant_cell(cell, granted),
        Some(Handle::Thing(id)) => {
            call.spend(8)?;
            query.grant(call.existing(id)?, granted);
        }
        _ => call.spend(8 * query.grant_all(&call.tags(1)?, granted))?,
    }
    Ok(())
}

/// The table `vars`, whose entries are the fields of the hidden thing.
fn variables(Api { lua, host, .. }: &Api, sandbox: &Sandbox) -> mlua::Result<Table> {
    let get = function(lua, host, |call| {
        call.permit(Access::Reads, "vars")?;
        properties::field(call, ThingId::LEVEL, &call.text(2)?)
    })?;
    let set =
        function(lua, host, |call| properties::store(call, ThingId::LEVEL, &call.text(2)?, &call.get(3)?))?;
    let (vars, metatable) =
        (lua.create_table()?, lua.create_table_from([("__index", get), ("__newindex", set)])?);
    metatable.raw_set("__metatable", false)?;
    sandbox.tool::<()>("view", (&metatable, function(lua, host, all_variables)?))?;
    vars.set_metatable(Some(metatable))?;
    Ok(vars)
}

/// A copy of the variables, for `pairs` and `next` to put in the order of their names.
fn all_variables(call: &Call) -> mlua::Result<Table> {
    let (copy, world) = (call.lua.create_table()?, call.query().host().world.borrow());
    for (name, value) in world.variables() {
        call.spend(8 + weight(name, Some(value)))?;
        copy.raw_set(name, to_lua(Some(value), &world, call.lua)?)?;
    }
    Ok(copy)
}
