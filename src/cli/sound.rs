//! `gridmoon sound`: plays seeded sounds, so that an author can choose among them.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::output::{OutputFile, print_line};
use crate::app::sound::{Mixer, RATE};
use crate::desktop::Speaker;
use crate::problem::Problem;
use crate::rules::sounds::SoundStyle;
use crate::rules::trace::Sound;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The style of the sounds
    #[arg(value_parser = PossibleValuesParser::new(SoundStyle::names()).try_map(|name| SoundStyle::named(&name).ok_or("unknown style")))]
    style: SoundStyle,
    /// The seeds to play, one a second
    #[arg(value_name = "SEED", default_values_t = 1..=10_u32)]
    seeds: Vec<u32>,
    /// Write the sounds to a WAV file in place of playing them
    #[arg(short, long, value_name = "OUT.wav")]
    output: Option<PathBuf>,
}

pub fn run(Args { style, seeds, output }: Args) -> Result<ExitCode, Problem> {
    if let Some(path) = output {
        save(&path, style, &seeds)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut speaker = Speaker::default();
    for seed in seeds {
        print_line(format!("sound(\"{}\", {seed})", style.name()))?;
        speaker.play(&[(Duration::ZERO, Sound::Seeded(style, seed))]);
        thread::sleep(Duration::from_secs(1));
    }
    Ok(ExitCode::SUCCESS)
}

fn save(path: &Path, style: SoundStyle, seeds: &[u32]) -> Result<(), Problem> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav")) {
        return Err(Problem::in_file(path, "only WAV files can be written").advise("end the name in `.wav`"));
    }
    let target = OutputFile::new(path)?;
    let (mut mixer, mut samples) = (Mixer::default(), Vec::new());
    for (second, &seed) in seeds.iter().enumerate() {
        mixer.add(&[(Duration::ZERO, Sound::Seeded(style, seed))]);
        samples.resize(second * RATE as usize, 0.0);
        samples.extend(mixer.take(usize::MAX));
    }
    target.save(&encode(&samples).map_err(|error| Problem::in_file(path, error.to_string()))?)
}

fn encode(samples: &[f32]) -> hound::Result<Vec<u8>> {
    let spec =
        WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec)?;
    for sample in samples {
        writer.write_sample((sample * 32_768.0).round() as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
