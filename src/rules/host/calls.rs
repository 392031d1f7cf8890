//! The mod's function that is running, and what it may do.

use std::cell::Cell;

use super::clipped;
use crate::problem::Problem;
use crate::rules::model::{Handle, ModLine, Move};
use crate::world::ThingId;

/// What the Lua code that is running may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Declare. There is no board yet.
    #[default]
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

/// The move that the running hook was given.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// Tells this move's handle from those of earlier ones.
    pub serial: u32,
    pub step: Move,
    /// The solid thing in its way.
    pub by: Option<ThingId>,
}

/// What a function of the API does, which decides where it may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Reads,
    Recruits,
    Grants,
    Changes,
}

/// Tracks which function of a mod is running, and in which phase.
#[derive(Debug, Default)]
pub struct Calls {
    phase: Cell<Phase>,
    subject: Cell<Option<Subject>>,
    count: Cell<u32>,
    /// Where the function that was last called was declared.
    last: Cell<Option<ModLine>>,
}

impl Calls {
    pub fn end_loading(&self) {
        self.phase.set(Phase::Asking);
    }

    /// A number that differs after any call.
    pub fn count(&self) -> u32 {
        self.count.get()
    }

    pub fn last(&self) -> Option<ModLine> {
        self.last.get()
    }

    /// Runs `call` in a phase, as the mod's function that was declared at `place`.
    #[inline]
    pub fn make<R>(&self, place: ModLine, phase: Phase, call: impl FnOnce() -> R) -> R {
        self.count.set(self.count.get().wrapping_add(1));
        self.last.set(Some(place));
        let outer = self.phase.replace(phase);
        let result = call();
        self.phase.set(outer);
        result
    }

    /// Runs `call` with a handle for a move, which is valid only during that call.
    pub fn about<R>(&self, step: Move, by: Option<ThingId>, call: impl FnOnce(Handle) -> R) -> R {
        let serial = self.count() & Handle::MAX_PAYLOAD;
        let outer = self.subject.replace(Some(Subject { serial, step, by }));
        let result = call(Handle::Move(serial));
        self.subject.set(outer);
        result
    }

    /// The move behind a handle.
    pub fn subject(&self, serial: u32) -> Result<Subject, Problem> {
        self.subject.get().filter(|subject| subject.serial == serial).ok_or_else(|| {
            Problem::new("this move is over")
                .advise("a move lasts only for its hook: keep `move.thing` or `move.dir` instead")
        })
    }

    /// Whether the running code may use the API in this way.
    #[inline]
    pub fn is_permitted(&self, access: Access) -> bool {
        match access {
            Access::Reads => self.phase.get() != Phase::Loading,
            Access::Recruits => self.phase.get() == Phase::Trying,
            Access::Grants => self.phase.get() == Phase::Deriving,
            Access::Changes => self.phase.get() == Phase::Acting,
        }
    }

    /// Fails, naming the function, if the running code may not use the API in this way.
    #[inline]
    pub fn permit(&self, access: Access, name: &str) -> Result<(), Problem> {
        if self.is_permitted(access) { Ok(()) } else { Err(self.refusal(access, name)) }
    }

    #[cold]
    fn refusal(&self, access: Access, name: &str) -> Problem {
        let (why, advice) = match (access, self.phase.get()) {
            (Access::Reads, _) | (_, Phase::Loading) => (
                "needs the board, which is not there while a mod loads",
                "move it into a hook such as `on(\"start\", ...)`",
            ),
            (Access::Recruits, _) => {
                ("works only in a `try` hook", "elsewhere, `thing:go(dir)` starts a move")
            }
            (Access::Grants, _) => (
                "works only in a `derive` hook",
                "to change a trait for good, set it like a field: `thing.solid = true`",
            ),
            (Access::Changes, _) => (
                "changes the game, and this code only answers a question",
                "make changes in `start`, `input`, `action`, `click`, `moved`, `blocked`, `rest` or `after`",
            ),
        };
        Problem::new(clipped(&format!("`{name}` {why}"))).advise(advice)
    }
}
