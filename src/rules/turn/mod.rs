//! The turn: an input, then beats until all is still, then the verdict.

mod beat;
mod glide;
mod plan;

use std::cmp::Reverse;

pub use plan::{Cause, Failure, Intent, Link, Move, Plan};

use super::book::{Drives, Selection};
use super::hooks::HookKind;
use super::host::{Host, Phase};
use super::lua::Handle;
use super::traits::CONTROLLED;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::world::{Cell, Dir, Pos, Savepoint, Tag, World, scramble};

/// How a level stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is open.
    #[default]
    Playing,
    /// It is won, perhaps with a mod's reason.
    Won(Option<String>),
    /// It is lost, for this reason.
    Lost(String),
}

/// What came of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It changed nothing.
    Nothing,
    /// It would have gone round in circles for ever, so it was taken back.
    Endless,
    /// It was a move, which rewinding to `mark` takes back.
    Moved { mark: Savepoint, pushed: bool, status: Status },
}

/// The buffers of a turn, kept from one to the next.
#[derive(Debug, Default)]
pub struct Buffers {
    plan: Plan,
    intents: Vec<Intent>,
    starts: Vec<Option<Cell>>,
}

impl Host {
    /// Plays a direction, action or click. The turn commits whole or is rolled back whole.
    pub fn turn(&self, input: Input, buffers: &mut Buffers) -> Result<Outcome, Problem> {
        self.budget.refill();
        if self.tracing.get() {
            self.open_trace();
        }
        let mark = self.world.borrow_mut().mark();
        let outcome = self.attempt(input, mark, buffers).map_err(|problem| self.blame(problem));
        if !matches!(outcome, Ok(Outcome::Moved { .. })) {
            self.world.borrow_mut().rewind(mark);
        }
        self.forget_turn();
        outcome
    }

    /// Runs the `start` hooks and lets the board settle, which gives the level's first position.
    pub fn start(&self, buffers: &mut Buffers) -> Result<Status, Problem> {
        self.budget.refill();
        for hook in self.book().hooks.of(HookKind::Start) {
            self.derive()?;
            self.act(&hook.callback, ())?;
        }
        if !self.settle(buffers).map_err(|problem| self.blame(problem))? {
            let message = "the level never comes to rest at its start";
            return Err(self.endless(message).advise("look for a chain reaction that never ends"));
        }
        self.start_waiting();
        let status = self.judge()?;
        self.forget_turn();
        self.world.borrow_mut().begin();
        Ok(status)
    }

    /// Brings the granted traits up to date.
    #[inline]
    pub fn derive(&self) -> Result<(), Problem> {
        if self.is_derived() { Ok(()) } else { self.derive_afresh() }
    }

    #[inline]
    pub fn is_derived(&self) -> bool {
        self.book().hooks.of(HookKind::Derive).is_empty()
            || self.derived.get() == Some(self.world.borrow().version())
    }

    #[inline(never)]
    pub fn derive_afresh(&self) -> Result<(), Problem> {
        self.world.borrow_mut().revoke_grants();
        for hook in self.book().hooks.of(HookKind::Derive) {
            self.call::<()>(&hook.callback, Phase::Deriving, ())?;
        }
        self.derived.set(Some(self.world.borrow().version()));
        Ok(())
    }

    fn attempt(&self, input: Input, mark: Savepoint, buffers: &mut Buffers) -> Result<Outcome, Problem> {
        let before = self.world.borrow().hash();
        let acted =
            || self.world.borrow().hash() != before || self.pending.borrow().verdict != Status::Playing;
        self.interpret(input)?;
        if !self.settle(buffers)? {
            return Ok(Outcome::Endless);
        }
        if acted() || self.pending.borrow().passed {
            for hook in self.book().hooks.of(HookKind::After) {
                self.act(&hook.callback, ())?;
                if !self.settle(buffers)? {
                    return Ok(Outcome::Endless);
                }
            }
        }
        if !acted() {
            return Ok(Outcome::Nothing);
        }
        self.stop_waiting(mark);
        let status = self.judge()?;
        Ok(Outcome::Moved { mark, pushed: self.pending.borrow().pushed, status })
    }

    /// Works out what the player means.
    fn interpret(&self, input: Input) -> Result<(), Problem> {
        let mut clicked = None;
        let (event, argument) = match input {
            Input::Go(dir) => {
                self.drive(dir);
                (HookKind::Input, Some(Handle::Dir(dir)))
            }
            Input::Click { x, y } => {
                let world = self.world.borrow();
                let cell = world.grid.cell(Pos::new(x.into(), y.into()));
                let Some(cell) = cell.filter(|&cell| !world.tags_at(cell).has(Tag::OUTSIDE)) else {
                    return Ok(());
                };
                clicked = Some(world.tags_at(cell));
                (HookKind::Click, Some(Handle::Cell(cell)))
            }
            _ => (HookKind::Action, None),
        };
        for hook in self
            .book()
            .hooks
            .of(event)
            .iter()
            .filter(|hook| clicked.is_none_or(|tags| hook.onto.admits(tags)))
        {
            self.act(&hook.callback, argument)?;
        }
        Ok(())
    }

