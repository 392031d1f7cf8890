//! The synthesiser: notes of sliding tones and noise in, samples out.
//!
//! It uses only arithmetic and the crate `libm`, so its samples are the same on every platform.

use std::f32::consts::TAU;

use crate::rules::trace::Clip;

/// Samples a second.
pub const RATE: u32 = Clip::RATE;
/// How long a note takes to swell, in seconds. Without it, it would click.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy, Debug)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    /// With the share of each period for which it is high.
    Pulse(f32),
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// In seconds from the start of the sound.
    pub start: f32,
    pub length: f32,
    /// The first and the last, in hertz.
    pub pitch: (f32, f32),
    pub volume: f32,
    /// The share of noise, from 0 to 1.
    pub noise: f32,
    pub noise_seed: u32,
    pub wave: Wave,
    /// The share of its length before it begins to fade.
    pub hold: f32,
    /// The depth as a share of the pitch, and the rate in hertz.
    pub vibrato: (f32, f32),
}

impl Note {
    /// A sine tone that fades from its start.
    pub const fn new(start: f32, length: f32, pitch: (f32, f32), volume: f32, noise: f32) -> Self {
        let (wave, hold, vibrato) = (Wave::Sine, 0.0, (0.0, 0.0));
        Self { start, length, pitch, volume, noise, noise_seed: 1, wave, hold, vibrato }
    }

    /// The signal before the envelope shapes it.
    fn signal(&self, count: usize) -> Vec<f32> {
        let ((first, last), (depth, speed), rate) = (self.pitch, self.vibrato, RATE as f32);
        let (mut phase, mut bits, mut noise, mut tone) = (0.0, self.noise_seed, 0.0, 0.0);
        let mut signal = Vec::with_capacity(count);
        for at in 0..count {
            let bend = if depth > 0.0 { depth * triangle((at as f32 * speed / rate).fract()) } else { 0.0 };
            let step = (first + (last - first) * at as f32 / count as f32) * (1.0 + bend) / rate;
            phase = f32::fract(phase + step);
            bits = bits.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            // Noise follows the pitch, so that a push rumbles and a slide hisses.
            noise += (bits.cast_signed() as f32 / i32::MAX as f32 - noise) * (4.0 * TAU * step).min(1.0);
            // A low-pass filter near 5 kHz takes the harshness out of the saw and the pulse.
            tone = match self.wave {
                Wave::Sine => libm::sinf(TAU * phase),
                Wave::Triangle => triangle(phase),
                Wave::Saw => (tone + saw(phase, step)) / 2.0,
                Wave::Pulse(duty) => (tone + saw(phase, step) - saw((phase + duty).fract(), step)) / 2.0,
            };
            signal.push((1.0 - self.noise) * tone + self.noise * 2.0 * noise);
        }
        signal
    }

    fn envelope(&self, count: usize) -> Vec<f32> {
        let gain = |at| {
            let share = at as f32 / count as f32;
            let left = ((1.0 - share) / (1.0 - self.hold)).min(1.0);
            (share * self.length / ATTACK).min(1.0) * left * left
        };
        (0..count).map(gain).collect()
    }
}

fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * (phase - 0.5).abs()
}

/// A sawtooth whose jump is spread over two samples (PolyBLEP), so that high notes do not alias.
fn saw(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

/// The samples of some notes. They start and end at zero, and their mean is zero.
pub fn render(notes: &[Note]) -> Vec<f32> {
    let mut samples = Vec::new();
    for note in notes {
        let [offset, count] = [note.start, note.length].map(|seconds| (seconds * RATE as f32) as usize);
        samples.resize(samples.len().max(offset + count), 0.0);
        let (signal, envelope) = (note.signal(count), note.envelope(count));
        let shaped = signal.iter().zip(&envelope);
        let mean =
            shaped.clone().map(|(value, gain)| value * gain).sum::<f32>() / envelope.iter().sum::<f32>();
        for (sample, (value, gain)) in samples[offset..].iter_mut().zip(shaped) {
            *sample += note.volume * gain * (value - mean);
        }
    }
    samples
}

#[cfg(test)]
pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The root mean square of the loudest 50 ms, with less weight on what is below 200 Hz, as the ear gives it.
pub fn loudness(samples: &[f32]) -> f32 {
    const BLOCK: usize = RATE as usize / 100;
    let mut bass = 0.0;
    let mut energy = |sample: &f32| {
        bass += (sample - bass) * (TAU * 200.0 / RATE as f32);
        (sample - bass) * (sample - bass)
    };
    let blocks: Vec<f32> = samples.chunks(BLOCK).map(|block| block.iter().map(&mut energy).sum()).collect();
    let windows = (0..blocks.len()).map(|first| blocks[first..].iter().take(5).sum::<f32>());
    (windows.fold(0.0, f32::max) / (5 * BLOCK) as f32).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The amplitude of one frequency in some samples.
    fn amplitude(samples: &[f32], hertz: f32) -> f32 {
        let part = |wave: fn(f32) -> f32| -> f32 {
            let angle = |at: usize| TAU * (at as f32 * hertz / RATE as f32).fract();
            samples.iter().enumerate().map(|(at, sample)| sample * wave(angle(at))).sum()
        };
        part(f32::sin).hypot(part(f32::cos)) / samples.len() as f32
    }

    #[test]
    fn every_wave_has_its_pitch_and_little_aliasing() {
        for wave in [Wave::Sine, Wave::Triangle, Wave::Saw, Wave::Pulse(0.3)] {
            let samples = render(&[Note { wave, ..Note::new(0.0, 0.1, (3000.0, 3000.0), 1.0, 0.0) }]);
            // The 13th harmonic, at 39,000 Hz, would fold back to 5,100 Hz.
            let (own, alias) = (amplitude(&samples, 3000.0), amplitude(&samples, 5100.0));
            assert!(own > 0.05 && alias < own / 100.0, "{wave:?}: {own} {alias}");
        }
    }
}
