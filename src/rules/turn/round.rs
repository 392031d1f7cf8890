//! One round of a turn: the ordinary rules, beats until all is still, the late rules, the `after` hooks and the commands.

use super::change::Baseline;
use super::patterns::{Stages, checkpoint};
use super::settle::Beats;
use super::{Buffers, verdict};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::host::{Host, Phase};
use crate::rules::model::trace::{Happening, Note};
use crate::rules::model::traits::CONTROLLED;
use crate::rules::model::{HookKind, Status};
use crate::rules::pattern::Commands;

/// After how many rounds of `again` a turn counts as endless.
const MAX_ROUNDS: u32 = 4096;
/// How many rounds are played between two looks at the clock.
const CLOCK_INTERVAL: u32 = 16;

/// What a round follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// An input that only free hooks have acted on.
    Free,
    /// An input that means nothing to the level, such as a click on nothing.
    Ignored,
    ActionKey,
    /// Any other input.
    Other,
    Again,
    Start,
}

impl Prompt {
    /// What an input amounts to, once the hooks have had it.
    #[inline]
    pub fn of(input: Input, is_free: bool, before: &Baseline, host: &Host) -> Self {
        let patterns = &host.book().patterns;
        let is_heard = || {
            let pending = host.pending.borrow();
            pending.passed || !pending.requests.is_empty() || before.has_acted(host)
        };
        match input {
            _ if is_free => Self::Free,
            Input::Action if !patterns.style.has_no_action_key => Self::ActionKey,
            Input::Go(_) => Self::Other,
            _ if patterns.are_used() && is_heard() => Self::Other,
            _ => Self::Ignored,
        }
    }

    pub fn runs_rules(self) -> bool {
        !matches!(self, Self::Free | Self::Ignored)
    }
}

/// How a round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Done,
    /// Something has changed, and a rule asks for another round.
    Again,
    /// The round must be taken back.
    Cancelled,
    Endless,
}

pub struct Rounds<'a> {
    pub host: &'a Host,
    pub buffers: &'a mut Buffers,
}

