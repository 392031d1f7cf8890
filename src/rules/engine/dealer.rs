//! Starts one board after another under rules that are loaded once.

use std::sync::Arc;

use super::Engine;
use crate::level::Level;
use crate::problem::Problem;
use crate::rules::load::populate;
use crate::rules::mod_files::ModFiles;
use crate::rules::model::Status;

/// So many starts are audited one by one, and then one in so many.
const AUDIT_INTERVAL: usize = 31;

/// Its levels must have the same rules, options and size.
pub struct Dealer {
    files: ModFiles,
    engine: Option<Engine>,
    deals: usize,
    /// A mod keeps something of a start in Lua, so each board needs a Lua state of its own.
    keeps_state: bool,
}

impl Dealer {
    pub fn new(files: &ModFiles) -> Self {
        Self { files: files.clone(), engine: None, deals: 0, keeps_state: false }
    }

    /// As [`Engine::start`].
    pub fn deal(&mut self, level: &Arc<Level>) -> Result<(&mut Engine, Status), Problem> {
        if !self.keeps_state {
            let status = self.reuse(level);
            if !self.keeps_state {
                return status.map(|status| (self.engine.as_mut().expect("it has just started"), status));
            }
        }
        let (engine, status) = Engine::start(level, &self.files)?;
        Ok((self.engine.insert(engine), status))
    }

    fn reuse(&mut self, level: &Arc<Level>) -> Result<Status, Problem> {
        let engine = match &mut self.engine {
            Some(engine) => set_out(engine, level).map(|()| engine)?,
            None => self.engine.insert(Engine::load(level, &self.files)?),
        };
        engine.lua.freeze()?;
        let status = engine.begin(level);
        self.deals += 1;
        if self.deals < AUDIT_INTERVAL || self.deals.is_multiple_of(AUDIT_INTERVAL) {
            self.keeps_state = engine.audit().is_err();
        }
        status
    }
}

/// Leaves an engine as if it had just loaded another level.
fn set_out(engine: &mut Engine, level: &Level) -> Result<(), Problem> {
    let (host, vocabulary) = (engine.host.clone(), engine.world().vocabulary.clone());
    engine.legend.adopt(level, host.book(), &vocabulary)?;
    engine.set_world(populate(level, host.book(), &engine.legend, vocabulary)?);
    engine.lua.forget_notes()?;
    host.quotas.take();
    host.pending.borrow_mut().clear();
    host.selected.take();
    host.observer.stop();
    Ok(())
}
