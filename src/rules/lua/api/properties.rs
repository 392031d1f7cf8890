//! What `handle.name` and `vars.name` read and write.

use super::call::{Call, Pushed};
use crate::problem::did_you_mean;
use crate::rules::host::Access;
use crate::rules::lua::errors::mistake;
use crate::rules::lua::values::{from_lua, to_lua, weight};
use crate::rules::model::{Handle, METHODS, PROPERTIES, is_reserved};
use crate::world::{Height, ThingId, Value};

/// How many fields a thing, or variables a level, can have.
const MAX_FIELDS: usize = 256;

pub fn get(call: &Call) -> mlua::Result<Pushed> {
    let handle = call.handle(1).ok_or_else(|| call.unexpected(1, "a handle"))?;
    let (name, query) = (call.str(2).ok_or_else(|| call.unexpected(2, "a name"))?, call.query());
    match (handle, name) {
        (Handle::Thing(id), _) => of_thing(call, call.existing(id)?, name),
        (Handle::Cell(cell), "x") => call.push(query.grid().pos(cell).x),
        (Handle::Cell(cell), "y") => call.push(query.grid().pos(cell).y),
        (Handle::Dir(dir), "x") => call.push(dir.delta().0),
        (Handle::Dir(dir), "y") => call.push(dir.delta().1),
        (Handle::Dir(dir), "name") => call.push_str(dir.name()),
        (Handle::Dir(dir), "right") => call.push(dir.turned(1)),
        (Handle::Dir(dir), "back") => call.push(dir.back()),
        (Handle::Dir(dir), "left") => call.push(dir.turned(3)),
        (Handle::Move(serial), _) => {
            let subject = query.subject(serial)?;
            match name {
                "thing" => call.push(subject.step.thing),
                "from" => call.push(subject.step.from),
                "to" => call.push(subject.step.to),
                "dir" => call.push(subject.step.dir),
                "start" => call.push(subject.step.start),
                "cause" => call.push_str(subject.step.cause.name()),
                "leader" => call.push(subject.step.leader),
                "height" => call.push(query.host().pending.borrow().height.unwrap_or(subject.step.height).0),
                "by" => call.push(subject.by),
                _ => Err(unknown(handle, name)),
            }
        }
        _ => Err(unknown(handle, name)),
    }
}

fn of_thing(call: &Call, id: ThingId, name: &str) -> mlua::Result<Pushed> {
    let query = call.query();
    let pos = || query.thing(id).cell.map(|cell| query.grid().pos(cell));
    match name {
        "kind" => call.push_str(query.vocabulary().name(query.thing(id).kind)),
        "cell" => call.push(query.thing(id).cell),
        "x" => call.push(pos().map(|pos| pos.x)),
        "y" => call.push(pos().map(|pos| pos.y)),
        "index" => call.push(query.number(id)),
        _ => match query.vocabulary().trait_named(name) {
            Some(tag) => call.push(query.thing(id).tags.has(tag)),
            None => field(call, id, name),
        },
    }
}

/// Reads a thing's field, or a variable.
pub fn field(call: &Call, id: ThingId, name: &str) -> mlua::Result<Pushed> {
    call.query().field(id, name, |value, world| match value {
        Some(Value::Text(text)) => call.push_str(text),
        Some(list @ Value::List(items)) => call.push_stored_list(list, items, world),
        _ => call.push(to_lua(value, world, call.lua)?),
    })
}

fn unknown(handle: Handle, name: &str) -> mlua::Error {
    let known = PROPERTIES.iter().chain(&METHODS).filter(|(noun, _)| *noun == handle.noun());
    mistake(
        format!("a {} has no `{name}`", handle.noun()),
        did_you_mean(name, known.flat_map(|(_, names)| *names)),
    )
}

pub fn set(call: &Call) -> mlua::Result<()> {
    let name = call.text(2)?;
    let id = match call.handle(1) {
        Some(Handle::Thing(id)) => call.existing(id)?,
        Some(Handle::Move(serial)) if name == "height" => return set_height(call, serial),
        _ => return Err(mistake("only a thing has fields to set", "keep other state in `vars`")),
    };
    if is_reserved(&name) {
        let advice = "give your field another name; `go` and `teleport` move a thing, `spawn` makes one of another kind";
        return Err(mistake(format!("`{name}` cannot be set"), advice));
    }
    store(call, id, &name, &call.get(3)?)
}

/// Sets the height at which a move is to arrive, for Lua's `move.height = ...`.
fn set_height(call: &Call, serial: u32) -> mlua::Result<()> {
    call.permit(Access::Recruits, "move.height =")?;
    let step = call.query().subject(serial)?.step;
    if call.query().vocabulary().height_field.is_none() {
        return Err(mistake("these rules have no heights", "declare them first, as with `heights(\"z\")`"));
    }
    let height: i32 = call.get(3).map_err(|_| call.unexpected(3, "a whole number for the height"))?;
    call.note_text(|world| format!("{} is to arrive at height {height}", world.name(step.thing)));
    call.query().host().pending.borrow_mut().height = Some(Height(Some(height)));
    Ok(())
}

/// Sets a thing's field, or a variable.
pub fn store(call: &Call, id: ThingId, name: &str, value: &mlua::Value) -> mlua::Result<()> {
    if !call.is_permitted(Access::Changes) {
        call.permit(Access::Changes, &format!("{name} ="))?;
    }
    let host = call.query().host();
    let world = host.world.borrow();
    let count = world[id].fields.iter().len();
    let mut value = from_lua(value, &world)?;
    if id != ThingId::LEVEL && world.vocabulary.trait_named(name).is_some() {
        value = value.map(|value| Value::Bool(value != Value::Bool(false)));
    }
    let (is_new, differs) = call.query().field(id, name, |old, _| (old.is_none(), old != value.as_ref()));
    if is_new && count >= MAX_FIELDS {
        return Err(mistake(
            format!("a thing, like `vars`, is limited to {MAX_FIELDS} fields"),
            "set those that are done with to nil",
        ));
    }
    if differs {
        call.note_text(|world| {
            let owner = if id == ThingId::LEVEL { "vars".to_owned() } else { world.name(id) };
            let value = value.as_ref().map_or("nil".to_owned(), |value| world.describe(value));
            format!("{owner}: {name} = {value}")
        });
    }
    drop(world);
    host.spend(16 * (count + 1) + weight(name, value.as_ref()))?;
    host.world.borrow_mut().set(id, name, value);
    Ok(())
}

/// Formats a handle as `print` and `tostring` show it.
pub fn display(call: &Call) -> mlua::Result<String> {
    let world = call.query().host().world.borrow();
    match call.handle(1).ok_or_else(|| call.unexpected(1, "a handle"))? {
        Handle::Thing(id) => Ok(world.name(call.existing(id)?)),
        Handle::Cell(cell) => Ok(world.grid.pos(cell).to_string()),
        Handle::Dir(dir) => Ok(dir.name().to_owned()),
        Handle::Move(serial) => {
            let step = call.query().subject(serial)?.step;
            Ok(format!("{} going {}", world.name(step.thing), step.dir.name()))
        }
    }
}
