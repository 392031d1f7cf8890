//! One beat: move requests become moves, hooks recruit and veto, and what is left moves together.

use super::bodies::{chain_moves, rigid_moves};
use super::notes::note_moves;
use super::plan::{Failure, Plan, Tie};
use crate::problem::Problem;
use crate::rules::host::{Host, Phase};
use crate::rules::model::traits::{PUSHABLE, PUSHES, SLIDES};
use crate::rules::model::{Cause, Dependency, Hook, HookKind, Move, MoveRequest};
use crate::rules::query::{Query, arrive, step};
use crate::world::{Cell, Dir, Tags, ThingId, Value};

/// What looking at one move costs, in Lua instructions.
const MOVE_COST: usize = 4;

/// Works out and makes the moves of one beat.
pub struct Beat<'a> {
    pub host: &'a Host,
    pub plan: &'a mut Plan,
}

impl Beat<'_> {
    /// Plays one beat of move requests. Returns whether anything moved.
    pub fn play(&mut self, requests: &[MoveRequest]) -> Result<bool, Problem> {
        self.work_out(requests)?;
        if self.host.recorder.is_on() {
            note_moves(self.host, self.plan);
        }
        let moved = self.commit();
        let hooks = &self.host.book().hooks;
        self.host.derive()?;
        for hook in hooks.of(HookKind::Moved) {
            for step in self.plan.succeeded() {
                call_moved_hook(self.host, hook, step)?;
            }
        }
        for hook in hooks.of(HookKind::Blocked) {
            for (step, _) in self.plan.failed() {
                call_blocked_hook(self.host, hook, step, Query::new(self.host).obstacle(&step))?;
            }
        }
        Ok(moved)
    }

    /// Whether a thing would move if it alone tried to.
    pub fn can(&mut self, thing: ThingId, dir: Dir) -> Result<bool, Problem> {
        self.foresee(&[MoveRequest::new(thing, dir, Cause::Go)])?;
        Ok(self.plan.succeeded().next().is_some())
    }

    /// Works out the plan for some move requests, and makes no move. Its vetoes are no part of the trace.
    pub fn foresee(&mut self, requests: &[MoveRequest]) -> Result<(), Problem> {
        let was_on = self.host.recorder.switch(false);
        let result = self.work_out(requests);
        self.host.recorder.switch(was_on);
        result
    }

    fn work_out(&mut self, requests: &[MoveRequest]) -> Result<(), Problem> {
        let host = self.host;
        self.plan.open(requests, &host.world.borrow());
        let mut index = 0;
        // With heights, a `try` hook may first say at which one the move arrives.
        let pushes_first = host.world.borrow().vocabulary.height_field.is_none();
        while let Some((next, tie)) = self.plan.get(index) {
            let mut step = self.aim(index, &next, tie)?;
            if let Some(to) = step.to {
                if pushes_first {
                    self.push(index, &step, to);
                }
                for hook in host.book().hooks.of(HookKind::Try) {
                    if matches_filter(host, hook, &step) {
                        self.run_try_hook(hook, index, &mut step)?;
                    }
                }
                if !pushes_first {
                    self.push(index, &step, to);
                }
            }
            index += 1;
        }
        let work = self.plan.resolve(&host.world.borrow());
        host.spend(MOVE_COST * (work + 1))
    }

    /// Finds where a move leads, and takes along the rest of its body or chain.
    #[inline]
    fn aim(&mut self, index: usize, next: &Move, tie: Tie) -> Result<Move, Problem> {
        let host = self.host;
        if let Tie::Rigid(hub, target) = tie {
            let step = self.plan.aim(index, target);
            self.plan.add_dependency(index, hub, Dependency::Needed);
            return Ok(step);
        }
        let chain = if tie == Tie::Open && host.book().has_chains { chain_moves(host, next)? } else { None };
        let is_rigid = tie == Tie::Open && chain.is_none() && next.cause != Cause::Swing;
        if is_rigid && host.world.borrow()[next.thing].body.is_some() {
            return self.aim_body(index, next);
        }
        let target = match next.jump {
            Some(to) => arrive(host, to, next.start)?,
            None => step(host, next.from, next.start)?,
        };
        let step = self.plan.aim(index, target.ok_or(Failure::Nowhere));
        for request in chain.into_iter().flatten() {
            if let Some(follower) = self.plan.follow(index, request, Dependency::Needed, &host.world.borrow())
            {
                self.plan.loosen(follower);
            }
        }
        Ok(step)
    }

    fn aim_body(&mut self, index: usize, hub: &Move) -> Result<Move, Problem> {
        let moves = rigid_moves(self.host, hub)?;
        let own = moves.iter().find(|(request, _)| request.thing == hub.thing);
        let step = self.plan.aim(index, own.map_or(Err(Failure::Nowhere), |&(_, target)| target));
        for (request, target) in moves.into_iter().filter(|(request, _)| request.thing != hub.thing) {
            self.plan.tie(index, request, target, &self.host.world.borrow());
        }
        Ok(step)
    }

    fn push(&mut self, index: usize, step: &Move, to: Cell) {
        let world = self.host.world.borrow();
        let has_force = step.cause != Cause::Slide && step.jump.is_none();
        if world.tags_at(to).has(PUSHABLE) && has_force && world[step.thing].tags.has(PUSHES) {
            let gives_way = |&id: &ThingId| {
                let is_own = id != step.thing && world.are_one(id, step.thing);
                world[id].tags.has(PUSHABLE) && world.height(id).meets(step.height) && !is_own
            };
            if self.host.book().hooks.depend_on_move_order() {
                self.host.observer.list(&world, world.things_at(to).filter(gives_way));
            }
            for thing in world.things_at(to).filter(gives_way) {
                self.plan.follow(
                    index,
                    MoveRequest::new(thing, step.dir, Cause::Push),
                    Dependency::Pushed,
                    &world,
                );
            }
        }
    }

    fn run_try_hook(&mut self, hook: &Hook, index: usize, step: &mut Move) -> Result<(), Problem> {
        call_on(self.host, hook, Phase::Trying, *step, Query::new(self.host).obstacle(step))?;
        let mut pending = self.host.pending.borrow_mut();
        if std::mem::take(&mut pending.vetoed) {
            self.plan.veto(index);
        }
        if let Some(height) = pending.height.take() {
            step.height = height;
            self.plan.set_height(index, height);
        }
        for (request, dependency) in pending.recruits.drain(..) {
            self.plan.follow(index, request, dependency, &self.host.world.borrow());
        }
        Ok(())
    }

    /// Makes the moves that succeed. Returns whether there were any.
    fn commit(&self) -> bool {
        let (mut world, mut pending) = (self.host.world.borrow_mut(), self.host.pending.borrow_mut());
        let mut moved = false;
        for Move { thing, to, dir, cause, height, .. } in self.plan.succeeded() {
            world.place(thing, to);
            if height != world.height(thing)
                && let Some(field) = world.vocabulary.height_field.clone()
            {
                world.set(thing, &field, height.0.map(|height| Value::Int(height.into())));
            }
            moved = true;
            pending.pushed |= cause == Cause::Push;
            if world[thing].tags.has(SLIDES) {
                pending.requests.push(MoveRequest::new(thing, dir, Cause::Slide));
            }
        }
        moved
    }
}

