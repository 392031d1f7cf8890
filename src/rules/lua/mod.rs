//! The Lua side of the rules: the sandbox, and the API that mods see in it.

mod advice;
mod api;
mod audit;
mod bitmaps;
mod checked_table;
mod compiled;
mod declaring;
mod errors;
mod functions;
mod lists;
mod looks;
mod missing;
mod notes;
mod sandbox;
mod sounds;
#[cfg(test)]
mod tests;
mod values;
pub use advice::{advise_on_name, mods_with_glyph};
pub use compiled::Code;
pub use sandbox::without_shebang;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::host::{Host, Notes};
use super::mod_files::ModFiles;
use super::model::Mod;
use crate::level::Level;
use crate::problem::{Problem, Source};
use audit::Auditor;
use declaring::ModRunner;
use sandbox::Sandbox;

/// A Lua state with the whole API, for one level.
#[derive(Debug)]
pub struct Interpreter {
    runner: Rc<ModRunner>,
    /// The table `turn`.
    notes: mlua::Table,
    /// The count of calls when that was last emptied.
    emptied: Cell<u32>,
    auditor: Auditor,
    /// Last, since everything that Lua holds must go first.
    sandbox: Sandbox,
}

impl Interpreter {
    pub fn new(host: &Rc<Host>, level: &Arc<Level>, files: &ModFiles) -> Result<Self, Problem> {
        let prepare = || {
            let sandbox = Sandbox::new(host)?;
            let runner = ModRunner::new(host, level, files, &sandbox)?;
            runner.install(&sandbox)?;
            let notes = api::install(&sandbox, host, level)?;
            host.derivation.notes.get_or_init(|| Box::new(notes.clone()));
            Ok(Self { runner, notes, emptied: Cell::new(u32::MAX), auditor: Auditor::default(), sandbox })
        };
        prepare().map_err(|error: mlua::Error| Problem::new(format!("cannot start Lua: {error}")))
    }

    /// Runs a mod's file, and returns what it declares.
    pub fn run(&self, source: Arc<Source>) -> Result<Mod, Problem> {
        self.runner.run(&self.sandbox, source)
    }

    /// Remembers what the mods hold, for [`Self::audit`]. Only the first call costs anything.
    #[inline]
    pub fn freeze(&self) -> Result<(), Problem> {
        self.auditor.prepare(&self.sandbox, &self.runner.host, &self.runner.callbacks)
    }

    /// Reports state that the mods have kept in Lua since they were frozen, and puts it back.
    pub fn audit(&self) -> Result<(), Problem> {
        self.auditor.audit(&self.sandbox, &self.runner.host)
    }

    /// Empties the Lua table `turn`. Returns whether anything was in it.
    #[inline]
    pub fn forget_notes(&self) -> Result<bool, Problem> {
        let calls = self.runner.host.calls.count();
        if self.emptied.replace(calls) == calls { Ok(false) } else { self.clear_notes() }
    }

    fn clear_notes(&self) -> Result<bool, Problem> {
        if self.notes.is_empty() {
            return Ok(false);
        }
        self.runner.host.observer.note(|observed| observed.notes = true);
        self.notes.clear().map(|()| true).map_err(|error| Problem::new(error.to_string()))
    }
}

impl Notes for mlua::Table {
    fn is_empty(&self) -> bool {
        self.is_empty()
    }
}
