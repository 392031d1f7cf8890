//! A level file's bytes as text, and text as bytes in the same form.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::problem::Problem;

/// The signatures of archives and compressed files, each with its offset.
const ARCHIVES: [(usize, &[u8]); 9] = [
    (0, b"PK\x03\x04"),
    (0, b"PK\x05\x06"),
    (0, b"\x1f\x8b"),
    (0, b"7z\xbc\xaf\x27\x1c"),
    (0, b"Rar!\x1a\x07"),
    (0, b"\xfd7zXZ\0"),
    (0, b"\x28\xb5\x2f\xfd"),
    (4, b"1AY&SY"),
    (257, b"ustar"),
];

/// How a file stores its text.
#[derive(Clone, Copy, Debug)]
pub struct TextForm {
    pub encoding: &'static Encoding,
    has_byte_order_mark: bool,
    /// Its lines end in a carriage return alone.
    has_bare_returns: bool,
    /// Some bytes are not of the encoding, and were replaced.
    pub is_damaged: bool,
}

impl Default for TextForm {
    fn default() -> Self {
        Self { encoding: UTF_8, has_byte_order_mark: false, has_bare_returns: false, is_damaged: false }
    }
}

impl TextForm {
    /// Decodes by the byte order mark, else by `encoding`. Every line of the text ends in a line feed.
    pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> (String, Self) {
        let (text, encoding, is_damaged) = encoding.decode(bytes);
        let has_bare_returns = text.contains('\r') && !text.contains('\n');
        let has_byte_order_mark = Encoding::for_bom(bytes).is_some();
        let text = if has_bare_returns { text.replace('\r', "\n") } else { text.into_owned() };
        (text, Self { encoding, has_byte_order_mark, has_bare_returns, is_damaged })
    }

    /// The bytes of a text, unless the encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        let text =
            mark.to_owned() + &if self.has_bare_returns { text.replace('\n', "\r") } else { text.into() };
        // The library reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let order = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(order).collect());
        }
        let (bytes, _, lacks_some) = self.encoding.encode(&text);
        (!lacks_some).then(|| bytes.into_owned())
    }

    /// Says that the file is not in the encoding that it was read in, and what follows from that.
    pub fn damage(self, path: &Path, consequence: &str) -> Problem {
        let name = self.encoding.name();
        Problem::in_file(
            path,
            format!("the file is not {name}, so {consequence}: name its encoding with --encoding"),
        )
        .advise("old files are often `windows-1252` or `shift_jis`")
    }
}

pub fn is_archive(bytes: &[u8]) -> bool {
    // A tar file's signature is a plain word, but the name before it is padded with zeros.
    let fits = |&(offset, signature): &(usize, &[u8])| {
        bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
            && (offset < 100 || bytes[..offset].contains(&0))
    };
    ARCHIVES.iter().any(fits)
}
