//! The state that the turn and the Lua API share.

mod budget;
mod calls;
mod derivation;
mod look_cache;
mod observer;
mod pending;
mod quotas;
mod recorder;
mod round_looks;
mod sources;

use std::cell::{Cell, OnceCell, RefCell};

pub use calls::{Access, Phase, Subject};
pub use derivation::Notes;
pub use look_cache::{LookCache, working_looks};
pub use observer::{Observed, Observer};
pub use quotas::Quotas;
pub use recorder::Recorder;
pub use round_looks::RoundLooks;
pub use sources::{MissingName, Sources, clipped};

use super::mod_files::is_bundled;
use super::model::{Callback, Handle, HookKind, ModFunction, ModLine, Rulebook};
use crate::problem::Problem;
use crate::world::{self, ThingId, World};
use budget::Budget;

/// The engine's side of the Lua API: a level's world and rules. No borrow is held while Lua runs, since Lua calls back.
#[derive(Debug, Default)]
pub struct Host {
    pub world: RefCell<World>,
    book: OnceCell<Rulebook>,
    pub selected: Cell<Option<ThingId>>,
    /// A mod has set a checkpoint since this was last cleared.
    pub has_checkpoint: Cell<bool>,
    pub quotas: RefCell<Quotas>,
    pub pending: RefCell<pending::Pending>,
    pub sources: Sources,
    pub calls: calls::Calls,
    pub budget: Budget,
    pub recorder: Recorder,
    pub round_looks: RoundLooks,
    pub derivation: derivation::Derivation,
    pub observer: Observer,
    /// The cell whose looks are being asked for, as long as the mods have read nothing beyond it.
    pub look_scope: Cell<Option<world::Cell>>,
    /// The things that the last query has listed. It is kept so that queries do not allocate.
    pub found: RefCell<Vec<ThingId>>,
    /// The things that the mods held in Lua when the level had started, in order.
    remembered: OnceCell<Vec<ThingId>>,
    /// Whether it derives and compares positions in full, for tests to check the short cuts against.
    #[cfg(test)]
    pub is_reference: Cell<bool>,
}

impl Host {
    /// A host for a board with `cells` cells, with no rules or things yet.
    pub fn new(cells: usize) -> Self {
        Self { budget: Budget::for_board(cells), ..Self::default() }
    }

    /// Ends the loading: from now on mods can look at the board, and cannot declare.
    pub fn begin(&self, book: Rulebook, world: World) {
        self.book.get_or_init(|| book);
        self.world.replace(world);
        self.calls.end_loading();
    }

    pub fn book(&self) -> &Rulebook {
        self.book.get().expect("the phase keeps Lua off the board until the mods have loaded")
    }

    /// Records the things that the mods hold in Lua, in order. Only the first call counts.
    pub fn remember(&self, things: Vec<ThingId>) {
        self.remembered.get_or_init(|| things);
    }

    pub fn remembered(&self) -> &[ThingId] {
        self.remembered.get().map_or(&[], Vec::as_slice)
    }

    /// Calls a mod's function, which may only look at the board.
    #[inline]
    pub fn ask<R>(&self, callback: &Callback, question: impl FnOnce(&dyn ModFunction) -> R) -> R {
        self.calls.make(callback.place, Phase::Asking, || question(&*callback.function))
    }

    /// Calls a hook for its effects. Returns whether it changed something or set something moving.
    #[inline]
    pub fn run(&self, callback: &Callback, phase: Phase, arguments: &[Handle]) -> Result<bool, Problem> {
        let progress = || (self.world.borrow().version(), self.pending.borrow().requests.len());
        let before = progress();
        self.calls.make(callback.place, phase, || callback.function.run(arguments))?;
        let has_acted = phase == Phase::Acting && progress() != before;
        if has_acted {
            let actors = &mut self.pending.borrow_mut().actors;
            actors.retain(|&place| place != callback.place);
            actors.push(callback.place);
        }
        Ok(has_acted)
    }

    #[inline]
    pub fn is_derived(&self) -> bool {
        #[cfg(test)]
        if self.is_reference.get() {
            self.derivation.forget_if_repeatable(&self.world.borrow());
        }
        !self.book().hooks.has(HookKind::Derive) || self.derivation.holds(&self.world.borrow())
    }

    /// Brings the granted traits up to date.
    #[inline]
    pub fn derive(&self) -> Result<(), Problem> {
        if self.is_derived() { Ok(()) } else { self.derive_afresh() }
    }

    #[inline(never)]
    pub fn derive_afresh(&self) -> Result<(), Problem> {
        self.world.borrow_mut().revoke_grants();
        self.derivation.begin();
        let result = self.run_derive_hooks();
        self.derivation
            .end(&mut self.world.borrow_mut(), result.is_ok() && self.book().hooks.has(HookKind::Derive));
        result
    }

    /// Runs the `derive` hooks. While the level starts, each waits for its own mod's `start` hooks. It may also need what
    /// another mod's sets up, so an error counts only if it is still there when all have run.
    fn run_derive_hooks(&self) -> Result<(), Problem> {
        let (book, starts_done) = (self.book(), self.derivation.starts_done());
        for (hook, &awaited) in book.hooks.of(HookKind::Derive).iter().zip(&book.starts_before_derive) {
            if starts_done.is_none_or(|done| done >= awaited)
                && let Err(problem) = self.run(&hook.callback, Phase::Deriving, &[])
                && (starts_done.is_none() || self.budget.is_spent())
            {
                return Err(problem);
            }
        }
        Ok(())
    }

    /// Charges the budget for work done outside Lua.
    pub fn spend(&self, work: usize) -> Result<(), Problem> {
        if self.budget.spend(work) { Ok(()) } else { Err(self.overspent()) }
    }

    /// Counts an event, if a search is to avoid it.
    pub fn raise_event(&self, name: &str) {
        if self.book().avoided.as_ref().is_some_and(|avoided| avoided.name == name) {
            self.pending.borrow_mut().avoided_events += 1;
        }
    }

    #[cold]
    pub fn overspent(&self) -> Problem {
        self.endless(format!("the turn did not come to rest within {}", self.budget.describe()))
            .advise("look for a chain reaction that never ends; the turn was taken back")
    }

    /// A problem at the hook that keeps a turn going: the user's own, if one of those has a part in it.
    pub fn endless(&self, message: impl Into<String>) -> Problem {
        let actors = &self.pending.borrow().actors;
        let is_users = |place: &&ModLine| !is_bundled(&self.sources.source(**place).path);
        match actors.iter().rfind(is_users).or(actors.last()).copied().or(self.calls.last()) {
            Some(place) => self.sources.problem(place, message),
            None => Problem::new(message),
        }
    }

    /// Moves a spent budget's error from a bundled mod to the hook that kept the chain reaction going.
    pub fn blame(&self, problem: Problem) -> Problem {
        let is_in_bundled_mod =
            problem.file().is_some_and(is_bundled) && !self.pending.borrow().actors.is_empty();
        if self.budget.is_spent() && is_in_bundled_mod { self.overspent() } else { problem }
    }
}
