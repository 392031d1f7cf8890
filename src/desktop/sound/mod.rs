//! Audio output. Where there is nothing to play it on, there is silence and no error.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod output;

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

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
    /// Of a thread that starts with the first sound, and holds a stream only while there is something to play.
    waker: Option<SyncSender<()>>,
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
        let waker = self.waker.get_or_insert_with(|| {
            let ((waker, wakes), queue) = (mpsc::sync_channel(1), self.queue.clone());
            let serve =
                move || output::serve(&queue, wakes.iter().filter(|()| queue.mixer().remaining() > 0));
            thread::Builder::new().spawn(serve).ok();
            waker
        });
        // It fails when the thread has been woken already.
        waker.try_send(()).ok();
    }
}
