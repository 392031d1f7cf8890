//! Undo, redo, restart, and the replay of a history under a new map or new rules.

use super::{Game, Notice, Status};
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::rules::Outcome;
use crate::world::Mark;

/// A move or a restart, with all that is needed to play it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub input: Input,
    /// The piece that was selected.
    pub selected: Option<u32>,
    /// It makes one undo step with the entry before it.
    pub joined: bool,
}

/// An entry that has been played on this world.
#[derive(Clone, Copy, Debug)]
struct Played {
    entry: Entry,
    mark: Mark,
    pushed: bool,
}

/// How an attempt stands.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub moves: usize,
    pub pushes: usize,
    pub status: Status,
}

impl Tally {
    pub fn opening(status: &Status) -> Self {
        Self { moves: 0, pushes: 0, status: status.clone() }
    }
}

/// When a stack of entries lost its top, so that a copy of it can catch up without being compared.
///
/// Each cut is a revision and the length that was left. Both rise, since a deeper cut replaces those before it.
#[derive(Debug, Default)]
struct Cuts(Vec<(u64, usize)>);

impl Cuts {
    fn add(&mut self, revision: u64, length: usize) {
        while self.0.pop_if(|(_, left)| *left >= length).is_some() {}
        self.0.push((revision, length));
    }

    fn lowest_since(&self, revision: u64) -> usize {
        let first = self.0.partition_point(|&(made, _)| made <= revision);
        self.0.get(first).map_or(usize::MAX, |&(_, length)| length)
    }
}

/// The past and the future of a game.
#[derive(Debug, Default)]
pub struct History {
    /// Attempts from before a reload, each ending in its restart. They are replayed when undo gets there.
    unplayed: Vec<Entry>,
    played: Vec<Played>,
    /// How the attempt stood before each restart in `played`.
    abandoned: Vec<Tally>,
    /// What redo would play, the next one last.
    undone: Vec<Entry>,
    /// Counts the cuts. At 0 the history was empty, or the log that was resumed.
    revision: u64,
    /// Of `unplayed` and `played` together.
    done_cuts: Cuts,
    undone_cuts: Cuts,
}

impl History {
    /// Makes the last move one undo step with the move before it.
    pub fn join_last(&mut self) {
        if let Some(last) = self.played.last_mut() {
            last.entry.joined = true;
            self.cut_done(self.done() - 1);
        }
    }

    /// The last entries that were played, oldest first.
    pub fn last(&self, count: usize) -> impl Iterator<Item = Entry> {
        self.played[self.played.len().saturating_sub(count)..].iter().map(|played| played.entry)
    }

    pub fn clear_redo(&mut self) {
        if !self.undone.is_empty() {
            self.cut_undone(0);
        }
    }

    fn done(&self) -> usize {
        self.unplayed.len() + self.played.len()
    }

    /// Takes note that the done entries after so many have changed.
    fn cut_done(&mut self, length: usize) {
        self.revision += 1;
        self.done_cuts.add(self.revision, length);
    }

    fn cut_undone(&mut self, length: usize) {
        self.undone.truncate(length);
        self.revision += 1;
        self.undone_cuts.add(self.revision, length);
    }
}

/// A whole history as inputs, which fit any version of its level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub done: Vec<Entry>,
    /// What redo would play, the next one last.
    pub undone: Vec<Entry>,
    pub selected: Option<u32>,
}

impl Log {
    /// How many entries are done and undone.
    pub fn lengths(&self) -> [usize; 2] {
        [self.done.len(), self.undone.len()]
    }

    /// Keeps so many done and undone entries, and goes on as another log.
    pub fn replace_after(&mut self, [done, undone]: [usize; 2], rest: Self) {
        self.done.truncate(done);
        self.done.extend(rest.done);
        self.undone.truncate(undone);
        self.undone.extend(rest.undone);
        self.selected = rest.selected;
    }
}

impl Game {
    pub(crate) fn log(&self) -> Log {
        self.log_after([0, 0])
    }

    /// The log without so many of its first done and undone entries.
    pub(crate) fn log_after(&self, [done, undone]: [usize; 2]) -> Log {
        let History { unplayed, played, .. } = &self.history;
        let played = played.iter().skip(done.saturating_sub(unplayed.len())).map(|played| played.entry);
        Log {
            done: unplayed.iter().skip(done).copied().chain(played).collect(),
            undone: self.history.undone.iter().skip(undone).copied().collect(),
            selected: self.selected,
        }
    }

