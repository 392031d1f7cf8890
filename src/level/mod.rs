//! What a level is, and one reader per format. Glyphs get their meaning later, from the rules.

mod board;
mod files;
mod gravedad;
mod model;
pub mod moves;
mod runs;
mod slc;
mod sokoban;
#[cfg(test)]
mod tests;
mod text;
mod toml;
mod write;

pub use files::{MAX_FILE_SIZE, builtin, files_in};
pub use model::*;
pub(crate) use write::{Original, Update, check_writable, test_table, write};