    fn drive(&self, dir: Dir) {
        let (world, mut pending, selected) =
            (self.world.borrow(), self.pending.borrow_mut(), self.selected.get());
        let selection = self.book().selection;
        world.tagged(CONTROLLED).for_each(|thing| {
            let obeys = match selection {
                Some(Selection { kind, drives }) if kind == world[thing].kind && drives != Drives::All => {
                    (selected == Some(thing)) == (drives == Drives::Selected)
                }
                _ => true,
            };
            if obeys {
                pending.intents.push(Intent { thing, dir, cause: Cause::Go });
            }
        });
    }

    /// Plays beats until nothing more happens. Returns false if that would be never.
    fn settle(&self, buffers: &mut Buffers) -> Result<bool, Problem> {
        // Brent's cycle detection: compare with the state at the last power of two.
        let (mut beats, mut landmark) = (0_u64, None);
        loop {
            self.derive()?;
            if self.has_intents() {
                self.advance(buffers)?;
            } else if !self.rest(buffers)? {
                return Ok(true);
            }
            beats += 1;
            if beats >= 8 {
                let state = self.fingerprint();
                if landmark == Some(state) {
                    return Ok(false);
                }
                if beats.is_power_of_two() {
                    landmark = Some(state);
                }
            }
        }
    }

    /// Runs `rest` hooks until one achieves something, and says whether one did.
    fn rest(&self, buffers: &mut Buffers) -> Result<bool, Problem> {
        for hook in self.book().hooks.of(HookKind::Rest) {
            let before = self.world.borrow().hash();
            self.act(&hook.callback, ())?;
            self.derive()?;
            let moved = self.has_intents() && self.advance(buffers)?;
            if moved || self.has_intents() || self.world.borrow().hash() != before {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays the waiting intents, and says whether anything moved.
    fn advance(&self, buffers: &mut Buffers) -> Result<bool, Problem> {
        let Buffers { plan, intents, starts } = buffers;
        intents.clear();
        std::mem::swap(intents, &mut self.pending.borrow_mut().intents);
        if intents.len() > 1 {
            let world = self.world.borrow();
            intents.sort_unstable_by_key(|intent| {
                (intent.dir, front_first(&world, intent), intent.thing, intent.cause)
            });
            if self.hears_moves() {
                let place = |intent: &Intent| (intent.dir, world[intent.thing].cell);
                for pair in intents.windows(2).filter(|pair| place(&pair[0]) == place(&pair[1])) {
                    self.observed.compare(&world, pair[0].thing, pair[1].thing);
                }
            }
        }
        self.earn(intents.len());
        if self.tracing.get() {
            self.next_beat()?;
            return self.beat(intents, plan);
        }
        match self.glide(intents, starts) {
            Some(moved) => self.spend(intents.len()).map(|()| moved),
            None => self.beat(intents, plan),
        }
    }

    /// Adds to the budget for a beat's moves, for as many beats as it takes to go round the board. So a
    /// landslide is no error however large, while a turn without end still runs out.
    fn earn(&self, moves: usize) {
        let (world, mut pending) = (self.world.borrow(), self.pending.borrow_mut());
        pending.beats += 1;
        if pending.beats <= 2 * (world.grid.width() + world.grid.height()) {
            self.budget.earn(moves.min(world.population()));
        }
    }

    fn has_intents(&self) -> bool {
        !self.pending.borrow().intents.is_empty()
    }

    /// A hash of the position and of what is about to happen in it.
    fn fingerprint(&self) -> u64 {
        let world = self.world.borrow();
        self.pending.borrow().intents.iter().fold(world.hash(), |hash, intent| {
            let cell = world[intent.thing].cell.map_or(0, |cell| u64::from(cell.0));
            hash.wrapping_add(scramble(cell << 4 | (intent.dir as u64) << 2 | intent.cause as u64))
        })
    }

    fn forget_turn(&self) {
        let mut pending = self.pending.borrow_mut();
        pending.intents.clear();
        pending.recruits.clear();
        pending.actors.clear();
        (pending.verdict, pending.beats) = (Status::Playing, 0);
        (pending.vetoed, pending.pushed, pending.passed) = (false, false, false);
    }
}

/// A key that puts each thing before those behind it. Cells are numbered rightwards and downwards.
fn front_first(world: &World, intent: &Intent) -> (Reverse<Option<Cell>>, Option<Cell>) {
    let cell = world[intent.thing].cell;
    if matches!(intent.dir, Dir::Right | Dir::Down) { (Reverse(cell), None) } else { (Reverse(None), cell) }
}