    /// What a copy of the log keeps, to ask `unchanged_since` later.
    pub(crate) fn revision(&self) -> u64 {
        self.history.revision
    }

    /// A copy of the log from a revision is still right in up to so many of its done and undone entries.
    pub(crate) fn unchanged_since(&self, revision: u64) -> [usize; 2] {
        [&self.history.done_cuts, &self.history.undone_cuts].map(|cuts| cuts.lowest_since(revision))
    }

    /// The moves of the present attempt in the move notation, with pushes in capitals.
    pub fn notation(&self) -> String {
        let mut selected = self.engine.first_selection();
        let attempt = &self.history.played[self.history.played.len() - self.moves()..];
        moves::write(attempt.iter().flat_map(|&Played { entry, pushed, .. }| {
            let selects = std::mem::replace(&mut selected, entry.selected) != entry.selected;
            let selection = selects.then_some((entry.selected.map_or(Input::Deselect, Input::Select), false));
            selection.into_iter().chain([(entry.input, pushed)])
        }))
    }

    /// Takes over a history on a fresh game, and replays its last attempt as far as that applies.
    pub(crate) fn resume(&mut self, log: &Log) -> Result<(), Problem> {
        self.history =
            History { unplayed: log.done.clone(), undone: log.undone.clone(), ..History::default() };
        self.replay_last_attempt()?;
        if log.selected.is_none_or(|number| (number as usize) < self.engine.pieces().len())
            && self.notice.is_none()
        {
            self.select(log.selected);
        }
        Ok(())
    }

    /// Plays a move or a restart and adds it to the history, unless it changes nothing.
    pub(super) fn perform(&mut self, entry: Entry) -> Result<bool, Problem> {
        if entry.input == Input::Restart {
            self.traced = None;
            let mark = self.engine.restart();
            self.history.abandoned.push(std::mem::replace(&mut self.tally, Tally::opening(&self.opening)));
            self.history.played.push(Played { entry, mark, pushed: false });
            self.select(self.engine.first_selection());
            return Ok(true);
        }
        if self.tally.status != Status::Playing {
            return Ok(false);
        }
        self.select(entry.selected);
        self.traced = Some((entry, false));
        let outcome = self.turn(entry.input)?;
        if let Some(script) = &mut self.script {
            script.add(self.engine.trace(), &outcome);
        }
        match outcome {
            Outcome::Moved { mark, pushed, status } => {
                self.tally = Tally {
                    moves: self.tally.moves + 1,
                    pushes: self.tally.pushes + usize::from(pushed),
                    status,
                };
                self.history.played.push(Played { entry, mark, pushed });
                self.traced = Some((entry, true));
                return Ok(true);
            }
            Outcome::Endless => self.notice = Some(Notice::Endless),
            Outcome::Nothing => {}
        }
        Ok(false)
    }

    fn turn(&mut self, input: Input) -> Result<Outcome, Problem> {
        let outcome = self.engine.turn(input);
        // A turn that failed is audited too, so that it leaves nothing behind.
        let audit = if self.audited { self.engine.audit() } else { Ok(()) };
        if let (Ok(Outcome::Moved { mark, .. }), Err(_)) = (&outcome, &audit) {
            self.engine.rewind(*mark);
        }
        outcome.and_then(|outcome| audit.map(|()| outcome))
    }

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

    pub(super) fn redo(&mut self) -> Result<bool, Problem> {
        let mut changed = false;
        while let Some(&entry) = self.history.undone.last().filter(|entry| entry.joined || !changed) {
            if !self.perform(entry)? {
                self.notice = Some(Notice::NoLongerApplies(self.moves() + 1));
                break;
            }
            self.history.cut_undone(self.history.undone.len() - 1);
            changed = true;
        }
        Ok(changed)
    }

    pub(super) fn take_back(&mut self) -> Option<Entry> {
        let Played { entry, mark, pushed } = self.history.played.pop()?;
        self.history.cut_done(self.history.done());
        self.engine.rewind(mark);
        self.traced = None;
        self.select(entry.selected);
        self.tally = match entry.input {
            Input::Restart => self.history.abandoned.pop().unwrap_or_default(),
            _ => Tally {
                moves: self.tally.moves - 1,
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
                Ok(false) => {
                    self.history.undone.extend(attempt[index..].iter().rev());
                    self.notice = Some(Notice::NoLongerApplies(index + 1));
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