#[inline]
pub fn call_moved_hook(host: &Host, hook: &Hook, step: Move) -> Result<(), Problem> {
    if matches_filter(host, hook, &step) { call_on(host, hook, Phase::Acting, step, None) } else { Ok(()) }
}

/// Calls a `blocked` hook for a move that has failed because of `by`, if its filter admits them.
#[inline]
pub fn call_blocked_hook(host: &Host, hook: &Hook, step: Move, by: Option<ThingId>) -> Result<(), Problem> {
    let world = host.world.borrow();
    let (thing, by_tags) = (&world[step.thing], by.map_or(const { &Tags::NONE }, |id| &world[id].tags));
    let is_admitted =
        thing.cell == Some(step.from) && hook.thing.admits(&thing.tags) && hook.onto.admits(by_tags);
    drop(world);
    if is_admitted { call_on(host, hook, Phase::Acting, step, by) } else { Ok(()) }
}

#[inline]
pub fn matches_filter(host: &Host, hook: &Hook, step: &Move) -> bool {
    let world = host.world.borrow();
    let thing = &world[step.thing];
    step.to.is_some_and(|to| hook.onto.admits_cell(world.tags_at(to)))
        && thing.cell.is_some()
        && hook.thing.admits(&thing.tags)
        && hook.off.admits_cell(world.tags_at(step.from))
        && hook.manner.cause.is_none_or(|cause| cause == step.cause)
        && hook.manner.across.as_ref().is_none_or(|field| {
            Query::new(host).field(step.thing, field, |value, _| {
                matches!(value, Some(&Value::Dir(dir)) if dir != step.start && dir != step.start.back())
            })
        })
}

fn call_on(host: &Host, hook: &Hook, phase: Phase, step: Move, by: Option<ThingId>) -> Result<(), Problem> {
    host.calls.about(step, by, |handle| host.run(&hook.callback, phase, &[handle])).map(drop)
}
