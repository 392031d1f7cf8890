//! Checks the sizes in Vorbis headers, for which the decoder would take memory unchecked.
//!
//! The layouts are those of the Vorbis I specification: section 5.2.1 for comments, and 3.2.1 for codebooks.

use std::io::Cursor;

use ogg::PacketReader;

/// The most entries times dimensions in all of a stream's codebooks. Encoders use a few hundred thousand.
const MAX_CODEBOOK_VALUES: u64 = 1 << 22;
/// In bits.
const MAX_CODEWORD: u64 = 32;

/// Checks the headers of every stream in an Ogg file. `None` if one is damaged.
pub fn check_headers(file: &[u8]) -> Option<()> {
    let mut packets = PacketReader::new(Cursor::new(file));
    while let Some(packet) = packets.read_packet().ok()? {
        if let Some(bytes) = packet.data.strip_prefix(b"\x03vorbis") {
            check_comments(Bits { bytes, position: 0 })?;
        } else if let Some(bytes) = packet.data.strip_prefix(b"\x05vorbis") {
            check_codebooks(Bits { bytes, position: 0 })?;
        }
    }
    Some(())
}

fn check_comments(mut bits: Bits) -> Option<()> {
    let vendor_length = bits.read(32)?;
    bits.skip(8 * vendor_length)?;
    for _ in 0..bits.read(32)? {
        let length = bits.read(32)?;
        bits.skip(8 * length)?;
    }
    Some(())
}

fn check_codebooks(mut bits: Bits) -> Option<()> {
    let mut values = 0;
    for _ in 0..=bits.read(8)? {
        let (_sync, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
        values += entries * dimensions;
        if dimensions == 0 || values > MAX_CODEBOOK_VALUES {
            return None;
        }
        skip_codeword_lengths(&mut bits, entries)?;
        let multiplicands = match bits.read(4)? {
            0 => continue,
            1 => integer_root(entries, dimensions as u32),
            _ => entries * dimensions,
        };
        let (_minimum, _delta, width, _is_sequence) =
            (bits.read(32)?, bits.read(32)?, bits.read(4)? + 1, bits.read(1)?);
        bits.skip(multiplicands * width)?;
    }
    Some(())
}

fn skip_codeword_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    let is_ordered = bits.read(1)? == 1;
    if is_ordered {
        let (mut length, mut left) = (bits.read(5)?, entries);
        while left > 0 {
            length += 1;
            left = left.checked_sub(bits.read(left.ilog2() + 1)?)?;
        }
        return (length <= MAX_CODEWORD).then_some(());
    }
    let is_sparse = bits.read(1)? == 1;
    for _ in 0..entries {
        if !is_sparse || bits.read(1)? == 1 {
            bits.skip(5)?;
        }
    }
    Some(())
}

/// The largest number whose power is at most `value`.
fn integer_root(value: u64, exponent: u32) -> u64 {
    (1_u64..).take_while(|base| base.checked_pow(exponent).is_some_and(|power| power <= value)).count() as u64
}

/// Reads a packet from the lowest bit of each byte. Past its end, the result is `None`.
struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl Bits<'_> {
    fn skip(&mut self, count: u64) -> Option<()> {
        self.position += count;
        (self.position <= 8 * self.bytes.len() as u64).then_some(())
    }

    fn read(&mut self, count: u32) -> Option<u64> {
        let start = self.position;
        self.skip(count.into())?;
        let bit = |at: u64| u64::from(self.bytes[(at / 8) as usize] >> (at % 8) & 1);
        Some((start..self.position).map(|at| bit(at) << (at - start)).sum())
    }
}
