//! The desktop's side of the app's ports: the window, the disk, SQLite, threads, the clipboard, gamepads and audio.

mod clipboard;
#[cfg(windows)]
pub mod console;
mod database;
mod devices;
mod disk;
mod folders;
#[cfg(feature = "frame-benchmark")]
pub mod frame_bench;
mod gamepads;
mod locale;
mod shell;
mod sound;
mod surface;
mod watch;
mod worker;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use winit::event_loop::OwnedDisplayHandle;

use crate::app::ports::Ports;
use crate::app::{Edition, Launch};
use crate::problem::Problem;
pub use database::of_user as storage;
pub use disk::Disk;
pub use shell::run;
pub use sound::Speaker;
pub use surface::Backend;

/// `wake` is called on another thread whenever a background job has been answered.
fn ports(
    launch: &Launch,
    display: &OwnedDisplayHandle,
    wake: impl Fn() + Send + Sync + 'static,
) -> Result<Ports, Problem> {
    Ok(Ports {
        files: Arc::new(Disk),
        storage: if launch.edition == Edition::Program {
            database::of_export(&launch.library)
        } else {
            database::of_user()
        },
        jobs: Rc::new(worker::Worker::new(wake)?),
        clipboard: clipboard::of_display(display),
        clock: Instant::now,
        languages: locale::languages(),
        keys_file: folders::keys_file(),
    })
}
