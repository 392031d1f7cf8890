//! A level file's text, edited in place: comments, layout, encoding and line ends stay as they are.

use std::path::Path;
use std::sync::Arc;

use super::Edit;
use super::text::merge;
use crate::files::{Entry, Files, unwritable};
use crate::level::{MAX_FILE_SIZE, Pack, TextForm};
use crate::problem::{Problem, Source};

const DAMAGE: &str = "writing would change some of its characters";

/// Why a document cannot be opened or saved.
#[derive(Debug, PartialEq)]
pub enum DocumentError {
    /// It is read-only, missing, or not a regular file.
    NotWritable,
    /// Another program has written the file since it was opened or saved.
    ChangedOutside,
    Other(Problem),
}

impl From<Problem> for DocumentError {
    fn from(problem: Problem) -> Self {
        Self::Other(problem)
    }
}

/// A level file that is open for editing.
#[derive(Debug)]
pub struct LevelDocument {
    /// What the text reads as, with all edits so far.
    pack: Pack,
    /// The text when it was opened or last saved.
    saved: Arc<Source>,
}

impl LevelDocument {
    /// Opens the file of a pack, if it can be written back byte for byte.
    pub fn open(files: &dyn Files, pack: &Pack) -> Result<Self, DocumentError> {
        let document = Self { pack: pack.clone(), saved: pack.levels[0].origin.source.clone() };
        document.text_on_disk(files)?;
        Ok(document)
    }

    /// A file as it was once read, whatever it holds now.
    pub fn of(source: &Source, form: TextForm) -> Result<Self, Problem> {
        let pack = parse(&source.path, &source.text, form)?;
        Ok(Self { saved: pack.levels[0].origin.source.clone(), pack })
    }

    pub fn path(&self) -> &Path {
        &self.saved.path
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn text(&self) -> &str {
        &self.pack.levels[0].origin.source.text
    }

    pub fn is_saved(&self) -> bool {
        self.text() == self.saved.text
    }

    /// Makes an edit, unless the file cannot hold it.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Problem> {
        let misfit = || Problem::in_file(self.path(), "this file cannot hold that edit");
        let pack = parse(self.path(), &edit.text(&self.pack).ok_or_else(misfit)?, self.pack.form)?;
        self.pack = Some(pack).filter(|pack| edit.led_to(&self.pack, pack)).ok_or_else(misfit)?;
        Ok(())
    }

    /// Takes another text, unless that cannot be read.
    pub fn set_text(&mut self, text: &str) -> Result<(), Problem> {
        self.pack = parse(self.path(), text, self.pack.form)?;
        Ok(())
    }

    /// Writes the file, unless another program has changed it. After a failure the edits are still here.
    pub fn save(&mut self, files: &dyn Files) -> Result<(), DocumentError> {
        match self.text_on_disk(files)? {
            (text, _) if text != self.saved.text => Err(DocumentError::ChangedOutside),
            _ => self.save_merged(files),
        }
    }

    /// The same, but what another program has changed is kept, unless it is a line that was edited here.
    pub fn save_merged(&mut self, files: &dyn Files) -> Result<(), DocumentError> {
        let (path, (theirs, form)) = (self.path(), self.text_on_disk(files)?);
        let text = merge(&self.saved.text, self.text(), &theirs).ok_or(DocumentError::ChangedOutside)?;
        files.write(path, &encode(path, &text, form)?).map_err(|error| unwritable(path, &error))?;
        self.saved = self.pack.levels[0].origin.source.clone();
        Ok(())
    }

    fn text_on_disk(&self, files: &dyn Files) -> Result<(String, TextForm), DocumentError> {
        let path = self.path();
        if !matches!(files.entry(path), Ok(Entry::File { is_writable: true, .. })) {
            return Err(DocumentError::NotWritable);
        }
        let bytes = read(files, path)?;
        let (text, form) = TextForm::decode(&bytes, self.pack.form.encoding);
        if form.is_damaged {
            return Err(form.damage(path, DAMAGE).into());
        }
        if form.encode(&text) != Some(bytes) {
            return Err(Problem::in_file(path, DAMAGE).advise("save the file as UTF-8").into());
        }
        Ok((text, form))
    }
}

fn encode(path: &Path, text: &str, form: TextForm) -> Result<Vec<u8>, Problem> {
    let lack =
        || Problem::in_file(path, format!("{} lacks a character of the new text", form.encoding.name()));
    form.encode(text).ok_or_else(lack)
}

fn parse(path: &Path, text: &str, form: TextForm) -> Result<Pack, Problem> {
    Pack::parse_as(path, &encode(path, text, form)?, Some(form.encoding))
        .map_err(|problem| Problem::in_file(path, format!("it would not read back: {}", problem.message())))
}

fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>, Problem> {
    files
        .read(path, MAX_FILE_SIZE + 1)
        .map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))
}
