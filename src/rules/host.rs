//! The state that the turn and the Lua API share.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use mlua::{FromLuaMulti, IntoLuaMulti};

use super::book::Rulebook;
use super::budget::Budget;
use super::hooks::Callback;
use super::lua::{Place, Sources};
use super::objectives::Quota;
use super::trace::Recorder;
use super::turn::{Intent, Move, Plan, Status};
use crate::problem::Problem;
use crate::world::{ThingId, World};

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
    /// What the running `try` hook has recruited, and whether it needs each.
    pub recruits: Vec<(Intent, bool)>,
    /// Whether the running `try` hook has vetoed its move.
    pub vetoed: bool,
    /// What `win()` and `lose()` have said.
    pub verdict: Status,
    pub pushed: bool,
    /// The input counts as a move even if only `after` hooks change anything.
    pub passed: bool,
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
    /// The fields that hooks have read or written, if a search wants to know.
    pub touched: RefCell<Option<Vec<Arc<str>>>>,
    /// The cell whose looks are being asked for, as long as the mods have read nothing beyond it.
    pub gaze: Cell<Option<crate::world::Cell>>,
    /// Whether turns are being traced.
    pub tracing: Cell<bool>,
    pub recorder: RefCell<Recorder>,
    /// How many callbacks have run, and where the last was declared.
    pub calls: Cell<(u32, Option<Place>)>,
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
            touched: RefCell::default(),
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

    /// A problem at a line of a mod.
    pub fn problem(&self, place: Place, message: impl Into<String>) -> Problem {
        self.sources.borrow().problem(place, message)
    }

    /// Charges the budget for work done outside Lua.
    pub fn spend(&self, work: usize) -> Result<(), Problem> {
        if self.budget.spend(work) { Ok(()) } else { Err(self.overspent()) }
    }

    #[cold]
    fn overspent(&self) -> Problem {
        let message = format!("the turn did not come to rest within {}", self.budget.describe());
        let problem = match self.calls.get().1 {
            Some(place) => self.problem(place, message),
            None => Problem::new(message),
        };
        problem.advise("look for a chain reaction that never ends; the turn was taken back")
    }
}
