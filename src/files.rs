//! The port through which every file is reached, and files that live in memory.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::BuildHasher;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use crate::problem::Problem;

/// What stands at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File {
        size: u64,
        is_writable: bool,
    },
    Folder,
    /// A pipe or a device, which has no size and may be readable only once.
    Stream,
}

/// How an attempt to replace a file's content has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaced {
    Done,
    /// Another program is writing the file, so it was left alone.
    Busy,
    /// The file does not hold what was expected, so it was left alone.
    Changed,
}

/// A file system. Searches read mods on other threads, so it is shared.
pub trait Files: Debug + Send + Sync {
    fn entry(&self, path: &Path) -> io::Result<Entry>;

    /// Reads at most `most` bytes from the start of a file or a stream.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// Lists the paths directly in a folder, each as `folder` joined with a name.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The one name of something that exists, with links and `..` followed.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// A full path for something that need not exist.
    fn absolute_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(normal(path))
    }

    /// Gives a file new content, whole or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Gives a regular file new content, but only in place of the bytes that the caller has seen.
    fn replace(&self, path: &Path, expected: &[u8], bytes: &[u8]) -> io::Result<Replaced> {
        if self.is_being_written(path) {
            return Ok(Replaced::Busy);
        }
        if self.read(path, expected.len() as u64 + 1)? != expected {
            return Ok(Replaced::Changed);
        }
        self.write(path, bytes).map(|()| Replaced::Done)
    }

    /// Whether another program has a file open for writing, as far as the system can tell.
    fn is_being_written(&self, _path: &Path) -> bool {
        false
    }

    /// Makes a folder, and those above it, unless they exist.
    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Where the user's own mods, levels and backups are.
    fn user_folder(&self) -> Option<PathBuf>;

    /// Where the user keeps mods for all levels.
    fn mod_folder(&self) -> Option<PathBuf> {
        self.user_folder().map(|folder| folder.join("mods"))
    }
}

/// The error for a file that cannot be written.
pub fn unwritable(path: &Path, error: &io::Error) -> Problem {
    Problem::in_file(path, format!("cannot be written: {}", error.kind()))
}

/// Writes a file, in a folder that is made if need be.
pub fn create(files: &dyn Files, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let folder = path.parent().map_or(Ok(()), |folder| files.make_folder(folder));
    folder.and_then(|()| files.write(path, bytes)).map_err(|error| unwritable(path, &error))
}

/// Copies a version of a file into the user's backups. Returns the copy's path, or `None` without a user folder.
pub fn back_up(
    files: &dyn Files,
    path: &Path,
    label: &str,
    bytes: &[u8],
) -> Result<Option<PathBuf>, Problem> {
    let Some(folder) = files.user_folder() else { return Ok(None) };
    let [stem, extension] =
        [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().display());
    let name = format!("{stem}.{label}-{:08x}.{extension}", FxBuildHasher.hash_one(bytes) as u32);
    let copy = folder.join("backups").join(name.trim_end_matches('.'));
    create(files, &copy, bytes).map(|()| Some(copy))
}

/// Files in memory. A folder exists as long as a file is in it. Clones share their files.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

impl MemoryFiles {
    pub fn of<P: AsRef<Path>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (normal(path.as_ref()), bytes.into()));
        Self(Arc::new(Mutex::new(files.collect())))
    }

    /// Removes a file, or a folder with all that is in it.
    #[cfg(test)]
    pub fn remove(&self, path: &str) {
        self.files().retain(|file, _| !file.starts_with(normal(path.as_ref())));
    }

    /// Moves a file, or a folder with all that is in it.
    #[cfg(test)]
    pub fn rename(&self, from: &str, to: &str) {
        let (mut files, from, to) = (self.files(), normal(from.as_ref()), Path::new(to));
        let moved =
            |file: PathBuf| file.strip_prefix(&from).map_or(file.clone(), |rest| normal(&to.join(rest)));
        *files = std::mem::take(&mut *files).into_iter().map(|(file, bytes)| (moved(file), bytes)).collect();
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        let (files, path) = (self.files(), normal(path));
        match files.get(&path) {
            Some(bytes) => Ok(Entry::File { size: bytes.len() as u64, is_writable: true }),
            None if files.keys().any(|file| file.starts_with(&path)) => Ok(Entry::Folder),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let files = self.files();
        let bytes = files.get(&normal(path)).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..most.min(bytes.len() as u64) as usize].to_vec())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let inside = self.real_path(folder)?;
        let child = |file: &PathBuf| Some(folder.join(file.strip_prefix(&inside).ok()?.components().next()?));
        let mut children: Vec<_> = self.files().keys().filter_map(child).collect();
        children.dedup();
        Ok(children)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.entry(path).map(|_| normal(path))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(normal(path), bytes.into());
        Ok(())
    }

    fn user_folder(&self) -> Option<PathBuf> {
        Some("/user".into())
    }
}

/// A path from the root, without `.` and `..`.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => _ = normal.pop(),
            _ => {}
        }
    }
    normal
}
