//! A level with its rules loaded: what the rest of the crate sees of them.

mod cache;
mod search_support;

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::host::{Host, LookCache, Quotas, Recorder, RoundLooks, working_looks};
use super::load::{self, Legend, LoadedMods};
use super::lua::Interpreter;
use super::mod_files::ModFiles;
use super::model::look::Looks;
use super::model::{Condition, Drives, HookKind, Rulebook, Status};
use super::turn::{Buffers, Outcome, Turn};
use crate::level::Level;
use crate::level::drawing::GlyphTable;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::world::{Cell, Reader, Savepoint, ThingId, World};
pub use cache::EngineCache;

/// A world, and the Lua state of its mods.
#[derive(Debug)]
pub struct Engine {
    host: Rc<Host>,
    legend: Legend,
    buffers: Buffers,
    /// The things that can be selected, by their numbers.
    pieces: Vec<ThingId>,
    looks: RefCell<LookCache>,
    loaded: LoadedMods,
    /// Its mods are known to keep nothing in Lua, so audits are not made.
    is_trusted: bool,
    lua: Interpreter,
}

impl Engine {
    /// Loads a level's mods, checks it against them, and brings it to its first position.
    pub fn start(level: &Arc<Level>, files: &ModFiles) -> Result<(Self, Status), Problem> {
        if let Some(fault) = &level.origin.fault {
            return Err(fault.clone());
        }
        let mut engine = Self::load(level, files)?;
        let status = engine.begin(level)?;
        Ok((engine, status))
    }

    /// Loads a level's mods and sets its things out. No hook has run yet.
    pub fn load(level: &Arc<Level>, files: &ModFiles) -> Result<Self, Problem> {
        let (host, lua, loaded, legend) = load::load(level, files)?;
        Ok(Self {
            host,
            legend,
            buffers: Buffers::default(),
            pieces: Vec::new(),
            looks: RefCell::default(),
            loaded,
            is_trusted: false,
            lua,
        })
    }

    /// Checks a level that has been loaded, and brings it to its first position.
    pub fn begin(&mut self, level: &Level) -> Result<Status, Problem> {
        let selectable = self.book().selection.map(|selection| selection.kind);
        self.pieces = selectable.map_or(Vec::new(), |kind| self.world().tagged(kind).collect());
        self.pieces.sort();
        self.select(self.first_selection());
        self.validate(level)?;
        let status = Turn { host: &self.host, buffers: &mut self.buffers }.start()?;
        self.number_bodies_first();
        Ok(status)
    }

    /// Switches off every short cut. A traced turn takes none in moving things.
    #[cfg(test)]
    pub fn make_reference(&self) {
        self.host.is_reference.set(true);
        self.host.recorder.switch(true);
    }

    /// Gives each body one of the first numbers. Its other parts follow, in case it is parted in play.
    fn number_bodies_first(&mut self) {
        let (world, mut seen) = (self.host.world.borrow(), FxHashSet::default());
        let (first, rest): (Vec<_>, Vec<_>) =
            self.pieces.iter().partition(|&&id| world[id].body.is_none_or(|body| seen.insert(body)));
        self.pieces = [first, rest].concat();
    }

    /// By thing: the number that selects it, which for a part of a body is the body's lowest.
    pub fn piece_numbers(&self) -> FxHashMap<ThingId, u32> {
        let (world, mut bodies) = (self.world(), FxHashMap::default());
        let numbered = self.pieces.iter().zip(0..).filter(|&(&id, _)| world.is_present(id));
        numbered.map(|(&id, own)| (id, *bodies.entry(world[id].body.unwrap_or(id)).or_insert(own))).collect()
    }

    fn validate(&self, level: &Level) -> Result<(), Problem> {
        let host = &self.host;
        host.budget.refill();
        host.derivation.set_starts_done(0, self.book().hooks.of(HookKind::Start).len());
        host.derive()?;
        host.quotas.replace(Quotas::new(&self.book().objectives, &mut host.world.borrow_mut()));
        // A `derive` hook may have asked `solved()`, which only now has an answer.
        host.derive_afresh()?;
        for hook in self.book().hooks.of(HookKind::Validate) {
            if let Some((fault, advice)) = host.ask(&hook.callback, |function| function.fault())? {
                return Err(level.origin.source.problem(level.origin.line, fault).advise(advice));
            }
        }
        Ok(())
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.host.world.borrow()
    }

    /// Whether a mod has set a checkpoint since this was last asked.
    pub fn take_checkpoint(&self) -> bool {
        self.host.has_checkpoint.take()
    }

    pub fn book(&self) -> &Rulebook {
        self.host.book()
    }

