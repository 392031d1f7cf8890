//! What is yet to be heard, mixed as the output asks for it.

use std::sync::Arc;
use std::time::Duration;

use super::synth::{self, RATE};
use crate::rules::trace::{Clip, Sound};

/// The least time between two starts of one sound.
const SPACING: Duration = Duration::from_millis(70);
/// How many clips play at once. One more ends the oldest.
const MOST_VOICES: usize = 16;

#[derive(Clone, Default)]
pub struct Mixer {
    /// How much quieter than usual it plays, from 0 to 1.
    damping: f32,
    /// The built-in sounds, already mixed.
    synthesised: Vec<f32>,
    /// Each clip with the number of its next sample, which is negative until it starts.
    voices: Vec<(Arc<Clip>, isize)>,
    /// It loops. The number is that of its next sample.
    music: Option<(Arc<[i16]>, usize)>,
}

impl Mixer {
    /// Adds some sounds, each after its delay. Of the earlier ones, a clip that has begun plays to its end,
    /// and the rest fade out.
    pub fn add(&mut self, sounds: &[(Duration, Sound)]) {
        let fade = RATE as usize / 5;
        self.synthesised.truncate(fade);
        for (at, sample) in self.synthesised.iter_mut().enumerate() {
            *sample *= 1.0 - at as f32 / fade as f32;
        }
        self.voices.retain(|&(_, next)| next > -(fade as isize));
        let mut latest = rustc_hash::FxHashMap::default();
        for (delay, sound) in sounds {
            if latest.get(sound.name()).is_some_and(|&earlier| *delay < earlier + SPACING) {
                continue;
            }
            latest.insert(sound.name(), *delay);
            match sound {
                Sound::Named(name) => synth::mix(&mut self.synthesised, name, delay.as_secs_f32()),
                Sound::Clip(clip) => {
                    self.voices.push((clip.clone(), -(delay.as_secs_f32() * RATE as f32) as isize))
                }
            }
        }
        self.voices.drain(..self.voices.len().saturating_sub(MOST_VOICES));
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.damping = 1.0 - volume;
    }

    pub fn set_music(&mut self, samples: Option<Arc<[i16]>>) {
        self.music = samples.map(|samples| (samples, 0));
    }

    /// How many samples are left.
    pub fn remaining(&self) -> usize {
        if self.music.is_some() {
            return usize::MAX;
        }
        let left = |(clip, next): &(Arc<Clip>, isize)| clip.samples.len().saturating_add_signed(-next);
        self.voices.iter().map(left).fold(self.synthesised.len(), usize::max)
    }

    /// The next samples, or as many as are left.
    pub fn take(&mut self, count: usize) -> Vec<f32> {
        let count = count.min(self.remaining());
        let mut samples: Vec<_> = self.synthesised.drain(..count.min(self.synthesised.len())).collect();
        samples.resize(count, 0.0);
        if let Some((music, next)) = &mut self.music {
            for sample in &mut samples {
                *sample += f32::from(music[*next]) / 32_768.0;
                *next = (*next + 1) % music.len();
            }
        }
        self.voices.retain_mut(|(clip, next)| {
            let (wait, played) = ((-*next).max(0) as usize, (*next).max(0) as usize);
            for (sample, &heard) in samples.iter_mut().skip(wait).zip(&clip.samples[played..]) {
                *sample += f32::from(heard) / 32_768.0;
            }
            *next += count as isize;
            *next < clip.samples.len() as isize
        });
        for sample in samples.iter_mut() {
            *sample *= 1.0 - self.damping;
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn music_loops_until_it_is_taken_away() {
        let mut mixer = Mixer::default();
        mixer.set_music(Some([0, 8192, 16_384].into()));
        assert_eq!([mixer.take(2), mixer.take(3)].concat(), [0.0, 0.25, 0.5, 0.0, 0.25]);
        mixer.set_music(None);
        assert_eq!(mixer.remaining(), 0);
    }

    #[test]
    fn a_clip_starts_on_time_and_outlasts_later_sounds() {
        let second = RATE as usize;
        let clip = Sound::Clip(Arc::new(Clip { file: "a.wav".into(), samples: vec![16_384; second] }));
        let mut mixer = Mixer::default();
        let delays = [500, 510, 2000].map(Duration::from_millis);
        mixer.add(&delays.map(|delay| (delay, clip.clone())));
        assert_eq!(mixer.take(second / 2 + 2)[second / 2 - 1..], [0.0, 0.5, 0.5]);
        mixer.add(&[(Duration::ZERO, Sound::Named("step"))]);
        let rest = mixer.take(3 * second);
        assert_eq!((rest.len(), rest.last(), mixer.remaining()), (second - 2, Some(&0.5), 0));
        assert!(rest.iter().any(|&sample| sample != 0.5));
    }
}
