//! What each operating system offers for sharing a file with other programs.

use std::fs::File;
use std::io;
use std::path::Path;

/// Makes two files change places in one step.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Whether a program has a regular file open for writing. `None` if the system cannot tell.
#[cfg(target_os = "linux")]
pub fn has_writer(path: &Path) -> Option<bool> {
    /// NFS and three kinds of SMB, which refuse leases for reasons of their own.
    const NETWORK_FILE_SYSTEMS: [u32; 4] = [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42];
    if !path.is_file() || NETWORK_FILE_SYSTEMS.contains(&(rustix::fs::statfs(path).ok()?.f_type as u32)) {
        return None;
    }
    match take_lease(&File::open(path).ok()?, libc::F_RDLCK) {
        Ok(()) => Some(false),
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Some(true),
        Err(_) => None,
    }
}

#[cfg(windows)]
pub fn has_writer(path: &Path) -> Option<bool> {
    Some(open_without_writers(File::options().read(true), path).ok()?.is_none())
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn has_writer(_: &Path) -> Option<bool> {
    None
}

/// Opens a file to read and write, and keeps other writers out until it is closed, as far as the system can.
/// `None` if another has it open.
#[cfg(not(windows))]
pub fn open_exclusively(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).open(path)?;
    // Any reader prevents this lease, and must not prevent a save.
    #[cfg(target_os = "linux")]
    take_lease(&file, libc::F_WRLCK).ok();
    Ok(Some(file))
}

#[cfg(windows)]
pub fn open_exclusively(path: &Path) -> io::Result<Option<File>> {
    open_without_writers(File::options().read(true).write(true), path)
}

/// Takes a lease until the file is closed. Programs that open the file in a way that conflicts wait for that.
#[cfg(target_os = "linux")]
fn take_lease(file: &File, kind: libc::c_int) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    const F_SETSIG: libc::c_int = 10;
    // The holder is signalled when another program waits. The usual signal would end this one; SIGURG is ignored.
    for (command, argument) in [(F_SETSIG, libc::SIGURG), (libc::F_SETLEASE, kind)] {
        // SAFETY: the descriptor is open, and both commands take an integer.
        if unsafe { libc::fcntl(file.as_raw_fd(), command, argument) } != 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

#[cfg(windows)]
fn open_without_writers(options: &mut std::fs::OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
    const SHARING_VIOLATION: i32 = 32;
    match options.share_mode(SHARE_READ_AND_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}
