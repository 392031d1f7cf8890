//! The turn: an input, then a round of rules and beats, then the verdict. A rule's `again` adds further rounds.

mod beat;
mod bodies;
mod change;
mod glide;
mod input;
mod notes;
mod patterns;
mod plan;
mod round;
mod settle;
mod stride;
mod stuck;
#[cfg(test)]
mod testing;
mod verdict;

pub use beat::Beat;
pub use bodies::{carried, heading};
pub use plan::Plan;
pub use settle::next_beat;
pub use verdict::objectives_hold;

use super::host::{Host, Phase};
use super::model::{HookKind, MoveRequest, Status};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::world::{Cell, Savepoint};
use change::Baseline;
use patterns::PatternState;
use round::{End, Prompt, Rounds};
use settle::Beats;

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
    pub patterns: PatternState,
    /// Where the controlled things were before the input, if one of them must move.
    controlled_cells: Vec<Cell>,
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
            && let Some(outcome) = stride::stride(self.host, &mut self.buffers.patterns, dir, mark)
        {
            return Ok(outcome);
        }
        if matches!(input, Input::Go(dir) if stuck::is_stuck(self.host, dir)) {
            return Ok(Outcome::Nothing);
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
        let opening = self.open().map_err(|problem| self.host.blame(problem))?.ok_or_else(|| {
            let message = "the level never comes to rest at its start";
            self.host.endless(message).advise("look for a chain reaction that never ends")
        })?;
        // Until now any hook could keep something in a local, where a `derive` hook's reading is not followed.
        self.host.derivation.forget();
        self.host.derive()?;
        self.host
            .quotas
            .borrow_mut()
            .start_waiting(&self.host.book().objectives, &mut self.host.world.borrow_mut());
        let is_judged = !self.host.book().patterns.style.is_puzzlescript;
        let status = if is_judged { verdict::judge(self.host)? } else { opening };
        let status = verdict::count_avoided_events(self.host, status);
        self.host.pending.borrow_mut().clear();
        self.host.world.borrow_mut().begin();
        Ok(status)
    }

    /// Lets the board settle at the level's start, and runs the rules if they ask for that. `None` if it never comes to rest.
    fn open(&mut self) -> Result<Option<Status>, Problem> {
        let (host, style) = (self.host, self.host.book().patterns.style);
        if !(Beats { host, buffers: self.buffers }).settle()? {
            return Ok(None);
        }
        if !style.runs_at_start {
            return Ok(Some(Status::Playing));
        }
        let mut rounds = Rounds { host, buffers: self.buffers };
        let end = rounds.play_unprompted(Prompt::Start)?;
        if style.is_puzzlescript {
            host.pending.borrow_mut().verdict = Status::Playing;
        }
        Ok(match end {
            End::Endless => None,
            // PuzzleScript games end on levels that are nothing but an endless animation.
            End::Again => rounds.play_again()?.or(style.is_puzzlescript.then_some(Status::Playing)),
            End::Cancelled | End::Done => Some(Status::Playing),
        })
    }

    fn attempt(&mut self, input: Input, mark: Savepoint) -> Result<Outcome, Problem> {
        if input == Input::Tick && self.host.book().tick.is_none() {
            return Ok(Outcome::Nothing);
        }
        let (host, before) = (self.host, Baseline::new(self.host));
        let mut rounds = Rounds { host, buffers: self.buffers };
        rounds.note_controlled(input);
        let is_free = input::interpret(host, input)?;
        let prompt = Prompt::of(input, is_free, &before, host);
        let end = rounds.play(prompt, &before)?;
        let has_acted = match end {
            End::Endless => return Ok(Outcome::Endless),
            End::Cancelled => return Ok(Outcome::Nothing),
            End::Again => true,
            End::Done => before.has_acted(host),
        };
        let is_always_judged = host.book().patterns.style.is_puzzlescript && prompt.runs_rules();
        if !has_acted && !is_always_judged {
            return Ok(Outcome::Nothing);
        }
        host.quotas.borrow().stop_waiting(mark, &mut host.world.borrow_mut());
        let status = match verdict::judge(host)? {
            Status::Playing if end == End::Again => rounds.play_again()?,
            Status::Playing if !has_acted => return Ok(Outcome::Nothing),
            status => Some(status),
        };
        let status = status.map(|status| verdict::count_avoided_events(host, status));
        let pushed = host.pending.borrow().pushed;
        Ok(status.map_or(Outcome::Endless, |status| Outcome::Moved { mark, pushed, is_free, status }))
    }
}
