//! The functions for bodies and jumps. They are globals, as a new method would hide a mod's field of its name.

use super::Api;
use super::globals::LISTING_COST;
use crate::rules::host::Access;
use crate::rules::model::{Cause, MoveRequest};
use crate::rules::turn;
use crate::world::{Dir, bodies};

/// What joining or parting costs for each part, in Lua instructions.
const PART_COST: usize = 32;

pub fn install(api: &Api) -> mlua::Result<()> {
    api.define("parts", Access::Reads, |call| {
        let (id, query) = (call.thing(1)?, call.query());
        let parts = if query.thing(id).cell.is_some() { query.parts(id) } else { Vec::new() };
        call.spend(LISTING_COST * parts.len())?;
        call.push_list(&parts)
    })?;
    api.define("joined", Access::Reads, |call| {
        let (one, other, world) = (call.thing(1)?, call.thing(2)?, call.query().host().world.borrow());
        Ok(world.is_present(one) && world.is_present(other) && world.are_one(one, other))
    })?;
    api.define("join", Access::Changes, |call| {
        let world = &call.query().host().world;
        let mut things = (1..=call.count).map(|at| call.thing(at)).collect::<mlua::Result<Vec<_>>>()?;
        things.retain(|&id| world.borrow().is_present(id));
        if things.iter().all(|&id| world.borrow().are_one(id, things[0])) {
            return Ok(());
        }
        call.note_text(|world| things.iter().map(|&id| world.name(id)).collect::<Vec<_>>().join(" joins "));
        bodies::join(&mut world.borrow_mut(), &things);
        call.spend(PART_COST * world.borrow().parts(things[0]).count())
    })?;
    api.define("detach", Access::Changes, |call| {
        let (id, world) = (call.thing(1)?, &call.query().host().world);
        if world.borrow().is_present(id) && world.borrow()[id].body.is_some() {
            call.note_text(|world| format!("{} leaves its body", world.name(id)));
            call.spend(PART_COST * world.borrow().parts(id).count())?;
            bodies::detach(&mut world.borrow_mut(), id);
        }
        Ok(())
    })?;
    for cause in [Cause::Jump, Cause::Swing] {
        api.define(cause.name(), Access::Changes, move |call| {
            let (id, to, dir): (_, _, Option<Dir>) = (call.thing(1)?, call.get(2)?, call.get(3)?);
            let host = call.query().host();
            let world = host.world.borrow();
            let Some(from) = world[id].cell else { return Ok(()) };
            call.note_text(|_| {
                format!("{} is to {} to {}", world.name(id), cause.name(), world.grid.pos(to))
            });
            let requests = &mut host.pending.borrow_mut().requests;
            if cause == Cause::Swing {
                requests.retain(|other| other.cause == Cause::Swing || !world.are_one(other.thing, id));
            }
            let dir = dir.unwrap_or_else(|| turn::heading(&world.grid, from, to));
            requests.push(MoveRequest { thing: id, dir, cause, jump: Some(to) });
            Ok(())
        })?;
    }
    Ok(())
}
