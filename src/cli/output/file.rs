//! The file that `-o` names. It is never one of the command's inputs, and what it replaces is backed up.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inputs::Inputs;
use super::print_line;
use crate::desktop::Disk;
use crate::files::{self, Entry, Files, unwritable};
use crate::problem::Problem;
use crate::rules::ModFiles;

/// The largest file that is backed up, and so the largest that can be replaced, in bytes.
const MAX_REPLACED: u64 = 1 << 30;

pub struct OutputFile {
    path: PathBuf,
    inputs: Arc<Inputs>,
}

impl OutputFile {
    /// Refuses a file that cannot be written, or whose folder does not exist.
    pub fn new(path: &Path) -> Result<Self, Problem> {
        if !Path::new(".").join(path).parent().is_some_and(Path::is_dir) {
            return Err(Problem::in_file(path, "cannot be written: name a file in a folder that exists"));
        }
        Self::with_new_folders(path)
    }

    /// Refuses a file that cannot be written. Missing folders are made when it is saved.
    pub fn with_new_folders(path: &Path) -> Result<Self, Problem> {
        let output = Self { path: path.to_owned(), inputs: Arc::default() };
        output.add_inputs(std::env::current_exe())?;
        Ok(output)
    }

    /// A further output of the same command, which has the same inputs.
    pub fn sibling(&self, path: &Path) -> Self {
        Self { path: path.to_owned(), inputs: self.inputs.clone() }
    }

    /// The disk. Whatever is read through it counts as an input.
    pub fn files(&self) -> Arc<dyn Files> {
        self.inputs.clone()
    }

    /// Mods whose files count as inputs.
    pub fn mods(&self) -> ModFiles {
        ModFiles::new(self.files())
    }

    /// Adds inputs that are not read through [`Self::files`], and checks the output against them.
    pub fn add_inputs(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Problem> {
        for path in paths {
            self.inputs.add(path.as_ref());
        }
        self.check()
    }

    /// Refuses an output that cannot be written, or that has been read. Saving checks again, so a command
    /// calls this only to fail before long work.
    pub fn check(&self) -> Result<(), Problem> {
        if let Some(input) = self.inputs.find(&self.path) {
            let alias = if input == self.path { String::new() } else { format!(", as {}", input.display()) };
            return Err(Problem::in_file(&self.path, format!("the output is made from this file{alias}"))
                .advise("choose another name after -o"));
        }
        check_writable(&self.path)
    }

    pub fn save(&self, bytes: &[u8]) -> Result<(), Problem> {
        self.save_over(bytes, |_| false)
    }

    /// Saves `bytes`, after a backup of the old content unless `is_disposable` accepts that.
    pub fn save_over(&self, bytes: &[u8], is_disposable: impl Fn(&[u8]) -> bool) -> Result<(), Problem> {
        let path = &self.path;
        // The folders come first: `new/../a.toml` names a file only once `new` exists.
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| unwritable(path, &error))?;
        self.check()?;
        let backup = back_up(path, |old| old == bytes || is_disposable(old))?;
        Disk.write(path, bytes).map_err(|error| unwritable(path, &error))?;
        backup.map_or(Ok(()), print_line)
    }
}

fn check_writable(path: &Path) -> Result<(), Problem> {
    let refuse = |message: &str| Err(Problem::in_file(path, message).advise("choose another name after -o"));
    match Disk.entry(path) {
        Ok(Entry::Folder) => refuse("cannot be written: this is a folder"),
        Ok(Entry::Stream) => Ok(()),
        Ok(Entry::File { is_writable, .. }) if !is_writable || is_denied(path) => {
            refuse("cannot be written: the file is read-only")
        }
        Ok(Entry::File { size, .. }) if size > MAX_REPLACED => {
            refuse(&format!("a file of over {} GiB is too large to back up and replace", MAX_REPLACED >> 30))
        }
        Ok(Entry::File { .. }) => Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let path_from_here = Path::new(".").join(path);
            let folder = path_from_here.ancestors().find(|folder| folder.is_dir()).unwrap_or(path);
            tempfile::tempfile_in(folder).map(drop).map_err(|error| unwritable(path, &error))
        }
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// Whether the system forbids writing a file, as it does with another user's.
fn is_denied(path: &Path) -> bool {
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
    })
}

/// Copies a file to the backups, and gives the line that tells the user where. `None` if there is no file, or if
/// `is_disposable` accepts its content.
pub fn back_up(path: &Path, is_disposable: impl Fn(&[u8]) -> bool) -> Result<Option<String>, Problem> {
    if !path.is_file() {
        return Ok(None);
    }
    let failed =
        |why: String| Problem::in_file(path, format!("not replaced, as it cannot be backed up: {why}"));
    let old = fs::read(path).map_err(|error| failed(error.to_string()))?;
    if old.is_empty() || is_disposable(&old) {
        return Ok(None);
    }
    let copy = files::back_up(&Disk, path, "before", &old).map_err(|problem| failed(problem.headline()))?;
    let copy = copy.ok_or_else(|| failed("there is no data folder".into()))?;
    Ok(Some(format!("the old {} is kept as {}", path.display(), copy.display())))
}
