//! The functions and tables that hooks use during play.

use mlua::{IntoLua, Lua, LuaString, Table};

use super::methods::has_room;
use super::{Api, properties, shortcuts, stack, tag, tags, thing};
use crate::problem::did_you_mean;
use crate::rules::host::{Access, Host, Phase, clipped};
use crate::rules::lua::errors::mistake;
use crate::rules::lua::notes::{note, remark};
use crate::rules::lua::sandbox::{Sandbox, bind, spend};
use crate::rules::lua::spec::read_fields;
use crate::rules::lua::values::{handle_of, to_lua, unexpected, weight};
use crate::rules::model::trace::Happening;
use crate::rules::model::traits::SOLID;
use crate::rules::model::{Handle, Status};
use crate::rules::turn;
use crate::world::{Cell, Dir, Pos, Tag, ThingId, Value, World};

/// How many things a board can hold, on average, in each cell.
const MAX_THINGS_A_CELL: usize = 16;
/// How many things one cell can be filled with by `spawn`.
const MAX_PILE: usize = 64;
/// What making a thing costs, in Lua instructions.
const SPAWN_COST: usize = 100;

pub fn install(api: &Api, sandbox: &Sandbox) -> mlua::Result<()> {
    for dir in Dir::ALL {
        api.table.raw_set(dir.name().to_uppercase(), dir)?;
    }
    api.table.raw_set("vars", variables(api, sandbox)?)?;
    queries(api)?;
    changes(api)
}

fn queries(api: &Api) -> mlua::Result<()> {
    api.define("cell", Access::ReadsKnown, |host, _, (x, y): (i32, i32)| {
        Ok(host.world.borrow().grid.cell(Pos::new(x, y)))
    })?;
    api.define("cells", Access::ReadsKnown, |host, lua, ()| {
        let size = host.world.borrow().grid.size();
        spend(lua, host, size)?;
        let world = host.world.borrow();
        lua.create_sequence_from(world.grid.cells().filter(|&cell| !world.tags_at(cell).has(Tag::OUTSIDE)))
    })?;
    api.define("count", Access::ReadsKnown, |host, lua, name: mlua::Value| match name.as_string() {
        Some(name) => {
            let world = host.world.borrow();
            let tag = tag(&world.vocabulary, name)?;
            host.read_all(tag.into());
            Ok(world.count(tag))
        }
        None => Ok(gather(host, lua, &name, None)?.len()),
    })?;
    api.define("all", Access::ReadsKnown, |host, lua, (name, front): (mlua::Value, Option<Dir>)| {
        gather(host, lua, &name, front)
    })?;
    api.define("find", Access::ReadsKnown, |host, lua, (name, wanted): (mlua::Value, Option<Table>)| {
        let world = host.world.borrow();
        let wanted = wanted.map(|wanted| read_fields(&wanted, &world)).transpose()?.unwrap_or_default();
        wanted.iter().for_each(|(name, _)| host.observer.field(name));
        let has = |id: ThingId, (name, value): (&str, &Value)| match world.vocabulary.trait_named(name) {
            Some(tag) => world[id].tags.has(tag) == (*value != Value::Bool(false)),
            None => world[id].fields.get(name) == Some(value),
        };
        Ok(gather(host, lua, &name, None)?.into_iter().find(|&id| wanted.iter().all(|field| has(id, field))))
    })?;
    api.define("selected", Access::Reads, |host, _, ()| {
        host.observer.note(|observed| observed.selection = true);
        Ok(host.selected.get().filter(|&id| host.world.borrow().is_present(id)).map(|id| host.parts(id)[0]))
    })?;
    api.define("has_objective", Access::ReadsKnown, |host, _, name: String| {
        Ok(host.book().objectives.iter().any(|objective| objective.name == name))
    })?;
    api.define("solved", Access::Reads, |host, _, ()| {
        let declared = matches!(host.pending.borrow().verdict, Status::Won(_));
        Ok(declared || turn::objectives_hold(host)?)
    })?;
    api.define("warn", Access::ReadsKnown, |host, _, text: String| {
        host.sources.warn(&text);
        Ok(())
    })
}

