//! Finds out which level a cell of a hub leads to, under any mod that calls `enter`.

use std::sync::Arc;

use super::{Game, route};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::Recorder;
use crate::rules::trace::Happening;
use crate::world::Pos;

impl Game {
    /// The id of the level that the action key would enter with the player in a cell. The game stays as it is.
    pub(crate) fn entrance_at(&mut self, pos: Pos) -> Result<Option<Arc<str>>, Problem> {
        let engine = &mut self.engine;
        let (Some(walker), Some(cell)) = (route::walker(&engine.world()), engine.world().grid.cell(pos))
        else {
            return Ok(None);
        };
        let (recording, start) = (Recorder::default(), engine.world_mut().mark());
        recording.switch(true);
        engine.recorder().swap(&recording);
        engine.world_mut().place(walker, Some(cell));
        // A mod may fail on a cell that the player cannot stand in, which is then no entrance.
        let trace = engine.turn(Input::Action).map(|_| engine.recorder().trace()).unwrap_or_default();
        engine.rewind(start);
        let derived = engine.derive();
        engine.recorder().swap(&recording);
        derived?;
        Ok(trace.beats.into_iter().flatten().rev().find_map(|note| match note.what {
            Happening::Enter(id) => Some(id),
            _ => None,
        }))
    }
}
