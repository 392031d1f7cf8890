//! Audio output. Where there is nothing to play it on, there is silence and no error.

mod mixer;
#[cfg(target_os = "linux")]
mod pulse;
mod synth;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::app::ports::Sound;
use mixer::Mixer;

/// The mixer, shared with the thread that plays it.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<Mixer>>);

impl Queue {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Speaker {
    queue: Queue,
    #[cfg(target_os = "linux")]
    output: pulse::Output,
}

impl Speaker {
    /// Plays some sounds, each after its delay.
    pub fn play(&mut self, sounds: &[Sound]) {
        if sounds.is_empty() {
            return;
        }
        self.queue.mixer().add(sounds);
        #[cfg(target_os = "linux")]
        self.output.wake(&self.queue);
    }
}
