//! Why a level file's bytes may not be text: another encoding, or an archive.

use std::path::Path;

use crate::problem::Problem;
pub use crate::text::TextForm;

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

impl TextForm {
    /// The problem that a file is not in the encoding that it was read in, with the `consequence` of that.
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
