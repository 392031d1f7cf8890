//! One beat: intents become moves, hooks recruit and veto, and what is left moves together.

use super::notes::note_moves;
use super::plan::Plan;
use super::step::step;
use crate::problem::Problem;
use crate::rules::host::{Host, Phase};
use crate::rules::model::traits::{PUSHABLE, PUSHES, SLIDES, SOLID};
use crate::rules::model::{Cause, Hook, HookKind, Intent, Link, Move};
use crate::world::{Cell, Dir, Tags, ThingId};

/// What looking at one move costs, in Lua instructions.
const MOVE_COST: usize = 4;

/// Works out and makes the moves of one beat.
pub struct Beat<'a> {
    pub host: &'a Host,
    pub plan: &'a mut Plan,
}

impl Beat<'_> {
    /// Plays some intents, and says whether anything moved.
    pub fn play(&mut self, intents: &[Intent]) -> Result<bool, Problem> {
        self.work_out(intents)?;
        if self.host.recorder.is_on() {
            note_moves(self.host, self.plan);
        }
        let moved = self.commit();
        let hooks = &self.host.book().hooks;
        self.host.derive()?;
        for hook in hooks.of(HookKind::Moved) {
            for step in self.plan.succeeded().filter(|step| self.concerns(hook, step)) {
                self.call_on(hook, Phase::Acting, step, None)?;
            }
        }
        for hook in hooks.of(HookKind::Blocked) {
            for (step, _) in self.plan.failed() {
                let world = self.host.world.borrow();
                let by = step.to.and_then(|to| self.host.first_at(to, SOLID.into()));
                let thing = &world[step.thing];
                let by_tags = by.map_or(Tags::NONE, |id| world[id].tags);
                if thing.cell == Some(step.from) && hook.thing.admits(thing.tags) && hook.onto.admits(by_tags)
                {
                    drop(world);
                    self.call_on(hook, Phase::Acting, step, by)?;
                }
            }
        }
        Ok(moved)
    }

    /// Whether a thing would move if it alone tried to.
    pub fn can(&mut self, thing: ThingId, dir: Dir) -> Result<bool, Problem> {
        // It is only a question, so its vetoes are no part of the trace.
        let was_on = self.host.recorder.switch(false);
        let result = self.work_out(&[Intent { thing, dir, cause: Cause::Go }]);
        self.host.recorder.switch(was_on);
        result.map(|()| self.plan.succeeded().next().is_some())
    }

    fn work_out(&mut self, intents: &[Intent]) -> Result<(), Problem> {
        let host = self.host;
        self.plan.open(intents, &host.world.borrow());
        let mut index = 0;
        while let Some(next) = self.plan.get(index) {
            let step = self.plan.aim(index, step(host, next.from, next.start)?);
            if let Some(to) = step.to {
                self.push(index, &step, to);
                for hook in host.book().hooks.of(HookKind::Try) {
                    if self.concerns(hook, &step) {
                        self.consult(hook, index, step)?;
                    }
                }
            }
            index += 1;
        }
        let work = self.plan.resolve(&host.world.borrow());
        host.spend(MOVE_COST * (work + 1))
    }

    fn push(&mut self, index: usize, step: &Move, to: Cell) {
        let world = self.host.world.borrow();
        if world.tags_at(to).has(PUSHABLE) && step.cause != Cause::Slide && world[step.thing].tags.has(PUSHES)
        {
            let pushed = || world.things_at(to).filter(|&id| world[id].tags.has(PUSHABLE));
            if self.host.book().hooks.hear_moves() {
                self.host.observer.list(&world, pushed());
            }
            for thing in pushed() {
                self.plan.follow(
                    index,
                    Intent { thing, dir: step.dir, cause: Cause::Push },
                    Link::Pushed,
                    &world,
                );
            }
        }
    }

    fn consult(&mut self, hook: &Hook, index: usize, step: Move) -> Result<(), Problem> {
        let by = step.to.and_then(|to| self.host.first_at(to, SOLID.into()));
        self.call_on(hook, Phase::Trying, step, by)?;
        let mut pending = self.host.pending.borrow_mut();
        if std::mem::take(&mut pending.vetoed) {
            self.plan.veto(index);
        }
        for (intent, link) in pending.recruits.drain(..) {
            self.plan.follow(index, intent, link, &self.host.world.borrow());
        }
        Ok(())
    }

    fn commit(&self) -> bool {
        let (mut world, mut pending) = (self.host.world.borrow_mut(), self.host.pending.borrow_mut());
        let mut moved = false;
        for Move { thing, to, dir, cause, .. } in self.plan.succeeded() {
            world.place(thing, to);
            moved = true;
            pending.pushed |= cause == Cause::Push;
            if world[thing].tags.has(SLIDES) {
                pending.intents.push(Intent { thing, dir, cause: Cause::Slide });
            }
        }
        moved
    }

    fn concerns(&self, hook: &Hook, step: &Move) -> bool {
        let world = self.host.world.borrow();
        let thing = &world[step.thing];
        step.to.is_some_and(|to| hook.onto.admits(world.tags_at(to)))
            && thing.cell.is_some()
            && hook.thing.admits(thing.tags)
            && hook.off.admits(world.tags_at(step.from))
    }

    fn call_on(&self, hook: &Hook, phase: Phase, step: Move, by: Option<ThingId>) -> Result<(), Problem> {
        self.host.calls.about(step, by, |handle| self.host.run(&hook.callback, phase, Some(handle)))
    }
}
