//! Plays beats until all is still.

use std::cmp::Reverse;

use super::beat::Beat;
use super::change::Baseline;
use super::patterns::Stages;
use super::{Buffers, glide};
use crate::problem::Problem;
use crate::rules::host::{Host, LookCache, Phase};
use crate::rules::model::{HookKind, MoveRequest};
use crate::world::{Cell, Dir, World, scramble};

/// Plays the waiting move requests, and all that follows from them.
pub struct Beats<'a> {
    pub host: &'a Host,
    pub buffers: &'a mut Buffers,
}

impl Beats<'_> {
    /// Plays beats until nothing more happens. Returns false if that would be never.
    pub fn settle(&mut self) -> Result<bool, Problem> {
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
        let Buffers { plan, requests, starts, patterns, .. } = &mut *self.buffers;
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
        if self.host.book().patterns.style.is_puzzlescript && requests.iter().all(|it| it.jump.is_none()) {
            return Stages::new(self.host, patterns).move_by_layers(requests);
        }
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
        host.budget.refill();
        host.recorder.keep_snapshot(LookCache::default().looks(host, None)?);
    }
    host.recorder.next_beat();
    Ok(())
}
