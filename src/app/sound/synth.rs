//! The sounds, made from sliding tones and noise.

use std::f32::consts::TAU;

use crate::rules::trace::Clip;

/// Samples a second.
pub const RATE: u32 = Clip::RATE;
/// How long a note takes to swell, in seconds. Without it, it would click.
const ATTACK: f32 = 0.004;

/// Its start and length in seconds, its first and last pitch in hertz, its volume, and its share of noise.
struct Note(f32, f32, (f32, f32), f32, f32);

fn score(name: &str) -> &'static [Note] {
    match name {
        "step" => &[Note(0.0, 0.04, (330.0, 260.0), 0.06, 0.2)],
        "push" => &[Note(0.0, 0.09, (170.0, 120.0), 0.2, 0.4)],
        "bump" => &[Note(0.0, 0.07, (110.0, 70.0), 0.2, 0.1)],
        "slide" => &[Note(0.0, 0.2, (900.0, 1500.0), 0.07, 0.9)],
        "eat" => &[Note(0.0, 0.06, (520.0, 660.0), 0.14, 0.0), Note(0.06, 0.09, (780.0, 990.0), 0.14, 0.0)],
        "fall" => &[Note(0.0, 0.3, (700.0, 140.0), 0.16, 0.0)],
        "explode" => &[Note(0.0, 0.45, (220.0, 40.0), 0.45, 0.8)],
        "warp" => &[Note(0.0, 0.18, (300.0, 1300.0), 0.12, 0.0)],
        "toggle" => &[Note(0.0, 0.05, (880.0, 880.0), 0.12, 0.1)],
        "unlock" => {
            &[Note(0.0, 0.05, (620.0, 620.0), 0.14, 0.3), Note(0.07, 0.14, (930.0, 930.0), 0.14, 0.0)]
        }
        "lose" => &[Note(0.2, 0.16, (311.0, 311.0), 0.14, 0.0), Note(0.36, 0.35, (233.0, 220.0), 0.14, 0.0)],
        "win" => &[
            Note(0.05, 0.2, (523.3, 523.3), 0.13, 0.0),
            Note(0.14, 0.2, (659.3, 659.3), 0.13, 0.0),
            Note(0.23, 0.2, (784.0, 784.0), 0.13, 0.0),
            Note(0.32, 0.5, (1046.5, 1046.5), 0.13, 0.0),
        ],
        _ => &[],
    }
}

/// Adds a sound to some samples, from a number of seconds in.
pub fn mix(samples: &mut Vec<f32>, name: &str, delay: f32) {
    let rate = RATE as f32;
    for &Note(start, length, (first, last), volume, noisy) in score(name) {
        let (offset, count) = (((delay + start) * rate) as usize, (length * rate) as usize);
        samples.resize(samples.len().max(offset + count), 0.0);
        let (mut phase, mut bits, mut noise) = (0.0, 1_u32, 0.0);
        for (at, sample) in samples[offset..][..count].iter_mut().enumerate() {
            let share = at as f32 / count as f32;
            let step = TAU * (first + (last - first) * share) / rate;
            phase += step;
            bits = bits.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            // Noise follows the pitch, so that a push rumbles and a slide hisses.
            noise += (bits.cast_signed() as f32 / i32::MAX as f32 - noise) * (4.0 * step).min(1.0);
            let envelope = (share * length / ATTACK).min(1.0) * (1.0 - share).powi(2);
            *sample += volume * envelope * ((1.0 - noisy) * f32::sin(phase) + noisy * 2.0 * noise);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_short_audible_and_free_of_clicks() {
        for name in crate::rules::trace::SOUNDS.into_iter().chain(["win", "lose"]) {
            let mut samples = Vec::new();
            mix(&mut samples, name, 0.0);
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.02..0.7).contains(&peak) && samples.len() < RATE as usize, "{name}: {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{name}");
        }
    }
}
