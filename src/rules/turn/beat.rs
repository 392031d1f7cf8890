//! One beat: intents become moves, hooks recruit and veto, and what is left moves together.

use super::{Cause, Failure, Intent, Link, Move, Plan};
use crate::problem::Problem;
use crate::rules::hooks::{Hook, HookKind};
use crate::rules::host::{Host, Phase, Subject};
use crate::rules::lua::Handle;
use crate::rules::trace::Happening;
use crate::rules::traits::{PUSHABLE, PUSHES, SLIDES, SOLID};
use crate::world::{Cell, Dir, Tag, Tags, ThingId};

/// How often `step` hooks may send one step elsewhere before it counts as leading nowhere.
const MAX_DETOURS: usize = 64;
/// What looking at one move costs, in Lua instructions.
const MOVE_COST: usize = 4;

impl Host {
    /// Plays some intents, and says whether anything moved.
    pub(super) fn beat(&self, intents: &[Intent], plan: &mut Plan) -> Result<bool, Problem> {
        self.work_out(intents, plan)?;
        if self.tracing.get() {
            self.note_moves(plan);
        }
        let moved = self.commit(plan);
        let hooks = &self.book().hooks;
        self.derive()?;
        for hook in hooks.of(HookKind::Moved) {
            for step in plan.succeeded().filter(|step| self.concerns(hook, step)) {
                self.call_on(hook, Phase::Acting, step, None)?;
            }
        }
        for hook in hooks.of(HookKind::Blocked) {
            for (step, _) in plan.failed() {
                let world = self.world.borrow();
                let by = step.to.and_then(|to| self.first_at(to, SOLID.into()));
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
    pub fn can(&self, thing: ThingId, dir: Dir) -> Result<bool, Problem> {
        let mut plan = self.spare_plan.take();
        // It is only a question, so its vetoes are no part of the turn's story.
        let tracing = self.tracing.replace(false);
        let result = self.work_out(&[Intent { thing, dir, cause: Cause::Go }], &mut plan);
        self.tracing.set(tracing);
        let moves = plan.succeeded().next().is_some();
        self.spare_plan.replace(plan);
        result.map(|()| moves)
    }

    /// Where a step leads, and which way it faces there.
    #[inline]
    pub fn step(&self, from: Cell, dir: Dir) -> Result<Option<(Cell, Dir)>, Problem> {
        let book = self.book();
        let mut target = self.world.borrow().grid.step(from, dir).map(|cell| (cell, dir));
        if let (Some((cell, dir)), false) = (target, book.hooks.of(HookKind::Step).is_empty()) {
            target = self.detour(cell, dir)?;
        }
        Ok(target.filter(|&(cell, _)| book.open_rim || !self.world.borrow().tags_at(cell).has(Tag::OUTSIDE)))
    }

    fn detour(&self, mut cell: Cell, mut dir: Dir) -> Result<Option<(Cell, Dir)>, Problem> {
        'arrive: for _ in 0..MAX_DETOURS {
            for hook in self.book().hooks.of(HookKind::Step) {
                if !hook.onto.admits(self.world.borrow().tags_at(cell)) {
                    continue;
                }
                let args = (Handle::Cell(cell), Handle::Dir(dir));
                let (to, turned): (mlua::Value, Option<Dir>) =
                    self.call(&hook.callback, Phase::Asking, args)?;
                match (Handle::of(&to), to) {
                    (Some(Handle::Cell(to)), _) => {
                        (cell, dir) = (to, turned.unwrap_or(dir));
                        continue 'arrive;
                    }
                    (_, mlua::Value::Nil) => {}
                    (_, mlua::Value::Boolean(false)) => return Ok(None),
                    _ => {
                        return Err(self
                            .problem(hook.callback.place, "a `step` hook returns a cell, false or nothing"));
                    }
                }
            }
            return Ok(Some((cell, dir)));
        }
        Ok(None)
    }

    fn work_out(&self, intents: &[Intent], plan: &mut Plan) -> Result<(), Problem> {
        plan.open(intents, &self.world.borrow());
        let mut index = 0;
        while let Some(step) = plan.get(index) {
            let step = plan.aim(index, self.step(step.from, step.start)?);
            if let Some(to) = step.to {
                self.push(index, &step, to, plan);
                for hook in
                    self.book().hooks.of(HookKind::Try).iter().filter(|hook| self.concerns(hook, &step))
                {
                    self.consult(hook, index, step, plan)?;
                }
            }
            index += 1;
        }
        let work = plan.resolve(&self.world.borrow());
        self.spend(MOVE_COST * (work + 1))
    }

    fn push(&self, index: usize, step: &Move, to: Cell, plan: &mut Plan) {
        let world = self.world.borrow();
        if world.tags_at(to).has(PUSHABLE) && step.cause != Cause::Slide && world[step.thing].tags.has(PUSHES)
        {
            let pushed = || world.things_at(to).filter(|&id| world[id].tags.has(PUSHABLE));
            if self.hears_moves() {
                self.observed.list(&world, pushed());
            }
            for thing in pushed() {
                plan.follow(index, Intent { thing, dir: step.dir, cause: Cause::Push }, Link::Pushed, &world);
            }
        }
    }

    fn consult(&self, hook: &Hook, index: usize, step: Move, plan: &mut Plan) -> Result<(), Problem> {
        let by = step.to.and_then(|to| self.first_at(to, SOLID.into()));
        self.call_on(hook, Phase::Trying, step, by)?;
        let mut pending = self.pending.borrow_mut();
        if std::mem::take(&mut pending.vetoed) {
            plan.veto(index);
        }
        for (intent, link) in pending.recruits.drain(..) {
            plan.follow(index, intent, link, &self.world.borrow());
        }
        Ok(())
    }

    fn note_moves(&self, plan: &Plan) {
        for Move { thing, from, to, start, dir, cause, .. } in plan.succeeded() {
            let (from, to) = (self.pos(from), self.pos(to.unwrap_or(from)));
            let verb = ["goes", "slides", "is pushed", "is taken"][cause as usize];
            let text = || format!("{} {verb} {} to {to}", self.name(thing), dir.name());
            self.note(None, || (Happening::Moved { thing, from, to, start, dir }, text()));
        }
        for (step, failure) in plan.failed() {
            let Move { thing, start: dir, .. } = step;
            let text =
                || format!("{} cannot go {}: {}", self.name(thing), dir.name(), self.reason(&step, failure));
            self.note(None, || (Happening::Blocked { thing, dir }, text()));
        }
    }

    fn reason(&self, step: &Move, failure: Failure) -> String {
        let world = self.world.borrow();
        match failure {
            Failure::Nowhere => match world.grid.step(step.from, step.start) {
                None if world.grid.cell(world.grid.pos(step.from).next(step.start)).is_some() => {
                    "a thin wall is there"
                }
                Some(next) if self.book().open_rim || !world.tags_at(next).has(Tag::OUTSIDE) => {
                    "a `step` hook bars the way"
                }
                _ => "the map ends there",
            }
            .to_owned(),
            Failure::Vetoed => "a `try` hook vetoed it".to_owned(),
            Failure::Obstructed => match step.to.and_then(|to| world.find(to, SOLID.into())) {
                Some(by) => format!("{} is there", self.name(by)),
                None => "that cell is solid".to_owned(),
            },
            Failure::Needs(other, dir) => format!("it needs {} to go {}", self.name(other), dir.name()),
            Failure::TwoWays => "it is to go another way too".to_owned(),
            Failure::HeadOn(other) => format!("{} comes the other way", self.name(other)),
            Failure::Contested(other) => format!("{} wants the same cell", self.name(other)),
        }
    }

    /// Whether any hook could tell in which order the moves of a beat come.
    pub(super) fn hears_moves(&self) -> bool {
        [HookKind::Try, HookKind::Moved, HookKind::Blocked]
            .iter()
            .any(|&event| !self.book().hooks.of(event).is_empty())
    }

    fn commit(&self, plan: &Plan) -> bool {
        let (mut world, mut pending) = (self.world.borrow_mut(), self.pending.borrow_mut());
        let mut moved = false;
        for Move { thing, to, dir, cause, .. } in plan.succeeded() {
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
        let world = self.world.borrow();
        let thing = &world[step.thing];
        step.to.is_some_and(|to| hook.onto.admits(world.tags_at(to)))
            && thing.cell.is_some()
            && hook.thing.admits(thing.tags)
            && hook.off.admits(world.tags_at(step.from))
    }

    fn call_on(&self, hook: &Hook, phase: Phase, step: Move, by: Option<ThingId>) -> Result<(), Problem> {
        let serial = self.calls.get().0 & Handle::MAX_PAYLOAD;
        let outer = self.subject.replace(Some(Subject { serial, step, by }));
        let result = match phase {
            Phase::Acting => self.act(&hook.callback, Handle::Move(serial)),
            _ => self.call(&hook.callback, phase, Handle::Move(serial)),
        };
        self.subject.set(outer);
        result
    }
}
