//! The turn: an input, then beats until all is still, then the verdict.

mod beat;
mod bodies;
mod change;
mod glide;
mod input;
mod notes;
mod plan;
mod stride;
#[cfg(test)]
mod testing;
mod verdict;

use std::cmp::Reverse;

pub use beat::Beat;
pub use bodies::{carried, heading};
pub use plan::Plan;
pub use verdict::objectives_hold;

use super::host::{Host, LookCache, Phase};
use super::model::{HookKind, MoveRequest, Status};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::world::{Cell, Dir, Savepoint, World, scramble};
use change::Baseline;

/// What came of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The input changed nothing.
    Nothing,
    /// The turn would never have ended, so it was rolled back.
    Endless,
    /// The turn changed something, which rewinding to `mark` undoes. It counts as a move unless it is free.
    Moved { mark: Savepoint, pushed: bool, is_free: bool, status: Status },
}

/// The buffers of a turn, kept from one to the next.
#[derive(Debug, Default)]
pub struct Buffers {
    plan: Plan,
    requests: Vec<MoveRequest>,
    starts: Vec<Option<Cell>>,
}

/// Plays one turn, or the level's start.
pub struct Turn<'a> {
    pub host: &'a Host,
    pub buffers: &'a mut Buffers,
}

impl Turn<'_> {
    /// Plays a direction, action or click. The turn commits whole or is rolled back whole.
    pub fn play(&mut self, input: Input) -> Result<Outcome, Problem> {
        self.host.budget.refill();
        if self.host.recorder.is_on() {
            self.host.recorder.open_trace();
        }
        let mark = self.host.world.borrow_mut().mark();
        if let Input::Go(dir) = input
            && let Some(outcome) = stride::stride(self.host, dir, mark)
        {
            return Ok(outcome);
        }
        let outcome = self.attempt(input, mark).map_err(|problem| self.host.blame(problem));
        if !matches!(outcome, Ok(Outcome::Moved { .. })) {
            self.host.world.borrow_mut().rewind(mark);
        }
        self.host.pending.borrow_mut().clear();
        outcome
    }

    /// Runs the `start` hooks and lets the board settle, which gives the level's first position.
    pub fn start(&mut self) -> Result<Status, Problem> {
        self.host.budget.refill();
        let hooks = self.host.book().hooks.of(HookKind::Start);
        for (hook, done) in hooks.iter().zip(1..) {
            self.host.derive()?;
            self.host.run(&hook.callback, Phase::Acting, &[])?;
            self.host.derivation.set_starts_done(done, hooks.len());
        }
        if !hooks.is_empty() {
            self.host.derive()?;
            self.host.quotas.borrow_mut().raise(&self.host.book().objectives, &self.host.world.borrow());
        }
        if !self.settle().map_err(|problem| self.host.blame(problem))? {
            let message = "the level never comes to rest at its start";
            return Err(self.host.endless(message).advise("look for a chain reaction that never ends"));
        }
        // Until now any hook could keep something in a local, where a `derive` hook's reading is not followed.
        self.host.derivation.forget();
        self.host.derive()?;
        self.host
            .quotas
            .borrow_mut()
            .start_waiting(&self.host.book().objectives, &mut self.host.world.borrow_mut());
        let status = verdict::judge(self.host)?;
        self.host.pending.borrow_mut().clear();
        self.host.world.borrow_mut().begin();
        Ok(status)
    }

    fn attempt(&mut self, input: Input, mark: Savepoint) -> Result<Outcome, Problem> {
        if input == Input::Tick && self.host.book().tick.is_none() {
            return Ok(Outcome::Nothing);
        }
        let (host, before) = (self.host, Baseline::new(self.host));
        let acted = || before.has_changed(host) || host.pending.borrow().verdict != Status::Playing;
        let is_free = input::interpret(self.host, input)?;
        if !self.settle()? {
            return Ok(Outcome::Endless);
        }
        if !is_free && (acted() || self.host.pending.borrow().passed) {
            for hook in self.host.book().hooks.of(HookKind::After) {
                self.host.run(&hook.callback, Phase::Acting, &[])?;
                if !self.settle()? {
                    return Ok(Outcome::Endless);
                }
            }
        }
        if !acted() {
            return Ok(Outcome::Nothing);
        }
        self.host.quotas.borrow().stop_waiting(mark, &mut self.host.world.borrow_mut());
        let status = verdict::judge(self.host)?;
        Ok(Outcome::Moved { mark, pushed: self.host.pending.borrow().pushed, is_free, status })
    }

    /// Plays beats until nothing more happens. Returns false if that would be never.
    fn settle(&mut self) -> Result<bool, Problem> {
        // Brent's cycle detection: compare with the state at the last power of two.
        let (mut beats, mut earlier) = (0_u64, None::<(u64, Baseline)>);
        loop {
            self.host.derive()?;
            if self.has_requests() {
                self.advance()?;
            } else if !self.rest()? {
                return Ok(true);
            }
            beats += 1;
            if beats >= 8 {
                let state = self.fingerprint();
                if earlier.as_ref().is_some_and(|(old, then)| *old == state && !then.has_changed(self.host)) {
                    return Ok(false);
                }
                if beats.is_power_of_two() {
                    earlier = Some((state, Baseline::new(self.host)));
                }
            }
        }
    }

    /// Runs `rest` hooks until one achieves something, and says whether one did.
    fn rest(&mut self) -> Result<bool, Problem> {
        for hook in self.host.book().hooks.of(HookKind::Rest) {
            let before = Baseline::new(self.host);
            self.host.run(&hook.callback, Phase::Acting, &[])?;
            self.host.derive()?;
            let moved = self.has_requests() && self.advance()?;
            if moved || self.has_requests() || before.has_changed(self.host) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays the waiting move requests, and says whether anything moved.
    fn advance(&mut self) -> Result<bool, Problem> {
        let Buffers { plan, requests, starts } = &mut *self.buffers;
        requests.clear();
        std::mem::swap(requests, &mut self.host.pending.borrow_mut().requests);
        if requests.len() > 1 {
            let world = self.host.world.borrow();
            requests.sort_unstable_by_key(|request| {
                (request.dir, front_first(&world, request), request.thing, request.cause, request.jump)
            });
            if self.host.book().hooks.depend_on_move_order() {
                let place = |request: &MoveRequest| (request.dir, world[request.thing].cell);
                for pair in requests.windows(2).filter(|pair| place(&pair[0]) == place(&pair[1])) {
                    self.host.observer.compare(&world, pair[0].thing, pair[1].thing);
                }
            }
        }
        extend_budget(self.host, requests.len());
        if self.host.recorder.is_on() {
            next_beat(self.host)?;
            return Beat { host: self.host, plan }.play(requests);
        }
        match glide::glide(self.host, requests, starts) {
            Some(moved) => self.host.spend(requests.len()).map(|()| moved),
            None => Beat { host: self.host, plan }.play(requests),
        }
    }

    fn has_requests(&self) -> bool {
        !self.host.pending.borrow().requests.is_empty()
    }

    /// A hash of the position and of what is about to happen in it.
    fn fingerprint(&self) -> u64 {
        let world = self.host.world.borrow();
        self.host.pending.borrow().requests.iter().fold(world.hash(), |hash, request| {
            let cell = world[request.thing].cell.map_or(0, |cell| u64::from(cell.0));
            let jump = request.jump.map_or(0, |cell| u64::from(cell.0));
            let what = scramble(jump << 32 | cell << 5 | (request.dir as u64) << 3 | request.cause as u64);
            let who = world.number(request.thing).map_or(0, |_| u64::from(request.thing.0));
            hash.wrapping_add(scramble(what ^ who))
        })
    }
}

/// A key that puts each thing before those behind it. Cells are numbered rightwards and downwards.
fn front_first(world: &World, request: &MoveRequest) -> (Reverse<Option<Cell>>, Option<Cell>) {
    let cell = world[request.thing].cell;
    if matches!(request.dir, Dir::Right | Dir::Down) { (Reverse(cell), None) } else { (Reverse(None), cell) }
}

/// Adds to the budget for a beat's moves, for as many beats as it takes to go round the board. So a
/// long slide of many things is no error, while a turn without end still runs out.
fn extend_budget(host: &Host, moves: usize) {
    let (world, mut pending) = (host.world.borrow(), host.pending.borrow_mut());
    pending.beats += 1;
    if pending.beats <= 2 * (world.grid.width() + world.grid.height()) {
        host.budget.earn(moves.min(world.population()));
    }
}

/// Ends a beat of the trace. A snapshot must not change play, so it is left out where that would derive anew.
pub fn next_beat(host: &Host) -> Result<(), Problem> {
    if host.recorder.is_snapshot_due() && host.is_derived() {
        host.recorder.keep_snapshot(LookCache::default().looks(host, None)?);
    }
    host.recorder.next_beat();
    Ok(())
}
