//! A level with its rules loaded: what the layers below see of this one.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::appearance::{LastLooks, Shown};
use super::book::{Condition, Drives, Rulebook};
use super::hooks::HookKind;
use super::host::{Host, Phase};
use super::load::{self, Legend, Loader, ModFiles};
use super::lua::{Auditor, Sandbox};
use super::trace::{Recorder, Trace};
use super::turn::{Buffers, Outcome, Status};
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::world::{Cell, Savepoint, ThingId, World};

/// A world, and the Lua state that rules it.
#[derive(Debug)]
pub struct Engine {
    pub(super) host: Rc<Host>,
    legend: Legend,
    buffers: Buffers,
    /// The things that can be selected, by their numbers.
    pieces: Vec<ThingId>,
    /// The table `turn`, and the count of Lua calls when it was last emptied.
    scratch: (mlua::Table, std::cell::Cell<u32>),
    last_looks: RefCell<LastLooks>,
    pub(super) auditor: Auditor,
    /// Last, since everything that Lua holds must go first.
    sandbox: Sandbox,
}

impl Engine {
    /// Loads a level's mods, checks it against them, and brings it to its first position.
    pub fn start(level: &Arc<Level>, files: &ModFiles) -> Result<(Self, Status), Problem> {
        if let Some(fault) = &level.origin.fault {
            return Err(fault.clone());
        }
        let size = (level.width(), level.height());
        let host = Rc::new(Host::new(size.0 * size.1, level.puzzle.seed.unwrap_or(0)));
        let loader = Loader::new(&host, level, files);
        let (sandbox, scratch) = loader.sandbox(size)?;
        let mods = loader.load(&sandbox)?;
        let (book, vocabulary) = load::merge(&mods, level, &host)?;
        host.book.get_or_init(|| book);
        let legend = Legend::new(&mods, level, &host, &vocabulary)?;
        load::populate(&host, level, &legend, vocabulary)?;
        host.phase.set(Phase::Asking);

        let mut pieces: Vec<_> = host
            .book()
            .selection
            .map_or(Vec::new(), |selection| host.world.borrow().tagged(selection.kind).collect());
        pieces.sort();
        let mut engine = Self {
            host,
            legend,
            buffers: Buffers::default(),
            pieces,
            scratch: (scratch, u32::MAX.into()),
            last_looks: RefCell::default(),
            auditor: Auditor::default(),
            sandbox,
        };
        engine.select(engine.first_selection());
        engine.validate(level)?;
        let status = engine.host.start(&mut engine.buffers)?;
        Ok((engine, status))
    }

    fn validate(&self, level: &Level) -> Result<(), Problem> {
        self.host.budget.refill();
        self.host.set_quotas()?;
        for hook in self.book().hooks.of(HookKind::Validate) {
            if let (Some(fault), advice) =
                self.host.call::<(Option<String>, Option<String>)>(&hook.callback, Phase::Asking, ())?
            {
                return Err(level.origin.source.problem(level.origin.line, fault).advise(advice));
            }
        }
        Ok(())
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.host.world.borrow()
    }

    pub fn book(&self) -> &Rulebook {
        self.host.book()
    }

    /// Whether an objective is false whatever happens: its test has no way to look at the board.
    pub fn is_never_won(&self) -> bool {
        self.book().objectives.iter().any(|objective| match &objective.condition {
            Condition::Test(test) if test.function.info().num_upvalues == 0 => {
                self.host.budget.refill();
                self.host.call(test, Phase::Asking, ()) == Ok(false)
            }
            _ => false,
        })
    }

    /// Must come before the host runs any Lua on the started level. It leaves `turn` empty and the grants
    /// those of the position alone, however the game came to it.
    #[inline]
    pub(super) fn ready(&self) -> Result<(), Problem> {
        self.auditor.prepare(&self.sandbox, &self.host)?;
        if self.forget_notes()? {
            self.host.derived.set(None);
        }
        if !self.host.is_derived() {
            self.host.budget.refill();
            self.host.derive_afresh()?;
            self.forget_notes()?;
        }
        Ok(())
    }

    /// Empties `turn`, and says whether anything was in it.
    #[inline]
    fn forget_notes(&self) -> Result<bool, Problem> {
        let ((notes, emptied), calls) = (&self.scratch, self.host.calls.get().0);
        if emptied.replace(calls) == calls || notes.is_empty() {
            return Ok(false);
        }
        self.host.observed.note(|observed| observed.notes = true);
        notes.clear().map(|()| true).map_err(|error| Problem::new(error.to_string()))
    }

