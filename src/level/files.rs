//! Finds level files and reads them into packs.

use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::Pack;
use super::formats::Format;
use super::manifest::Manifest;
use super::text::{TextForm, is_archive};
use crate::files::{Entry, Files};
use crate::problem::{Problem, Source};

/// The largest level file, in bytes.
pub const MAX_FILE_SIZE: u64 = 64 << 20;

impl Pack {
    /// Reads a level file of any format, in an encoding if the user has named one.
    pub(crate) fn read(
        files: &dyn Files,
        path: &Path,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Problem> {
        match files.entry(path).map_err(|error| unreadable(path, &error))? {
            Entry::Folder => return Err(Problem::in_file(path, "this is a folder: name a level file in it")),
            Entry::File { size, .. } => check_size(path, size)?,
            Entry::Stream => {}
        }
        let bytes = files.read(path, MAX_FILE_SIZE + 1).map_err(|error| unreadable(path, &error))?;
        Self::parse_as(path, &bytes, encoding)
    }

    /// Reads the content of a level file. `path` names it in errors, and its extension may tell the format.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        Self::parse_as(path, bytes, None)
    }

    /// Reads the content of a level file in a given encoding, which overrides one that the file declares, but not a byte order mark.
    pub(crate) fn parse_as(
        path: &Path,
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Problem> {
        check_size(path, bytes.len() as u64)?;
        if is_archive(bytes) {
            return Err(Problem::in_file(
                path,
                "this is an archive: unpack it, and open the level files in it",
            ));
        }
        let decode = |encoding| {
            let (text, form) = TextForm::decode(bytes, encoding);
            (Source::new(path, text), form)
        };
        let (mut source, mut form) = decode(encoding.unwrap_or(UTF_8));
        let format = Format::of(&source);
        if encoding.is_none()
            && let Some(declared) = (format.declared_encoding)(&source.text)
        {
            (source, form) = decode(declared);
        }
        let mut pack = (format.read)(&source).and_then(|pack| match pack.levels.is_empty() {
            true => Err(Problem::in_file(path, "the file holds no level")),
            false => Ok(pack),
        });
        if source.text.contains('\0') {
            let advice =
                "it is not plain text, or is UTF-16 without a byte order mark: try `--encoding utf-16le`";
            pack = pack.map_err(|problem| problem.advise(advice));
        }
        if form.is_damaged && !source.text.contains('\0') {
            let advice =
                format!("the file is not {}: name its encoding with --encoding", form.encoding.name());
            pack = pack.map_err(|problem| problem.advise(advice));
        }
        let mut pack = Self { form, ..pack? };
        if form.is_damaged {
            pack.warnings.insert(0, form.damage(path, "some characters were replaced"));
        }
        Ok(pack)
    }
}

/// The packs of the built-in game in their order, but for its hub.
#[cfg(test)]
pub fn builtin() -> Vec<Pack> {
    let (files, root) =
        super::archive::Archive::built_in().mount(std::sync::Arc::new(crate::files::MemoryFiles::default()));
    let text = files.read(&root.join("game.toml"), u64::MAX).unwrap();
    let manifest = Manifest::read(&Source::decode("game.toml", &text).0).unwrap();
    let packs = manifest.packs.iter().filter(|pack| pack.file.text != "map.toml");
    packs.map(|pack| Pack::read(&*files, &root.join(&pack.file.text), None).unwrap()).collect()
}

/// Lists a file itself, or the level files directly in a folder, with `2` before `10`.
pub fn files_in(files: &dyn Files, path: &Path) -> Result<Vec<PathBuf>, Problem> {
    let unreadable = |error| unreadable(path, &error);
    if files.entry(path).map_err(unreadable)? != Entry::Folder {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = files.list(path).map_err(unreadable)?;
    let manifest = Manifest::find(files, path);
    found.retain(|file| {
        Some(file) != manifest.as_ref()
            && is_level_file(file)
            && matches!(files.entry(file), Ok(Entry::File { .. }))
    });
    found.sort_by_cached_key(|file| natural_key(file));
    Ok(found)
}

/// Whether a name is a level file's, and not that of a hidden file or an editor's copy.
pub fn is_level_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !name.starts_with(['.', '~']) && (Format::by_extension(path).is_some() || name.ends_with(".txt"))
}

/// Orders names without regard to case, and numbers in them by value.
fn natural_key(path: &Path) -> (Vec<(u8, usize, Vec<u8>)>, PathBuf) {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|part| {
        if !part[0].is_ascii_digit() {
            return (part[0], 0, Vec::new());
        }
        let digits: Vec<u8> = part.iter().copied().skip_while(|&digit| digit == b'0').collect();
        (b'0', digits.len(), digits)
    });
    (parts.collect(), path.to_owned())
}

fn check_size(path: &Path, size: u64) -> Result<(), Problem> {
    if size <= MAX_FILE_SIZE {
        return Ok(());
    }
    Err(Problem::in_file(path, format!("the file is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => Problem::in_file(path, "there is no such file or folder"),
        _ => Problem::in_file(path, format!("cannot be read: {error}")),
    }
}
