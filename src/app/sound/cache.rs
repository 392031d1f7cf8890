//! The samples of the synthesised sounds that were played last.

use std::sync::Arc;

use super::{built_in, seeded, synth};
use crate::rules::trace::Sound;

/// How many sounds are kept. Each is under a second long, so together they take under 12 MB.
const CAPACITY: usize = 64;

/// The most recently used sound is last.
#[derive(Clone, Default)]
pub struct SampleCache(Vec<(Sound, Arc<[f32]>)>);

impl SampleCache {
    /// The samples of a built-in or seeded sound. A clip has none here.
    pub fn get(&mut self, sound: &Sound) -> Arc<[f32]> {
        let samples = match (self.0.iter().position(|(known, _)| known == sound), sound) {
            (Some(index), _) => self.0.remove(index).1,
            (None, Sound::Named(name)) => synth::render(&built_in::notes(name)).into(),
            (None, &Sound::Seeded(style, seed)) => seeded::samples(style, seed).into(),
            (None, Sound::Clip(_)) => return Arc::default(),
        };
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push((sound.clone(), samples.clone()));
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::sounds::SoundStyle;

    #[test]
    fn the_least_recently_used_sound_is_dropped() {
        let mut cache = SampleCache::default();
        let mut get = |seed| cache.get(&Sound::Seeded(SoundStyle::Blip, seed));
        let first: Vec<_> = (0..CAPACITY as u32).map(&mut get).collect();
        get(0);
        get(1000);
        assert!(Arc::ptr_eq(&first[0], &get(0)));
        let again = get(1);
        assert!(!Arc::ptr_eq(&first[1], &again) && first[1] == again);
        assert_eq!(cache.0.len(), CAPACITY);
    }
}
