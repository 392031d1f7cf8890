//! Records which files a command reads.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::desktop::Disk;
use crate::files::{Entry, Files};

/// The disk, with a list of the files that have been read from it.
#[derive(Debug, Default)]
pub struct Inputs(Mutex<BTreeSet<PathBuf>>);

impl Inputs {
    pub fn add(&self, path: &Path) {
        self.paths().insert(path.to_owned());
    }

    /// The input that is the same file as a path, be it through a symbolic or a hard link.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        // The comparison opens both files, which would block on a pipe.
        let is_same = |input: &&PathBuf| {
            path.is_file() && input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
        };
        self.paths().iter().find(is_same).cloned()
    }

    fn paths(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Inputs {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Disk.entry(path)
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.add(path);
        Disk.read(path, most)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Disk.list(folder)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.real_path(path)
    }

    fn absolute_path(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.absolute_path(path)
    }

    /// Always fails: a command writes only through its [`super::OutputFile`].
    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn user_folder(&self) -> Option<PathBuf> {
        Disk.user_folder()
    }
}
