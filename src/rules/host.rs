//! The state that the turn and the Lua API share.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use mlua::{FromLuaMulti, IntoLuaMulti};

use super::book::Rulebook;
use super::budget::Budget;
use super::hooks::Callback;
use super::load::is_bundled;
use super::lua::{ModLine, Sources};
use super::objectives::Quota;
use super::observer::Observer;
use super::trace::Recorder;
use super::turn::{Intent, Link, Move, Plan, Status};
use crate::problem::Problem;
use crate::world::{Tags, ThingId, World};

/// What the Lua code that is running may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Declare. There is no board yet.
    Loading,
    /// Look at the board.
    Asking,
    /// Look, and recruit or veto.
    Trying,
    /// Look, and grant traits.
    Deriving,
    /// Change the board.
    Acting,
}

/// What the current turn has asked for and found out.
#[derive(Debug, Default)]
pub struct Pending {
    /// The moves of the next beat.
    pub intents: Vec<Intent>,
    /// What the running `try` hook has recruited.
    pub recruits: Vec<(Intent, Link)>,
    /// Whether the running `try` hook has vetoed its move.
    pub vetoed: bool,
    /// What `win()` and `lose()` have said.
    pub verdict: Status,
    pub pushed: bool,
    /// The input counts as a move even if only `after` hooks change anything.
    pub passed: bool,
    /// How many beats have been played.
    pub beats: usize,
    /// The hooks that have changed something or set it moving, the latest last.
    pub actors: Vec<ModLine>,
}

/// The move that the running hook was given.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// Tells this move's handle from those of earlier ones.
    pub serial: u32,
    pub step: Move,
    /// The solid thing in its way.
    pub by: Option<ThingId>,
}

/// A level's world and rules. No borrow is held while Lua runs, since Lua calls back.
#[derive(Debug)]
pub struct Host {
    pub world: RefCell<World>,
    pub book: OnceCell<Rulebook>,
    pub sources: RefCell<Sources>,
    pub budget: Budget,
    pub seed: u64,
    pub phase: Cell<Phase>,
    pub pending: RefCell<Pending>,
    pub subject: Cell<Option<Subject>>,
    pub selected: Cell<Option<ThingId>>,
    /// By thing of the level's start: its number among those of its kind.
    pub numbers: RefCell<Vec<u32>>,
    /// By objective: what a cover must reach.
    pub quotas: RefCell<Vec<Option<Quota>>>,
    /// What `warn()` has said.
    pub warnings: RefCell<Vec<Arc<str>>>,
    /// The world's version when the `derive` hooks last ran.
    pub derived: Cell<Option<u64>>,
    /// The plan of `thing:can()`, which may be asked while the turn's own is in use.
    pub spare_plan: RefCell<Plan>,
    pub observed: Observer,
    /// The cell whose looks are being asked for, as long as the mods have read nothing beyond it.
    pub gaze: Cell<Option<crate::world::Cell>>,
    /// Whether turns are being traced.
    pub tracing: Cell<bool>,
    pub recorder: RefCell<Recorder>,
    /// How many callbacks have run, and where the last was declared.
    pub calls: Cell<(u32, Option<ModLine>)>,
}

impl Host {
    pub fn new(cells: usize, seed: u64) -> Self {
        Self {
            world: RefCell::default(),
            book: OnceCell::new(),
            sources: RefCell::default(),
            budget: Budget::for_board(cells),
            seed,
            phase: Cell::new(Phase::Loading),
            pending: RefCell::default(),
            subject: Cell::default(),
            selected: Cell::default(),
            numbers: RefCell::default(),
            quotas: RefCell::default(),
            warnings: RefCell::default(),
            derived: Cell::default(),
            spare_plan: RefCell::default(),
            observed: Observer::default(),
            gaze: Cell::default(),
            tracing: Cell::default(),
            recorder: RefCell::default(),
            calls: Cell::default(),
        }
    }

    pub fn book(&self) -> &Rulebook {
        self.book.get().expect("the phase keeps Lua off the board until the mods have loaded")
    }

    /// Runs a mod's function.
    pub fn call<R: FromLuaMulti>(
        &self,
        callback: &Callback,
        phase: Phase,
        args: impl IntoLuaMulti,
    ) -> Result<R, Problem> {
        self.calls.set((self.calls.get().0.wrapping_add(1), Some(callback.place)));
        let outer = self.phase.replace(phase);
        let result = callback.function.call(args);
        self.phase.set(outer);
        result.map_err(|error| self.sources.borrow().explain(&error, callback.place))
    }

    /// Runs a hook that may change the game.
    pub fn act(&self, callback: &Callback, args: impl IntoLuaMulti) -> Result<(), Problem> {
        let progress = || (self.world.borrow().version(), self.pending.borrow().intents.len());
        let before = progress();
        self.call::<()>(callback, Phase::Acting, args)?;
        if progress() != before {
            let actors = &mut self.pending.borrow_mut().actors;
            actors.retain(|&place| place != callback.place);
            actors.push(callback.place);
        }
        Ok(())
    }

    /// The first thing in a cell that has one of some tags, for a hook to see.
    pub fn first_at(&self, cell: crate::world::Cell, tags: Tags) -> Option<ThingId> {
        let world = self.world.borrow();
        self.observed.list(&world, world.things_at(cell).filter(|&id| world[id].tags.meets(tags)).take(2));
        world.find(cell, tags)
    }

    /// A problem at a line of a mod.
    pub fn problem(&self, place: ModLine, message: impl Into<String>) -> Problem {
        self.sources.borrow().problem(place, message)
    }

    /// Charges the budget for work done outside Lua.
    pub fn spend(&self, work: usize) -> Result<(), Problem> {
        if self.budget.spend(work) { Ok(()) } else { Err(self.overspent()) }
    }

    #[cold]
    pub fn overspent(&self) -> Problem {
        self.endless(format!("the turn did not come to rest within {}", self.budget.describe()))
            .advise("look for a chain reaction that never ends; the turn was taken back")
    }

    /// A problem at the hook that keeps a turn going: the user's own, if one of those has a part in it.
    pub fn endless(&self, message: impl Into<String>) -> Problem {
        let actors = &self.pending.borrow().actors;
        let is_users = |place: &&ModLine| !is_bundled(&self.sources.borrow().source(**place).path);
        match actors.iter().rfind(is_users).or(actors.last()).copied().or(self.calls.get().1) {
            Some(place) => self.problem(place, message),
            None => Problem::new(message),
        }
    }

    /// Where a chain reaction ran out of budget in a bundled mod, the blame lies with what kept it going.
    pub fn blame(&self, problem: Problem) -> Problem {
        let is_bystander = problem.file().is_some_and(is_bundled) && !self.pending.borrow().actors.is_empty();
        if self.budget.is_spent() && is_bystander { self.overspent() } else { problem }
    }
}
