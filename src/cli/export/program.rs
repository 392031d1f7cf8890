//! A game as a program: a Gridmoon binary with its flag set, a mark, the archive, its length, and the mark again.
//!
//! The last two find the archive quickly, and are all that release 2 wrote. Tools that strip or sign a program change
//! its end. The flag then tells that there was a game, and the first mark finds it if it is still there.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::{env, hint};

use memchr::memmem;

use super::format::Format;
use crate::level::archive::Archive;
use crate::problem::Problem;

/// The licence notices of all that is in a Gridmoon binary. `licenses/generate.py` writes them.
pub const LICENSES: &str = include_str!("../../../licenses/program.txt");

static MARK: [u8; 24] = *b"\0a game for Gridmoon, 1\0";
/// A label by which an export finds it in a binary, and a last byte that the export sets.
static FLAG: [u8; 26] = *b"\0Gridmoon carries a game:0";
const SET: u8 = b'1';
const TAIL: usize = size_of::<u64>() + MARK.len();
/// `IMAGE_SUBSYSTEM_WINDOWS_GUI`.
const WITHOUT_CONSOLE: u8 = 2;
/// How a binary for macOS begins: for one processor, or for several.
const MACH_O: [&[u8]; 2] = [b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// `player` is the binary to use, if not this one.
pub fn of(game: &Archive, player: Option<&Path>, format: Format) -> Result<Vec<u8>, Problem> {
    let path = player
        .map_or_else(env::current_exe, |path| Ok(path.to_owned()))
        .map_err(|error| Problem::new(error.to_string()))?;
    if !path.is_file() {
        return Err(Problem::in_file(&path, "there is no such file"));
    }
    let mut binary = read(&path)?;
    if let Some((start, _)) = search(&binary) {
        binary.truncate(start);
    }
    let label = &flag()[..FLAG.len() - 1];
    let Some(flag_at) =
        memmem::find(&binary, label).map(|start| start + label.len()).filter(|&at| at < binary.len())
    else {
        return Err(Problem::in_file(&path, "this is not a Gridmoon binary that can carry a game")
            .advise("use one of release 3 or later"));
    };
    // macOS signs every binary, and kills one in which a byte has changed since.
    if !MACH_O.iter().any(|magic| binary.starts_with(magic)) {
        binary[flag_at] = SET;
    }
    if let Some(subsystem) = subsystem(&mut binary) {
        *subsystem = WITHOUT_CONSOLE;
    } else if format == Format::WindowsProgram {
        return Err(Problem::in_file(&path, "this is not a Windows binary, which a `.exe` file needs")
            .advise("name a gridmoon.exe with --player, or leave out `.exe`"));
    }
    let game = game.to_bytes()?;
    Ok([&binary[..], mark(), &game, &(game.len() as u64).to_le_bytes(), mark()].concat())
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

/// The game that this program carries, if any. It is an error if the program has lost its game.
pub fn own_game() -> Result<Option<Archive>, Problem> {
    let path = env::current_exe().unwrap_or_default();
    let game = match archive_at_end(&path) {
        Ok(Some(bytes)) => Archive::from_bytes(&bytes).ok(),
        _ if flag().ends_with(&[SET]) => None,
        // Gridmoon itself must run even where it may not read its own file.
        _ => return Ok(None),
    };
    if game.is_some() {
        return Ok(game);
    }
    let (_, game) = search(&read(&path)?).ok_or_else(|| {
        Problem::in_file(&path, "the game in this program is missing or damaged").advise(
            "the file was stripped or cut short: download it again, or export it again and do not strip it",
        )
    })?;
    Ok(Some(game))
}

/// Whether a file is an exported program.
pub fn carries_game(file: &[u8]) -> bool {
    file.ends_with(mark())
}

fn archive_at_end(program: &Path) -> io::Result<Option<Vec<u8>>> {
    let (mut file, mut tail, mut game) = (File::open(program)?, [0; TAIL], Vec::new());
    let end = file.seek(SeekFrom::End(-(TAIL as i64)))?;
    file.read_exact(&mut tail)?;
    let Some(&length) = tail.strip_suffix(mark()).and_then(<[u8]>::first_chunk) else { return Ok(None) };
    let length = u64::from_le_bytes(length);
    file.seek(SeekFrom::Start(end.saturating_sub(length)))?;
    file.take(length).read_to_end(&mut game)?;
    Ok(Some(game))
}

/// The offset of the mark that a whole archive follows, and that archive.
fn search(program: &[u8]) -> Option<(usize, Archive)> {
    memmem::find_iter(program, mark())
        .find_map(|start| Some((start, Archive::from_bytes(&program[start + MARK.len()..]).ok()?)))
}

fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    fs::read(path).map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))
}

/// The mark is hidden from the optimiser, so that it stays in one piece in the binary.
fn mark() -> &'static [u8] {
    hint::black_box(&MARK)
}

/// The flag is hidden from the optimiser, so that it is in the binary once and is read from there.
fn flag() -> &'static [u8] {
    hint::black_box(&FLAG)
}
