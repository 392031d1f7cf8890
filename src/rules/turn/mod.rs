//! The turn: an input, then beats until all is still, then the verdict.

mod beat;
mod glide;
mod notes;
mod plan;
mod step;
mod verdict;

use std::cmp::Reverse;

pub use beat::Beat;
pub use plan::Plan;
pub use step::step;
pub use verdict::objectives_hold;

use super::host::{Host, LookCache, Phase};
use super::model::traits::CONTROLLED;
use super::model::{Cause, Drives, Handle, HookKind, Intent, Selection, Status};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::world::{Cell, Dir, Pos, Savepoint, Tag, World, scramble};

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
        for hook in self.host.book().hooks.of(HookKind::Start) {
            self.host.derive()?;
            self.host.run(&hook.callback, Phase::Acting, None)?;
        }
        if !self.settle().map_err(|problem| self.host.blame(problem))? {
            let message = "the level never comes to rest at its start";
            return Err(self.host.endless(message).advise("look for a chain reaction that never ends"));
        }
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
        let (host, before) = (self.host, self.host.world.borrow().hash());
        let acted =
            || host.world.borrow().hash() != before || host.pending.borrow().verdict != Status::Playing;
        self.interpret(input)?;
        if !self.settle()? {
            return Ok(Outcome::Endless);
        }
        if acted() || self.host.pending.borrow().passed {
            for hook in self.host.book().hooks.of(HookKind::After) {
                self.host.run(&hook.callback, Phase::Acting, None)?;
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
        Ok(Outcome::Moved { mark, pushed: self.host.pending.borrow().pushed, status })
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
                let world = self.host.world.borrow();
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
            .host
            .book()
            .hooks
            .of(event)
            .iter()
            .filter(|hook| clicked.is_none_or(|tags| hook.onto.admits(tags)))
        {
            self.host.run(&hook.callback, Phase::Acting, argument)?;
        }
        Ok(())
    }

    fn drive(&self, dir: Dir) {
        let (world, mut pending, selected) =
            (self.host.world.borrow(), self.host.pending.borrow_mut(), self.host.selected.get());
        let selection = self.host.book().selection;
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
    fn settle(&mut self) -> Result<bool, Problem> {
        // Brent's cycle detection: compare with the state at the last power of two.
        let (mut beats, mut landmark) = (0_u64, None);
        loop {
            self.host.derive()?;
            if self.has_intents() {
                self.advance()?;
            } else if !self.rest()? {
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
    fn rest(&mut self) -> Result<bool, Problem> {
        for hook in self.host.book().hooks.of(HookKind::Rest) {
            let before = self.host.world.borrow().hash();
            self.host.run(&hook.callback, Phase::Acting, None)?;
            self.host.derive()?;
            let moved = self.has_intents() && self.advance()?;
            if moved || self.has_intents() || self.host.world.borrow().hash() != before {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays the waiting intents, and says whether anything moved.
    fn advance(&mut self) -> Result<bool, Problem> {
        let Buffers { plan, intents, starts } = &mut *self.buffers;
        intents.clear();
        std::mem::swap(intents, &mut self.host.pending.borrow_mut().intents);
        if intents.len() > 1 {
            let world = self.host.world.borrow();
            intents.sort_unstable_by_key(|intent| {
                (intent.dir, front_first(&world, intent), intent.thing, intent.cause)
            });
            if self.host.book().hooks.hear_moves() {
                let place = |intent: &Intent| (intent.dir, world[intent.thing].cell);
                for pair in intents.windows(2).filter(|pair| place(&pair[0]) == place(&pair[1])) {
                    self.host.observer.compare(&world, pair[0].thing, pair[1].thing);
                }
            }
        }
        earn(self.host, intents.len());
        if self.host.recorder.is_on() {
            if self.host.recorder.is_snapshot_due() {
                self.host.recorder.keep_snapshot(LookCache::default().looks(self.host)?);
            }
            self.host.recorder.next_beat();
            return Beat { host: self.host, plan }.play(intents);
        }
        match glide::glide(self.host, intents, starts) {
            Some(moved) => self.host.spend(intents.len()).map(|()| moved),
            None => Beat { host: self.host, plan }.play(intents),
        }
    }

    fn has_intents(&self) -> bool {
        !self.host.pending.borrow().intents.is_empty()
    }

    /// A hash of the position and of what is about to happen in it.
    fn fingerprint(&self) -> u64 {
        let world = self.host.world.borrow();
        self.host.pending.borrow().intents.iter().fold(world.hash(), |hash, intent| {
            let cell = world[intent.thing].cell.map_or(0, |cell| u64::from(cell.0));
            hash.wrapping_add(scramble(cell << 4 | (intent.dir as u64) << 2 | intent.cause as u64))
        })
    }
}

/// A key that puts each thing before those behind it. Cells are numbered rightwards and downwards.
fn front_first(world: &World, intent: &Intent) -> (Reverse<Option<Cell>>, Option<Cell>) {
    let cell = world[intent.thing].cell;
    if matches!(intent.dir, Dir::Right | Dir::Down) { (Reverse(cell), None) } else { (Reverse(None), cell) }
}

/// Adds to the budget for a beat's moves, for as many beats as it takes to go round the board. So a
/// landslide is no error however large, while a turn without end still runs out.
fn earn(host: &Host, moves: usize) {
    let (world, mut pending) = (host.world.borrow(), host.pending.borrow_mut());
    pending.beats += 1;
    if pending.beats <= 2 * (world.grid.width() + world.grid.height()) {
        host.budget.earn(moves.min(world.population()));
    }
}
