//! The desktop's side of the ports.

mod disk;

pub use disk::Disk;
