//! A record of one turn, beat by beat: the debugger's trace and the animation's script.

use std::collections::VecDeque;
use std::fmt;

use mlua::Lua;

use super::appearance::{LastLooks, Shown};
use super::host::Host;
use super::lua::ModLine;
use crate::problem::Problem;
use crate::world::{Cell, Dir, Pos, ThingId};

/// How many notes a trace keeps.
const MAX_NOTES: usize = 50_000;
/// How many lines of `print` are kept until someone takes them.
const MAX_PRINTED: usize = 200;

/// The sounds that a mod can name.
pub const SOUNDS: [&str; 10] =
    ["step", "push", "bump", "slide", "eat", "fall", "explode", "warp", "toggle", "unlock"];

/// What happened in a turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The first holds what came before any move. Each other one starts with moves made together.
    pub beats: Vec<Vec<Note>>,
    /// Whether the turn went on past the last note.
    pub cut_short: bool,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub what: Happening,
    /// The same in words.
    pub text: String,
    /// The `FILE:LINE` of the mod that did it, unless the host did.
    pub origin: Option<String>,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.text)?;
        self.origin.as_ref().map_or(Ok(()), |origin| write!(out, "  [{origin}]"))
    }
}

/// What a note means for the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A step. Through a portal its cells are not neighbours, and `dir` is the way that it arrives.
    Moved {
        thing: ThingId,
        from: Pos,
        to: Pos,
        start: Dir,
        dir: Dir,
    },
    Blocked {
        thing: ThingId,
        dir: Dir,
    },
    Teleported {
        thing: ThingId,
        to: Pos,
    },
    Spawned {
        thing: ThingId,
        at: Pos,
    },
    Removed {
        thing: ThingId,
    },
    Sound(&'static str),
    /// Nothing to see: a wish, a veto, a field, a line of `print`.
    Unseen,
}

/// The trace being made, and what `print` has said.
#[derive(Debug, Default)]
pub struct Recorder {
    pub trace: Trace,
    notes: usize,
    /// A beat at whose end the looks are wanted, and those looks.
    pub snapshot: Option<(usize, Option<Vec<Shown>>)>,
    pub printed: VecDeque<String>,
}

impl Host {
    /// Forgets the last turn's trace.
    pub fn open_trace(&self) {
        let mut recorder = self.recorder.borrow_mut();
        (recorder.trace, recorder.notes) = (Trace { beats: vec![Vec::new()], cut_short: false }, 0);
    }

    /// Ends the beat being noted, and starts another.
    pub fn next_beat(&self) -> Result<(), Problem> {
        let ended = self.recorder.borrow().trace.beats.len().checked_sub(1);
        if matches!(self.recorder.borrow().snapshot, Some((wanted, None)) if Some(wanted) == ended) {
            let looks = self.looks(&mut LastLooks::default())?;
            self.recorder.borrow_mut().snapshot = ended.map(|beat| (beat, Some(looks)));
        }
        let trace = &mut self.recorder.borrow_mut().trace;
        if !trace.cut_short
            && (trace.beats.len() == 1 || trace.beats.last().is_some_and(|notes| !notes.is_empty()))
        {
            trace.beats.push(Vec::new());
        }
        Ok(())
    }

    /// Adds to the trace, if one is being made. With `lua`, the running line of a mod is the origin.
    #[inline]
    pub fn note(&self, lua: Option<&Lua>, describe: impl FnOnce() -> (Happening, String)) {
        if self.tracing.get() && !self.recorder.borrow().trace.cut_short {
            let (what, text) = describe();
            let note = Note { what, text, origin: lua.and_then(|lua| self.origin(lua)) };
            let recorder = &mut *self.recorder.borrow_mut();
            if let Some(notes) = recorder.trace.beats.last_mut() {
                notes.push(note);
            }
            recorder.notes += 1;
            recorder.trace.cut_short = recorder.notes >= MAX_NOTES;
        }
    }

    /// Notes something that there is nothing to see of.
    #[inline]
    pub fn remark(&self, lua: &Lua, text: impl FnOnce() -> String) {
        self.note(Some(lua), || (Happening::Unseen, text()));
    }

    /// Keeps a line of `print`.
    pub fn print(&self, lua: &Lua, line: &str) {
        self.remark(lua, || format!("print: {line}"));
        let printed = &mut self.recorder.borrow_mut().printed;
        printed.push_back(format!("{}: {line}", self.origin(lua).unwrap_or_default()));
        if printed.len() > MAX_PRINTED {
            printed.pop_front();
        }
    }

    /// A thing in words, such as `box (3,1)`.
    pub fn name(&self, id: ThingId) -> String {
        let world = self.world.borrow();
        let place = world[id].cell.map_or("(removed)".to_owned(), |cell| world.grid.pos(cell).to_string());
        format!("{} {place}", world.vocabulary.name(world[id].kind))
    }

    pub fn pos(&self, cell: Cell) -> Pos {
        self.world.borrow().grid.pos(cell)
    }

    fn origin(&self, lua: &Lua) -> Option<String> {
        let place = ModLine::of_caller(lua).or(self.calls.get().1)?;
        let sources = self.sources.borrow();
        Some(format!("{}:{}", sources.source(place).path.file_name()?.display(), place.line))
    }
}
