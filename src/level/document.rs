//! A level file's text, edited in place: comments, layout, encoding and line ends stay as they are.
//!
//! The document knows no format. An edit is a function in a format's folder that looks at the text and returns
//! [`Splice`]s, as `formats/toml/solutions.rs` does.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::text::TextForm;
use super::{MAX_FILE_SIZE, Pack};
use crate::files::{Entry, Files};
use crate::problem::{Problem, Source};

/// A range of bytes in a document's text, and the text to put in its place.
pub type Splice = (Range<usize>, String);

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
    /// The text with all edits so far.
    source: Arc<Source>,
    form: TextForm,
    /// That text, encoded.
    bytes: Vec<u8>,
    /// What the file held when it was last read or written.
    saved: Vec<u8>,
}

impl LevelDocument {
    /// Opens the file of a pack, if it can be written back byte for byte.
    pub fn open(files: &dyn Files, pack: &Pack) -> Result<Self, DocumentError> {
        const DAMAGE: &str = "writing would change some of its characters";
        let (source, form) = (pack.levels[0].origin.source.clone(), pack.form);
        if !matches!(files.entry(&source.path), Ok(Entry::File { is_writable: true, .. })) {
            return Err(DocumentError::NotWritable);
        }
        let bytes = read(files, &source.path)?;
        if form.is_damaged {
            return Err(form.damage(&source.path, DAMAGE).into());
        }
        if form.encode(&source.text).as_ref() != Some(&bytes) {
            return Err(Problem::in_file(&source.path, DAMAGE).advise("save the file as UTF-8").into());
        }
        Ok(Self { source, form, saved: bytes.clone(), bytes })
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// The text that splices refer to.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// What a new line in that text should end in.
    pub fn line_end(&self) -> &'static str {
        let first = self.text().split_inclusive('\n').next().unwrap_or_default();
        if first.ends_with("\r\n") { "\r\n" } else { "\n" }
    }

    /// Applies splices, which must not overlap, and returns the levels that the new text reads as.
    /// If it cannot be encoded or read, the document stays as it was.
    pub fn edit(&mut self, mut splices: Vec<Splice>) -> Result<Pack, Problem> {
        let (path, text, encoding) = (self.path(), self.text(), self.form.encoding);
        splices.sort_by_key(|(range, _)| range.start);
        let (mut new, mut done) = (String::new(), 0);
        for (range, replacement) in splices {
            new.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
        new += &text[done..];
        let bytes = self.form.encode(&new).ok_or_else(|| {
            Problem::in_file(path, format!("{} lacks a character of the new text", encoding.name()))
        })?;
        let pack = Pack::parse_as(path, &bytes, Some(encoding)).map_err(|problem| {
            Problem::in_file(path, format!("it would not read back: {}", problem.message()))
        })?;
        (self.source, self.bytes) = (pack.levels[0].origin.source.clone(), bytes);
        Ok(pack)
    }

    /// Writes the file, unless another program has changed it. After a failure the edits are still here.
    pub fn save(&mut self, files: &dyn Files) -> Result<(), DocumentError> {
        let path = self.path();
        if read(files, path)? != self.saved {
            return Err(DocumentError::ChangedOutside);
        }
        files
            .write(path, &self.bytes)
            .map_err(|error| Problem::in_file(path, format!("cannot be written: {}", error.kind())))?;
        self.saved.clone_from(&self.bytes);
        Ok(())
    }
}

fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>, Problem> {
    files
        .read(path, MAX_FILE_SIZE + 1)
        .map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::MemoryFiles;

    fn open(name: &str, bytes: &[u8]) -> (MemoryFiles, LevelDocument) {
        let files = MemoryFiles::of([(name, bytes)]);
        let pack = Pack::read(&files, Path::new(name), Some(encoding_rs::WINDOWS_1252)).unwrap();
        let document = LevelDocument::open(&files, &pack).unwrap();
        (files, document)
    }

    #[test]
    fn edits_keep_the_encoding_and_the_line_ends() {
        let cases: [(_, &[u8], _, &[u8]); 3] = [
            ("a.toml", b"# \xf1\rmap = '@$.'", "title = 'é'", b"title = '\xe9'\r# \xf1\rmap = '@$.'"),
            (
                "a.toml",
                b"\xef\xbb\xbfmap = '@'\r\n",
                "title = 'é'",
                b"\xef\xbb\xbftitle = '\xc3\xa9'\r\nmap = '@'\r\n",
            ),
            ("a.sok", b"#@$.#\n", "é", b"\xe9\n#@$.#\n"),
        ];
        for (name, before, title, after) in cases {
            let (files, mut document) = open(name, before);
            let line = format!("{title}{}", document.line_end());
            assert_eq!(document.edit(vec![(0..0, line.clone())]).unwrap().levels[0].title(), "é");
            document.save(&files).unwrap();
            assert_eq!(read(&files, document.path()).unwrap(), after);
            document.edit(vec![(0..line.len(), String::new())]).unwrap();
            document.save(&files).unwrap();
            assert_eq!(read(&files, document.path()).unwrap(), before);
        }
    }

    #[test]
    fn a_refused_edit_changes_nothing() {
        let (_, mut document) = open("a.toml", b"map = '@$.'");
        for (text, cause) in [("# 界\n", "lacks a character"), ("=", "would not read back")] {
            assert!(document.edit(vec![(0..0, text.into())]).unwrap_err().message().contains(cause));
            assert_eq!(document.text(), "map = '@$.'");
        }
    }

    #[test]
    fn a_file_that_changed_meanwhile_is_left_alone() {
        let (files, mut document) = open("a.toml", b"map = '@$.'");
        document.edit(vec![(0..0, "par = 1\n".into())]).unwrap();
        files.write(document.path(), b"map = '.$@'").unwrap();
        assert_eq!(document.save(&files), Err(DocumentError::ChangedOutside));
        assert_eq!(read(&files, document.path()).unwrap(), b"map = '.$@'");
    }
}
