//! The file formats, one folder each, and how a file's format is recognised.

pub mod comments;
mod gravedad;
pub mod puzzlescript;
mod slc;
pub mod sokoban;
mod strings;
pub mod toml;
pub mod write;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::edit::Edit;
use super::{Level, Pack};
use crate::problem::{Problem, Source};

/// Every format, in the order in which they are tried on a file's content.
static FORMATS: &[&Format] =
    &[&slc::FORMAT, &puzzlescript::FORMAT, &toml::FORMAT, &gravedad::FORMAT, &sokoban::FORMAT];

/// A kind of level file.
pub struct Format {
    /// In small letters.
    extensions: &'static [&'static str],
    /// Whether a file with none of the known extensions is in this format.
    recognises: fn(&Arc<Source>) -> bool,
    /// The encoding that a text declares for itself.
    pub declared_encoding: fn(&str) -> Option<&'static Encoding>,
    pub read: fn(&Arc<Source>) -> Result<Pack, Problem>,
    /// The file's text without its comments. It reads as the same levels, at the same lines.
    without_comments: fn(&Arc<Source>) -> String,
    writer: Option<Writer>,
    pub editor: Option<Editor>,
}

/// Writes whole files of a format.
struct Writer {
    extensions: &'static [&'static str],
    /// Converts a pack to what the format can hold.
    fit: fn(&Pack) -> Result<Pack, Problem>,
    text: fn(&Pack) -> String,
}

/// Changes a file's text in place. Its functions return `None` where the file's text rules that out.
pub struct Editor {
    /// Each level's range of bytes.
    pub extents: fn(&Pack) -> Option<Vec<Range<usize>>>,
    /// The file's text after an edit.
    pub apply: fn(&Pack, &Edit) -> Option<String>,
    /// Whether a level that has been read back, the first, is the one that was written.
    pub reads_as: fn(&Level, &Level) -> bool,
    /// A comment between two levels is read as a title or a note of whichever level stands beside it.
    pub has_loose_comments: bool,
}

impl Format {
    /// Detects the format of a file: by its extension, else by its content.
    pub fn of(source: &Arc<Source>) -> &'static Self {
        let by_content = || FORMATS.iter().copied().find(|format| (format.recognises)(source));
        Self::by_extension(&source.path).or_else(by_content).unwrap_or(&sokoban::FORMAT)
    }

    pub fn by_extension(path: &Path) -> Option<&'static Self> {
        FORMATS.iter().copied().find(|format| has_extension(path, format.extensions))
    }

    pub fn is_toml(&self) -> bool {
        std::ptr::eq(self, &toml::FORMAT)
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
