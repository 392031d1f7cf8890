//! A short cut for the commonest turn: one thing steps, and perhaps pushes one more, and no Lua runs and no rule matches.

use super::patterns::PatternState;
use super::{Outcome, objectives_hold};
use crate::rules::host::Host;
use crate::rules::model::Status;
use crate::rules::model::traits::{CONTROLLED, PUSHABLE, PUSHES, SLIDES, SOLID};
use crate::world::{Cell, Dir, Savepoint, Tag, Thing, ThingId, World};

/// Plays a simple step or push without beats. Returns `None`, with nothing changed, if it needs the whole turn.
#[inline]
pub fn stride(host: &Host, patterns: &mut PatternState, dir: Dir, mark: Savepoint) -> Option<Outcome> {
    let mut world = host.world.borrow_mut();
    if !host.book().is_declarative || host.recorder.is_on() || world.vocabulary.height_field.is_some() {
        return None;
    }
    let walker = world.only(CONTROLLED).filter(|&id| is_simple(&world[id]))?;
    let ahead = |cell: Cell| {
        let is_open = |&next: &Cell| host.book().open_rim || !world.tags_at(next).has(Tag::OUTSIDE);
        world.grid.step(cell, dir).filter(is_open)
    };
    if host.book().patterns.are_used() && !patterns.are_idle(host, &world, walker, dir) {
        return None;
    }
    let Some(to) = ahead(world[walker].cell?) else { return Some(Outcome::Nothing) };
    let pushed = world.tags_at(to).has(PUSHABLE) && world[walker].tags.has(PUSHES);
    let (load, end) = if pushed { (Some(pushed_thing(&world, to)?), ahead(to)) } else { (None, Some(to)) };
    if end.is_none_or(|end| world.tags_at(end).has(SOLID)) {
        return Some(Outcome::Nothing);
    }
    world.place(walker, Some(to));
    if let Some(load) = load {
        world.place(load, end);
    }
    host.quotas.borrow().stop_waiting(mark, &mut world);
    drop(world);
    let status = if matches!(objectives_hold(host), Ok(true)) { Status::Won(None) } else { Status::Playing };
    Some(Outcome::Moved { mark, pushed, is_free: false, status })
}

fn is_simple(thing: &Thing) -> bool {
    thing.tags.has(SOLID) && !thing.tags.has(SLIDES) && thing.body.is_none()
}

/// The one thing in a cell that a push meets, if it moves nothing else.
fn pushed_thing(world: &World, cell: Cell) -> Option<ThingId> {
    let mut met =
        world.things_at(cell).filter(|&id| world[id].tags.has(SOLID) || world[id].tags.has(PUSHABLE));
    met.next().filter(|&id| is_simple(&world[id]) && !world[id].tags.has(PUSHES) && met.next().is_none())
}
