//! The real file system.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{Entry, Files};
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

    /// By way of a draft beside the file, which is then renamed.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // A link is written through, not replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.as_file_mut().write_all(bytes)?;
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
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
