//! Makes the trace of a turn, and keeps what `print` has said.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::rules::model::look::Looks;
use crate::rules::model::trace::{Happening, Note, Trace};
use crate::world::Pos;

/// How many notes a trace keeps, apart from those of rules that fire.
const MAX_NOTES: usize = 50_000;
/// How many cells the notes of rules that fire have between them.
const MAX_FIRED_CELLS: usize = 200_000;
/// How many lines of `print` are kept until someone takes them.
const MAX_PRINTED: usize = 200;

/// Records the trace of a turn. While it is off, a note costs a test of a flag.
#[derive(Debug, Default)]
pub struct Recorder {
    is_on: Cell<bool>,
    record: RefCell<Record>,
}

#[derive(Debug, Default)]
struct Record {
    trace: Trace,
    notes: usize,
    fired_cells: usize,
    /// By rule: the index of its latest note in that note's beat.
    fired: FxHashMap<usize, usize>,
    /// A beat at whose end the looks are wanted, and those looks.
    snapshot: Option<(usize, Option<Looks>)>,
    printed: VecDeque<String>,
}

impl Recorder {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }

    /// Turns recording on or off, and returns whether it was on.
    pub fn switch(&self, is_on: bool) -> bool {
        self.is_on.replace(is_on)
    }

    /// Swaps this recorder's whole state with another's.
    pub fn swap(&self, other: &Self) {
        self.is_on.swap(&other.is_on);
        self.record.swap(&other.record);
    }

    pub fn open_trace(&self) {
        let mut record = self.record.borrow_mut();
        record.trace = Trace { beats: vec![Vec::new()], ..Trace::default() };
        (record.notes, record.fired_cells) = (0, 0);
    }

    pub fn clear_trace(&self) {
        self.record.borrow_mut().trace = Trace::default();
    }

    pub fn trace(&self) -> Trace {
        self.record.borrow().trace.clone()
    }

    /// How far the trace has come: its number of beats, and the number of notes in the last.
    #[inline]
    pub fn position(&self) -> (usize, usize) {
        let beats = &self.record.borrow().trace.beats;
        (beats.len(), beats.last().map_or(0, Vec::len))
    }

    /// Drops what has been noted since a position.
    pub fn rewind(&self, (beats, notes): (usize, usize)) {
        let trace = &mut self.record.borrow_mut().trace;
        trace.beats.truncate(beats);
        if let Some(last) = trace.beats.last_mut() {
            last.truncate(notes);
        }
    }

    /// Ends the beat being noted, and starts another.
    pub fn next_beat(&self) {
        let trace = &mut self.record.borrow_mut().trace;
        if !trace.cut_short
            && (trace.beats.len() == 1 || trace.beats.last().is_some_and(|notes| !notes.is_empty()))
        {
            trace.beats.push(Vec::new());
        }
    }

    /// Notes that a round of `again` begins with the next beat.
    pub fn next_round(&self) {
        let trace = &mut self.record.borrow_mut().trace;
        trace.round_starts.push(trace.beats.iter().rposition(|notes| !notes.is_empty()).unwrap_or(0) + 1);
    }

    /// Adds to a rule's one note in this beat. `describe` gives the rule's text and its origin.
    pub fn note_fired(
        &self,
        rule: usize,
        places: impl Iterator<Item = Pos>,
        describe: impl FnOnce() -> (String, String),
    ) {
        let Record { trace, fired, fired_cells, .. } = &mut *self.record.borrow_mut();
        trace.omits_rules = *fired_cells >= MAX_FIRED_CELLS;
        let Some(notes) = trace.beats.last_mut().filter(|_| !trace.cut_short && !trace.omits_rules) else {
            return;
        };
        let at = fired.entry(rule).or_default();
        if !matches!(notes.get(*at), Some(Note { what: Happening::Fired { rule: own, .. }, .. }) if *own == rule)
        {
            let (what, (text, origin)) = (Happening::Fired { rule, times: 0, cells: [].into() }, describe());
            *at = notes.len();
            notes.push(Note { what, text, origin: Some(origin) });
        }
        if let Happening::Fired { times, cells, .. } = &mut notes[*at].what {
            *times += 1;
            *fired_cells += places.filter(|&pos| cells.insert(pos)).count();
        }
    }

    /// Adds a note that the player must not miss, even to a trace that has been cut short.
    pub fn note_past_limit(&self, note: Note) {
        if let Some(notes) = self.record.borrow_mut().trace.beats.last_mut() {
            notes.push(note);
        }
    }

    /// Adds to the trace, if one is being made.
    #[inline]
    pub fn note(&self, note: impl FnOnce() -> Note) {
        if self.is_on() && !self.record.borrow().trace.cut_short {
            let (note, record) = (note(), &mut *self.record.borrow_mut());
            if let Some(notes) = record.trace.beats.last_mut() {
                notes.push(note);
            }
            record.notes += 1;
            record.trace.cut_short = record.notes >= MAX_NOTES;
        }
    }

    pub fn print(&self, line: String) {
        let printed = &mut self.record.borrow_mut().printed;
        printed.push_back(line);
        if printed.len() > MAX_PRINTED {
            printed.pop_front();
        }
    }

    #[inline(always)]
    pub fn take_printed(&self) -> Vec<String> {
        let printed = &mut self.record.borrow_mut().printed;
        if printed.is_empty() { Vec::new() } else { std::mem::take(printed).into() }
    }

    /// Asks the next turn for the looks at the end of one of its beats.
    pub fn want_snapshot(&self, beat: usize) {
        self.record.borrow_mut().snapshot = Some((beat, None));
    }

    /// Whether the looks are wanted at the end of the current beat.
    pub fn is_snapshot_due(&self) -> bool {
        let record = self.record.borrow();
        let Some((beat, None)) = record.snapshot else { return false };
        // An empty beat does not end, unless it is the first.
        beat + 1 == record.trace.beats.len() && (beat == 0 || !record.trace.beats[beat].is_empty())
    }

    pub fn keep_snapshot(&self, looks: Looks) {
        if let Some((_, kept)) = &mut self.record.borrow_mut().snapshot {
            *kept = Some(looks);
        }
    }

    pub fn take_snapshot(&self) -> Option<Looks> {
        self.record.borrow_mut().snapshot.take()?.1
    }
}
