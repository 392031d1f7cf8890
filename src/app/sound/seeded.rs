//! Makes a sound from a style and a seed: each style draws its notes from ranges of its own.
//!
//! The idea is that of Tomas Pettersson's sfxr. Games name their sounds by seed, so a change to a range or to the
//! order of the draws changes how they sound.

use super::synth::{self, Note, Wave};
use crate::rules::sounds::SoundStyle;
use crate::world::scramble;

/// The [`synth::loudness`] of every seeded sound, which is near that of the built-in `eat`.
const LOUDNESS: f32 = 0.05;

pub fn samples(style: SoundStyle, seed: u32) -> Vec<f32> {
    let random = &mut Random(scramble(u64::from(seed) << 8 | style as u64));
    let mut samples = synth::render(&match style {
        SoundStyle::Pickup => pickup(random),
        SoundStyle::Laser => laser(random),
        SoundStyle::Blast => blast(random),
        SoundStyle::Powerup => powerup(random),
        SoundStyle::Hurt => hurt(random),
        SoundStyle::Jump => jump(random),
        SoundStyle::Blip => blip(random),
        SoundStyle::Push => push(random),
        SoundStyle::Random => anything(random),
        SoundStyle::Bird => bird(random),
    });
    let gain = LOUDNESS / synth::loudness(&samples);
    for sample in &mut samples {
        *sample *= gain;
    }
    samples
}

/// Seeded random numbers.
struct Random(u64);

impl Random {
    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0) as u32
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * (self.bits() as f32 / u32::MAX as f32)
    }

    /// Even in ratios, which is how pitches and lengths are heard.
    fn log_between(&mut self, least: f32, most: f32) -> f32 {
        least * libm::powf(most / least, self.between(0.0, 1.0))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    /// A note of any wave. The ranges are of its length, its first pitch, and its last pitch over its first.
    fn note(&mut self, length: (f32, f32), pitch: (f32, f32), slide: (f32, f32)) -> Note {
        let [length, pitch, slide] =
            [length, pitch, slide].map(|(least, most)| self.log_between(least, most));
        let duty = self.between(0.12, 0.4);
        Note {
            wave: self.pick(&[Wave::Sine, Wave::Triangle, Wave::Saw, Wave::Pulse(0.5), Wave::Pulse(duty)]),
            hold: self.between(0.0, 0.5),
            noise_seed: self.bits(),
            ..Note::new(0.0, length, (pitch, pitch * slide), 1.0, 0.0)
        }
    }

    /// Half of the time, a vibrato up to some depth.
    fn vibrato(&mut self, depth: f32) -> (f32, f32) {
        (self.between(-depth, depth).max(0.0), self.log_between(9.0, 45.0))
    }
}

/// Plays a note several times. Each starts `gap` seconds after the one before, and `semitones` higher.
fn repeat(first: Note, count: usize, gap: f32, semitones: f32) -> Vec<Note> {
    let nth = |index| {
        let ratio = libm::exp2f(index as f32 * semitones / 12.0);
        Note { start: index as f32 * gap, pitch: (first.pitch.0 * ratio, first.pitch.1 * ratio), ..first }
    };
    (0..count).map(nth).collect()
}

/// Two or three rising notes, of which the last rings on.
fn pickup(random: &mut Random) -> Vec<Note> {
    let first = Note { hold: 0.6, ..random.note((0.04, 0.1), (480.0, 1300.0), (1.0, 1.0)) };
    let count = random.pick(&[2, 2, 3]);
    let mut notes = repeat(first, count, first.length * 0.85, random.pick(&[3.0, 4.0, 5.0, 7.0, 9.0, 12.0]));
    (notes[count - 1].length, notes[count - 1].hold) = (random.log_between(0.12, 0.4), 0.1);
    notes
}

/// A steep fall from a high pitch.
fn laser(random: &mut Random) -> Vec<Note> {
    let shot = random.note((0.09, 0.3), (800.0, 3200.0), (0.04, 0.3));
    vec![Note { vibrato: random.vibrato(0.25), ..shot }]
}

/// Noise that falls to a rumble, at times with quieter echoes.
fn blast(random: &mut Random) -> Vec<Note> {
    let burst = random.note((0.25, 0.65), (110.0, 900.0), (0.06, 0.35));
    let burst = Note {
        noise: random.between(0.85, 1.0),
        hold: burst.hold / 2.0,
        vibrato: random.vibrato(0.7),
        ..burst
    };
    let mut notes = repeat(burst, random.pick(&[1, 1, 2, 3]), random.between(0.07, 0.15), -4.0);
    for (index, note) in notes.iter_mut().enumerate() {
        (note.volume, note.noise_seed) = (1.0 / (1 + index) as f32, random.bits());
    }
    notes
}

/// A run of rising notes, or one long rise that trembles.
fn powerup(random: &mut Random) -> Vec<Note> {
    if random.pick(&[true, true, false]) {
        let first = random.note((0.07, 0.15), (220.0, 640.0), (1.0, 1.5));
        repeat(first, random.pick(&[3, 4, 5, 6]), first.length * 0.7, random.pick(&[2.0, 3.0, 4.0, 5.0]))
    } else {
        let rise = random.note((0.3, 0.6), (200.0, 600.0), (2.0, 4.5));
        vec![Note { vibrato: (random.between(0.05, 0.2), random.log_between(10.0, 28.0)), ..rise }]
    }
}

