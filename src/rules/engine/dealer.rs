//! Starts one level after another, and loads each set of rules once.

use std::sync::Arc;

use super::Engine;
use crate::level::Level;
use crate::problem::Problem;
use crate::rules::mod_files::ModFiles;
use crate::rules::model::Status;

/// How many sets of rules are kept loaded.
const MOST_DECKS: usize = 16;
/// After so many starts and plays have passed their audits, bundled mods get no more. A user's always do.
const AUDITED_DEALS: usize = 30;

pub struct Dealer {
    files: ModFiles,
    /// The latest used is last.
    decks: Vec<Deck>,
}

/// One set of rules.
struct Deck {
    engine: Engine,
    deals: usize,
    /// A mod keeps something of a start in Lua, so each board needs a Lua state of its own.
    keeps_state: bool,
}

impl Dealer {
    pub fn new(files: &ModFiles) -> Self {
        Self { files: files.clone(), decks: Vec::new() }
    }

    pub fn files(&self) -> &ModFiles {
        &self.files
    }

    /// As [`Engine::start`], but it passes over a fault that the level's file has.
    pub fn deal(&mut self, level: &Arc<Level>) -> Result<(&mut Engine, Status), Problem> {
        let deck = match self.decks.iter().rposition(|deck| deck.engine.loaded.suits(level)) {
            Some(at) => self.decks.remove(at),
            None => Deck { engine: Engine::load(level, &self.files)?, deals: 0, keeps_state: false },
        };
        if self.decks.len() == MOST_DECKS {
            self.decks.remove(0);
        }
        let deck = self.decks.push_mut(deck);
        deck.start(level, &self.files).map(|status| (&mut deck.engine, status))
    }

    /// As [`Engine::start`], for work that must own the engine for a while.
    pub fn lend<R>(
        &mut self,
        level: &Arc<Level>,
        work: impl FnOnce(Engine, Status) -> (Engine, R),
    ) -> Result<R, Problem> {
        level.origin.fault.clone().map_or(Ok(()), Err)?;
        let (_, status) = self.deal(level)?;
        let deck = self.decks.pop().expect("it has just been dealt");
        let (engine, result) = work(deck.engine, status);
        self.decks.push(Deck { engine, ..deck });
        Ok(result)
    }
}

impl Deck {
    fn start(&mut self, level: &Arc<Level>, files: &ModFiles) -> Result<Status, Problem> {
        // The last play may have left something, too.
        if !self.keeps_state && self.engine.audit().is_ok() {
            self.deals += 1;
            if self.deals > 1 {
                set_out(&mut self.engine, level)?;
            }
            self.engine.is_trusted = self.deals > AUDITED_DEALS && self.engine.loaded.is_bundled();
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

/// Leaves an engine as if it had just loaded another level.
fn set_out(engine: &mut Engine, level: &Level) -> Result<(), Problem> {
    let (host, vocabulary) = (engine.host.clone(), engine.world().vocabulary.clone());
    let (legend, world) = engine.loaded.set_out(level, &host, host.book(), vocabulary)?;
    host.budget.fit(world.grid.width() * world.grid.height());
    engine.legend = legend;
    engine.set_world(world);
    engine.lua.forget_notes()?;
    host.quotas.take();
    host.pending.borrow_mut().clear();
    host.selected.take();
    host.has_checkpoint.take();
    host.observer.stop();
    Ok(())
}
