//! The functions for bodies and jumps. They are globals, as a new method would hide a mod's field of its name.

use mlua::Variadic;

use super::{Api, thing};
use crate::rules::host::{Access, Host};
use crate::rules::lua::notes::remark;
use crate::rules::lua::sandbox::spend;
use crate::rules::model::{Cause, Intent};
use crate::rules::turn;
use crate::world::{Cell, Dir, ThingId, bodies};

/// What joining or parting costs for each part, in Lua instructions.
const PART_COST: usize = 32;

pub fn install(api: &Api) -> mlua::Result<()> {
    api.define("parts", Access::Reads, |host, lua, id: ThingId| {
        let parts = if is_on_board(host, id)? { host.parts(id) } else { Vec::new() };
        spend(lua, host, 4 * parts.len())?;
        Ok(parts)
    })?;
    api.define("joined", Access::Reads, |host, _, (one, other): (ThingId, ThingId)| {
        Ok(is_on_board(host, one)? & is_on_board(host, other)? && host.world.borrow().are_one(one, other))
    })?;
    api.define("join", Access::Changes, |host, lua, given: Variadic<ThingId>| {
        let mut things = Vec::new();
        for id in given {
            things.extend(is_on_board(host, id)?.then_some(id));
        }
        let world = host.world.borrow();
        if things.iter().all(|&id| world.are_one(id, things[0])) {
            return Ok(());
        }
        remark(host, lua, || things.iter().map(|&id| world.name(id)).collect::<Vec<_>>().join(" joins "));
        drop(world);
        bodies::join(&mut host.world.borrow_mut(), &things);
        spend(lua, host, PART_COST * host.world.borrow().parts(things[0]).count())
    })?;
    api.define("detach", Access::Changes, |host, lua, id: ThingId| {
        if is_on_board(host, id)? && host.world.borrow()[id].body.is_some() {
            remark(host, lua, || format!("{} leaves its body", host.world.borrow().name(id)));
            spend(lua, host, PART_COST * host.world.borrow().parts(id).count())?;
            bodies::detach(&mut host.world.borrow_mut(), id);
        }
        Ok(())
    })?;
    for cause in [Cause::Jump, Cause::Swing] {
        api.define(
            cause.name(),
            Access::Changes,
            move |host, lua, (id, to, dir): (ThingId, Cell, Option<Dir>)| {
                let world = host.world.borrow();
                let Some(from) = thing(&world, id)?.cell else { return Ok(()) };
                remark(host, lua, || {
                    format!("{} is to {} to {}", world.name(id), cause.name(), world.grid.pos(to))
                });
                let intents = &mut host.pending.borrow_mut().intents;
                if cause == Cause::Swing {
                    intents.retain(|other| other.cause == Cause::Swing || !world.are_one(other.thing, id));
                }
                let dir = dir.unwrap_or_else(|| turn::heading(&world.grid, from, to));
                intents.push(Intent { thing: id, dir, cause, jump: Some(to) });
                Ok(())
            },
        )?;
    }
    Ok(())
}

fn is_on_board(host: &Host, id: ThingId) -> mlua::Result<bool> {
    Ok(thing(&host.world.borrow(), id)?.cell.is_some())
}
