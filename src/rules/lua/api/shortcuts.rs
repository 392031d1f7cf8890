//! The common cases of the calls that hooks make most. Whatever is unusual or wrong goes to the full function.
//!
//! Traced turns never come here, so the tests that set them against untraced ones keep the two ways alike.

use std::rc::Rc;

use mlua::{Lua, Table};

use super::stack::{self, Call, Reply, Shortcut};
use crate::rules::host::{Host, Phase};
use crate::rules::model::{Cause, Handle, HookKind, Intent};
use crate::rules::turn;
use crate::world::{Cell, Dir, Pos, Tags, ThingId, Value, World};

pub fn install(lua: &Lua, host: &Rc<Host>, globals: &Table, methods: &Table) -> mlua::Result<()> {
    let shortcuts: [(&Table, &str, Shortcut); 12] = [
        (globals, "all", all),
        (globals, "find", find),
        (globals, "count", count),
        (globals, "grant", grant),
        (methods, "is", is),
        (methods, "go", |host, call| intend(host, call, Cause::Go)),
        (methods, "slide", |host, call| intend(host, call, Cause::Slide)),
        (methods, "has", has),
        (methods, "find", find_in),
        (methods, "all", all_in),
        (methods, "neighbor", neighbor),
        (methods, "step", step),
    ];
    shortcuts.into_iter().try_for_each(|(table, name, shortcut)| {
        table.raw_set(name, stack::wrap(lua, host, table.raw_get(name)?, shortcut)?)
    })
}

fn cell(call: &Call) -> Option<Cell> {
    if let Handle::Cell(cell) = call.handle(1)? { Some(cell) } else { None }
}

fn thing(call: &Call, world: &World) -> Option<ThingId> {
    if let Handle::Thing(id) = call.handle(1)? {
        (id.index() < world.population()).then_some(id)
    } else {
        None
    }
}

fn dir(call: &Call) -> Option<Dir> {
    if let Handle::Dir(dir) = call.handle(2)? { Some(dir) } else { None }
}

pub fn property(host: &Host, call: &mut Call) -> Option<Reply> {
    let (name, world) = (call.text(2)?, host.world.borrow());
    let coordinate = |(x, y): (i32, i32)| Reply::Int(if name == "x" { x } else { y }.into());
    let place = |cell| coordinate((world.grid.pos(cell).x, world.grid.pos(cell).y));
    let one = |handle| Reply::One(Some(handle));
    Some(match (call.handle(1)?, name) {
        (Handle::Thing(_), "kind" | "index") => return None,
        (Handle::Thing(_), _) => {
            let id = thing(call, &world)?;
            host.read_thing(&world[id]);
            match name {
                "cell" => Reply::One(world[id].cell.map(Handle::Cell)),
                "x" | "y" => place(world[id].cell?),
                _ => match world.vocabulary.trait_named(name) {
                    Some(tag) => Reply::Bool(world[id].tags.has(tag)),
                    None => field(host, &world, id, name)?,
                },
            }
        }
        (Handle::Cell(cell), "x" | "y") => place(cell),
        (Handle::Dir(dir), "x" | "y") => coordinate(dir.delta()),
        (Handle::Dir(dir), "name") => Reply::Text(dir.name()),
        (Handle::Dir(dir), "right") => one(Handle::Dir(dir.turned(1))),
        (Handle::Dir(dir), "back") => one(Handle::Dir(dir.back())),
        (Handle::Dir(dir), "left") => one(Handle::Dir(dir.turned(3))),
        (Handle::Move(serial), _) => {
            let step = host.calls.subject(serial).ok()?.step;
            match name {
                "thing" => one(Handle::Thing(step.thing)),
                "from" => one(Handle::Cell(step.from)),
                "to" => Reply::One(step.to.map(Handle::Cell)),
                "dir" => one(Handle::Dir(step.dir)),
                "start" => one(Handle::Dir(step.start)),
                "cause" => Reply::Text(step.cause.name()),
                _ => return None,
            }
        }
        _ => return None,
    })
}

pub fn variable(host: &Host, call: &mut Call) -> Option<Reply> {
    field(host, &host.world.borrow(), ThingId::LEVEL, call.text(2)?)
}

fn field(host: &Host, world: &World, id: ThingId, name: &str) -> Option<Reply> {
    Some(match host.read_field(world, id, name) {
        None => Reply::One(None),
        Some(&Value::Bool(value)) => Reply::Bool(value),
        Some(&Value::Int(value)) => Reply::Int(value),
        Some(&Value::Dir(dir)) => Reply::One(Some(Handle::Dir(dir))),
        Some(&Value::Thing(id)) => Reply::One(world.is_present(id).then_some(Handle::Thing(id))),
        Some(_) => return None,
    })
}

