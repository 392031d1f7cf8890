//! Playing and taking back a game's history: undo, redo, restart, and replay under a new map or new rules.

use super::history::{Entry, History, Log, Played, Tally};
use super::{Game, Notice, Status};
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::rules::Outcome;

impl Game {
    pub(crate) fn log(&self) -> Log {
        self.log_after([0, 0])
    }

    /// The log without its first entries. `skipped` counts the done and the undone ones to leave out.
    pub(crate) fn log_after(&self, skipped: [usize; 2]) -> Log {
        Log { selected: self.selected, ..self.history.log_after(skipped) }
    }

    /// The moves of the present attempt in the move notation, with pushes in capitals.
    pub fn notation(&self) -> String {
        let mut selected = self.engine.first_selection();
        let attempt = &self.history.played[self.history.played.len() - self.steps()..];
        moves::write(attempt.iter().flat_map(|played| {
            let (entry, pushed) = (played.entry(), played.pushed);
            let selects = std::mem::replace(&mut selected, entry.selected) != entry.selected;
            let selection = selects.then_some((entry.selected.map_or(Input::Deselect, Input::Select), false));
            selection.into_iter().chain([(entry.input, pushed)])
        }))
    }

    /// Takes over a history on a fresh game, and replays its last attempt as far as that applies.
    pub(crate) fn resume(&mut self, log: &Log) -> Result<(), Problem> {
        self.history = History::of(log);
        self.replay_last_attempt()?;
        if log.selected.is_none_or(|number| (number as usize) < self.engine.pieces().len())
            && self.notice.is_none()
        {
            self.select(log.selected);
        }
        Ok(())
    }

    /// Restarts, and in the same undo step plays on to the last checkpoint before the present position.
    pub(crate) fn restart_at_checkpoint(&mut self) -> Result<bool, Problem> {
        let attempt = &self.history.played[self.history.played.len() - self.steps()..];
        let last =
            attempt.split_last().and_then(|(_, earlier)| earlier.iter().rposition(|it| it.is_checkpoint));
        let way: Vec<_> = attempt[..last.map_or(0, |at| at + 1)].iter().map(Played::entry).collect();
        // The way there is not shown again.
        let timeline = self.timeline.take();
        let outcome = self.play(Input::Restart).and_then(|changed| {
            for entry in way {
                self.perform(Entry { joined: true, ..entry })?;
            }
            Ok(changed)
        });
        self.timeline = timeline;
        outcome
    }

    /// Plays a move or a restart and adds it to the history. Returns false, and adds nothing, if it has no effect.
    #[inline(always)]
    pub(super) fn perform(&mut self, entry: Entry) -> Result<bool, Problem> {
        if entry.input == Input::Restart {
            self.restart(entry);
            return Ok(true);
        }
        if !matches!(self.tally.status, Status::Playing) {
            return Ok(false);
        }
        self.select(entry.selected);
        self.traced = Some((entry, false));
        self.engine.take_checkpoint();
        let outcome =
            if self.audited { self.audited_turn(entry.input) } else { self.engine.turn(entry.input) };
        if let (Some(timeline), Ok(outcome)) = (&mut self.timeline, &outcome) {
            timeline.add(&self.engine, entry.input, outcome);
        }
        match outcome {
            Ok(Outcome::Moved { mark, pushed, is_free, ref status }) => {
                self.tally.steps += 1;
                self.tally.moves += usize::from(!is_free);
                self.tally.pushes += usize::from(pushed);
                if !matches!(status, Status::Playing) {
                    self.tally.status = status.clone();
                }
                let mut played = Played::new(entry, mark);
                (played.pushed, played.is_free) = (pushed, is_free);
                played.is_checkpoint = self.engine.take_checkpoint();
                self.history.played.push(played);
                self.traced = Some((entry, true));
                return Ok(true);
            }
            Ok(Outcome::Endless) => self.notice = Some(Notice::Endless),
            Ok(Outcome::Nothing) => {}
            Err(problem) => return Err(problem),
        }
        Ok(false)
    }

