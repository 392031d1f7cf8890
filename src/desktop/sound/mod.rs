//! Audio output. Where there is nothing to play it on, there is silence and no error.

#[cfg(target_os = "linux")]
mod pulse;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::app::Music;
use crate::app::ports::Sound;
use crate::app::ports::jobs::{Jobs, Task};
use crate::app::sound::Mixer;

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
    music: Option<Music>,
    decoding: Option<Task<Option<Arc<[i16]>>>>,
    #[cfg(target_os = "linux")]
    output: pulse::Output,
}

impl Speaker {
    /// Plays some sounds, each after its delay.
    pub fn play(&mut self, sounds: &[Sound]) {
        if !sounds.is_empty() {
            self.queue.mixer().add(sounds);
            self.wake();
        }
    }

    pub fn set_volume(&self, volume: f32) {
        self.queue.mixer().set_volume(volume);
    }

    /// Keeps some music playing, or none. New music begins at the first call after a job has decoded it.
    pub fn keep_playing(&mut self, music: Option<Music>, jobs: &dyn Jobs) {
        if music != self.music {
            self.queue.mixer().set_music(None);
            let decode =
                |music: Music| Task::spawn(jobs, move |_, reply| reply(music.samples().ok().map(Arc::from)));
            self.decoding = music.clone().map(decode);
        }
        self.music = music;
        if let Some(task) = &mut self.decoding
            && task.poll()
            && let Some(samples) = task.answer.take()
        {
            self.queue.mixer().set_music(samples);
            self.wake();
        }
    }

    fn wake(&mut self) {
        #[cfg(target_os = "linux")]
        self.output.wake(&self.queue);
    }
}
