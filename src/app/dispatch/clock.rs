//! Plays the ticks of a level's clock, and starts and stops it.

use super::play;
use crate::app::model::{Arrival, ClockMode, Model};
use crate::level::moves::Input;

/// Plays the ticks that are due, and says whether the picture may have changed.
pub fn play_due_ticks(model: &mut Model) -> bool {
    let mut has_changed = false;
    while let Some(interval) = model.running_interval()
        && model.clock.take_tick(interval, model.now)
    {
        has_changed |= play::input(model, Input::Tick)
            || model.play().picture.has_new_animation()
            || model.running_interval().is_none();
    }
    has_changed
}

/// Starts the clock after an input of the player's, or stops it after an undo or a redo.
pub fn follow_input(model: &mut Model, input: Input, has_changed: bool) {
    match input {
        Input::Tick => {}
        Input::Undo | Input::Redo => model.clock.stop(),
        _ => {
            // Where no key changes anything just now, a hint would otherwise hold the clock for ever.
            if !has_changed && model.tick_interval().is_some() && model.advisor.holds_clock() {
                model.advisor.dismiss();
            }
            if input == Input::Restart {
                model.clock.reset();
            }
            model.clock.start();
        }
    }
}

/// Sets the clock for a level that has been loaded. It waits if there is an attempt to take up, or moves to redo.
pub fn follow_load(model: &mut Model, arrival: Arrival) {
    let Some(game) = model.playlist.play.game() else { return };
    model.clock.reset();
    if game.can_redo() || arrival != Arrival::Reloaded && game.steps() > 0 {
        model.clock.stop();
    } else if arrival != Arrival::Reloaded {
        model.clock.start();
    }
}

/// Starts or stops the clock, for the keys that step on and back.
pub fn switch(model: &mut Model, is_on: bool) {
    if !is_on {
        model.clock.stop();
    } else if model.tick_interval().is_some() {
        model.playlist.play.dismiss_interruption();
        model.advisor.dismiss();
        model.clock.start();
    }
}

/// Stops the clock for a step in the inspector. A step past the end of the turn plays one tick.
pub fn follow_inspector(model: &mut Model, beats: isize) {
    if model.tick_interval().is_some() {
        model.clock.mode = ClockMode::Stepping;
        if beats > 0 && model.play().shows_present() {
            play::input(model, Input::Tick);
        }
    }
}