/// The things of some names by position, so that the order never depends on how that came about.
fn gather(host: &Host, lua: &Lua, names: &mlua::Value, front: Option<Dir>) -> mlua::Result<Vec<ThingId>> {
    let world = host.world.borrow();
    let tags = tags(&world.vocabulary, names)?;
    host.read_all(tags);
    let mut things: Vec<_> = world.tagged(tags).collect();
    things.sort_unstable_by_key(|&id| (lag(&world, id, front), world[id].cell, world[id].kind, id));
    host.observer.list(&world, things.iter().copied());
    spend(lua, host, 4 * things.len())?;
    Ok(things)
}

/// How far behind the front a thing is, when the front is that way.
fn lag(world: &World, id: ThingId, front: Option<Dir>) -> i32 {
    let (Some(cell), Some(front)) = (world[id].cell, front) else { return 0 };
    let (pos, (dx, dy)) = (world.grid.pos(cell), front.delta());
    -(pos.x * dx + pos.y * dy)
}

fn changes(api: &Api) -> mlua::Result<()> {
    api.define("spawn", Access::Changes, spawn)?;
    api.define("grant", Access::Grants, grant)?;
    api.define("end_beat", Access::Changes, |host, _, ()| {
        if host.recorder.is_on() {
            turn::next_beat(host)?;
        }
        Ok(())
    })?;
    api.define("pass", Access::Changes, |host, _, ()| {
        host.pending.borrow_mut().passed = true;
        Ok(())
    })?;
    api.define("win", Access::Changes, |host, lua, reason: Option<String>| {
        remark(host, lua, || "the level is won".to_owned());
        let verdict = &mut host.pending.borrow_mut().verdict;
        if *verdict == Status::Playing {
            *verdict = Status::Won(reason.as_deref().map(clipped));
        }
        Ok(())
    })?;
    api.define("lose", Access::Changes, |host, lua, reason: mlua::Value| {
        let reason = reason.as_string().ok_or_else(|| unexpected("the reason, as text", &reason))?;
        remark(host, lua, || format!("the level is lost: {}", clipped(&reason.to_string_lossy())));
        let verdict = &mut host.pending.borrow_mut().verdict;
        if !matches!(verdict, Status::Lost(_)) {
            *verdict = Status::Lost(clipped(&reason.to_string_lossy()));
        }
        Ok(())
    })
}

fn spawn(
    host: &Host,
    lua: &Lua,
    (name, cell, own): (LuaString, Cell, Option<Table>),
) -> mlua::Result<Option<ThingId>> {
    spend(lua, host, SPAWN_COST)?;
    let world = host.world.borrow();
    let kind = tag(&world.vocabulary, &name)?;
    let Some(definition) = host.book().kinds.get(&kind) else {
        let kinds = host.book().kinds.keys().map(|&kind| world.vocabulary.name(kind));
        let name = name.to_str()?;
        return Err(mistake(format!("`{name}` is a trait, not a kind"), did_you_mean(&name, kinds)));
    };
    let mut fields = definition.fields.clone();
    for (name, value) in own.map(|own| read_fields(&own, &world)).transpose()?.unwrap_or_default().iter() {
        fields.set(name, Some(value.clone()));
    }
    spend(lua, host, fields.iter().map(|(name, value)| 8 + weight(name, Some(value))).sum())?;
    let on_board: usize = host.book().kinds.keys().map(|&kind| world.count(kind)).sum();
    if on_board >= MAX_THINGS_A_CELL * world.grid.size() || world.things_at(cell).count() >= MAX_PILE {
        let message = format!(
            "too many things: the limits are {MAX_PILE} in one cell and {MAX_THINGS_A_CELL} a cell on average"
        );
        return Err(mistake(message, "look for a chain reaction that never ends"));
    }
    let solid =
        world.vocabulary.tags_of(kind, &fields).has(SOLID).then(|| world.vocabulary.height_of(&fields));
    drop(world);
    let spawned =
        has_room(host, cell, solid, |_| false).then(|| host.world.borrow_mut().spawn(kind, cell, fields));
    if let Some(thing) = spawned {
        note(host, lua, || {
            (
                Happening::Spawned { thing, at: host.world.borrow().grid.pos(cell) },
                format!("{} appears", host.world.borrow().name(thing)),
            )
        });
    }
    Ok(spawned)
}

