//! The files of a whole game in one piece, as a page or a program carries them.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use include_dir::Dir;

use crate::files::{Entry, Files, MemoryFiles, normal};
use crate::problem::Problem;

/// The folder that holds the manifest. Beside it may be `scripts`, and the author's mods in `user/mods`.
pub const ROOT: &str = "game";
/// In a page: the part of the fallback font that the game needs.
pub const FALLBACK_FONT: &str = "fallback.ttf";
/// The most that the files may hold together, in bytes.
pub const MAX_SIZE: u64 = 256 << 20;
/// The first byte. What follows is the files in the postcard format, gzipped.
const VERSION: u8 = 1;

/// The folder that a mounted archive appears as.
const MOUNT: &str = "<packed>";

#[cfg(not(target_family = "wasm"))]
static BUILT_IN: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/levels");
/// A page holds no game but its own.
#[cfg(target_family = "wasm")]
static BUILT_IN: Dir = Dir::new("", &[]);

/// A game's files, by their paths with `/` between the parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Archive(pub BTreeMap<String, Vec<u8>>);

impl Archive {
    /// The game that comes with the program.
    pub fn built_in() -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), vec![&BUILT_IN]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(
                folder
                    .files()
                    .map(|file| (format!("{ROOT}/{}", file.path().display()), file.contents().into())),
            );
        }
        Self(files)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Problem> {
        let plain = postcard::to_stdvec(&self.0).ok().filter(|plain| plain.len() as u64 <= MAX_SIZE);
        let plain = plain.ok_or_else(|| {
            Problem::new(format!("a game's files are limited to {} MiB in all", MAX_SIZE >> 20))
        })?;
        let mut packer = GzEncoder::new(vec![VERSION], Compression::best());
        packer
            .write_all(&plain)
            .and_then(|()| packer.finish())
            .map_err(|error| Problem::new(error.to_string()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        let Some((&VERSION, packed)) = bytes.split_first() else {
            return Err(Problem::new("this game was packed by a newer Gridmoon"));
        };
        let mut plain = Vec::new();
        let files = GzDecoder::new(packed)
            .take(MAX_SIZE + 1)
            .read_to_end(&mut plain)
            .ok()
            .and_then(|_| postcard::from_bytes(&plain).ok());
        files.map(Self).ok_or_else(|| Problem::new("the game's files are damaged"))
    }

    /// Mounts the archive over `disk`. Returns the combined files, and the game's folder among them.
    pub fn mount(self, disk: Arc<dyn Files>) -> (Arc<dyn Files>, PathBuf) {
        let packed =
            MemoryFiles::of(self.0.into_iter().map(|(path, bytes)| (Path::new(MOUNT).join(path), bytes)));
        (Arc::new(Mounted { packed, disk }), Path::new(MOUNT).join(ROOT))
    }
}

/// Whether a path is in a mounted archive.
pub fn is_packed(path: &Path) -> bool {
    normal(path).starts_with(Path::new("/").join(MOUNT))
}

/// An archive mounted over the disk, which is still needed for a mod named on the command line.
#[derive(Debug)]
struct Mounted {
    packed: MemoryFiles,
    disk: Arc<dyn Files>,
}

impl Mounted {
    fn holder(&self, path: &Path) -> &dyn Files {
        if is_packed(path) { &self.packed } else { &*self.disk }
    }
}

impl Files for Mounted {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        self.holder(path).entry(path)
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.holder(path).read(path, most)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.holder(folder).list(folder)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.holder(path).real_path(path)
    }

    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// The author's user folder, so that the player's own mods change nothing in the game.
    fn user_folder(&self) -> Option<PathBuf> {
        Some(Path::new(MOUNT).join("user"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_comes_back_whole_or_is_refused() {
        let archive = Archive([("game/a.toml".to_owned(), b"map = '@$.'".repeat(9))].into());
        let bytes = archive.to_bytes().unwrap();
        assert_eq!(Archive::from_bytes(&bytes), Ok(archive.clone()));
        for at in 0..bytes.len() {
            assert!(Archive::from_bytes(&bytes[..at]).is_err());
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x55;
            assert!(Archive::from_bytes(&damaged).ok().is_none_or(|read| read == archive));
        }
    }
}
