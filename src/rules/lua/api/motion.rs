//! The functions that set all the things of a name moving.

use rustc_hash::FxHashSet;

use super::Api;
use super::call::Call;
use super::globals::LISTING_COST;
use super::methods::{Foresight, request_move};
use crate::rules::host::Access;
use crate::rules::model::traits::SOLID;
use crate::rules::model::{Cause, HookKind};
use crate::world::{Cell, Dir, Pos, Tags, ThingId};

pub fn install(api: &Api) -> mlua::Result<()> {
    api.define("fall", Access::Changes, |call| {
        let (falling, dir) = (call.tags(1)?, call.get(2)?);
        // Only a `step` hook can lead a fall round in a circle.
        let may_circle = call.query().book().hooks.has(HookKind::Step);
        let mut fall = Fall { call, falling: &falling, dir, followed: FxHashSet::default() };
        for (id, cell) in located(call, &falling)? {
            if !may_circle || fall.lands(cell)? {
                request_move(call, id, dir, Cause::Slide);
            }
        }
        Ok(())
    })?;
    let foresight = Foresight::default();
    api.define("approach", Access::Changes, move |call| {
        let (chasers, prey, first) = (call.tags(1)?, call.tags(2)?, call.get::<Option<Dir>>(3)?);
        let mut axes = [[Dir::Left, Dir::Right], [Dir::Up, Dir::Down]];
        if matches!(first, Some(Dir::Up | Dir::Down)) {
            axes.reverse();
        }
        let (query, targets) = (call.query(), located(call, &prey)?);
        let distance = |from: Cell| {
            let (grid, Pos { x, y }) = (query.grid(), query.grid().pos(from));
            targets
                .iter()
                .map(|&(_, cell)| grid.pos(cell))
                .map(|to| (to.x - x).abs() + (to.y - y).abs())
                .min()
        };
        for (id, here) in located(call, &chasers)? {
            call.spend(LISTING_COST * targets.len())?;
            let now = distance(here);
            let gains = |dir| -> mlua::Result<bool> {
                let Some((to, _)) = query.step(here, dir)? else { return Ok(false) };
                Ok(distance(to) < now && (query.has(to, &prey) || foresight.can(call, id, dir)?))
            };
            for [one, other] in axes {
                let is_first = gains(one)?;
                if is_first != gains(other)? {
                    request_move(call, id, if is_first { one } else { other }, Cause::Go);
                    break;
                }
            }
        }
        Ok(())
    })
}

/// The things that have one of some tags, row by row, each with its cell.
fn located(call: &Call, tags: &Tags) -> mlua::Result<Vec<(ThingId, Cell)>> {
    let (query, things) = (call.query(), call.query().all(tags));
    call.spend(LISTING_COST * things.len())?;
    Ok(things.iter().filter_map(|&id| Some((id, query.thing(id).cell?))).collect())
}

/// Finds out which falls come to an end, for one call of `fall`.
struct Fall<'a> {
    call: &'a Call<'a>,
    falling: &'a Tags,
    dir: Dir,
    /// The cells that this call has passed.
    followed: FxHashSet<Cell>,
}

impl Fall<'_> {
    fn lands(&mut self, from: Cell) -> mlua::Result<bool> {
        let (query, dir) = (self.call.query(), self.dir);
        let pending = &query.host().pending;
        let known = |cell| pending.borrow().landings.get(&(cell, dir)).copied();
        let holds = |cell| query.has(cell, &SOLID.into()) && !query.has(cell, self.falling);
        // A long fall takes many calls. It is followed anew only if it had no end, or what ended it is gone.
        if known(from).is_some_and(|ground| ground.is_none_or(holds)) {
            return Ok(true);
        }
        let (mut path, mut next) = (Vec::new(), Some(from));
        let landing = loop {
            let Some(cell) = next else { break Some(None) };
            if self.followed.contains(&cell) {
                break known(cell);
            }
            if holds(cell) {
                break Some(Some(cell));
            }
            self.call.spend(LISTING_COST)?;
            self.followed.insert(cell);
            pending.borrow_mut().landings.remove(&(cell, dir));
            path.push(cell);
            next = query.step(cell, dir)?.map(|(cell, _)| cell);
        };
        let Some(ground) = landing else { return Ok(false) };
        pending.borrow_mut().landings.extend(path.into_iter().map(|cell| ((cell, dir), ground)));
        Ok(true)
    }
}
