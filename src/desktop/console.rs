//! The console that Windows gives a program.

use std::io;
use std::os::windows::io::AsRawHandle;

use rfd::{MessageDialog, MessageLevel};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList,
};

/// Lets an exported game, which starts without one, print to the terminal that it was started from, if any.
pub fn borrow() {
    // SAFETY: it takes no pointer.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Readies standard error for an exported game's error. After a double click there is none, so a dialog shows it.
pub fn borrow_or_alert(error: &str) {
    borrow();
    if io::stderr().as_raw_handle().is_null() {
        MessageDialog::new().set_level(MessageLevel::Error).set_description(error).show();
    }
}

/// Closes a console that was opened for this program alone, as by a double click.
pub fn close_own() {
    let mut processes = [0; 2];
    // SAFETY: the length is that of the buffer.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}
