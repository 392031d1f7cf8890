//! A short cut for steps and slides in one direction that run no hook: each thing goes to its end in one hop.

use crate::rules::host::Host;
use crate::rules::model::traits::{PUSHABLE, SLIDES, SOLID};
use crate::rules::model::{Cause, Filter, HookKind, MoveRequest};
use crate::world::{Cell, Tag, Tags, Thing, World};

/// Plays requests, sorted front first, to the end of their steps or slides. Returns whether anything moved, or `None`, with nothing
/// changed, when beat by beat might give another result.
pub fn glide(host: &Host, requests: &[MoveRequest], starts: &mut Vec<Option<Cell>>) -> Option<bool> {
    let world = &mut *host.world.borrow_mut();
    let slides = world[requests.first()?.thing].tags.has(SLIDES);
    let glides = |request: &MoveRequest| {
        let Thing { tags, body, .. } = &world[request.thing];
        tags.has(SLIDES) == slides
            && tags.has(SOLID)
            && request.dir == requests[0].dir
            && body.is_none()
            && request.jump.is_none()
    };
    let hooks = &host.book().hooks;
    if !requests.iter().all(glides)
        || requests.windows(2).any(|pair| pair[0].thing == pair[1].thing)
        || host.book().has_chains
        || world.vocabulary.height_field.is_some()
        || [HookKind::Step, HookKind::Try, HookKind::Derive].iter().any(|&e| hooks.has(e))
    {
        return None;
    }
    let before = world.version();
    starts.clear();
    for request in requests {
        let Some(from) = world[request.thing].cell else {
            starts.push(None);
            continue;
        };
        let Some(end) = uninterrupted_end(host, request, from, world) else {
            for (request, &start) in requests.iter().zip(starts.iter()).rev() {
                world.place(request.thing, start);
            }
            return None;
        };
        starts.push(Some(from));
        world.place(request.thing, Some(end));
    }
    Some(world.version() != before)
}

/// Where a step or a slide ends, unless something happens on the way.
fn uninterrupted_end(host: &Host, request: &MoveRequest, mut cell: Cell, world: &World) -> Option<Cell> {
    let (book, own) = (host.book(), &world[request.thing].tags);
    let (mut eventful, mut is_always_heard) = (Tags::from(PUSHABLE), false);
    for hook in book.hooks.of(HookKind::Moved).iter().filter(|hook| hook.thing.admits(own)) {
        match hook.onto.0.as_ref().filter(|onto| !onto.meets(own)) {
            Some(onto) => eventful |= onto,
            None => is_always_heard = true,
        }
    }
    let blocking = if book.open_rim { Tags::from(SOLID) } else { Tags::from(SOLID) | Tag::OUTSIDE };
    let mut ahead = None;
    while let Some(next) = world.grid.step(cell, request.dir) {
        let tags = world.tags_at(next);
        if tags.meets(&blocking) {
            ahead = Some(tags);
            break;
        }
        if is_always_heard || tags.meets(&eventful) {
            return None;
        }
        if !own.has(SLIDES) {
            return Some(next);
        }
        cell = next;
    }
    let mut listeners = book.hooks.of(HookKind::Blocked).iter();
    let hears = |onto: &Filter| ahead.map_or(onto.0.is_none(), |ahead| onto.admits_cell(ahead));
    let runs_hook = listeners.any(|hook| hook.thing.admits(own) && hears(&hook.onto));
    let may_push = request.cause != Cause::Slide && ahead.is_some_and(|ahead| ahead.has(PUSHABLE));
    if runs_hook || may_push { None } else { Some(cell) }
}
