//! Decodes WAV and Ogg Vorbis files into one channel at the rate that sounds are played at.

use std::error::Error;
use std::io::{Cursor, Read};
use std::panic;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

use super::{MediaBudget, vorbis};
use crate::rules::model::trace::Clip;

/// The longest that a sound other than music can be.
pub const MAX_SOUND_SECONDS: usize = 10;
/// How many samples a file can hold in all its channels for each second that it may last.
/// It limits the work of decoding, since a small Ogg file can hold very many.
const MAX_SAMPLES_A_SECOND: usize = 1_600_000;
const DAMAGED_OGG: &str = "it is damaged, or is not Vorbis";

/// A decoded sound.
#[derive(Default)]
pub struct DecodedSound {
    /// One channel, at [`Clip::RATE`].
    pub samples: Vec<i16>,
    /// How many samples the file had in all its channels.
    pub file_samples: usize,
}

#[derive(Clone, Copy)]
struct Limits {
    seconds: usize,
    budget: MediaBudget,
}

/// Decodes a file and counts it against the budget, or says why not. It stops as soon as it is past a limit.
pub fn decode_sound(
    bytes: &[u8],
    max_seconds: usize,
    budget: &mut MediaBudget,
) -> Result<DecodedSound, String> {
    let limits = Limits { seconds: max_seconds, budget: *budget };
    let recording = match bytes.first_chunk() {
        Some(b"RIFF") => decode_wav(bytes, limits).map_err(|why| why.to_string())?,
        // The decoder panics on some streams that contradict their headers.
        Some(b"OggS") => panic::catch_unwind(|| decode_ogg(bytes, limits)).map_err(|_| DAMAGED_OGG)??,
        _ => return Err("it is neither a WAV nor an Ogg file".into()),
    };
    if recording.samples.is_empty() {
        return Err("it has no samples".into());
    }
    budget.used += size_of_val(&recording.samples[..]);
    Ok(recording)
}

fn decode_wav(bytes: &[u8], limits: Limits) -> Result<DecodedSound, Box<dyn Error>> {
    // The decoder trips over other chunks when their length is odd, so it is shown only the two that it needs.
    let (format, data) =
        find_chunk(bytes, b"fmt ").zip(find_chunk(bytes, b"data")).ok_or("it is damaged or cut short")?;
    let [format_size, data_size] = [format, data].map(|chunk| (chunk.len() as u32).to_le_bytes());
    let header = [&bytes[..12], b"fmt ", &format_size, format, b"data", &data_size].concat();
    let mut reader =
        WavReader::new(header.chain(data)).map_err(|_| "its samples are not plain ones of 8 to 32 bits")?;
    let spec = reader.spec();
    let (channels, frames) = (usize::from(spec.channels), reader.duration() as usize);
    let mut resampler = Resampler::new(spec.sample_rate, limits);
    resampler.count_frames(frames, channels)?;
    let loudest = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let mut samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.samples()),
        SampleFormat::Int => Box::new(reader.samples::<i32>().map(|sample| Ok(sample? as f32 / loudest))),
    };
    for _ in 0..frames {
        let mut sum = 0.0;
        for _ in 0..channels {
            sum += samples.next().ok_or("it is cut short")??;
        }
        resampler.push(sum / channels as f32);
    }
    Ok(resampler.finish())
}

/// The contents of a chunk of a WAV file.
fn find_chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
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

fn decode_ogg(bytes: &[u8], limits: Limits) -> Result<DecodedSound, String> {
    vorbis::check_headers(bytes).ok_or(DAMAGED_OGG)?;
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(|_| DAMAGED_OGG)?;
    let mut resampler = Resampler::new(reader.ident_hdr.audio_sample_rate, limits);
    while let Some(packet) = reader.read_dec_packet_itl().map_err(|_| DAMAGED_OGG)? {
        let channels = usize::from(reader.ident_hdr.audio_channels);
        resampler.count_frames(packet.len() / channels, channels)?;
        for frame in packet.chunks_exact(channels) {
            let sum: i32 = frame.iter().copied().map(i32::from).sum();
            resampler.push(sum as f32 / 32_768.0 / channels as f32);
        }
    }
    Ok(resampler.finish())
}

/// Converts one channel to [`Clip::RATE`] as it is decoded, so that it is never held at its file's rate.
///
/// From twice that rate up, an output sample is the mean of the frames that it covers. Below, it is a blend of the
/// nearest two.
struct Resampler {
    limits: Limits,
    /// The file's frames a second.
    rate: u64,
    /// How many frames `count_frames` has allowed.
    admitted: u64,
    /// How far the next output sample lies past the last frame, where a frame is [`OUTPUT_RATE`] long.
    ahead: u64,
    last_frame: f32,
    /// The sum and the number of the frames since the last output sample.
    pending: (f32, u32),
    output: DecodedSound,
}

const OUTPUT_RATE: u64 = Clip::RATE as u64;

impl Resampler {
    fn new(rate: u32, limits: Limits) -> Self {
        let rate = u64::from(rate);
        let ahead = if rate >= 2 * OUTPUT_RATE { rate } else { OUTPUT_RATE };
        Self {
            limits,
            rate,
            admitted: 0,
            ahead,
            last_frame: 0.0,
            pending: (0.0, 0),
            output: DecodedSound::default(),
        }
    }

    /// Counts `frames` more frames before they are pushed, and fails if the sound would be too long or too large.
    fn count_frames(&mut self, frames: usize, channels: usize) -> Result<(), String> {
        let Limits { seconds, budget } = self.limits;
        self.admitted += frames as u64;
        if self.admitted > self.rate * seconds as u64 {
            return Err(format!("it is longer than {seconds} seconds"));
        }
        self.output.file_samples += frames * channels;
        if self.output.file_samples > MAX_SAMPLES_A_SECOND * seconds {
            return Err(format!(
                "it has more than {} million samples",
                MAX_SAMPLES_A_SECOND * seconds / 1_000_000
            ));
        }
        budget.check(self.output_length() * size_of::<i16>())
    }

    /// Takes the next frame, from -1 to 1.
    fn push(&mut self, frame: f32) {
        self.pending = (self.pending.0 + frame, self.pending.1 + 1);
        while self.ahead <= OUTPUT_RATE {
            let share = self.ahead as f32 / OUTPUT_RATE as f32;
            let sample = if self.rate >= 2 * OUTPUT_RATE {
                self.pending.0 / self.pending.1 as f32
            } else {
                self.last_frame * (1.0 - share) + frame * share
            };
            self.output.samples.push((sample * 32_768.0) as i16);
            self.pending = (0.0, 0);
            self.ahead += self.rate;
        }
        self.ahead -= OUTPUT_RATE;
        self.last_frame = frame;
    }

    fn output_length(&self) -> usize {
        (self.admitted * OUTPUT_RATE).div_ceil(self.rate.max(1)) as usize
    }

    /// Ends the sound, repeating the last frame until it has its full length.
    fn finish(mut self) -> DecodedSound {
        self.output.samples.resize(self.output_length(), (self.last_frame * 32_768.0) as i16);
        self.output.samples.shrink_to_fit();
        self.output
    }
}
