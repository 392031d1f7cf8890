//! The methods of things, cells and moves.

use mlua::{FromLua, Lua};

use super::api::{Access, Api, tags, thing};
use super::handle::unexpected;
use super::{Handle, mistake};
use crate::rules::host::{Host, Phase, Subject};
use crate::rules::trace::Happening;
use crate::rules::traits::SOLID;
use crate::rules::turn::{Cause, Intent, Link};
use crate::world::{Cell, Dir, Pos, Tag, ThingId, World};

/// The methods of each sort of handle. No field can have one of these names.
pub const METHODS: [(&str, &[&str]); 3] = [
    ("thing", &["is", "can", "go", "slide", "teleport", "swap", "remove"]),
    ("cell", &["has", "find", "all", "neighbor", "walled", "step"]),
    ("move", &["need", "want", "veto"]),
];

pub fn install(api: &Api) -> mlua::Result<()> {
    of_things(api)?;
    of_cells(api)?;
    of_moves(api)
}

fn of_things(api: &Api) -> mlua::Result<()> {
    api.define("is", Access::Glances, |host, _, (id, name): (ThingId, mlua::Value)| {
        let world = host.world.borrow();
        host.glance(thing(&world, id)?.cell);
        Ok(world[id].tags.meets(tags(&world.vocabulary, &name)?))
    })?;
    api.define("can", Access::Reads, |host, _, (id, dir): (ThingId, Dir)| {
        thing(&host.world.borrow(), id)?;
        if host.phase.get() == Phase::Trying {
            return Err(mistake(
                "`can` does not work in a `try` hook",
                "`move:want(thing)` takes a thing along if it can move",
            ));
        }
        Ok(host.can(id, dir)?)
    })?;
    for (name, cause) in [("go", Cause::Go), ("slide", Cause::Slide)] {
        api.define(name, Access::Changes, move |host, lua, (id, dir): (ThingId, Dir)| {
            thing(&host.world.borrow(), id)?;
            host.remark(lua, || format!("{} is to {name} {}", host.name(id), dir.name()));
            host.pending.borrow_mut().intents.push(Intent { thing: id, dir, cause });
            Ok(())
        })?;
    }
    api.define("teleport", Access::Changes, |host, lua, (id, cell): (ThingId, Cell)| {
        let fits = {
            let world = host.world.borrow();
            let thing = thing(&world, id)?;
            thing.cell == Some(cell)
                || thing.cell.is_some() && has_room(host, &world, cell, thing.tags.has(SOLID))
        };
        if fits {
            put(host, lua, id, Some(cell));
        }
        Ok(fits)
    })?;
    api.define("swap", Access::Changes, |host, lua, (one, other): (ThingId, ThingId)| {
        let world = host.world.borrow();
        let (here, there) = (thing(&world, one)?.cell, thing(&world, other)?.cell);
        let fits = |id: ThingId, cell: Option<Cell>| {
            let blocks = |third: ThingId| third != one && third != other && world[third].tags.has(SOLID);
            cell.is_some_and(|cell| !world[id].tags.has(SOLID) || !world.things_at(cell).any(blocks))
        };
        let swaps = fits(one, there) && fits(other, here);
        drop(world);
        if swaps {
            put(host, lua, one, there);
            put(host, lua, other, here);
        }
        Ok(swaps)
    })?;
    api.define("remove", Access::Changes, |host, lua, id: ThingId| {
        if thing(&host.world.borrow(), id)?.cell.is_some() {
            put(host, lua, id, None);
        }
        Ok(())
    })
}

/// Moves a thing outside any beat, or removes it.
fn put(host: &Host, lua: &Lua, thing: ThingId, to: Option<Cell>) {
    host.note(Some(lua), || match to.map(|to| host.pos(to)) {
        Some(to) => (Happening::Teleported { thing, to }, format!("{} jumps to {to}", host.name(thing))),
        None => (Happening::Removed { thing }, format!("{} is removed", host.name(thing))),
    });
    host.world.borrow_mut().place(thing, to);
}

