//! Edits of a whole file's text: comments, layout, encoding and line ends stay as they are.

use std::ops::Range;
use std::path::Path;

use super::Edit;
use crate::files::{Entry, Files, Replaced, unwritable};
use crate::level::formats::{Editor, Format};
use crate::level::{MAX_FILE_SIZE, Pack, TextForm};
use crate::problem::Problem;

const DAMAGE: &str = "writing would change some of its characters";

impl Pack {
    /// Reads a text as it would be read from a file that stores it in this form.
    pub(crate) fn parse_text(path: &Path, text: &str, form: TextForm) -> Result<Self, Problem> {
        Self::parse_as(path, &encode(path, text, form)?, Some(form.encoding)).map_err(|problem| {
            Problem::in_file(path, format!("it would not read back: {}", problem.message()))
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.levels[0].origin.source.path
    }

    /// The text of its file.
    pub(crate) fn text(&self) -> &str {
        &self.levels[0].origin.source.text
    }

    pub(super) fn editor(&self) -> Option<&'static Editor> {
        Format::of(&self.levels[0].origin.source).editor.as_ref()
    }

    /// Whether edits can be written in its file's format and encoding, without changing any other of its `bytes`.
    pub(crate) fn is_editable(&self, bytes: &[u8]) -> bool {
        self.editor().is_some()
            && !self.form.is_damaged
            && self.form.encode(self.text()).as_deref() == Some(bytes)
    }

    /// Where each level stands in the text.
    pub(crate) fn extents(&self) -> Result<Vec<Range<usize>>, Problem> {
        let extents = self.editor().and_then(|editor| (editor.extents)(self));
        extents.ok_or_else(|| Problem::in_file(self.path(), "this file cannot be edited"))
    }

    /// Applies an edit to the text, and reads the result as a pack. It fails if the file cannot hold the edit.
    pub(crate) fn edited(&self, edit: &Edit) -> Result<Self, Problem> {
        let refusal = || Problem::in_file(self.path(), "this file cannot hold that edit");
        let text = self.editor().and_then(|editor| (editor.apply)(self, edit));
        let pack = Self::parse_text(self.path(), &text.ok_or_else(refusal)?, self.form)?;
        if edit.led_to(self, &pack) { Ok(pack) } else { Err(refusal()) }
    }
}

/// Why a document cannot be opened or saved.
#[derive(Debug, PartialEq)]
pub enum DocumentError {
    /// The file is read-only, missing, or not a regular file.
    NotWritable,
    /// Another program has written the file since it was opened or saved, or is writing it.
    ChangedOutside,
    Other(Problem),
}

impl From<Problem> for DocumentError {
    fn from(problem: Problem) -> Self {
        Self::Other(problem)
    }
}

/// A level file that a command rewrites.
#[derive(Debug)]
pub struct LevelDocument {
    /// What the text reads as, with all edits so far.
    pack: Pack,
    /// The file's bytes when it was opened or last saved.
    saved: Vec<u8>,
}

impl LevelDocument {
    /// Opens the file of a pack, if it can be written back byte for byte.
    pub fn open(files: &dyn Files, pack: &Pack) -> Result<Self, DocumentError> {
        let path = pack.path();
        if !matches!(files.entry(path), Ok(Entry::File { is_writable: true, .. })) {
            return Err(DocumentError::NotWritable);
        }
        if pack.form.is_damaged {
            return Err(pack.form.damage(path, DAMAGE).into());
        }
        let saved = files
            .read(path, MAX_FILE_SIZE + 1)
            .map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))?;
        if TextForm::decode(&saved, pack.form.encoding).0 != pack.text() {
            return Err(DocumentError::ChangedOutside);
        }
        if pack.form.encode(pack.text()).as_ref() != Some(&saved) {
            return Err(Problem::in_file(path, DAMAGE).advise("save the file as UTF-8").into());
        }
        Ok(Self { pack: pack.clone(), saved })
    }

    pub fn path(&self) -> &Path {
        self.pack.path()
    }

    #[cfg(test)]
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn text(&self) -> &str {
        self.pack.text()
    }

    /// Makes an edit, unless the file cannot hold it.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Problem> {
        self.pack = self.pack.edited(edit)?;
        Ok(())
    }

    /// Writes the file, unless another program has changed it.
    pub fn save(&mut self, files: &dyn Files) -> Result<(), DocumentError> {
        let (path, bytes) = (self.path(), encode(self.path(), self.text(), self.pack.form)?);
        if files.replace(path, &self.saved, &bytes).map_err(|error| unwritable(path, &error))?
            != Replaced::Done
        {
            return Err(DocumentError::ChangedOutside);
        }
        self.saved = bytes;
        Ok(())
    }
}

/// Encodes a text as its file stores it. It fails if the encoding lacks one of its characters.
fn encode(path: &Path, text: &str, form: TextForm) -> Result<Vec<u8>, Problem> {
    let lack =
        || Problem::in_file(path, format!("{} lacks a character of the new text", form.encoding.name()));
    form.encode(text).ok_or_else(lack)
}
