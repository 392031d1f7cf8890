//! The inputs that a game has played and undone.

use std::num::NonZeroU32;

use super::Status;
use crate::level::moves::{self, Input};
use crate::world::Savepoint;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A move or a free input, with the selection that it is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub input: Input,
    pub selected: Option<u32>,
}

impl Step {
    /// The inputs that play this step, whatever is selected.
    pub fn inputs(self) -> [Input; 2] {
        [self.selected.map_or(Input::Deselect, Input::Select), self.input]
    }
}

/// Serialises a step as its piece, and its input in the move notation.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.selected, moves::write([(self.input, false)])).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (selected, text): (_, String) = Deserialize::deserialize(from)?;
        let input = moves::parse(&text).ok().and_then(|inputs| inputs.first().copied());
        input.map(|input| Self { input, selected }).ok_or_else(|| de::Error::custom("not a move"))
    }
}

/// A move or a restart, with all that is needed to play it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub input: Input,
    /// The piece that was selected.
    pub selected: Option<u32>,
    /// Whether this entry is undone together with the one before it.
    pub joined: bool,
}

/// An entry that has been played on this world. Its parts are kept flat, since a history can have millions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    pub input: Input,
    /// The number of the selected piece plus one.
    selected: Option<NonZeroU32>,
    joined: bool,
    pub mark: Savepoint,
    pub pushed: bool,
    pub is_free: bool,
    pub is_checkpoint: bool,
}

impl Played {
    /// An entry that was a plain move, or a restart.
    #[inline]
    pub fn new(Entry { input, selected, joined }: Entry, mark: Savepoint) -> Self {
        let selected = selected.map(|number| NonZeroU32::MIN.saturating_add(number));
        Self { input, selected, joined, mark, pushed: false, is_free: false, is_checkpoint: false }
    }

    pub fn entry(&self) -> Entry {
        Entry {
            input: self.input,
            selected: self.selected.map(|number| number.get() - 1),
            joined: self.joined,
        }
    }
}

/// The counts and the status of an attempt.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The moves and the free inputs.
    pub steps: usize,
    pub moves: usize,
    pub pushes: usize,
    pub status: Status,
}

impl Tally {
    pub fn opening(status: &Status) -> Self {
        Self { status: status.clone(), ..Self::default() }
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
    pub(super) unplayed: Vec<Entry>,
    pub(super) played: Vec<Played>,
    /// How the attempt stood before each restart in `played`.
    pub(super) abandoned: Vec<Tally>,
    /// What redo would play, the next one last.
    pub(super) undone: Vec<Entry>,
    /// Counts the cuts. At 0 the history was empty, or the log that was resumed.
    revision: u64,
    /// The cuts of `unplayed` and `played`, taken as one stack.
    done_cuts: Cuts,
    undone_cuts: Cuts,
}

impl History {
    /// A history that is yet to be played on this world.
    pub fn of(log: &Log) -> Self {
        Self { unplayed: log.done.clone(), undone: log.undone.clone(), ..Self::default() }
    }

    /// Makes the last move one undo step with the move before it.
    pub fn join_last(&mut self) {
        if let Some(last) = self.played.last_mut() {
            last.joined = true;
            self.cut_done(self.done() - 1);
        }
    }

    /// The last entries that were played, oldest first.
    pub fn last(&self, count: usize) -> impl Iterator<Item = Entry> {
        self.played[self.played.len().saturating_sub(count)..].iter().map(Played::entry)
    }

    pub fn clear_redo(&mut self) {
        if !self.undone.is_empty() {
            self.cut_undone(0);
        }
    }

    /// The history as a log, without its first `done` played entries and its first `undone` undone ones.
    pub fn log_after(&self, [done, undone]: [usize; 2]) -> Log {
        let played = self.played.iter().skip(done.saturating_sub(self.unplayed.len())).map(Played::entry);
        Log {
            done: self.unplayed.iter().skip(done).copied().chain(played).collect(),
            undone: self.undone.iter().skip(undone).copied().collect(),
            selected: None,
        }
    }

    /// What a copy of the log keeps, to ask `unchanged_since` later.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many done and undone entries, at most, have stayed the same since `revision`.
    pub fn unchanged_since(&self, revision: u64) -> [usize; 2] {
        [&self.done_cuts, &self.undone_cuts].map(|cuts| cuts.lowest_since(revision))
    }

    pub(super) fn done(&self) -> usize {
        self.unplayed.len() + self.played.len()
    }

    /// Records that the done entries after the first `length` have changed.
    pub(super) fn cut_done(&mut self, length: usize) {
        self.revision += 1;
        self.done_cuts.add(self.revision, length);
    }

    pub(super) fn cut_undone(&mut self, length: usize) {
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

    /// Keeps the first `done` and `undone` entries, and appends those of `rest`.
    pub fn replace_after(&mut self, [done, undone]: [usize; 2], rest: Self) {
        self.done.truncate(done);
        self.done.extend(rest.done);
        self.undone.truncate(undone);
        self.undone.extend(rest.undone);
        self.selected = rest.selected;
    }
}