/// A short, rough fall.
fn hurt(random: &mut Random) -> Vec<Note> {
    let fall = random.note((0.08, 0.22), (220.0, 900.0), (0.15, 0.5));
    let wave = random.pick(&[Wave::Saw, Wave::Pulse(0.5), Wave::Pulse(0.2)]);
    vec![Note { wave, noise: random.between(0.1, 0.6), vibrato: random.vibrato(0.3), ..fall }]
}

/// One smooth rise.
fn jump(random: &mut Random) -> Vec<Note> {
    vec![random.note((0.11, 0.34), (160.0, 560.0), (1.7, 3.6))]
}

/// One short, steady note.
fn blip(random: &mut Random) -> Vec<Note> {
    vec![random.note((0.04, 0.13), (280.0, 1900.0), (1.0, 1.0))]
}

/// A short scrape of low noise.
fn push(random: &mut Random) -> Vec<Note> {
    let scrape = random.note((0.05, 0.18), (80.0, 420.0), (0.5, 1.4));
    vec![Note { noise: random.between(0.6, 1.0), vibrato: random.vibrato(0.6), ..scrape }]
}

/// Up to four notes that have nothing in common.
fn anything(random: &mut Random) -> Vec<Note> {
    let (mut notes, mut start) = (Vec::new(), 0.0);
    for _ in 0..random.pick(&[1, 2, 3, 4]) {
        let note = random.note((0.07, 0.3), (150.0, 1800.0), (0.35, 2.8));
        notes.push(Note {
            start,
            noise: random.pick(&[0.0, 0.0, 0.4, 0.9]),
            vibrato: random.vibrato(0.4),
            ..note
        });
        start += note.length * random.between(0.4, 0.75);
    }
    notes
}

/// A few high, pure chirps.
fn bird(random: &mut Random) -> Vec<Note> {
    let slide = random.pick(&[(0.55, 0.85), (1.2, 1.6)]);
    let chirp = random.note((0.035, 0.1), (1700.0, 3600.0), slide);
    let chirp =
        Note { wave: Wave::Sine, vibrato: (random.between(0.0, 0.1), random.between(30.0, 70.0)), ..chirp };
    repeat(
        chirp,
        random.pick(&[2, 3, 4, 5]),
        chirp.length * random.between(1.0, 1.7),
        random.between(-1.5, 1.0),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::sound::built_in;
    use crate::app::sound::synth::{RATE, loudness, peak, render};

    /// How often some samples cross zero upwards, a second: the pitch of a tone.
    fn pitch(samples: &[f32]) -> f32 {
        let crossings = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        crossings as f32 * RATE as f32 / samples.len() as f32
    }

    #[test]
    fn every_sound_is_short_even_and_free_of_clicks_and_offset() {
        let usual = loudness(&render(&built_in::notes("eat")));
        for (name, style) in SoundStyle::NAMED {
            for seed in (0..12).chain([u32::MAX]) {
                let samples = samples(style, seed);
                let mean = samples.iter().sum::<f32>() / samples.len() as f32;
                assert!((RATE as usize / 30..RATE as usize).contains(&samples.len()), "{name} {seed}");
                assert!(peak(&samples) < 0.5 && mean.abs() < 1e-5, "{name} {seed}");
                assert!((0.7..1.4).contains(&(loudness(&samples) / usual)), "{name} {seed}");
                assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{name} {seed}");
            }
        }
    }

    #[test]
    fn neighbouring_seeds_differ_in_length_or_by_a_semitone() {
        let differ = |one: f32, other: f32, ratio: f32| one.max(other) > ratio * one.min(other);
        for (name, style) in SoundStyle::NAMED {
            let sounds: Vec<_> = (0..11).map(|seed| samples(style, seed)).collect();
            let distinct = sounds.windows(2).filter(|pair| {
                differ(pair[0].len() as f32, pair[1].len() as f32, 1.2)
                    || differ(pitch(&pair[0]), pitch(&pair[1]), 1.06)
            });
            assert!(distinct.count() >= 9, "{name}");
        }
    }

    #[test]
    fn a_style_rises_or_falls_whatever_its_seed() {
        use SoundStyle::{Blast, Jump, Laser, Pickup, Powerup};
        for (style, rises) in [(Pickup, true), (Powerup, true), (Jump, true), (Laser, false), (Blast, false)]
        {
            for seed in 0..8 {
                let samples = samples(style, seed);
                let part = samples.len() / 6;
                let (first, last) = (pitch(&samples[..part]), pitch(&samples[5 * part..]));
                assert_eq!(last > first, rises, "{style:?} {seed}: {first} to {last}");
            }
        }
    }

    #[test]
    fn a_seed_keeps_its_sound() {
        let all = SoundStyle::NAMED
            .into_iter()
            .flat_map(|(_, style)| (1..4).flat_map(move |seed| samples(style, seed)));
        assert_eq!(
            all.fold(0, |digest, sample| scramble(digest ^ u64::from(sample.to_bits()))),
            6_292_364_816_594_919_168
        );
    }
}
