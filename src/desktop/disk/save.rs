//! Gives a file new content without losing its links, its owner, or what another program has just saved.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::system;
use crate::files::Replaced;

/// Where the system cannot tell who is writing a file, it counts as being written for so long after a change.
const QUIET: Duration = Duration::from_millis(200);

/// Writes a file whatever it holds. A pipe or a device is written to, not replaced.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return File::options().write(true).open(path)?.write_all(bytes);
    }
    let path = target(path)?;
    let draft = temp_file_beside(&path, bytes)?;
    match (draft, old) {
        (Some(draft), None) => draft.persist(&path).map(drop).map_err(Into::into),
        (Some(draft), Some(old)) if can_replace(&draft, &old) => {
            draft.persist(&path).map(drop).map_err(Into::into)
        }
        _ => fs::write(&path, bytes),
    }
}

/// Writes a regular file, if it holds the `expected` bytes and nobody else is writing it.
pub fn replace(path: &Path, expected: &[u8], bytes: &[u8]) -> io::Result<Replaced> {
    let (old, path) = (path.metadata()?, target(path)?);
    if !old.is_file() {
        return Err(ErrorKind::Unsupported.into());
    }
    if old.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let is_recent =
        || old.modified().ok().and_then(|time| time.elapsed().ok()).is_some_and(|age| age < QUIET);
    // The slow part comes first, to leave another program little time between the check and the write.
    let draft = temp_file_beside(&path, bytes)?;
    if system::has_writer(&path).unwrap_or_else(is_recent) {
        return Ok(Replaced::Busy);
    }
    if fs::read(&path)? != expected {
        return Ok(Replaced::Changed);
    }
    if let Some(draft) = draft.filter(|draft| can_replace(draft, &old)) {
        // Closed first, or it would count as having a writer.
        let draft = draft.into_temp_path();
        if system::exchange(&draft, &path).is_ok() {
            return check_displaced(&draft, &path, expected, bytes);
        }
    }
    overwrite(&path, expected, bytes)
}

/// After an exchange: looks at the file that was displaced to `aside`, and puts it back if another program
/// saved in the moment between the check and the exchange.
fn check_displaced(aside: &Path, path: &Path, expected: &[u8], bytes: &[u8]) -> io::Result<Replaced> {
    let holds = |content: &[u8]| {
        system::has_writer(aside) != Some(true) && fs::read(aside).is_ok_and(|it| it == content)
    };
    if holds(expected) {
        return Ok(Replaced::Done);
    }
    system::exchange(aside, path)?;
    // A still newer save may have replaced ours in turn.
    if !holds(bytes) {
        system::exchange(aside, path)?;
    }
    Ok(Replaced::Changed)
}

/// Writes into the file itself, with other programs kept out where the system allows.
fn overwrite(path: &Path, expected: &[u8], bytes: &[u8]) -> io::Result<Replaced> {
    let Some(mut file) = system::open_exclusively(path)? else { return Ok(Replaced::Busy) };
    let mut found = Vec::new();
    file.read_to_end(&mut found)?;
    if found != expected {
        return Ok(Replaced::Changed);
    }
    let mut fill = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    if let Err(error) = fill(bytes) {
        // As on a full disk, where the old bytes still fit.
        fill(expected)?;
        return Err(error);
    }
    Ok(Replaced::Done)
}

/// A symbolic link is written through, not replaced.
fn target(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// A temporary file with the new content, in the same folder. `None` if the user may not add files to that.
fn temp_file_beside(path: &Path, bytes: &[u8]) -> io::Result<Option<NamedTempFile>> {
    // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
    let draft =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |draft| File::create_new(draft));
    let mut draft = match draft {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => return Ok(None),
        draft => draft?,
    };
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(Some(draft))
}

/// Gives a draft the owner of a file, and says whether it can then take that file's place unnoticed.
#[cfg(unix)]
fn can_replace(draft: &NamedTempFile, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(draft.as_file(), Some(old.uid()), Some(old.gid())).is_ok()
}

/// Windows does not tell a file's links, so a file is always written in place.
#[cfg(not(unix))]
fn can_replace(_: &NamedTempFile, _: &Metadata) -> bool {
    false
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, MetadataExt, chown, symlink};

    use super::*;

    fn folder_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    /// A test that starts a program holds our open files for a moment, which makes them look busy.
    fn replace_with_retries(path: &Path, expected: &[u8], bytes: &[u8]) -> Replaced {
        let mut tries = (0..1000).map(|_| replace(path, expected, bytes).unwrap());
        tries.find(|&outcome| outcome != Replaced::Busy).unwrap_or(Replaced::Busy)
    }

    #[test]
    fn links_and_the_owner_stay() {
        let saves: [fn(&Path); 2] = [
            |path| write(path, b"new").unwrap(),
            |path| assert_eq!(replace_with_retries(path, b"older", b"new"), Replaced::Done),
        ];
        for (save, is_hard) in saves.into_iter().flat_map(|save| [(save, true), (save, false)]) {
            let (folder, path) = folder_with("older");
            let link = folder.path().join("link");
            if is_hard { fs::hard_link(&path, &link) } else { symlink(&path, &link) }.unwrap();
            // Only root may give a file away. For anyone else the owner is their own, and must stay so.
            chown(&path, Some(4321), Some(4321)).ok();
            let owner = || path.metadata().map(|file| (file.uid(), file.gid())).unwrap();
            let before = owner();
            save(&link);
            assert_eq!((fs::read(&path).unwrap(), owner()), (b"new".to_vec(), before));
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        }
    }

    #[test]
    fn a_pipe_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pipe");
        rustix::fs::mkfifoat(rustix::fs::CWD, &path, 0o600.into()).unwrap();
        assert!(replace(&path, b"", b"new").is_err());
        let read = std::thread::scope(|scope| {
            scope.spawn(|| write(&path, b"new").unwrap());
            fs::read(&path).unwrap()
        });
        assert!(read == b"new" && path.metadata().unwrap().file_type().is_fifo());
    }

    #[test]
    fn unread_bytes_and_a_file_in_mid_save_are_left_alone() {
        let (_folder, path) = folder_with("theirs");
        assert_eq!(replace_with_retries(&path, b"older", b"ours"), Replaced::Changed);
        let mut writer = File::create(&path).unwrap();
        writer.write_all(b"first").unwrap();
        assert_eq!(replace(&path, b"first", b"ours").unwrap(), Replaced::Busy);
        writer.write_all(b" second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"first second");
    }

    #[test]
    fn a_save_that_slips_in_before_the_exchange_is_put_back() {
        // What was displaced, what is at the path by then, and what must end up there.
        for (displaced, found, kept) in [("theirs", "ours", "theirs"), ("theirs", "newer", "newer")] {
            let (folder, path) = folder_with(found);
            let aside = folder.path().join("aside");
            fs::write(&aside, displaced).unwrap();
            assert_eq!(check_displaced(&aside, &path, b"older", b"ours").unwrap(), Replaced::Changed);
            assert_eq!(fs::read_to_string(&path).unwrap(), kept);
        }
    }
}
