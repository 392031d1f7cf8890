//! The open level files, each in its last good version.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::files::{Entry, Files};
use crate::language::{t, translated};
use crate::level::{self, Format, Level, MAX_FILE_SIZE, Pack, TextForm};
use crate::problem::{Problem, Source};
use crate::rules::ModFiles;

/// The levels of a file, of a folder or of the embedded packs, in one row. Never empty.
pub struct Library {
    /// Where its levels and their mods are read from.
    disk: Arc<dyn Files>,
    /// The file or folder that was opened. `None` for packs that are not on disk.
    root: Option<PathBuf>,
    /// Of its files, if the user has named one.
    encoding: Option<&'static Encoding>,
    is_built_in: bool,
    files: Vec<LevelFile>,
}

#[derive(Clone, Default)]
struct LevelFile {
    path: PathBuf,
    /// Of its pack. It may be empty.
    title: String,
    /// Of the bytes that were last read. `None` if there were none to read.
    digest: Option<u64>,
    /// From the last version that loaded; if none ever did, one faulty level that stands for the file.
    levels: Vec<Rc<Level>>,
    /// How that version stores its text.
    form: TextForm,
    /// Whether its format and that form let edits be written.
    is_editable: bool,
    /// Its oddities.
    warnings: Vec<Problem>,
    /// Why the version on disk does not load.
    problem: Option<Problem>,
}

impl Library {
    pub fn builtin(disk: Arc<dyn Files>) -> Self {
        Self { is_built_in: true, ..Self::of(disk, level::builtin()) }
    }

    /// Packs that are not on disk. They can use only the bundled mods.
    pub fn of(disk: Arc<dyn Files>, packs: Vec<Pack>) -> Self {
        let file = |pack: Pack| LevelFile::of(pack.levels[0].origin.source.path.clone(), pack);
        Self {
            disk,
            root: None,
            encoding: None,
            is_built_in: false,
            files: packs.into_iter().map(file).collect(),
        }
    }