fn grant(host: &Host, lua: &Lua, (target, name): (mlua::Value, LuaString)) -> mlua::Result<()> {
    let mut world = host.world.borrow_mut();
    let granted = tag(&world.vocabulary, &name)?;
    if world.vocabulary.is_kind(granted) {
        return Err(mistake(
            format!("`{}` is a kind, and only a trait can be granted", name.to_str()?),
            "declare a trait with `trait(name)` and grant that",
        ));
    }
    let mut things = match handle_of(&target) {
        Some(Handle::Cell(cell)) => {
            world.grant_cell(cell, granted);
            return Ok(());
        }
        Some(Handle::Thing(id)) => {
            host.read_thing(thing(&world, id)?);
            vec![id]
        }
        _ => {
            let tags = tags(&world.vocabulary, &target)?;
            host.read_all(tags);
            world.tagged(tags).collect()
        }
    };
    if granted == SOLID {
        things.iter().filter_map(|&id| world[id].cell).for_each(|cell| host.read_cell(cell, SOLID.into()));
        // Of a pile, only the first can become solid.
        things.sort_unstable_by_key(|&id| (world[id].cell, world[id].kind, id));
        host.observer.list(&world, things.iter().copied());
    }
    spend(lua, host, 8 * things.len())?;
    for id in things {
        let is_taken =
            |cell| world.ground(cell).has(SOLID) || world.solids_at(cell, world.height(id)).next().is_some();
        let crowded = world[id].cell.is_some_and(is_taken);
        if !(granted == SOLID && crowded) {
            world.grant(id, granted);
        }
    }
    Ok(())
}

/// The table `vars`, whose entries are the fields of the hidden thing.
fn variables(api: &Api, sandbox: &Sandbox) -> mlua::Result<mlua::Value> {
    let (vars, metatable) = (api.lua.create_table()?, api.lua.create_table()?);
    let host = api.host.clone();
    let get = api.lua.create_function(move |lua, (_, name): (mlua::Value, LuaString)| {
        host.permit(Access::ReadsKnown, "vars")?;
        let world = host.world.borrow();
        to_lua(host.read_field(&world, ThingId::LEVEL, &name.to_str()?), &world, lua)
    })?;
    let host = api.host.clone();
    let set = api.lua.create_function(move |lua, (_, name, value): (mlua::Value, String, mlua::Value)| {
        properties::store(&host, lua, ThingId::LEVEL, &name, &value)
    })?;
    metatable.raw_set("__index", stack::wrap(api.lua, api.host, get, shortcuts::variable)?)?;
    metatable.raw_set("__newindex", set)?;
    metatable.raw_set("__metatable", false)?;
    sandbox.tool::<()>("view", (&metatable, bind(api.lua, api.host, all_variables)?))?;
    vars.set_metatable(Some(metatable))?;
    vars.into_lua(api.lua)
}

/// A copy of the variables, for `pairs` and `next` to put in the order of their names.
fn all_variables(host: &Host, lua: &Lua, (): ()) -> mlua::Result<Table> {
    let copy = lua.create_table()?;
    if host.calls.phase() != Phase::Loading {
        host.permit(Access::Reads, "vars")?;
        let world = host.world.borrow();
        for (name, value) in world.variables() {
            spend(lua, host, 8 + weight(name, Some(value)))?;
            copy.raw_set(name, to_lua(Some(value), &world, lua)?)?;
        }
    }
    Ok(copy)
}
