//! A level's clock, as the window plays it.

use std::time::Duration;

use super::{Entry, Game, Status};
use crate::level::moves::Input;
use crate::problem::Problem;

/// The longest that a playback waits for a tick.
const MAX_PLAYBACK_PAUSE: Duration = Duration::from_secs(1);

impl Game {
    /// The time between two ticks, if the level has a clock.
    pub fn tick_interval(&self) -> Option<Duration> {
        self.engine.book().tick
    }

    /// Plays a tick as part of the last undo step, even if that is a restart.
    pub(crate) fn play_tick(&mut self) -> Result<bool, Problem> {
        let joined = self.history.done() > 0;
        let changed = self.perform(Entry { input: Input::Tick, selected: self.selected, joined })?;
        if changed {
            self.history.clear_redo();
        }
        Ok(changed)
    }

    /// Undoes the last move alone if it is a tick, and says whether it was.
    pub(crate) fn undo_tick(&mut self) -> bool {
        let is_tick = self.history.last(1).any(|entry| entry.input == Input::Tick);
        if is_tick && let Some(entry) = self.take_back() {
            self.history.undone.push(entry);
        }
        is_tick
    }

    /// Whether a replay goes on past an entry that has had no effect. The clock would have gone on past such a tick too.
    pub(super) fn may_skip(&self, entry: Entry) -> bool {
        entry.input == Input::Tick && self.tally.status == Status::Playing
    }
}

/// The time between two inputs of a playback. Ticks keep the interval of their clock, and `usual` parts other moves.
pub fn playback_pause(tick: Option<Duration>, inputs: [Option<Input>; 2], usual: Duration) -> Duration {
    let interval = tick.map_or(usual, |tick| tick.min(MAX_PLAYBACK_PAUSE));
    match inputs.map(|input| input == Some(Input::Tick)) {
        [true, true] => interval,
        [false, false] => usual,
        _ => interval / 2,
    }
}
