//! What `handle.name` reads and writes.

use mlua::{IntoLua, Lua};

use super::thing;
use crate::problem::did_you_mean;
use crate::rules::host::{Access, Host, Phase};
use crate::rules::lua::errors::mistake;
use crate::rules::lua::notes::remark;
use crate::rules::lua::values::{from_lua, handle_of, to_lua, unexpected, weight};
use crate::rules::model::{Handle, METHODS, PROPERTIES, is_reserved};
use crate::world::{Dir, Height, Tags, ThingId, Value};

/// How many fields a thing, or variables a level, can have.
const MAX_FIELDS: usize = 256;

pub fn get(host: &Host, lua: &Lua, (handle, name): (mlua::Value, mlua::Value)) -> mlua::Result<mlua::Value> {
    let handle = handle_of(&handle).ok_or_else(|| unexpected("a handle", &handle))?;
    let name = name.as_string().ok_or_else(|| unexpected("a name", &name))?.to_str()?;
    let world = host.world.borrow();
    match (handle, &*name) {
        (Handle::Thing(id), name) => {
            let thing = thing(&world, id)?;
            host.read_thing(thing);
            let pos = || thing.cell.map(|cell| world.grid.pos(cell));
            match name {
                "kind" => world.vocabulary.name(thing.kind).into_lua(lua),
                "cell" => thing.cell.into_lua(lua),
                "x" => pos().map(|pos| pos.x).into_lua(lua),
                "y" => pos().map(|pos| pos.y).into_lua(lua),
                "index" => {
                    host.observer.note(|observed| observed.index = true);
                    world.number(id).into_lua(lua)
                }
                _ => match world.vocabulary.trait_named(name) {
                    Some(tag) => thing.tags.has(tag).into_lua(lua),
                    None => to_lua(host.read_field(&world, id, name), &world, lua),
                },
            }
        }
        (Handle::Cell(cell), "x") => world.grid.pos(cell).x.into_lua(lua),
        (Handle::Cell(cell), "y") => world.grid.pos(cell).y.into_lua(lua),
        (Handle::Dir(dir), name) => of_direction(dir, name, lua),
        (Handle::Move(serial), name) => {
            let subject = host.calls.subject(serial)?;
            match name {
                "thing" => subject.step.thing.into_lua(lua),
                "from" => subject.step.from.into_lua(lua),
                "to" => subject.step.to.into_lua(lua),
                "dir" => subject.step.dir.into_lua(lua),
                "start" => subject.step.start.into_lua(lua),
                "cause" => subject.step.cause.name().into_lua(lua),
                "leader" => subject.step.leader.into_lua(lua),
                "height" => host.pending.borrow().height.unwrap_or(subject.step.height).0.into_lua(lua),
                "by" => subject.by.into_lua(lua),
                _ => Err(unknown(handle, name)),
            }
        }
        (_, name) => Err(unknown(handle, name)),
    }
}

fn of_direction(dir: Dir, name: &str, lua: &Lua) -> mlua::Result<mlua::Value> {
    match name {
        "x" => dir.delta().0.into_lua(lua),
        "y" => dir.delta().1.into_lua(lua),
        "name" => dir.name().into_lua(lua),
        "right" => dir.turned(1).into_lua(lua),
        "back" => dir.back().into_lua(lua),
        "left" => dir.turned(3).into_lua(lua),
        _ => Err(unknown(Handle::Dir(dir), name)),
    }
}

fn unknown(handle: Handle, name: &str) -> mlua::Error {
    let known = PROPERTIES.iter().chain(&METHODS).filter(|(noun, _)| *noun == handle.noun());
    mistake(
        format!("a {} has no `{name}`", handle.noun()),
        did_you_mean(name, known.flat_map(|(_, names)| *names)),
    )
}

pub fn set(
    host: &Host,
    lua: &Lua,
    (handle, name, value): (mlua::Value, String, mlua::Value),
) -> mlua::Result<()> {
    let id = match handle_of(&handle) {
        Some(Handle::Thing(id)) => id,
        Some(Handle::Move(serial)) if name == "height" => return set_height(host, lua, serial, value),
        _ => return Err(mistake("only a thing has fields to set", "keep other state in `vars`")),
    };
    if is_reserved(&name) {
        let advice = "give your field another name; `go` and `teleport` move a thing, `spawn` makes one of another kind";
        return Err(mistake(format!("`{name}` cannot be set"), advice));
    }
    store(host, lua, id, &name, &value)
}

/// `move.height = ...`: the height at which it is to arrive.
fn set_height(host: &Host, lua: &Lua, serial: u32, value: mlua::Value) -> mlua::Result<()> {
    host.permit(Access::Recruits, "move.height =")?;
    let (step, world) = (host.calls.subject(serial)?.step, host.world.borrow());
    if world.vocabulary.height_field.is_none() {
        return Err(mistake("these rules have no heights", "declare them first, as with `heights(\"z\")`"));
    }
    let height: i32 =
        lua.unpack(value.clone()).map_err(|_| unexpected("a whole number for the height", &value))?;
    remark(host, lua, || format!("{} is to arrive at height {height}", world.name(step.thing)));
    host.pending.borrow_mut().height = Some(Height(Some(height)));
    Ok(())
}

/// Sets a thing's field, or a variable.
pub fn store(host: &Host, lua: &Lua, id: ThingId, name: &str, value: &mlua::Value) -> mlua::Result<()> {
    if host.calls.phase() != Phase::Acting {
        host.permit(Access::Changes, &format!("{name} ="))?;
    }
    let world = host.world.borrow();
    let fields = &thing(&world, id)?.fields;
    let count = fields.iter().len();
    if count >= MAX_FIELDS && fields.get(name).is_none() {
        return Err(mistake(
            format!("a thing, like `vars`, is limited to {MAX_FIELDS} fields"),
            "set those that are done with to nil",
        ));
    }
    if id != ThingId::LEVEL {
        host.observer.field(name);
    }
    let mut value = from_lua(value, &world)?;
    if id != ThingId::LEVEL && world.vocabulary.trait_named(name).is_some() {
        value = value.map(|value| Value::Bool(value != Value::Bool(false)));
    }
    if fields.get(name) != value.as_ref() {
        remark(host, lua, || {
            let owner = if id == ThingId::LEVEL { "vars".to_owned() } else { host.world.borrow().name(id) };
            format!(
                "{owner}: {name} = {}",
                value.as_ref().map_or("nil".to_owned(), |value| world.describe(value))
            )
        });
    }
    drop(world);
    host.spend(16 * (count + 1) + weight(name, value.as_ref()))?;
    host.world.borrow_mut().set(id, name, value);
    Ok(())
}

/// A handle as `print` and `tostring` show it.
pub fn display(host: &Host, _: &Lua, value: mlua::Value) -> mlua::Result<String> {
    let world = host.world.borrow();
    host.read_all(Tags::ALL);
    let named = |id| thing(&world, id).map(|_| host.world.borrow().name(id));
    match handle_of(&value).ok_or_else(|| unexpected("a handle", &value))? {
        Handle::Thing(id) => named(id),
        Handle::Cell(cell) => Ok(world.grid.pos(cell).to_string()),
        Handle::Dir(dir) => Ok(dir.name().to_owned()),
        Handle::Move(serial) => {
            let step = host.calls.subject(serial)?.step;
            Ok(format!("{} going {}", named(step.thing)?, step.dir.name()))
        }
    }
}
