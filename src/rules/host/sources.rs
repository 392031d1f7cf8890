//! The Lua files that have been loaded, and what has gone wrong or been warned of in them.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crate::problem::{Problem, Source};
use crate::rules::model::ModLine;

/// How much of a mod's message is kept, in characters.
const MAX_MESSAGE: usize = 500;
/// How many different warnings are kept.
const MAX_WARNINGS: usize = 64;

/// Truncates a mod's text to a length that is worth showing.
pub fn clipped(text: &str) -> String {
    text.chars().take(MAX_MESSAGE).collect()
}

/// A read of a global or library function that does not exist, which gave nil.
#[derive(Debug)]
pub struct MissingName {
    pub name: String,
    pub place: ModLine,
    /// Whether the line tests for it.
    pub is_tested: bool,
    /// The local variable that the line puts it in.
    pub copied_to: Option<String>,
    /// The error to give if the nil makes something fail.
    pub problem: Problem,
}

/// The loaded Lua files by their numbers, and the warnings about them.
#[derive(Debug, Default)]
pub struct Sources {
    files: RefCell<Vec<Arc<Source>>>,
    warnings: RefCell<Vec<Arc<str>>>,
    /// The line last seen running while much memory was in use.
    pub growing: Cell<Option<ModLine>>,
    /// The error that was last caught, by a mod or at the edge of a coroutine, with the text that stands for it.
    pub caught: RefCell<Option<(String, Problem)>>,
    /// The latest is last.
    pub missing: RefCell<Vec<MissingName>>,
}

impl Sources {
    /// Registers a file, and returns its first line.
    pub fn add(&self, source: Arc<Source>) -> ModLine {
        let mut files = self.files.borrow_mut();
        files.push(source);
        ModLine { chunk: files.len() as u32 - 1, line: 1 }
    }

    pub fn has(&self, place: ModLine) -> bool {
        (place.chunk as usize) < self.files.borrow().len()
    }

    pub fn source(&self, place: ModLine) -> Arc<Source> {
        self.files.borrow()[place.chunk as usize].clone()
    }

    pub fn problem(&self, place: ModLine, message: impl Into<String>) -> Problem {
        self.source(place).problem(place.line as usize, message)
    }

    /// Formats a line as `FILE:LINE`, without the folder.
    pub fn position(&self, place: ModLine) -> String {
        let source = self.source(place);
        let (file, line) = source.written_at(place.line as usize);
        format!("{}:{line}", file.path.file_name().unwrap_or_default().display())
    }

    /// Records a warning, unless it is there already.
    pub fn warn(&self, text: &str) {
        let (text, mut warnings) = (clipped(text), self.warnings.borrow_mut());
        if warnings.len() < MAX_WARNINGS && !warnings.iter().any(|known| **known == text) {
            warnings.push(text.into());
        }
    }

    /// Records a warning that begins with a mod's file and line.
    pub fn warn_at(&self, place: ModLine, text: &str) {
        self.warn(&format!("{}: {text}", self.position(place)));
    }

    /// Forgets all but the first `count` warnings.
    pub fn keep_warnings(&self, count: usize) {
        self.warnings.borrow_mut().truncate(count);
    }

    pub fn warnings(&self) -> Vec<Arc<str>> {
        self.warnings.borrow().clone()
    }
}
