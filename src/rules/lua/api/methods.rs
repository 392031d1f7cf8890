//! The methods of things, cells and moves.

use std::cell::RefCell;

use mlua::{FromLua, Lua};

use super::{Api, tags, thing};
use crate::rules::host::{Access, Host, Phase};
use crate::rules::lua::errors::mistake;
use crate::rules::lua::notes::{note, remark};
use crate::rules::lua::values::{handle_of, unexpected};
use crate::rules::model::trace::Happening;
use crate::rules::model::traits::SOLID;
use crate::rules::model::{Cause, Handle, Intent, Link};
use crate::rules::turn::{self, Beat, Plan};
use crate::world::{Cell, Dir, Height, Pos, Tags, ThingId, bodies};

pub fn install(api: &Api) -> mlua::Result<()> {
    of_things(api)?;
    of_cells(api)?;
    of_moves(api)
}

fn of_things(api: &Api) -> mlua::Result<()> {
    api.define("is", Access::ReadsKnown, |host, _, (id, name): (ThingId, mlua::Value)| {
        let world = host.world.borrow();
        host.read_thing(thing(&world, id)?);
        Ok(world[id].tags.meets(tags(&world.vocabulary, &name)?))
    })?;
    // The turn's own plan may be in use.
    let spare = RefCell::<Plan>::default();
    api.define("can", Access::Reads, move |host, _, (id, dir): (ThingId, Dir)| {
        thing(&host.world.borrow(), id)?;
        if host.calls.phase() == Phase::Trying {
            return Err(mistake(
                "`can` does not work in a `try` hook",
                "`move:want(thing)` takes a thing along if it can move",
            ));
        }
        let mut plan = spare.take();
        let can = Beat { host, plan: &mut plan }.can(id, dir);
        spare.replace(plan);
        Ok(can?)
    })?;
    for (name, cause) in [("go", Cause::Go), ("slide", Cause::Slide)] {
        api.define(name, Access::Changes, move |host, lua, (id, dir): (ThingId, Dir)| {
            thing(&host.world.borrow(), id)?;
            remark(host, lua, || format!("{} is to {name} {}", host.world.borrow().name(id), dir.name()));
            host.pending.borrow_mut().intents.push(Intent::new(id, dir, cause));
            Ok(())
        })?;
    }
    api.define("teleport", Access::Changes, |host, lua, (id, to): (ThingId, Cell)| {
        let world = host.world.borrow();
        let Some(from) = thing(&world, id)?.cell else { return Ok(false) };
        let arrival = |part: ThingId| {
            let cell = turn::carried(&world.grid, world[part].cell?, from, to)?;
            let solid = world[part].tags.has(SOLID).then(|| world.height(part));
            (from == to || has_room(host, cell, solid, |other| world.are_one(other, id)))
                .then_some((part, cell))
        };
        let arrivals: Option<Vec<_>> = world.parts(id).map(arrival).collect();
        drop(world);
        arrivals.iter().flatten().for_each(|&(part, cell)| put(host, lua, part, Some(cell)));
        Ok(arrivals.is_some())
    })?;
    api.define("swap", Access::Changes, |host, lua, (one, other): (ThingId, ThingId)| {
        let world = host.world.borrow();
        let (here, there) = (thing(&world, one)?.cell, thing(&world, other)?.cell);
        let fits = |id: ThingId, cell: Option<Cell>| {
            let is_free =
                |cell| world.solids_at(cell, world.height(id)).all(|third| third == one || third == other);
            world[id].body.is_none() && cell.is_some_and(|cell| !world[id].tags.has(SOLID) || is_free(cell))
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
    note(host, lua, || match to.map(|to| host.world.borrow().grid.pos(to)) {
        Some(to) => (
            Happening::Teleported { thing, to },
            format!("{} jumps to {to}", host.world.borrow().name(thing)),
        ),
        None => (Happening::Removed { thing }, format!("{} is removed", host.world.borrow().name(thing))),
    });
    let world = &mut *host.world.borrow_mut();
    if to.is_none() {
        bodies::detach(world, thing);
    }
    world.place(thing, to);
}

/// Whether a thing can be put down in a cell. A solid one, given by its height, meets no other that stays.
pub fn has_room(host: &Host, cell: Cell, solid: Option<Height>, leaves: impl Fn(ThingId) -> bool) -> bool {
    let world = host.world.borrow();
    let fits = |height| !world.ground(cell).has(SOLID) && world.solids_at(cell, height).all(leaves);
    turn::is_open(host, cell) && solid.is_none_or(fits)
}

fn of_cells(api: &Api) -> mlua::Result<()> {
    api.define("has", Access::ReadsKnown, |host, _, (cell, name): (Cell, mlua::Value)| {
        let world = host.world.borrow();
        let tags = tags(&world.vocabulary, &name)?;
        host.read_cell(cell, tags);
        Ok(world.tags_at(cell).meets(tags))
    })?;
    api.define("find", Access::ReadsKnown, |host, _, (cell, name): (Cell, mlua::Value)| {
        Ok(host.first_at(cell, tags(&host.world.borrow().vocabulary, &name)?))
    })?;
    api.define("all", Access::ReadsKnown, |host, lua, (cell, name): (Cell, Option<mlua::Value>)| {
        let world = host.world.borrow();
        let tags = name.map(|name| tags(&world.vocabulary, &name)).transpose()?;
        let things =
            || world.things_at(cell).filter(|&id| tags.is_none_or(|tags| world[id].tags.meets(tags)));
        host.read_cell(cell, tags.unwrap_or(Tags::ALL));
        host.observer.list(&world, things());
        lua.create_sequence_from(things())
    })?;
    api.define("neighbor", Access::ReadsKnown, |host, _, (cell, dir, steps): (Cell, Dir, Option<i16>)| {
        let grid = &host.world.borrow().grid;
        let (pos, (dx, dy), steps) = (grid.pos(cell), dir.delta(), i32::from(steps.unwrap_or(1)));
        Ok(grid.cell(Pos::new(pos.x + dx * steps, pos.y + dy * steps)))
    })?;
    api.define("walled", Access::ReadsKnown, |host, _, (cell, dir): (Cell, Dir)| {
        let grid = &host.world.borrow().grid;
        Ok(grid.step(cell, dir).is_none() && grid.cell(grid.pos(cell).next(dir)).is_some())
    })?;
    api.define("step", Access::ReadsKnown, |host, _, (cell, dir): (Cell, Dir)| {
        Ok(turn::step(host, cell, dir)?.unzip())
    })
}

/// The serial in a move's handle.
struct Serial(u32);

impl FromLua for Serial {
    fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Self> {
        match handle_of(&value) {
            Some(Handle::Move(serial)) => Ok(Self(serial)),
            _ => Err(unexpected("a move", &value)),
        }
    }
}

fn of_moves(api: &Api) -> mlua::Result<()> {
    for (name, link) in [("need", Link::Needed), ("want", Link::Wanted)] {
        api.define(
            name,
            Access::Recruits,
            move |host, lua, (Serial(serial), id, dir): (Serial, ThingId, Option<Dir>)| {
                let step = host.calls.subject(serial)?.step;
                let dir = dir.unwrap_or(step.start);
                thing(&host.world.borrow(), id)?;
                remark(host, lua, || {
                    format!(
                        "{} {name}s {} to go {}",
                        host.world.borrow().name(step.thing),
                        host.world.borrow().name(id),
                        dir.name()
                    )
                });
                host.pending.borrow_mut().recruits.push((Intent::new(id, dir, Cause::Recruit), link));
                Ok(())
            },
        )?;
    }
    api.define("veto", Access::Recruits, |host, lua, Serial(serial): Serial| {
        let step = host.calls.subject(serial)?.step;
        remark(host, lua, || {
            format!("{} may not go {}", host.world.borrow().name(step.thing), step.start.name())
        });
        host.pending.borrow_mut().vetoed = true;
        Ok(())
    })
}