    fn restart(&mut self, entry: Entry) {
        self.traced = None;
        let mark = self.engine.restart();
        self.history.abandoned.push(std::mem::replace(&mut self.tally, Tally::opening(&self.opening)));
        self.history.played.push(Played::new(entry, mark));
        self.select(self.engine.first_selection());
    }

    fn audited_turn(&mut self, input: Input) -> Result<Outcome, Problem> {
        let outcome = self.engine.turn(input);
        // A turn that failed is audited too, so that it leaves nothing behind.
        let audit = self.engine.audit();
        if let (Ok(Outcome::Moved { mark, .. }), Err(_)) = (&outcome, &audit) {
            self.engine.rewind(*mark);
        }
        outcome.and_then(|outcome| audit.map(|()| outcome))
    }

    /// Undoes one undo step. Returns whether there was one.
    pub(super) fn undo(&mut self) -> Result<bool, Problem> {
        if self.history.played.is_empty() {
            return self.undo_unplayed_restart();
        }
        while let Some(entry) = self.take_back() {
            self.history.undone.push(entry);
            if !entry.joined {
                break;
            }
        }
        Ok(true)
    }

    /// Redoes one undo step. Returns whether anything changed.
    pub(super) fn redo(&mut self) -> Result<bool, Problem> {
        let mut changed = false;
        while let Some(&entry) = self.history.undone.last().filter(|entry| entry.joined || !changed) {
            let applies = self.perform(entry)?;
            if !applies && !self.may_skip(entry) {
                self.notice = Some(Notice::NoLongerApplies(self.moves() + 1));
                break;
            }
            self.history.cut_undone(self.history.undone.len() - 1);
            changed |= applies;
        }
        Ok(changed)
    }

    pub(super) fn take_back(&mut self) -> Option<Entry> {
        let played @ Played { mark, pushed, is_free, .. } = self.history.played.pop()?;
        let entry = played.entry();
        self.history.cut_done(self.history.done());
        self.engine.rewind(mark);
        self.traced = None;
        self.select(entry.selected);
        self.tally = match entry.input {
            Input::Restart => self.history.abandoned.pop().unwrap_or_default(),
            _ => Tally {
                steps: self.tally.steps - 1,
                moves: self.tally.moves - usize::from(!is_free),
                pushes: self.tally.pushes - usize::from(pushed),
                status: Status::Playing,
            },
        };
        Some(entry)
    }

    fn undo_unplayed_restart(&mut self) -> Result<bool, Problem> {
        let Some(restart) = self.history.unplayed.pop() else { return Ok(false) };
        self.history.undone.push(restart);
        if let Err(problem) = self.replay_last_attempt() {
            self.history.unplayed.extend(self.history.undone.pop());
            return Err(problem);
        }
        Ok(true)
    }

    /// Plays what follows the last restart of `unplayed`. After an error nothing has changed.
    fn replay_last_attempt(&mut self) -> Result<(), Problem> {
        let start = self
            .history
            .unplayed
            .iter()
            .rposition(|entry| entry.input == Input::Restart)
            .map_or(0, |at| at + 1);
        let attempt = self.history.unplayed.split_off(start);
        for (index, &entry) in attempt.iter().enumerate() {
            match self.perform(entry) {
                Ok(true) => {}
                Ok(false) if self.may_skip(entry) => self.history.cut_done(self.history.done()),
                Ok(false) => {
                    self.history.undone.extend(attempt[index..].iter().rev());
                    self.notice = Some(Notice::NoLongerApplies(self.moves() + 1));
                    break;
                }
                Err(problem) => {
                    while self.take_back().is_some() {}
                    self.history.unplayed.extend(attempt);
                    return Err(problem);
                }
            }
        }
        self.history.cut_done(self.history.done());
        Ok(())
    }
}