/// Puts some things in the call's list, if there is room.
fn list(call: &mut Call, mut things: impl Iterator<Item = ThingId>) -> Option<usize> {
    let length = call.list.iter_mut().zip(&mut things).map(|(slot, id)| *slot = id).count();
    things.next().is_none().then_some(length)
}

/// Lists the things of a name row by row, where nothing more is asked for.
fn gather(host: &Host, call: &mut Call) -> Option<usize> {
    let world = host.world.borrow();
    let tags = call.tags(1, &world.vocabulary).filter(|_| call.is_absent(2))?;
    let length = list(call, world.tagged(tags))?;
    let things = &mut call.list[..length];
    things.sort_unstable_by_key(|&id| (world[id].cell, world[id].kind, id));
    host.read_all(tags);
    host.observer.list(&world, things.iter().copied());
    host.budget.spend(4 * length).then_some(length)
}

fn all(host: &Host, call: &mut Call) -> Option<Reply> {
    gather(host, call).map(Reply::List)
}

fn find(host: &Host, call: &mut Call) -> Option<Reply> {
    gather(host, call).map(|length| Reply::One((length > 0).then_some(Handle::Thing(call.list[0]))))
}

fn count(host: &Host, call: &mut Call) -> Option<Reply> {
    let world = host.world.borrow();
    let tag = world.vocabulary.tag(call.text(1)?)?;
    host.read_all(tag.into());
    Some(Reply::Int(world.count(tag) as i64))
}

fn grant(host: &Host, call: &mut Call) -> Option<Reply> {
    let cell = cell(call).filter(|_| host.calls.phase() == Phase::Deriving)?;
    let world = &mut *host.world.borrow_mut();
    world.grant_cell(cell, world.vocabulary.trait_named(call.text(2)?)?);
    Some(Reply::Nothing)
}

fn is(host: &Host, call: &mut Call) -> Option<Reply> {
    let world = host.world.borrow();
    let thing = &world[thing(call, &world)?];
    host.read_thing(thing);
    Some(Reply::Bool(thing.tags.meets(call.tags(2, &world.vocabulary)?)))
}

fn intend(host: &Host, call: &Call, cause: Cause) -> Option<Reply> {
    let id = thing(call, &host.world.borrow()).filter(|_| host.calls.phase() == Phase::Acting)?;
    host.pending.borrow_mut().intents.push(Intent::new(id, dir(call)?, cause));
    Some(Reply::Nothing)
}

/// A call's cell, and the tags that it is asked for.
fn query(host: &Host, call: &Call) -> Option<(Cell, Tags)> {
    let (cell, tags) = (cell(call)?, call.tags(2, &host.world.borrow().vocabulary)?);
    host.read_cell(cell, tags);
    Some((cell, tags))
}

fn has(host: &Host, call: &mut Call) -> Option<Reply> {
    query(host, call).map(|(cell, tags)| Reply::Bool(host.world.borrow().tags_at(cell).meets(tags)))
}

fn find_in(host: &Host, call: &mut Call) -> Option<Reply> {
    query(host, call).map(|(cell, tags)| Reply::One(host.first_at(cell, tags).map(Handle::Thing)))
}

fn all_in(host: &Host, call: &mut Call) -> Option<Reply> {
    let ((cell, tags), world) = (query(host, call)?, host.world.borrow());
    let length = list(call, world.things_at(cell).filter(|&id| world[id].tags.meets(tags)))?;
    host.observer.list(&world, call.list[..length].iter().copied());
    Some(Reply::List(length))
}

fn neighbor(host: &Host, call: &mut Call) -> Option<Reply> {
    let grid = &host.world.borrow().grid;
    let next = Pos::next(grid.pos(cell(call)?), dir(call).filter(|_| call.is_absent(3))?);
    Some(Reply::One(grid.cell(next).map(Handle::Cell)))
}

/// A step that no hook hears of.
fn step(host: &Host, call: &mut Call) -> Option<Reply> {
    let (world, dir) = (host.world.borrow(), dir(call)?);
    let Some(next) = world.grid.step(cell(call)?, dir) else { return Some(Reply::Two(None)) };
    for hook in host.book().hooks.of(HookKind::Step) {
        let tags = hook.onto.0.filter(|&tags| !world.tags_at(next).meets(tags))?;
        host.read_cell(next, tags);
    }
    Some(Reply::Two(turn::is_open(host, next).then_some((next, dir))))
}
