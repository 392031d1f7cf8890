//! Connects the matcher to the host: the world, the budget, the mods' functions and the trace.

use std::cell::{self, RefCell};

use crate::problem::Problem;
use crate::rules::host::{Host, Phase, clipped};
use crate::rules::model::trace::{Happening, Note};
use crate::rules::model::traits::{CONTROLLED, PUSHABLE, SLIDES, SOLID};
use crate::rules::model::{Cause, Handle, HookKind, Move, MoveRequest, PatternRule};
use crate::rules::pattern::{Change, Client, MAX_PASSES, Matched};
use crate::rules::turn::heading;
use crate::world::{Cell, Dir, Fields, Tag, ThingId, World};

pub struct HostClient<'a> {
    host: &'a Host,
    /// The last rule to have an effect.
    last_fired: cell::Cell<Option<usize>>,
    /// For the trace: the steps that the world has not been told of, sorted by thing. It never is of those whose things
    /// the late rules remove.
    pub untold_steps: Vec<(ThingId, Cell, Dir)>,
}

impl<'a> HostClient<'a> {
    #[inline]
    pub fn new(host: &'a Host) -> Self {
        Self { host, last_fired: cell::Cell::new(None), untold_steps: Vec::new() }
    }

    fn rule(&self, index: usize) -> &'a PatternRule {
        &self.host.book().patterns.rules[index]
    }

    #[cold]
    fn overspent(&self, rule: usize) -> Problem {
        let message = format!("this rule did not come to rest within {}", self.host.budget.describe());
        let problem =
            self.host.sources.problem(self.rule(self.last_fired.get().unwrap_or(rule)).place, message);
        problem.advise("a rule is applied until it changes nothing: make its result stop matching. The turn was taken back")
    }

    /// Notes the step that a thing made before it was removed, if it made one.
    fn note_untold_step(&self, world: &World, thing: ThingId) {
        if let Ok(at) = self.untold_steps.binary_search_by_key(&thing, |step| step.0)
            && let (_, to, dir) = self.untold_steps[at]
            && let Some(from) = world.grid.step(to, dir.back())
            && world[thing].cell == Some(from)
        {
            let (what, text) = describe(world, Change::Stepped { thing, from, to, dir });
            self.host.recorder.note(|| Note { what, text, origin: None });
        }
    }

    /// Keeps a step for the `moved` hooks, or one that failed for the `blocked` hooks.
    fn keep_for_hooks(&self, event: HookKind, world: &World, thing: ThingId, from: Cell, dir: Dir) {
        if self.host.book().hooks.has(event) {
            let (to, height) = (world.grid.step(from, dir), world.height(thing));
            let step =
                Move { thing, from, to, start: dir, dir, cause: Cause::Go, leader: None, jump: None, height };
            self.host.pending.borrow_mut().layer_moves.push((event, step));
        }
    }
}

fn handles(matched: &[Matched]) -> Vec<Handle> {
    let handle = |matched: &Matched| match *matched {
        Matched::Thing(id) => Handle::Thing(id),
        Matched::Cell(cell) => Handle::Cell(cell),
    };
    matched.iter().map(handle).collect()
}

impl Client for HostClient<'_> {
    #[inline]
    fn world(&self) -> &RefCell<World> {
        &self.host.world
    }

    fn fields_of(&self, kind: Tag) -> &Fields {
        &self.host.book().kinds[&kind].fields
    }

    fn is_rim_open(&self) -> bool {
        self.host.book().open_rim
    }

    #[inline]
    fn moves_by_layers(&self) -> bool {
        self.host.book().patterns.style.is_puzzlescript
    }

    #[inline]
    fn spend(&self, rule: usize, work: usize) -> Result<(), Problem> {
        if self.host.budget.spend(work) { Ok(()) } else { Err(self.overspent(rule)) }
    }

    fn report_unsettled(&self, rule: usize) {
        let text = format!("this rule still changed the board after {MAX_PASSES} passes, and was stopped");
        self.host.sources.warn_at(self.rule(rule).place, &text);
    }

    fn condition(&self, rule: usize, matched: &[Matched]) -> Result<bool, Problem> {
        let Some(condition) = &self.rule(rule).condition else { return Ok(true) };
        self.host.derive()?;
        self.host.ask(condition, |function| function.test(&handles(matched)))
    }

    fn action(&self, rule: usize, matched: &[Matched]) -> Result<(), Problem> {
        if let Some(name) = &self.rule(rule).event {
            let text = || format!("event: {}", clipped(name));
            self.host.recorder.note(|| Note {
                what: Happening::Event(name.clone()),
                text: text(),
                origin: None,
            });
            self.host.raise_event(name);
        }
        let Some(action) = &self.rule(rule).action else { return Ok(()) };
        self.host.derive()?;
        self.host.run(action, Phase::Acting, &handles(matched))?;
        self.host.derive()
    }

    #[inline]
    fn report_fired(&self, rule: usize, cells: impl Iterator<Item = Cell>) {
        self.last_fired.set(Some(rule));
        if self.host.recorder.is_on() {
            let (own, grid) = (self.rule(rule), &self.host.world.borrow().grid);
            let describe = || (own.text.to_string(), self.host.sources.position(own.place));
            self.host.recorder.note_fired(rule, cells.map(|cell| grid.pos(cell)), describe);
        }
    }

    #[inline]
    fn report_change(&self, world: &World, change: Change) {
        match change {
            Change::Stepped { thing, from, dir, .. } => {
                self.keep_for_hooks(HookKind::Moved, world, thing, from, dir);
                let mut pending = self.host.pending.borrow_mut();
                let tags = &world[thing].tags;
                pending.pushed |= tags.has(PUSHABLE) || tags.has(SOLID) && !tags.has(CONTROLLED);
                if world[thing].tags.has(SLIDES) {
                    pending.requests.push(MoveRequest::new(thing, dir, Cause::Slide));
                }
            }
            Change::Blocked { thing, at, dir } => {
                self.keep_for_hooks(HookKind::Blocked, world, thing, at, dir)
            }
            Change::Removed { thing } => self.note_untold_step(world, thing),
            _ => {}
        }
        self.host.recorder.note(|| {
            let (what, text) = describe(world, change);
            Note { what, text, origin: None }
        });
    }

    fn report_compared(&self, one: ThingId, other: ThingId) {
        self.host.observer.compare(&self.host.world.borrow(), one, other);
    }
}

fn describe(world: &World, change: Change) -> (Happening, String) {
    let (grid, name) = (&world.grid, |thing| world.name(thing));
    match change {
        Change::Spawned { thing, at } => {
            (Happening::Spawned { thing, at: grid.pos(at) }, format!("{} appears", name(thing)))
        }
        Change::Removed { thing } => (Happening::Removed { thing }, format!("{} is removed", name(thing))),
        Change::Carried { thing, from, to } => {
            let (dir, from, to) = (heading(grid, from, to), grid.pos(from), grid.pos(to));
            let what = match from.next(dir) == to {
                true => Happening::Moved { thing, from, to, start: dir, dir },
                false => Happening::Carried { thing, from, to },
            };
            (what, format!("{} is put at {to}", name(thing)))
        }
        Change::Stepped { thing, from, to, dir } => {
            let (from, to) = (grid.pos(from), grid.pos(to));
            let text = format!("{} goes {} to {to}", name(thing), dir.name());
            (Happening::Moved { thing, from, to, start: dir, dir }, text)
        }
        Change::Blocked { thing, dir, .. } => {
            (Happening::Blocked { thing, dir }, format!("{} cannot go {}", name(thing), dir.name()))
        }
    }
}
