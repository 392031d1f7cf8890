//! Audio output. Where there is nothing to play it on, there is silence and no error.

#[cfg(target_os = "linux")]
mod pulse;
mod synth;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::app::ports::Sound;

/// The least time between two starts of one sound.
const SPACING: Duration = Duration::from_millis(70);

/// The samples that are yet to be played.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<Vec<f32>>>);

impl Queue {
    fn samples(&self) -> MutexGuard<'_, Vec<f32>> {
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
    /// Plays some sounds, each after its delay. What is left of earlier ones fades out.
    pub fn play(&mut self, sounds: &[Sound]) {
        if sounds.is_empty() {
            return;
        }
        let mut samples = self.queue.samples();
        let fade = synth::RATE as usize / 5;
        samples.truncate(fade);
        samples.iter_mut().enumerate().for_each(|(at, sample)| *sample *= 1.0 - at as f32 / fade as f32);
        let mut latest = rustc_hash::FxHashMap::default();
        for &(delay, name) in sounds {
            if latest.get(name).is_none_or(|&earlier| delay >= earlier + SPACING) {
                latest.insert(name, delay);
                synth::mix(&mut samples, name, delay.as_secs_f32());
            }
        }
        drop(samples);
        #[cfg(target_os = "linux")]
        self.output.wake(&self.queue);
    }
}