    /// Whether an objective is false whatever happens: its test has no way to look at the board.
    pub fn is_never_won(&self) -> bool {
        self.book().objectives.iter().any(|objective| match &objective.condition {
            Condition::Test(test) if test.function.is_constant() => {
                self.host.budget.refill();
                self.host.ask(test, |function| function.test(&[])) == Ok(false)
            }
            _ => false,
        })
    }

    /// Empties `turn` and derives the grants from the position alone, however the game came to it. It must be called before
    /// any Lua runs on the started level.
    #[inline(always)]
    fn prepare_for_lua(&self) -> Result<(), Problem> {
        self.lua.freeze()?;
        self.lua.forget_notes()?;
        self.host.derivation.end_turn();
        if !self.host.is_derived() {
            self.host.budget.refill();
            self.host.derive_afresh()?;
            self.lua.forget_notes()?;
        }
        Ok(())
    }

    /// Plays a direction, action or click.
    #[inline]
    pub fn turn(&mut self, input: Input) -> Result<Outcome, Problem> {
        self.prepare_for_lua()?;
        Turn { host: &self.host, buffers: &mut self.buffers }.play(input)
    }

    /// Brings the granted traits up to date.
    pub fn derive(&self) -> Result<(), Problem> {
        self.prepare_for_lua()
    }

    /// Reports state that the mods have kept in Lua since the level started, and puts it back.
    pub fn audit(&self) -> Result<(), Problem> {
        if self.is_trusted { Ok(()) } else { self.lua.audit() }
    }

    /// Takes back everything since a mark.
    pub fn rewind(&mut self, mark: Savepoint) {
        self.host.recorder.clear_trace();
        self.host.world.borrow_mut().rewind(mark);
    }

    /// Goes back to the first position, in a way that rewinding to the returned mark takes back.
    pub fn restart(&mut self) -> Savepoint {
        self.host.recorder.clear_trace();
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
    #[inline]
    pub fn select(&mut self, number: Option<u32>) {
        let piece = number.and_then(|number| self.pieces.get(number as usize).copied());
        if self.host.selected.replace(piece) != piece {
            // A `derive` hook may go by the selection.
            self.host.derivation.forget();
        }
    }

    /// Everything that there is to see.
    pub fn looks(&self) -> Result<Looks, Problem> {
        self.prepare_for_lua()?;
        let changed = self.world().changed_cells(Reader::Looks).map(<[_]>::to_vec);
        self.host.world.borrow_mut().skip_changed_cells(Reader::Looks);
        self.host.budget.refill();
        let looks = self.looks.borrow_mut().looks(&self.host, changed);
        if self.lua.forget_notes()? {
            // Through `turn`, one look may have gone by what another read.
            self.looks.take();
        }
        looks
    }

    /// The looks, without those that fail, as some do on a level that has not begun.
    pub fn working_looks(&self) -> Looks {
        working_looks(&self.host)
    }

    /// The mods' texts for the panel, each with its label if it is a counter.
    pub fn readouts(&self) -> Result<Vec<(Option<String>, String)>, Problem> {
        self.prepare_for_lua()?;
        let mut readouts = Vec::new();
        for (label, callback) in &self.book().readouts {
            let text = self.host.ask(callback, |function| function.readout())?;
            readouts.extend(text.map(|text| (label.clone(), text)));
        }
        Ok(readouts)
    }

    /// The recorder, which holds the trace of the last turn unless the world has been rewound or restarted since.
    pub fn recorder(&self) -> &Recorder {
        &self.host.recorder
    }

    pub fn round_looks(&self) -> &RoundLooks {
        &self.host.round_looks
    }

    /// What the mods have warned of.
    pub fn warnings(&self) -> Vec<Arc<str>> {
        self.host.sources.warnings()
    }

    /// The kinds and glyphs that a map could use.
    pub fn glyph_table(&self) -> GlyphTable {
        self.legend.glyph_table(self.book(), &self.world().vocabulary)
    }

    /// The character that stands best for what is in a cell, unless it is empty. A kind without a
    /// glyph shows its initial, and a thing whose fields fit none of its glyphs shows `?`.
    pub fn glyph(&self, cell: Cell) -> Option<char> {
        let world = self.world();
        let mut things: Vec<_> =
            world.things_at(cell).map(|id| (world[id].kind, &world[id].fields)).collect();
        // Of a stack, only the top is seen.
        let height = |fields| world.vocabulary.height_of(fields).0;
        let highest = things.iter().filter_map(|(_, fields)| height(fields)).max();
        things.retain(|(_, fields)| height(fields).is_none_or(|own| Some(own) == highest));
        things.sort_by_key(|(kind, _)| self.book().kinds[kind].layer);
        let (top, _) = *things.last()?;
        let unknown = || {
            if self.legend.has_glyph_for(top) { Some('?') } else { world.vocabulary.name(top).chars().next() }
        };
        self.legend.glyph(&things).or_else(unknown)
    }
}
