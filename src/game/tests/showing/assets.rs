//! Sprite sheets, frames and sound files, as mods load them.

use std::f32::consts::TAU;
use std::io::Cursor;
use std::sync::Arc;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::game::Game;
use crate::game::testing::{modded, play, with_mod};
use crate::level::Level;
use crate::problem::Problem;
use crate::rules::look::Figure;
use crate::rules::trace::{Clip, Happening, Sound};

/// Half a second of 440 Hz at half volume, in two channels at 22,050 Hz.
const TONE: &[u8] = include_bytes!("tone.ogg");
/// Eleven seconds of silence.
const LONG: &[u8] = include_bytes!("long.ogg");

/// A game whose mod has one file, `a`, beside it.
fn beside(lua: &str, file: &[u8]) -> Result<Game, Problem> {
    let (level, files) =
        with_mod(Level::bare("@-$.", &["sokoban"]), [("m.lua", lua.as_bytes()), ("a", file)]);
    Game::new(&level, &files)
}

/// A picture of 6×2 pixels, whose shades count up from 0.
fn picture() -> Vec<u8> {
    let mut bytes = Vec::new();
    let shades: Vec<u8> = (0..12).collect();
    png::Encoder::new(&mut bytes, 6, 2).write_header().unwrap().write_image_data(&shades).unwrap();
    bytes
}

