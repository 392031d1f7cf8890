//! The methods of things, cells and moves.

use std::cell::RefCell;

use super::Api;
use super::call::Call;
use crate::rules::host::{Access, Host};
use crate::rules::lua::errors::mistake;
use crate::rules::model::trace::Happening;
use crate::rules::model::traits::SOLID;
use crate::rules::model::{Cause, Dependency, Filter, Handle, Move, MoveRequest};
use crate::rules::query::is_open;
use crate::rules::turn::{self, Beat, Plan};
use crate::world::{Cell, Dir, Height, Pos, ThingId, bodies};

pub fn install(api: &Api) -> mlua::Result<()> {
    install_thing_methods(api)?;
    install_cell_methods(api)?;
    install_move_methods(api)
}

fn install_thing_methods(api: &Api) -> mlua::Result<()> {
    api.define("is", Access::Reads, |call| {
        Ok(call.query().thing(call.thing(1)?).tags.meets(&call.tags(2)?))
    })?;
    let foresight = Foresight::default();
    api.define("can", Access::Reads, move |call| {
        let (id, dir) = (call.thing(1)?, call.get(2)?);
        if call.is_permitted(Access::Recruits) {
            return Err(mistake(
                "`can` does not work in a `try` hook",
                "`move:want(thing)` takes a thing along if it can move",
            ));
        }
        foresight.can(call, id, dir)
    })?;
    for (name, cause) in [("go", Cause::Go), ("slide", Cause::Slide)] {
        api.define(name, Access::Changes, move |call| {
            request_move(call, call.thing(1)?, call.get(2)?, cause);
            Ok(())
        })?;
    }
    api.define("teleport", Access::Changes, |call| {
        let (id, to, host) = (call.thing(1)?, call.get(2)?, call.query().host());
        let world = host.world.borrow();
        let Some(from) = world[id].cell else { return Ok(false) };
        let mut arrivals = Vec::new();
        for part in world.parts(id) {
            let solid = if world[part].tags.has(SOLID) { Some(world.height(part)) } else { None };
            let fits = |cell| from == to || has_room(host, cell, solid, |other| world.are_one(other, id));
            match world[part].cell.and_then(|cell| turn::carried(&world.grid, cell, from, to)) {
                Some(cell) if fits(cell) => arrivals.push((part, cell)),
                _ => return Ok(false),
            }
        }
        drop(world);
        for (part, cell) in arrivals {
            place(call, part, Some(cell));
        }
        Ok(true)
    })?;
    api.define("swap", Access::Changes, |call| {
        let (one, other, world) = (call.thing(1)?, call.thing(2)?, call.query().host().world.borrow());
        let (here, there) = (world[one].cell, world[other].cell);
        let fits = |id: ThingId, cell: Option<Cell>| {
            let is_free =
                |cell| world.solids_at(cell, world.height(id)).all(|third| third == one || third == other);
            world[id].body.is_none() && cell.is_some_and(|cell| !world[id].tags.has(SOLID) || is_free(cell))
        };
        let swaps = fits(one, there) && fits(other, here);
        drop(world);
        if swaps {
            place(call, one, there);
            place(call, other, here);
        }
        Ok(swaps)
    })?;
    api.define("remove", Access::Changes, |call| {
        let id = call.thing(1)?;
        if call.query().thing(id).cell.is_some() {
            place(call, id, None);
        }
        Ok(())
    })
}

/// A plan to try moves out in, since the turn's own may be in use.
#[derive(Default)]
pub struct Foresight(RefCell<Plan>);

impl Foresight {
    /// Whether a thing would move if it alone tried to.
    pub fn can(&self, call: &Call, id: ThingId, dir: Dir) -> mlua::Result<bool> {
        let mut plan = self.0.take();
        let can = Beat { host: call.query().host(), plan: &mut plan }.can(id, dir);
        self.0.replace(plan);
        Ok(can?)
    }
}

