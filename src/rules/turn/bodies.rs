//! Where the parts of a body go: all alike, or one after another behind a head.

use super::plan::{Failure, Target};
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::model::{Cause, HookKind, Move, MoveRequest};
use crate::rules::query::{Query, arrive, is_open, step};
use crate::world::{Cell, Dir, Grid, Pos, ThingId, Value};

/// The move of each part of a move's body, with its target.
///
/// Where a `step` hook sends some parts elsewhere, as a portal does, the rest are carried by the same
/// distance. Distances count modulo the board's size, so a body can straddle an edge that wraps.
pub fn rigid_moves(host: &Host, hub: &Move) -> Result<Vec<(MoveRequest, Target)>, Problem> {
    let parts = Query::new(host).parts(hub.thing);
    let mut moves = Vec::with_capacity(parts.len());
    for thing in parts {
        let Some(from) = host.world.borrow()[thing].cell else { continue };
        let jump = hub.jump.and_then(|to| carried(&host.world.borrow().grid, from, hub.from, to));
        let target = match (hub.jump, jump) {
            (None, _) => step(host, from, hub.start)?,
            (_, Some(to)) => arrive(host, to, hub.start)?,
            (_, None) => None,
        };
        // A part that would leap off the grid must still be told from one that steps.
        let request = MoveRequest { thing, dir: hub.start, cause: hub.cause, jump: jump.or(hub.jump) };
        moves.push((request, target.ok_or(Failure::Nowhere)));
    }
    if host.book().hooks.has(HookKind::Step) {
        keep_shape(host, hub, &mut moves);
    }
    Ok(moves)
}

fn keep_shape(host: &Host, hub: &Move, moves: &mut [(MoveRequest, Target)]) {
    let world = host.world.borrow();
    let grid = &world.grid;
    let distance = |from: Pos, to: Pos| {
        ((to.x - from.x).rem_euclid(grid.width() as i32), (to.y - from.y).rem_euclid(grid.height() as i32))
    };
    let from = grid.pos(hub.from);
    let plain = distance(from, hub.jump.map_or(from.next(hub.start), |to| grid.pos(to)));
    let detour = |&(request, target): &(MoveRequest, Target)| {
        let (from, (to, facing)) = (world[request.thing].cell?, target.ok()?);
        let shift = (distance(grid.pos(from), grid.pos(to)), facing);
        (shift != (plain, hub.start)).then_some((from, to, shift))
    };
    let Some((entry, exit, shift)) = moves.iter().find_map(detour) else { return };
    for part in moves.iter_mut().filter(|(_, target)| target.is_ok()) {
        match detour(part) {
            Some((.., own)) if own == shift => {}
            Some(_) => part.1 = Err(Failure::Torn),
            None => {
                let to = world[part.0.thing].cell.and_then(|from| carried(grid, from, entry, exit));
                part.1 = to.filter(|&to| is_open(host, to)).map(|to| (to, shift.1)).ok_or(Failure::Torn);
            }
        }
    }
}

/// Where a cell comes to when another is carried from one place to another.
pub fn carried(grid: &Grid, cell: Cell, from: Cell, to: Cell) -> Option<Cell> {
    let [cell, from, to] = [cell, from, to].map(|cell| grid.pos(cell));
    grid.cell(Pos::new(cell.x + to.x - from.x, cell.y + to.y - from.y))
}

/// The move of each follower of a chain into the cell of the one before. `None` unless it is a head moving by itself.
pub fn chain_moves(host: &Host, head: &Move) -> Result<Option<Vec<MoveRequest>>, Problem> {
    let Some(followers) = followers(host, head) else { return Ok(None) };
    let (mut ahead, mut moves) = (head.from, Vec::with_capacity(followers.len()));
    for (thing, from) in followers {
        // One that has just been put in the cell ahead of it waits there, which is how a chain grows.
        if from == ahead {
            break;
        }
        moves.push(towards(host, thing, from, ahead)?);
        ahead = from;
    }
    Ok(Some(moves))
}

fn followers(host: &Host, head: &Move) -> Option<Vec<(ThingId, Cell)>> {
    let world = host.world.borrow();
    if head.cause != Cause::Go {
        return None;
    }
    let field = host.book().kinds[&world[head.thing].kind].leads.as_ref()?;
    host.observer.field(field);
    let listed = world[head.thing].fields.get(field).into_iter().flat_map(Value::things);
    Some(listed.filter(|&id| world.is_present(id)).filter_map(|id| Some((id, world[id].cell?))).collect())
}

/// A step to a cell if one leads there, through a portal too, and else a leap.
fn towards(host: &Host, thing: ThingId, from: Cell, to: Cell) -> Result<MoveRequest, Problem> {
    let straight = heading(&host.world.borrow().grid, from, to);
    for dir in (0..4).map(|quarters| straight.turned(quarters)) {
        if step(host, from, dir)?.is_some_and(|(cell, _)| cell == to) {
            return Ok(MoveRequest::new(thing, dir, Cause::Recruit));
        }
    }
    Ok(MoveRequest { thing, dir: straight, cause: Cause::Recruit, jump: Some(to) })
}

/// The direction in which one cell mostly lies from another. A tie goes to left or right.
pub fn heading(grid: &Grid, from: Cell, to: Cell) -> Dir {
    let (from, to) = (grid.pos(from), grid.pos(to));
    match (to.x - from.x, to.y - from.y) {
        (dx, dy) if dx.abs() >= dy.abs() && dx < 0 => Dir::Left,
        (dx, dy) if dx.abs() >= dy.abs() => Dir::Right,
        (_, dy) if dy < 0 => Dir::Up,
        _ => Dir::Down,
    }
}
