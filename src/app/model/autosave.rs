//! When the play on show is saved.

use std::time::{Duration, Instant};

use crate::app::playlist::Play;
use crate::app::profile::Store;

/// How long changes are gathered before they are saved. A kill loses no more than this.
pub const SAVE_DELAY: Duration = Duration::from_millis(400);
/// How long ticks are gathered while nothing else changes.
const TICK_SAVE_DELAY: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub struct Autosave {
    has_changed: bool,
    has_ticked: bool,
    /// Whether the play was known to have had help when it was last loaded or saved.
    hinted: bool,
    due: Option<Instant>,
}

impl Autosave {
    pub fn note_load(&mut self, play: &Play) {
        self.hinted = play.hinted;
    }

    pub fn note_change(&mut self) {
        self.has_changed = true;
    }

    pub fn note_tick(&mut self) {
        self.has_ticked = true;
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.due
    }

    /// Saves if that is due. A save that fails is due again.
    pub fn tick(&mut self, play: &mut Play, store: &mut Store, now: Instant) {
        if self.due.take_if(|at| *at <= now).is_some() {
            self.hand_over(play);
            store.retry();
        }
        if self.is_unsaved(play) || store.has_unwritten() {
            self.due = self.due.into_iter().chain([now + SAVE_DELAY]).min();
        } else if self.has_ticked {
            self.due.get_or_insert(now + TICK_SAVE_DELAY);
        }
    }

    /// Saves without waiting, if anything has changed.
    pub fn save_now(&mut self, play: &mut Play, store: &mut Store) {
        self.hand_over(play);
        store.flush();
    }

    fn hand_over(&mut self, play: &mut Play) {
        if self.is_unsaved(play) || self.has_ticked {
            play.save();
        }
        (self.has_changed, self.has_ticked, self.hinted) = (false, false, play.hinted);
    }

    fn is_unsaved(&self, play: &Play) -> bool {
        self.has_changed || self.hinted != play.hinted
    }
}