/// Whether a thing can be put down in a cell: solids never share one.
pub fn has_room(host: &Host, world: &World, cell: Cell, solid: bool) -> bool {
    let here = world.tags_at(cell);
    (host.book().open_rim || !here.has(Tag::OUTSIDE)) && !(solid && here.has(SOLID))
}

fn of_cells(api: &Api) -> mlua::Result<()> {
    api.define("has", Access::Glances, |host, _, (cell, name): (Cell, mlua::Value)| {
        host.glance(Some(cell));
        let world = host.world.borrow();
        Ok(world.tags_at(cell).meets(tags(&world.vocabulary, &name)?))
    })?;
    api.define("find", Access::Glances, |host, _, (cell, name): (Cell, mlua::Value)| {
        host.glance(Some(cell));
        Ok(host.first_at(cell, tags(&host.world.borrow().vocabulary, &name)?))
    })?;
    api.define("all", Access::Glances, |host, lua, (cell, name): (Cell, Option<mlua::Value>)| {
        host.glance(Some(cell));
        let world = host.world.borrow();
        let tags = name.map(|name| tags(&world.vocabulary, &name)).transpose()?;
        let things =
            || world.things_at(cell).filter(|&id| tags.is_none_or(|tags| world[id].tags.meets(tags)));
        host.observed.list(&world, things());
        lua.create_sequence_from(things())
    })?;
    api.define("neighbor", Access::Reads, |host, _, (cell, dir, steps): (Cell, Dir, Option<i16>)| {
        let grid = &host.world.borrow().grid;
        let (pos, (dx, dy), steps) = (grid.pos(cell), dir.delta(), i32::from(steps.unwrap_or(1)));
        Ok(grid.cell(Pos::new(pos.x + dx * steps, pos.y + dy * steps)))
    })?;
    api.define("walled", Access::Reads, |host, _, (cell, dir): (Cell, Dir)| {
        let grid = &host.world.borrow().grid;
        Ok(grid.step(cell, dir).is_none() && grid.cell(grid.pos(cell).next(dir)).is_some())
    })?;
    api.define("step", Access::Reads, |host, _, (cell, dir): (Cell, Dir)| Ok(host.step(cell, dir)?.unzip()))
}

/// The serial in a move's handle.
struct Serial(u32);

impl FromLua for Serial {
    fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Self> {
        match Handle::of(&value) {
            Some(Handle::Move(serial)) => Ok(Self(serial)),
            _ => Err(unexpected("a move", &value)),
        }
    }
}

/// The move behind a handle, which is good only in the hook that got it.
pub fn subject(host: &Host, serial: u32) -> mlua::Result<Subject> {
    host.subject.get().filter(|subject| subject.serial == serial).ok_or_else(|| {
        mistake(
            "this move is over",
            "a move lasts only for its hook: keep `move.thing` or `move.dir` instead",
        )
    })
}

fn of_moves(api: &Api) -> mlua::Result<()> {
    for (name, link) in [("need", Link::Needed), ("want", Link::Wanted)] {
        api.define(
            name,
            Access::Recruits,
            move |host, lua, (Serial(serial), id, dir): (Serial, ThingId, Option<Dir>)| {
                let step = subject(host, serial)?.step;
                let dir = dir.unwrap_or(step.start);
                thing(&host.world.borrow(), id)?;
                host.remark(lua, || {
                    format!("{} {name}s {} to go {}", host.name(step.thing), host.name(id), dir.name())
                });
                host.pending
                    .borrow_mut()
                    .recruits
                    .push((Intent { thing: id, dir, cause: Cause::Recruit }, link));
                Ok(())
            },
        )?;
    }
    api.define("veto", Access::Recruits, |host, lua, Serial(serial): Serial| {
        let step = subject(host, serial)?.step;
        host.remark(lua, || format!("{} may not go {}", host.name(step.thing), step.start.name()));
        host.pending.borrow_mut().vetoed = true;
        Ok(())
    })
}
