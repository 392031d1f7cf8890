//! A file's bytes as text, and text as bytes in the same form.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
}
