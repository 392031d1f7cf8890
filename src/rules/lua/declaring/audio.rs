//! Decodes WAV and Ogg Vorbis files into one channel at the rate that sounds are played at.

use std::error::Error;
use std::io::Cursor;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

use crate::rules::model::trace::Clip;

/// The longest that a sound can be.
pub const MAX_SECONDS: usize = 10;
/// How many samples a file can hold in all its channels, since a small Ogg file can hold very many.
const MAX_SAMPLES: usize = 16_000_000;

/// A sound in one channel, at its file's rate.
#[derive(Default)]
pub struct Recording {
    rate: usize,
    /// From -1 to 1.
    samples: Vec<f32>,
    /// How many samples the file had in all its channels.
    pub decoded: usize,
    /// The longest that it may get, in seconds.
    longest: usize,
}

/// The samples of a clip that is at most so many seconds long, or why there are none.
pub fn read_audio(bytes: &[u8], longest: usize) -> Result<Vec<i16>, String> {
    decode(bytes, longest).map(|recording| recording.resampled()).map_err(|why| why.to_string())
}

/// Decodes a file, or says why not. It stops as soon as it is past a limit.
pub fn decode(bytes: &[u8], longest: usize) -> Result<Recording, Box<dyn Error>> {
    let recording = match bytes.first_chunk() {
        Some(b"RIFF") => wav(bytes, longest)?,
        Some(b"OggS") => ogg(bytes, longest)?,
        _ => return Err("it is neither a WAV nor an Ogg file".into()),
    };
    if recording.samples.is_empty() { Err("it has no samples".into()) } else { Ok(recording) }
}

fn wav(bytes: &[u8], longest: usize) -> Result<Recording, Box<dyn Error>> {
    // The decoder trips over other chunks when their length is odd, so it is shown only the two that it needs.
    let (format, data) =
        chunk(bytes, b"fmt ").zip(chunk(bytes, b"data")).ok_or("it is damaged or cut short")?;
    let [format_size, data_size] = [format, data].map(|chunk| (chunk.len() as u32).to_le_bytes());
    let plain = [&bytes[..12], b"fmt ", &format_size, format, b"data", &data_size, data].concat();
    let mut reader =
        WavReader::new(&plain[..]).map_err(|_| "its samples are not plain ones of 8 to 32 bits")?;
    let spec = reader.spec();
    let mut recording = Recording { rate: spec.sample_rate as usize, longest, ..Recording::default() };
    recording.admit(reader.duration() as usize)?;
    let loudest = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let samples: Result<Vec<f32>, _> = match spec.sample_format {
        SampleFormat::Float => reader.samples().collect(),
        SampleFormat::Int => {
            reader.samples().map(|sample| sample.map(|it: i32| it as f32 / loudest)).collect()
        }
    };
    recording.append(&samples?, spec.channels.into())?;
    Ok(recording)
}

/// The contents of a chunk of a WAV file.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (found, after) = rest.split_first_chunk()?;
        let (size, after) = after.split_first_chunk()?;
        // A program that writes to a pipe cannot know the size, and gives the largest.
        let size = if *size == [0xff; 4] { after.len() } else { u32::from_le_bytes(*size) as usize };
        let (contents, after) = after.split_at_checked(size)?;
        if found == name {
            return Some(contents);
        }
        rest = after.get(size % 2..)?;
    }
}

fn ogg(bytes: &[u8], longest: usize) -> Result<Recording, Box<dyn Error>> {
    let unreadable = |_| "it is damaged, or is not Vorbis";
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut recording =
        Recording { rate: reader.ident_hdr.audio_sample_rate as usize, longest, ..Recording::default() };
    while let Some(packet) = reader.read_dec_packet_itl().map_err(unreadable)? {
        let samples: Vec<_> = packet.into_iter().map(|sample| f32::from(sample) / 32_768.0).collect();
        recording.append(&samples, reader.ident_hdr.audio_channels.into())?;
    }
    Ok(recording)
}

impl Recording {
    /// Checks that there is time for some more samples.
    fn admit(&self, more: usize) -> Result<(), String> {
        if self.samples.len().saturating_add(more) > self.rate.saturating_mul(self.longest) {
            return Err(format!("it is longer than {} seconds", self.longest));
        }
        Ok(())
    }

    /// Adds the mean of some interleaved channels.
    fn append(&mut self, samples: &[f32], channels: usize) -> Result<(), String> {
        let frames = samples.chunks_exact(channels.max(1));
        self.admit(frames.len())?;
        self.decoded += samples.len();
        if self.decoded > MAX_SAMPLES {
            return Err(format!("it has more than {} million samples", MAX_SAMPLES / 1_000_000));
        }
        self.samples.extend(frames.map(mean));
        Ok(())
    }

    /// Its samples at the rate of a clip: the mean of those that each stands for, or a blend of the nearest two.
    pub fn resampled(&self) -> Vec<i16> {
        let (step, last) = (self.rate as f64 / f64::from(Clip::RATE), self.samples.len() - 1);
        let sample = |number: usize| {
            let at = number as f64 * step;
            let (first, share) = ((at as usize).min(last), at.fract() as f32);
            if step >= 2.0 {
                return mean(&self.samples[first..=((at + step) as usize - 1).min(last)]);
            }
            self.samples[first] * (1.0 - share) + self.samples[(first + 1).min(last)] * share
        };
        let count = (self.samples.len() as f64 / step).ceil() as usize;
        (0..count).map(|number| (sample(number) * 32_768.0) as i16).collect()
    }
}

fn mean(samples: &[f32]) -> f32 {
    samples.iter().sum::<f32>() / samples.len() as f32
}