    /// Opens a file or a folder, in any encoding that the user has named. It fails only if not one file loads.
    pub fn open(
        disk: Arc<dyn Files>,
        root: &Path,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Problem> {
        let paths = level::files_in(&*disk, root)?;
        let files: Vec<_> =
            paths.into_iter().map(|path| LevelFile::load(&*disk, path, encoding, None)).collect();
        if files.iter().all(|file| file.problem.is_some()) {
            let first = files.into_iter().find_map(|file| file.problem);
            return Err(first.unwrap_or_else(|| Problem::in_file(root, "this folder holds no level files")));
        }
        Ok(Self { disk, root: Some(root.to_owned()), encoding, is_built_in: false, files })
    }

    /// The index of the level with a number, which counts from 1.
    pub fn index_of(&self, number: usize) -> Result<usize, Problem> {
        let count = self.files.iter().map(|file| file.levels.len()).sum();
        let index = number.checked_sub(1).filter(|&index| index < count);
        index.ok_or_else(|| Problem::new(format!("there is no level {number}: the last is {count}")))
    }

    pub fn disk(&self) -> Arc<dyn Files> {
        self.disk.clone()
    }

    pub fn levels(&self) -> Vec<Rc<Level>> {
        self.files.iter().flat_map(|file| file.levels.iter().cloned()).collect()
    }

    /// The title of each file, with the indices of its levels. A row of files of one level each is one pack.
    pub fn packs(&self) -> impl Iterator<Item = (String, Range<usize>)> {
        self.files.chunk_by(|a, b| a.levels.len() == 1 && b.levels.len() == 1).scan(0, |next, files| {
            let first =
                std::mem::replace(next, *next + files.iter().map(|file| file.levels.len()).sum::<usize>());
            Some((if let [file] = files { self.words(&file.name()) } else { self.name() }, first..*next))
        })
    }

    /// What the player knows these levels as.
    pub fn name(&self) -> String {
        match (&self.files[..], &self.root) {
            ([file], _) => file.name(),
            (_, Some(folder)) => folder.file_name().unwrap_or(folder.as_os_str()).display().to_string(),
            (_, None) => t!("built-in-levels"),
        }
    }

    pub fn is_on_disk(&self) -> bool {
        self.root.is_some()
    }

    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// A text of a level, in the player's language if the level is built in.
    pub fn words(&self, text: &str) -> String {
        if self.is_built_in { translated(text) } else { text.to_owned() }
    }

    /// Why the file of a level no longer loads.
    pub fn problem(&self, level: &Level) -> Option<&Problem> {
        self.known(&level.origin.source.path)?.problem.as_ref()
    }

    /// The oddities of the file of a level.
    pub fn warnings(&self, level: &Level) -> &[Problem] {
        self.known(&level.origin.source.path).map_or(&[], |file| &file.warnings)
    }

    /// How a file stores its text.
    pub fn form(&self, path: &Path) -> Option<TextForm> {
        self.known(path).map(|file| file.form)
    }

    /// Whether the editor can write a file.
    pub fn is_writable(&self, path: &Path) -> bool {
        self.is_on_disk()
            && self.known(path).is_some_and(|file| file.is_editable)
            && matches!(self.disk.entry(path), Ok(Entry::File { is_writable: true, .. }))
    }

    /// The indices of the levels of a file.
    pub fn levels_of(&self, path: &Path) -> Range<usize> {
        let first =
            self.files.iter().take_while(|file| file.path != path).map(|file| file.levels.len()).sum();
        first..first + self.known(path).map_or(0, |file| file.levels.len())
    }

    /// A fresh view of the mods that these levels may use.
    pub fn mod_files(&self) -> ModFiles {
        let mods = ModFiles::new(self.disk());
        if self.is_on_disk() { mods } else { mods.without_search() }
    }

    /// The files and the folder whose changes matter.
    pub fn paths(&self) -> Vec<PathBuf> {
        let Some(root) = &self.root else { return Vec::new() };
        self.files.iter().map(|file| file.path.clone()).chain([root.clone()]).collect()
    }

    /// Whether `refresh` would find anything different.
    pub fn is_stale(&self, in_use: &Path) -> bool {
        let Some(root) = &self.root else { return false };
        let paths = self.listed(root, in_use);
        !paths
            .iter()
            .map(|path| (path.as_path(), digest(&*self.disk, path)))
            .eq(self.files.iter().map(LevelFile::version))
    }

    /// Catches up with the disk, and says whether anything differed.
    pub fn refresh(&mut self, in_use: &Path) -> bool {
        let Some(root) = &self.root else { return false };
        let load =
            |path: &PathBuf| LevelFile::load(&*self.disk, path.clone(), self.encoding, self.known(path));
        let files: Vec<_> = self.listed(root, in_use).iter().map(load).collect();
        let changed = !files.iter().map(LevelFile::version).eq(self.files.iter().map(LevelFile::version));
        self.files = files;
        changed
    }

    /// The files that belong to the library now.
    fn listed(&self, root: &Path, in_use: &Path) -> Vec<PathBuf> {
        // Files that cannot be listed any more each report their own problem.
        let mut paths = level::files_in(&*self.disk, root)
            .unwrap_or_else(|_| self.files.iter().map(|file| file.path.clone()).collect());
        // Unless it was renamed, the file in use stays: an editor may be about to write it anew.
        if !paths.iter().any(|path| path == in_use || self.known(path).is_none()) {
            let before = self.files.iter().take_while(|file| file.path != in_use);
            paths.insert(before.filter(|file| paths.contains(&file.path)).count(), in_use.to_owned());
        }
        paths
    }

    fn known(&self, path: &Path) -> Option<&LevelFile> {
        self.files.iter().find(|file| file.path == path)
    }
}

impl LevelFile {
    fn load(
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

    fn of(path: PathBuf, Pack { title, levels, warnings, form, .. }: Pack) -> Self {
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

    fn name(&self) -> String {
        let stem = || self.path.file_stem().unwrap_or_default().display().to_string();
        if self.title.is_empty() { stem() } else { self.title.clone() }
    }

    fn version(&self) -> (&Path, Option<u64>) {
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
fn digest(disk: &dyn Files, path: &Path) -> Option<u64> {
    let Ok(Entry::File { size: ..=MAX_FILE_SIZE, .. }) = disk.entry(path) else { return None };
    let mut hasher = DefaultHasher::new();
    hasher.write(&disk.read(path, MAX_FILE_SIZE).ok()?);
    Some(hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reload_keeps_the_named_encoding() {
        let (disk, path) = (crate::files::MemoryFiles::default(), PathBuf::from("a.sok"));
        disk.write(&path, b"\xc4\xe0\n@$.").unwrap();
        let mut library =
            Library::open(Arc::new(disk.clone()), &path, Some(encoding_rs::WINDOWS_1251)).unwrap();
        assert_eq!(library.levels()[0].description.title, "Да");
        disk.write(&path, b"\xcd\xe5\xf2\n@$.").unwrap();
        assert!(library.refresh(&path));
        assert_eq!(library.levels()[0].description.title, "Нет");
    }
}
