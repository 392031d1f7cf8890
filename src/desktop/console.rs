//! The console that Windows gives a program.

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList,
};

/// Lets an exported game, which starts without one, print to the terminal that it was started from, if any.
pub fn borrow() {
    // SAFETY: it takes no pointer.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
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