impl Rounds<'_> {
    /// Notes where the controlled things are before an input, if it is cancelled unless one of them moves.
    #[inline]
    pub fn note_controlled(&mut self, input: Input) {
        self.buffers.controlled_cells.clear();
        if self.host.book().patterns.style.must_move && matches!(input, Input::Go(_) | Input::Action) {
            let world = self.host.world.borrow();
            self.buffers.controlled_cells.extend(world.tagged(CONTROLLED).filter_map(|id| world[id].cell));
        }
    }

    #[inline]
    pub fn play(&mut self, prompt: Prompt, before: &Baseline) -> Result<End, Problem> {
        let (host, patterns) = (self.host, &self.host.book().patterns);
        let runs_rules = patterns.are_used() && prompt.runs_rules();
        let mut is_world_behind = false;
        if runs_rules {
            let mut stages = Stages::new(host, &mut self.buffers.patterns);
            is_world_behind = stages.run_ordinary(prompt == Prompt::ActionKey, &mut self.buffers.plan)?;
            if stages.is_cancelled() {
                return self.obey(prompt, before);
            }
        }
        if !is_world_behind && !self.settle()? {
            return Ok(End::Endless);
        }
        let is_forced = runs_rules && patterns.style.is_puzzlescript || host.pending.borrow().passed;
        if prompt != Prompt::Free && (is_forced || before.has_acted(host)) {
            if patterns.are_used() {
                let mut stages = Stages::new(host, &mut self.buffers.patterns);
                if !runs_rules {
                    stages.take_commands();
                }
                stages.run_late(is_world_behind)?;
                if stages.is_cancelled() {
                    return self.obey(prompt, before);
                }
                if !self.settle()? {
                    return Ok(End::Endless);
                }
            }
            for hook in host.book().hooks.of(HookKind::After) {
                host.run(&hook.callback, Phase::Acting, &[])?;
                if !self.settle()? {
                    return Ok(End::Endless);
                }
            }
        } else if !runs_rules {
            return Ok(End::Done);
        }
        if self.has_nobody_moved() {
            return Ok(End::Cancelled);
        }
        if patterns.are_used() { self.obey(prompt, before) } else { Ok(End::Done) }
    }

    /// Plays a round that follows no input. One that is cancelled is taken back.
    pub fn play_unprompted(&mut self, prompt: Prompt) -> Result<End, Problem> {
        let (host, before, notes) = (self.host, Baseline::new(self.host), self.host.recorder.position());
        self.buffers.controlled_cells.clear();
        host.pending.borrow_mut().passed = true;
        let events = host.pending.borrow().avoided_events;
        let end = self.play(prompt, &before)?;
        if end == End::Cancelled {
            before.go_back(host);
            host.recorder.rewind(notes);
            host.pending.borrow_mut().requests.clear();
            host.pending.borrow_mut().verdict = Status::Playing;
            host.pending.borrow_mut().avoided_events = events;
        }
        Ok(end)
    }

    /// Plays rounds for as long as rules ask for another, and returns the status then. `None` if that would be for ever.
    pub fn play_again(&mut self) -> Result<Option<Status>, Problem> {
        let host = self.host;
        // Brent's cycle detection: compare with the position at the last power of two.
        let mut earlier = host.world.borrow().hash();
        for rounds in 1..=MAX_ROUNDS {
            if host.recorder.is_on() {
                host.recorder.next_round();
                host.round_looks.take_snapshot(host);
            }
            host.budget.renew();
            if rounds.is_multiple_of(CLOCK_INTERVAL) && !host.budget.spend_timed(0) {
                if !host.book().patterns.style.is_puzzlescript {
                    return Err(host.overspent());
                }
                // An endless animation that draws random numbers never comes back to an earlier position.
                host.budget.refill();
                break;
            }
            let end = self.play_unprompted(Prompt::Again)?;
            match end {
                End::Endless => break,
                End::Cancelled => return Ok(Some(Status::Playing)),
                End::Done | End::Again => {}
            }
            let status = verdict::judge(host)?;
            if end != End::Again || status != Status::Playing {
                return Ok(Some(status));
            }
            let hash = host.world.borrow().hash();
            if hash == earlier {
                break;
            }
            if rounds.is_power_of_two() {
                earlier = hash;
            }
        }
        Ok(None)
    }

    #[inline]
    fn settle(&mut self) -> Result<bool, Problem> {
        Beats { host: self.host, buffers: self.buffers }.settle()
    }

    #[inline]
    fn has_nobody_moved(&self) -> bool {
        let (cells, world) = (&self.buffers.controlled_cells, self.host.world.borrow());
        !cells.is_empty() && cells.iter().all(|&cell| world.tags_at(cell).has(CONTROLLED))
    }

    /// Carries out what the rules have commanded in this round.
    #[inline]
    fn obey(&mut self, prompt: Prompt, before: &Baseline) -> Result<End, Problem> {
        let (host, book) = (self.host, self.host.book());
        let commands = Stages::new(host, &mut self.buffers.patterns).take_commands();
        // PuzzleScript leaves out a round of `again` that would change nothing, with its message and sounds.
        let is_decisive = commands.win || commands.restart || commands.cancel || commands.checkpoint;
        if prompt == Prompt::Again
            && book.patterns.style.is_puzzlescript
            && !is_decisive
            && !before.has_acted(host)
        {
            return Ok(End::Cancelled);
        }
        if commands.is_empty() {
            return Ok(End::Done);
        }
        if host.recorder.is_on() {
            note_commands(host, &commands);
        }
        if commands.cancel {
            return Ok(End::Cancelled);
        }
        if commands.restart && prompt != Prompt::Start {
            return self.restart();
        }
        let can_win = prompt != Prompt::Start || !book.patterns.style.is_puzzlescript;
        if commands.win && can_win && host.pending.borrow().verdict == Status::Playing {
            host.pending.borrow_mut().verdict = Status::Won(None);
        }
        if commands.checkpoint {
            host.has_checkpoint.set(true);
            if book.patterns.keeps_checkpoints {
                checkpoint::save(&mut host.world.borrow_mut());
            }
        }
        Ok(if commands.again && before.have_things_changed(host) { End::Again } else { End::Done })
    }

    /// Goes back to the last checkpoint, where the rules run as they do at the start, or else to the start itself.
    fn restart(&mut self) -> Result<End, Problem> {
        let (host, book) = (self.host, self.host.book());
        if !checkpoint::restore(&mut host.world.borrow_mut(), book) {
            host.world.borrow_mut().restart();
        } else if book.patterns.style.runs_at_start {
            let end = self.play_unprompted(Prompt::Start)?;
            return Ok(if end == End::Cancelled { End::Done } else { end });
        }
        Ok(End::Done)
    }
}

fn note_commands(host: &Host, commands: &Commands) {
    let note = |what, text| host.recorder.note_past_limit(Note { what, text, origin: None });
    let sounds = (0..u16::BITS).filter(|bit| commands.sounds >> bit & 1 == 1).map(|bit| format!("sfx{bit}"));
    let others = [(commands.cancel, "cancel"), (commands.restart, "restart")];
    for name in
        sounds.chain(others.iter().filter(|(is_given, _)| *is_given).map(|(_, name)| (*name).to_owned()))
    {
        note(Happening::Cue(name.as_str().into()), name);
    }
    if let Some(text) = commands.message.as_ref().filter(|text| !text.is_empty()) {
        note(Happening::Message(text.clone()), format!("message: {text}"));
    }
}
