//! One open level file, in its last good version.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs::Encoding;

use crate::files::{Entry, Files};
use crate::level::{Format, Level, MAX_FILE_SIZE, Pack, TextForm};
use crate::problem::{Problem, Source};

#[derive(Clone, Default)]
pub struct LevelFile {
    pub path: PathBuf,
    /// Of its pack. It may be empty.
    title: String,
    /// Of the bytes that were last read. `None` if there were none to read.
    pub digest: Option<u64>,
    /// From the last version that loaded; if none ever did, one faulty level that stands for the file.
    pub levels: Vec<Rc<Level>>,
    /// How that version stores its text.
    pub form: TextForm,
    /// Whether its format and that form let edits be written.
    pub is_editable: bool,
    /// Its oddities.
    pub warnings: Vec<Problem>,
    /// Why the version on disk does not load.
    pub problem: Option<Problem>,
}

impl LevelFile {
    pub fn load(
        disk: &dyn Files,
        path: PathBuf,
        encoding: Option<&'static Encoding>,
        earlier: Option<&Self>,
    ) -> Self {
        let digest = digest(disk, &path);
        if let Some(same) = earlier.filter(|file| file.digest == digest) {
            return same.clone();
        }
        let file = match (Pack::read(disk, &path, encoding), earlier) {
            (Ok(pack), _) => Self::of(path, pack),
            (Err(problem), Some(earlier)) => Self { problem: Some(problem), ..earlier.clone() },
            (Err(problem), None) => {
                let levels = vec![stand_in(&path, problem.clone())];
                Self { path, levels, problem: Some(problem), ..Self::default() }
            }
        };
        Self { digest, ..file }
    }

    pub fn of(path: PathBuf, Pack { title, levels, warnings, form, .. }: Pack) -> Self {
        let is_editable = !form.is_damaged
            && matches!(Format::of(&levels[0].origin.source), Format::Toml | Format::Sokoban);
        Self {
            path,
            title,
            form,
            is_editable,
            levels: levels.into_iter().map(Rc::new).collect(),
            warnings,
            ..Self::default()
        }
    }

    pub fn name(&self) -> String {
        let stem = || self.path.file_stem().unwrap_or_default().display().to_string();
        if self.title.is_empty() { stem() } else { self.title.clone() }
    }

    pub fn version(&self) -> (&Path, Option<u64>) {
        (&self.path, self.digest)
    }
}

fn stand_in(path: &Path, fault: Problem) -> Rc<Level> {
    let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut level = Level::new(Source::new(path, ""), 0, Vec::new());
    (level.description.title, level.origin.fault) = (title, Some(fault));
    Rc::new(level)
}

/// Pipes and oversized files are left unread, for the loader to deal with.
pub fn digest(disk: &dyn Files, path: &Path) -> Option<u64> {
    let Ok(Entry::File { size: ..=MAX_FILE_SIZE, .. }) = disk.entry(path) else { return None };
    let mut hasher = DefaultHasher::new();
    hasher.write(&disk.read(path, MAX_FILE_SIZE).ok()?);
    Some(hasher.finish())
}
