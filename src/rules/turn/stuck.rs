//! A short cut for a direction in which the selected piece cannot go. Most turns in a search of sliding blocks are such.

use super::beat::matches_filter;
use crate::rules::host::Host;
use crate::rules::model::traits::{CONTROLLED, PUSHABLE, SOLID};
use crate::rules::model::{Cause, Drives, HookKind, Move};
use crate::rules::query::is_open;
use crate::world::{Dir, Height, ThingId};

/// Whether a direction is sure to change nothing, since it drives one body, and a part of that is blocked or forbidden to go.
#[inline]
pub fn is_stuck(host: &Host, dir: Dir) -> bool {
    let (book, world) = (host.book(), host.world.borrow());
    let Some(selection) = book.selection.filter(|it| it.drives == Drives::Selected) else { return false };
    let is_simple = book.fails_without_effect
        && !host.recorder.is_on()
        && world.vocabulary.height_field.is_none()
        && world.count(PUSHABLE) == 0
        && world.kinds_with(CONTROLLED).iter().all(|kind| kind == selection.kind);
    if !is_simple {
        return false;
    }
    let fails = |thing: ThingId| {
        let Some(from) = world[thing].cell else { return true };
        let Some(to) = world.grid.step(from, dir).filter(|&to| is_open(host, to)) else { return true };
        let height = Height(None);
        if world.tags_at(to).has(SOLID) && world.solids_at(to, height).any(|id| !world.are_one(id, thing)) {
            return true;
        }
        let step = Move {
            thing,
            from,
            to: Some(to),
            start: dir,
            dir,
            cause: Cause::Go,
            leader: None,
            jump: None,
            height,
        };
        book.hooks.of(HookKind::Try).iter().any(|hook| matches_filter(host, hook, &step))
    };
    host.selected.get().is_none_or(|selected| world.parts(selected).any(fails))
}
