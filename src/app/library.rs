//! The open level files, each in its last good version.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::level::{self, Level, MAX_FILE_SIZE, Pack};
use crate::problem::{Problem, Source};
use crate::rules::ModFiles;

/// The levels of a file, of a folder or of the embedded packs, in one row. Never empty.
pub struct Library {
    /// The file or folder that was opened. `None` for the embedded packs.
    root: Option<PathBuf>,
    files: Vec<LevelFile>,
}

#[derive(Clone, Default)]
struct LevelFile {
    path: PathBuf,
    /// Of the bytes that were last read. `None` if there were none to read.
    digest: Option<u64>,
    /// From the last version that loaded; if none ever did, one faulty level that stands for the file.
    levels: Vec<Rc<Level>>,
    /// The oddities of that version.
    warnings: Vec<Problem>,
    /// Why the version on disk does not load.
    problem: Option<Problem>,
}

impl Library {
    pub fn builtin() -> Self {
        let file = |pack| LevelFile { levels: levels_of(pack), ..LevelFile::default() };
        Self { root: None, files: level::builtin().into_iter().map(file).collect() }
    }

    /// Opens a file or a folder. It fails only if not one file loads.
    pub fn open(root: &Path) -> Result<Self, Problem> {
        let paths = level::files_in(root)?;
        let files: Vec<_> = paths.into_iter().map(|path| LevelFile::load(path, None)).collect();
        if files.iter().all(|file| file.problem.is_some()) {
            let first = files.into_iter().find_map(|file| file.problem);
            return Err(first.unwrap_or_else(|| Problem::in_file(root, "this folder holds no level files")));
        }
        Ok(Self { root: Some(root.to_owned()), files })
    }

    pub(super) fn levels(&self) -> Vec<Rc<Level>> {
        self.files.iter().flat_map(|file| file.levels.iter().cloned()).collect()
    }

    /// Why the file of a level no longer loads.
    pub(super) fn problem(&self, level: &Level) -> Option<&Problem> {
        self.file_of(level)?.problem.as_ref()
    }

    /// The oddities of the file of a level.
    pub(super) fn warnings(&self, level: &Level) -> &[Problem] {
        self.file_of(level).map_or(&[], |file| &file.warnings)
    }

    fn file_of(&self, level: &Level) -> Option<&LevelFile> {
        self.files.iter().find(|file| file.path == level.source.path)
    }

    /// A fresh view of the mods that these levels may use.
    pub(super) fn mod_files(&self) -> ModFiles {
        if self.root.is_some() { ModFiles::on_disk() } else { ModFiles::bundled_only() }
    }

    /// The files and the folder whose changes matter.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let Some(root) = &self.root else { return Vec::new() };
        self.files.iter().map(|file| file.path.clone()).chain([root.clone()]).collect()
    }

    /// Catches up with the disk, and says whether anything differed.
    pub(super) fn refresh(&mut self, in_use: &Path) -> bool {
        let Some(root) = &self.root else { return false };
        let known = |path: &Path| self.files.iter().find(|file| file.path == path);
        // Files that cannot be listed any more each report their own problem.
        let mut paths = level::files_in(root)
            .unwrap_or_else(|_| self.files.iter().map(|file| file.path.clone()).collect());
        // Unless it was renamed, the file in use stays: an editor may be about to write it anew.
        if !paths.iter().any(|path| path == in_use || known(path).is_none()) {
            let before = self.files.iter().take_while(|file| file.path != in_use);
            paths.insert(before.filter(|file| paths.contains(&file.path)).count(), in_use.to_owned());
        }
        let files: Vec<_> = paths.iter().map(|path| LevelFile::load(path.clone(), known(path))).collect();
        let changed = !files.iter().map(LevelFile::version).eq(self.files.iter().map(LevelFile::version));
        self.files = files;
        changed
    }
}

impl LevelFile {
    fn load(path: PathBuf, earlier: Option<&Self>) -> Self {
        let digest = digest(&path);
        if let Some(same) = earlier.filter(|file| file.digest == digest) {
            return same.clone();
        }
        let (warnings, levels, problem) = match (Pack::load(&path), earlier) {
            (Ok(pack), _) => (pack.warnings.clone(), levels_of(pack), None),
            (Err(problem), Some(earlier)) => {
                (earlier.warnings.clone(), earlier.levels.clone(), Some(problem))
            }
            (Err(problem), None) => (Vec::new(), vec![stand_in(&path, problem.clone())], Some(problem)),
        };
        Self { path, digest, levels, warnings, problem }
    }

    fn version(&self) -> (&Path, Option<u64>) {
        (&self.path, self.digest)
    }
}

fn levels_of(pack: Pack) -> Vec<Rc<Level>> {
    pack.levels.into_iter().map(Rc::new).collect()
}

fn stand_in(path: &Path, fault: Problem) -> Rc<Level> {
    let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Rc::new(Level { source: Source::new(path, ""), title, fault: Some(fault), ..Level::default() })
}

/// Pipes and oversized files are left unread, for the loader to deal with.
fn digest(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_SIZE)?;
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(path).ok()?);
    Some(hasher.finish())
}
