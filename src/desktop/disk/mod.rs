//! The real file system.

mod save;
mod system;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{Entry, Files, Replaced};
use crate::level::Pack;
use crate::problem::Problem;
use crate::rules::ModFiles;

/// The files of this machine.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(match fs::metadata(path)? {
            found if found.is_dir() => Entry::Folder,
            found if found.is_file() => {
                Entry::File { size: found.len(), is_writable: !found.permissions().readonly() }
            }
            _ => Entry::Stream,
        })
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn absolute_path(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        save::write(path, bytes)
    }

    fn replace(&self, path: &Path, expected: &[u8], bytes: &[u8]) -> io::Result<Replaced> {
        save::replace(path, expected, bytes)
    }

    fn is_being_written(&self, path: &Path) -> bool {
        system::has_writer(path) == Some(true)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn user_folder(&self) -> Option<PathBuf> {
        super::folders::data()
    }
}

impl Pack {
    /// Reads a level file of any format.
    pub fn load(path: &Path) -> Result<Self, Problem> {
        Self::read(&Disk, path, None)
    }
}

impl ModFiles {
    /// Looks beside the level file, then in the user's mod folder, then among the bundled mods.
    pub fn on_disk() -> Self {
        Self::new(Arc::new(Disk))
    }
}
