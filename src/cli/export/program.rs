//! A game as a program: a Gridmoon binary, then the archive, its length, and a mark.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::{env, hint};

use crate::level::archive::Archive;
use crate::problem::Problem;

/// It is also how a binary that can carry a game is known.
static MARK: [u8; 24] = *b"\0a game for Gridmoon, 1\0";
const TAIL: usize = size_of::<u64>() + MARK.len();
/// `IMAGE_SUBSYSTEM_WINDOWS_GUI`.
const WITHOUT_CONSOLE: u8 = 2;

/// `player` is the binary to use, if not this one.
pub fn of(game: &Archive, player: Option<&Path>) -> Result<Vec<u8>, Problem> {
    let path = player
        .map_or_else(env::current_exe, |path| Ok(path.to_owned()))
        .map_err(|error| Problem::new(error.to_string()))?;
    if !path.is_file() {
        return Err(Problem::in_file(&path, "there is no such file"));
    }
    let mut binary =
        fs::read(&path).map_err(|error| Problem::in_file(&path, format!("cannot be read: {error}")))?;
    if let Some(length) = binary.last_chunk().and_then(carried) {
        binary.truncate(binary.len().saturating_sub(TAIL).saturating_sub(length as usize));
    }
    if !binary.windows(MARK.len()).any(|bytes| bytes == mark()) {
        return Err(Problem::in_file(&path, "this is not a Gridmoon binary that can carry a game")
            .advise("use one of release 2 or later"));
    }
    if let Some(subsystem) = subsystem(&mut binary) {
        *subsystem = WITHOUT_CONSOLE;
    }
    let game = game.to_bytes()?;
    Ok([&binary[..], &game, &(game.len() as u64).to_le_bytes(), mark()].concat())
}

/// The byte of a Windows binary that says whether it is started with a console.
fn subsystem(binary: &mut [u8]) -> Option<&mut u8> {
    let start = u32::from_le_bytes(*binary.strip_prefix(b"MZ").and(binary.get(0x3c..))?.first_chunk()?);
    binary.get_mut(start as usize..).filter(|header| header.starts_with(b"PE\0\0"))?.get_mut(92)
}

#[cfg(unix)]
pub fn make_runnable(path: &Path) -> Result<(), Problem> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| crate::files::unwritable(path, &error))
}

/// The game that this program carries, if any.
pub fn own_game() -> Result<Option<Archive>, Problem> {
    let read = || -> io::Result<Option<Vec<u8>>> {
        let (mut file, mut tail, mut game) = (File::open(env::current_exe()?)?, [0; TAIL], Vec::new());
        let end = file.seek(SeekFrom::End(-(TAIL as i64)))?;
        file.read_exact(&mut tail)?;
        let Some(length) = carried(&tail) else { return Ok(None) };
        file.seek(SeekFrom::Start(end.saturating_sub(length)))?;
        file.take(length).read_to_end(&mut game)?;
        Ok(Some(game))
    };
    // Gridmoon itself must run even where it may not read its own file.
    read().ok().flatten().map(|game| Archive::from_bytes(&game)).transpose()
}

/// Whether a file is an exported program.
pub fn carries_game(file: &[u8]) -> bool {
    file.last_chunk().and_then(carried).is_some()
}

/// The length of the archive before a tail.
fn carried(tail: &[u8; TAIL]) -> Option<u64> {
    tail.first_chunk().filter(|_| tail.ends_with(mark())).map(|length| u64::from_le_bytes(*length))
}

/// Hidden from the optimiser, so that it stays in one piece in the binary.
fn mark() -> &'static [u8] {
    hint::black_box(&MARK)
}
