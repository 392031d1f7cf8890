//! What is yet to be heard, mixed as the output asks for it.

use std::sync::Arc;
use std::time::Duration;

use super::cache::SampleCache;
use super::synth::RATE;
use crate::rules::trace::{Clip, Sound};

/// The least time between two starts of one sound.
const SPACING: Duration = Duration::from_millis(70);
/// How many clips play at once. One more ends the oldest.
const MOST_VOICES: usize = 16;
/// How many different sounds start at once. It bounds the time that synthesis can take from a frame.
const MOST_SOUNDS: usize = 24;
/// The level above which the synthesised sounds are compressed, so that their sum never clips.
const KNEE: f32 = 0.5;

#[derive(Clone, Default)]
pub struct Mixer {
    /// How much quieter than usual it plays, from 0 to 1.
    damping: f32,
    /// The built-in and seeded sounds, already mixed.
    synthesised: Vec<f32>,
    cache: SampleCache,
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
        let mut latest: Vec<(&Sound, Duration)> = Vec::new();
        for (delay, sound) in sounds {
            match latest.iter().position(|&(known, _)| known == sound) {
                Some(index) if *delay >= latest[index].1 + SPACING => latest[index].1 = *delay,
                None if latest.len() < MOST_SOUNDS => latest.push((sound, *delay)),
                _ => continue,
            }
            self.start(sound, (delay.as_secs_f32() * RATE as f32) as usize);
        }
        self.voices.drain(..self.voices.len().saturating_sub(MOST_VOICES));
    }

    /// Starts a sound some samples from now.
    fn start(&mut self, sound: &Sound, offset: usize) {
        if let Sound::Clip(clip) = sound {
            return self.voices.push((clip.clone(), -offset.cast_signed()));
        }
        let samples = self.cache.get(sound);
        self.synthesised.resize(self.synthesised.len().max(offset + samples.len()), 0.0);
        for (mixed, sample) in self.synthesised[offset..].iter_mut().zip(&*samples) {
            *mixed += sample;
        }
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
        let mut samples: Vec<_> =
            self.synthesised.drain(..count.min(self.synthesised.len())).map(compress).collect();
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

/// Leaves a sample up to [`KNEE`] as it is, and bends a larger one smoothly to stay below 1.
fn compress(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    if excess > 0.0 { (KNEE + excess / (1.0 + excess / (1.0 - KNEE))).copysign(sample) } else { sample }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::sounds::SoundStyle;

    #[test]
    fn a_flood_of_sounds_is_cut_short_and_does_not_clip() {
        let mixed = |count| {
            let sound = |seed| (Duration::ZERO, Sound::Seeded(SoundStyle::Push, seed));
            let (sounds, mut mixer) = ((0..count).map(sound).collect::<Vec<_>>(), Mixer::default());
            (0..3).for_each(|_| mixer.add(&sounds));
            mixer.take(usize::MAX)
        };
        let flood = mixed(10_000);
        assert!(flood == mixed(MOST_SOUNDS as u32) && flood != mixed(MOST_SOUNDS as u32 - 1));
        assert!((0.7..1.0).contains(&super::super::synth::peak(&flood)));
    }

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