/// Makes a thing try one step in the next beat.
pub fn request_move(call: &Call, id: ThingId, dir: Dir, cause: Cause) {
    call.note_text(|world| format!("{} is to {} {}", world.name(id), cause.name(), dir.name()));
    call.query().host().pending.borrow_mut().requests.push(MoveRequest::new(id, dir, cause));
}

/// Moves a thing outside any beat, or removes it.
fn place(call: &Call, thing: ThingId, to: Option<Cell>) {
    call.note(|world| match to.map(|to| world.grid.pos(to)) {
        Some(to) => (Happening::Teleported { thing, to }, format!("{} jumps to {to}", world.name(thing))),
        None => (Happening::Removed { thing }, format!("{} is removed", world.name(thing))),
    });
    let world = &mut *call.query().host().world.borrow_mut();
    if to.is_none() {
        bodies::detach(world, thing);
    }
    world.place(thing, to);
}

/// Whether a thing can be put down in a cell. A solid one, given by its height, meets no other that stays.
pub fn has_room(host: &Host, cell: Cell, solid: Option<Height>, leaves: impl Fn(ThingId) -> bool) -> bool {
    let world = host.world.borrow();
    let fits = |height| !world.ground(cell).has(SOLID) && world.solids_at(cell, height).all(leaves);
    is_open(host, cell) && solid.is_none_or(fits)
}

fn install_cell_methods(api: &Api) -> mlua::Result<()> {
    api.define("has", Access::Reads, |call| Ok(call.query().has(call.get(1)?, &call.tags(2)?)))?;
    api.define("find", Access::Reads, |call| Ok(call.query().first_at(call.get(1)?, &call.tags(2)?)))?;
    api.define("all", Access::Reads, |call| {
        let (cell, tags) = (call.get(1)?, if call.is_nil(2) { None } else { Some(call.tags(2)?) });
        call.push_list(&call.query().all_at(cell, &Filter(tags)))
    })?;
    api.define("neighbor", Access::Reads, |call| {
        let grid = call.query().grid();
        let (pos, (dx, dy)) = (grid.pos(call.get(1)?), call.get::<Dir>(2)?.delta());
        let steps = if call.is_nil(3) { 1 } else { i32::from(call.get::<i16>(3)?) };
        Ok(grid.cell(Pos::new(pos.x + dx * steps, pos.y + dy * steps)))
    })?;
    api.define("walled", Access::Reads, |call| {
        let (cell, dir, grid) = (call.get(1)?, call.get(2)?, call.query().grid());
        Ok(grid.step(cell, dir).is_none() && grid.cell(grid.pos(cell).next(dir)).is_some())
    })?;
    api.define("step", Access::Reads, |call| Ok(call.query().step(call.get(1)?, call.get(2)?)?.unzip()))
}

/// The move that a method is called on.
fn own_move(call: &Call) -> mlua::Result<Move> {
    match call.handle(1) {
        Some(Handle::Move(serial)) => Ok(call.query().subject(serial)?.step),
        _ => Err(call.unexpected(1, "a move")),
    }
}

fn install_move_methods(api: &Api) -> mlua::Result<()> {
    for (name, dependency) in [("need", Dependency::Needed), ("want", Dependency::Wanted)] {
        api.define(name, Access::Recruits, move |call| {
            let (step, id) = (own_move(call)?, call.thing(2)?);
            let dir = call.get::<Option<Dir>>(3)?.unwrap_or(step.start);
            call.note_text(|world| {
                format!("{} {name}s {} to go {}", world.name(step.thing), world.name(id), dir.name())
            });
            let recruit = MoveRequest::new(id, dir, Cause::Recruit);
            call.query().host().pending.borrow_mut().recruits.push((recruit, dependency));
            Ok(())
        })?;
    }
    api.define("veto", Access::Recruits, |call| {
        let step = own_move(call)?;
        call.note_text(|world| format!("{} may not go {}", world.name(step.thing), step.start.name()));
        call.query().host().pending.borrow_mut().vetoed = true;
        Ok(())
    })
}
