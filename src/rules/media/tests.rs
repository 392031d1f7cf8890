//! The limit on decoded media, and damaged files.

use std::io::Cursor;

use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};
use png::ColorType;

use super::*;
use crate::game::Game;
use crate::game::testing::with_mod;
use crate::level::Level;
use crate::rules::model::trace::Clip;

const TONE: &[u8] = include_bytes!("../../game/tests/showing/tone.ogg");

fn png(color: ColorType, palette: &[u8], width: u32, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn wav(sample_rate: u32, channels: u16, samples: &[i16]) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for &sample in samples {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// The tone with one packet changed, under right checksums.
fn tone_with(changed: usize, change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let (mut reader, mut writer) = (PacketReader::new(Cursor::new(TONE)), PacketWriter::new(Vec::new()));
    for (index, mut packet) in std::iter::from_fn(|| reader.read_packet().unwrap()).enumerate() {
        if index == changed {
            change(&mut packet.data);
        }
        let position = packet.absgp_page();
        writer.write_packet(packet.data.into(), 1, PacketWriteEndInfo::EndPage, position).unwrap();
    }
    writer.into_inner()
}

fn samples(file: &[u8]) -> Result<Vec<i16>, String> {
    decode_sound(file, MAX_SOUND_SECONDS, &mut MediaBudget::default()).map(|recording| recording.samples)
}

#[test]
fn every_colour_type_gives_rgba() {
    for (color, palette, data, expected) in [
        (ColorType::Grayscale, &[][..], &[1, 2, 3][..], [[1, 1, 1, 255], [2, 2, 2, 255], [3, 3, 3, 255]]),
        (ColorType::GrayscaleAlpha, &[], &[1, 2, 3, 4, 5, 6], [[1, 1, 1, 2], [3, 3, 3, 4], [5, 5, 5, 6]]),
        (ColorType::Rgb, &[], &[1, 2, 3, 4, 5, 6, 7, 8, 9], [[1, 2, 3, 255], [4, 5, 6, 255], [7, 8, 9, 255]]),
        (
            ColorType::Indexed,
            &[1, 2, 3, 4, 5, 6],
            &[1, 0, 1],
            [[4, 5, 6, 255], [1, 2, 3, 255], [4, 5, 6, 255]],
        ),
    ] {
        let picture = read_png(&png(color, palette, 3, data), 8, &mut MediaBudget::default()).unwrap();
        assert_eq!(picture.pixels, expected, "{color:?}");
    }
}

#[test]
fn a_palette_must_hold_up_to_256_whole_colours() {
    for length in (1..10).chain(765..775) {
        let file = png(ColorType::Indexed, &vec![7; length], 1, &[0]);
        let result = read_png(&file, 8, &mut MediaBudget::default());
        assert_eq!(result.is_ok(), length % 3 == 0 && length <= 768, "{length} bytes");
    }
}

#[test]
fn pictures_and_sounds_share_the_budget_and_a_refused_file_takes_none() {
    let (picture, sound) = (png(ColorType::Grayscale, &[], 2, &[0, 0]), wav(Clip::RATE, 1, &[0; 3]));
    let mut budget = MediaBudget { used: MAX_DECODED - 20 };
    assert!(read_png(&picture, 8, &mut budget).is_ok());
    assert!(decode_sound(&sound, 1, &mut budget).is_ok());
    assert!(read_png(&picture, 8, &mut budget).unwrap_err().contains("limited to 512 MiB"));
    assert!(decode_sound(TONE, 1, &mut budget).err().unwrap().contains("limited to 512 MiB"));
    assert!(decode_sound(&sound, 1, &mut budget).is_ok());
    assert!(decode_sound(&sound, 1, &mut budget).is_err());
}

#[test]
fn a_sound_is_blended_or_averaged_to_the_rate_of_a_clip() {
    assert_eq!(samples(&wav(Clip::RATE, 2, &[10, 30, -8, 0])).unwrap(), [20, -4]);
    assert_eq!(samples(&wav(Clip::RATE / 2, 1, &[0, 100, 40])).unwrap(), [0, 50, 100, 70, 40, 40]);
    assert_eq!(samples(&wav(Clip::RATE * 2, 1, &[0, 100, 40, 20])).unwrap(), [50, 30]);
}

#[test]
fn sizes_in_vorbis_headers_are_checked_before_memory_is_taken() {
    assert!(samples(&tone_with(0, |_| ())).is_ok());
    let oversize = |packet, at: std::ops::Range<usize>| tone_with(packet, |data| data[at.clone()].fill(0xff));
    let comment_count = tone_with(1, |data| *data = b"\x03vorbis\0\0\0\0\xff\xff\xff\xff\x01".to_vec());
    let (vendor_length, codebook_size) = (oversize(1, 7..11), oversize(2, 11..16));
    let chained = [TONE, &comment_count].concat();
    for file in [comment_count, vendor_length, codebook_size, chained] {
        assert_eq!(vorbis::check_headers(&file), None);
        assert!(samples(&file).unwrap_err().contains("damaged"));
    }
}

#[test]
fn a_damaged_vorbis_setup_is_refused_or_played() {
    let damaged = |from_end: usize| {
        tone_with(2, |data| {
            let at = data.len() - from_end;
            data[at] ^= 1 << (from_end % 8);
        })
    };
    let refused = (1..120).filter(|&from_end| samples(&damaged(from_end)).is_err()).count();
    assert!((1..119).contains(&refused), "{refused} refused");
}

#[test]
fn mods_have_only_what_the_game_and_other_mods_leave() {
    let (picture, lua) = (png(ColorType::Grayscale, &[], 2, &[0, 0]), &b"image('a')\nimage('a')"[..]);
    let (level, files) = with_mod(Level::bare("@-$.", &["sokoban"]), [("m.lua", lua), ("a", &picture[..])]);
    let load =
        |left| Game::new(&level, &files.clone().with_media_budget(MediaBudget { used: MAX_DECODED - left }));
    assert!(load(16).is_ok());
    let problem = load(15).err().unwrap();
    assert!(problem.message().contains("limited to 512 MiB") && problem.line() == Some(2), "{problem}");
}