fn wav(
    sample_rate: u32,
    channels: u16,
    bits_per_sample: u16,
    sample_format: SampleFormat,
    seconds: f32,
) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut writer =
        WavWriter::new(&mut bytes, WavSpec { channels, sample_rate, bits_per_sample, sample_format })
            .unwrap();
    for frame in 0..(sample_rate as f32 * seconds) as u32 {
        let sample = 0.5 * (TAU * 440.0 * frame as f32 / sample_rate as f32).sin();
        for _ in 0..channels {
            match sample_format {
                SampleFormat::Float => writer.write_sample(sample),
                SampleFormat::Int => {
                    writer.write_sample((sample * f32::from(bits_per_sample - 1).exp2()) as i32)
                }
            }
            .unwrap();
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn heard(file: &[u8]) -> Result<Arc<Clip>, Problem> {
    let mut game = beside("local ding = audio('a')\non('moved', function() sound(ding) end)", file)?;
    game.start_tracing();
    let (_, timeline) = game.with_timeline(|game| play(game, "r").unwrap());
    let clip = timeline.beats.into_iter().flatten().find_map(|what| match what {
        Happening::Sound(Sound::Clip(clip)) => Some(clip),
        _ => None,
    });
    Ok(clip.unwrap())
}

#[test]
fn a_tile_is_a_part_of_a_sheet() {
    for (keys, expected) in [
        ("image = sheet('a', 2)", &[0, 1, 6, 7][..]),
        ("image = sheet('a', 2), tile = 4 / 2", &[4, 5, 10, 11]),
        ("image = sheet('a', 3, 1), tile = 2", &[6, 7, 8]),
        ("image = sheet('a', 3, 1), tile = { 1, 1 }", &[9, 10, 11]),
    ] {
        let scene = beside(&format!("extend('player', {{ look = {{ {keys} }} }})"), &picture())
            .unwrap()
            .scene()
            .unwrap();
        let player = scene.sprites.iter().find(|sprite| sprite.pos.x == 0).unwrap();
        let Figure::Bitmap(tile) = &player.look.marks()[0].figure else { panic!("{player:?}") };
        assert_eq!(tile.pixels.iter().map(|pixel| pixel[0]).collect::<Vec<_>>(), expected, "{keys}");
    }
}

#[test]
fn mistakes_in_sheets_and_frames_are_named() {
    for (keys, expected) in [
        ("image = sheet('a', 2), tile = 3", "tile 3 is outside this image of 3×1 tiles"),
        ("image = sheet('a', 2), tile = -1", "give a number from 0 to 2"),
        ("image = sheet('a', 1), tile = { 6, 0 }", "tile { 6, 0 } is outside"),
        ("image = sheet('a', 2), tile = 0.5", "a whole number"),
        ("image = sheet('a', 2), walk = { 1, 9 }", "tile 9 is outside"),
        ("image = image('a'), tile = 1", "`sheet(file, width, height)`"),
        ("image = sheet('a', 4, 2)", "6×2 pixels are no whole number of 4×2 tiles"),
        ("image = sheet('a', 0)", "the side of a tile"),
        ("image = sheet('a')", "the side of a tile"),
        ("shape = 'star', walk = { 1 }", "a tile of the mark's `image`"),
        ("shape = 'star', idle = { y = 1 }", "must be a list of frames"),
        ("shape = 'star', idle = { { idle = {} } }", "a frame has no key `idle`"),
        ("shape = 'star', idle = { { seconds = 0 } }", "`seconds` must be from"),
        ("image = sheet('a', 1), idle = { string.rep('\\1', 300):byte(1, -1) }", "limited to 256 marks"),
        ("shape = 'star', angle = 'left'", "a number of degrees or a direction"),
    ] {
        let problem = beside(&format!("\nextend('player', {{ look = {{ {keys} }} }})"), &picture())
            .err()
            .unwrap()
            .to_string();
        assert!(problem.contains(expected) && problem.contains("m.lua:2"), "{keys}: {problem}");
    }
}

#[test]
fn a_sound_file_keeps_its_pitch_length_and_volume() {
    let wavs = [
        (44_100, 1, 16, SampleFormat::Int),
        (8_000, 1, 8, SampleFormat::Int),
        (48_000, 2, 24, SampleFormat::Int),
        (96_000, 6, 32, SampleFormat::Int),
        (192_000, 2, 32, SampleFormat::Float),
    ];
    let wavs = wavs.map(|(rate, channels, bits, format)| wav(rate, channels, bits, format, 0.5));
    for (number, file) in wavs.iter().map(Vec::as_slice).chain([TONE]).enumerate() {
        let clip = heard(file).unwrap();
        let seconds = clip.samples.len() as f32 / Clip::RATE as f32;
        let start = &clip.samples[..Clip::RATE as usize * 2 / 5];
        let waves = start.windows(2).filter(|pair| pair[0] < 8_000 && pair[1] >= 8_000).count();
        let peak = *start.iter().max().unwrap();
        assert!(
            (0.499..0.53).contains(&seconds) && waves == 176 && (15_500..18_000).contains(&peak),
            "file {number}: {seconds} s, {waves} waves, peak {peak}"
        );
    }
}

#[test]
fn a_wav_file_may_hold_notes_or_have_come_through_a_pipe() {
    let plain = wav(8_000, 1, 16, SampleFormat::Int, 0.1);
    let noted = [&plain[..36], b"LIST\x05\0\0\0INFOx\0", &plain[36..]].concat();
    let piped = [&plain[..40], &[0xff; 4], &plain[44..]].concat();
    for file in [noted, piped] {
        assert_eq!(heard(&file).unwrap(), heard(&plain).unwrap());
    }
}

#[test]
fn a_sound_that_cannot_be_played_is_refused_at_its_line() {
    let short = wav(8_000, 1, 16, SampleFormat::Int, 0.1);
    for (file, expected) in [
        (&wav(1_000, 1, 8, SampleFormat::Int, 10.1)[..], "longer than 10 seconds"),
        (LONG, "longer than 10 seconds"),
        (&wav(8_000, 1, 16, SampleFormat::Int, 0.0), "no samples"),
        (b"ID3 and so on", "neither a WAV nor an Ogg"),
        (&TONE[..100], "damaged"),
        (&short[..100], "cut short"),
    ] {
        let problem = heard(file).unwrap_err().to_string();
        assert!(problem.contains(expected) && problem.contains("m.lua:1"), "{problem}");
    }
}

#[test]
fn a_damaged_sound_file_never_panics() {
    for file in [&wav(8_000, 2, 16, SampleFormat::Int, 0.01)[..], TONE] {
        for (at, byte) in (0..60).flat_map(|at| [(at, 0), (at, 0xff)]) {
            let mut file = file.to_vec();
            file[at] = byte;
            if let Err(problem) = beside("audio('a')", &file) {
                assert!(problem.to_string().contains("as a sound"), "{at}: {problem}");
            }
        }
    }
}

#[test]
fn a_mod_may_have_its_own_sheet_and_audio() {
    let lua = "sheet = 2 function audio() return sheet end counter('n', function() return audio() end)";
    let scene = modded("@-$.", &["sokoban"], lua).unwrap().scene().unwrap();
    assert_eq!(scene.readouts, [(Some("n".into()), "2".into())]);
}