    /// Plays a direction, action or click.
    #[inline]
    pub fn turn(&mut self, input: Input) -> Result<Outcome, Problem> {
        self.ready()?;
        self.host.turn(input, &mut self.buffers)
    }

    /// Brings the granted traits up to date.
    pub fn derive(&self) -> Result<(), Problem> {
        self.ready()
    }

    /// Reports state that the mods have kept in Lua since the level started, and puts it back.
    pub fn audit(&self) -> Result<(), Problem> {
        self.auditor.audit(&self.sandbox, &self.host)
    }

    /// Takes back everything since a mark.
    pub fn rewind(&mut self, mark: Savepoint) {
        self.host.recorder.borrow_mut().trace = Trace::default();
        self.host.world.borrow_mut().rewind(mark);
    }

    /// Goes back to the first position, in a way that rewinding to the returned mark takes back.
    pub fn restart(&mut self) -> Savepoint {
        self.host.recorder.borrow_mut().trace = Trace::default();
        let mut world = self.host.world.borrow_mut();
        let mark = world.mark();
        world.restart();
        mark
    }

    /// The things that can be selected, by their numbers, whether they are still on the board or not.
    pub fn pieces(&self) -> &[ThingId] {
        &self.pieces
    }

    /// The number of the piece that is selected when an attempt begins.
    pub fn first_selection(&self) -> Option<u32> {
        let drives = self.book().selection?.drives;
        (drives == Drives::Selected && !self.pieces.is_empty()).then_some(0)
    }

    /// Selects one of [`Engine::pieces`], or none.
    pub fn select(&mut self, number: Option<u32>) {
        let piece = number.and_then(|number| self.pieces.get(number as usize).copied());
        if self.host.selected.replace(piece) != piece {
            // A `derive` hook may go by the selection.
            self.host.derived.set(None);
        }
    }

    /// Everything that there is to see, bottom layer first.
    pub fn looks(&self) -> Result<Vec<Shown>, Problem> {
        self.ready()?;
        let looks = self.host.looks(&mut self.last_looks.borrow_mut());
        if !self.scratch.0.is_empty() {
            // Through `turn`, one look may have gone by what another read.
            self.last_looks.take();
        }
        looks
    }

    /// What the mods have to say in the panel, with the labels of the counters.
    pub fn readouts(&self) -> Result<Vec<(Option<String>, String)>, Problem> {
        self.ready()?;
        self.host.readouts()
    }

    pub fn start_tracing(&mut self) {
        self.host.tracing.set(true);
    }

    /// Stops tracing, and takes away what has been recorded.
    pub fn pause_recording(&mut self) -> (bool, Recorder) {
        (self.host.tracing.replace(false), self.host.recorder.take())
    }

    /// Puts back what [`Engine::pause_recording`] took.
    pub fn resume_recording(&mut self, (tracing, recorder): (bool, Recorder)) {
        self.host.tracing.set(tracing);
        self.host.recorder.replace(recorder);
    }

    /// The trace of the last turn, unless the world has been rewound or restarted since.
    pub fn trace(&self) -> Trace {
        self.host.recorder.borrow().trace.clone()
    }

    /// Asks the next turn for the looks at the end of one of its beats.
    pub fn want_snapshot(&mut self, beat: usize) {
        self.host.recorder.borrow_mut().snapshot = Some((beat, None));
    }

    /// Those looks, unless that beat was the last or never came.
    pub fn take_snapshot(&mut self) -> Option<Vec<Shown>> {
        self.host.recorder.borrow_mut().snapshot.take()?.1
    }

    pub fn take_printed(&mut self) -> Vec<String> {
        self.host.recorder.borrow_mut().printed.drain(..).collect()
    }

    /// What the mods have warned of.
    pub fn warnings(&self) -> Vec<Arc<str>> {
        self.host.warnings.borrow().clone()
    }

    /// Every glyph that a map could use.
    #[cfg(test)]
    pub fn glyphs(&self) -> Vec<char> {
        self.legend.glyphs().collect()
    }

    /// The character that stands best for what is in a cell, unless it is empty. A kind without a
    /// glyph shows its initial, and a thing whose fields fit none of its glyphs shows `?`.
    pub fn glyph(&self, cell: Cell) -> Option<char> {
        let world = self.world();
        let mut things: Vec<_> =
            world.things_at(cell).map(|id| (world[id].kind, &world[id].fields)).collect();
        things.sort_by_key(|(kind, _)| self.book().kinds[kind].layer);
        let (top, _) = *things.last()?;
        let unknown = || {
            if self.legend.has_glyph_for(top) { Some('?') } else { world.vocabulary.name(top).chars().next() }
        };
        self.legend.glyph(&things).or_else(unknown)
    }
}
