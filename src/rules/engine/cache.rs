//! Starts one level after another, and loads each set of rules once.

use std::sync::Arc;

use super::Engine;
use crate::level::Level;
use crate::problem::Problem;
use crate::rules::mod_files::ModFiles;
use crate::rules::model::Status;

/// How many sets of rules are kept loaded.
const MAX_LOADED: usize = 16;
/// How many starts and plays must pass their audits before bundled mods get no more. A user's mods always do.
const AUDITED_STARTS: usize = 30;

/// Engines by their rules. One is reused for another level unless a mod keeps something of a start in Lua.
pub struct EngineCache {
    files: ModFiles,
    /// The latest used is last.
    loaded: Vec<LoadedRules>,
}

/// An engine with one set of rules, and how many levels it has started.
struct LoadedRules {
    engine: Engine,
    starts: usize,
    /// A mod keeps something of a start in Lua, so each board needs a Lua state of its own.
    keeps_state: bool,
}

impl EngineCache {
    pub fn new(files: &ModFiles) -> Self {
        Self { files: files.clone(), loaded: Vec::new() }
    }

    pub fn files(&self) -> &ModFiles {
        &self.files
    }

    /// Starts a level on a cached engine, or on a new one. A fault in the level's file is ignored.
    pub fn start(&mut self, level: &Arc<Level>) -> Result<(&mut Engine, Status), Problem> {
        let rules = match self.loaded.iter().rposition(|rules| rules.engine.loaded.can_be_reused_for(level)) {
            Some(at) => self.loaded.remove(at),
            None => LoadedRules { engine: Engine::load(level, &self.files)?, starts: 0, keeps_state: false },
        };
        if self.loaded.len() == MAX_LOADED {
            self.loaded.remove(0);
        }
        let rules = self.loaded.push_mut(rules);
        rules.start(level, &self.files).map(|status| (&mut rules.engine, status))
    }

    /// Starts a level and lends its engine to `work`, which must hand it back.
    pub fn with_engine<R>(
        &mut self,
        level: &Arc<Level>,
        work: impl FnOnce(Engine, Status) -> (Engine, R),
    ) -> Result<R, Problem> {
        level.origin.fault.clone().map_or(Ok(()), Err)?;
        let (_, status) = self.start(level)?;
        let rules = self.loaded.pop().expect("it has just been started");
        let (engine, result) = work(rules.engine, status);
        self.loaded.push(LoadedRules { engine, ..rules });
        Ok(result)
    }
}

impl LoadedRules {
    fn start(&mut self, level: &Arc<Level>, files: &ModFiles) -> Result<Status, Problem> {
        // The last play may have left something, too.
        if !self.keeps_state && self.engine.audit().is_ok() {
            self.starts += 1;
            if self.starts > 1 {
                self.engine.reset_to(level)?;
            }
            self.engine.is_trusted = self.starts > AUDITED_STARTS && self.engine.loaded.is_bundled();
            self.engine.lua.freeze()?;
            let status = self.engine.begin(level);
            if self.engine.audit().is_ok() {
                return status;
            }
        }
        self.keeps_state = true;
        self.engine = Engine::load(level, files)?;
        self.engine.begin(level)
    }
}

impl Engine {
    /// Leaves the engine as if it had just loaded another level with the same rules.
    pub fn reset_to(&mut self, level: &Level) -> Result<(), Problem> {
        let (host, vocabulary) = (self.host.clone(), self.world().vocabulary.clone());
        let (legend, world) = self.loaded.build_world(level, &host, host.book(), vocabulary)?;
        host.budget.fit(world.grid.width() * world.grid.height());
        self.legend = legend;
        self.set_world(world);
        self.lua.forget_notes()?;
        host.quotas.take();
        host.pending.borrow_mut().clear();
        host.selected.take();
        host.has_checkpoint.take();
        host.observer.stop();
        Ok(())
    }
}
