//! Levels as data, and the files that hold them. Glyphs get their meaning later, from the rules.

mod board;
mod document;
mod expected;
mod files;
mod formats;
mod model;
pub mod moves;
mod runs;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use document::{DocumentError, LevelDocument};
pub use expected::{Expected, ExpectedField, ExpectedThing, Test, Which};
pub use files::{MAX_FILE_SIZE, builtin, files_in};
pub(crate) use formats::toml::solutions::{Update, check_holds_solutions, solution_splices};
pub(crate) use formats::toml::write::{expected as expected_as_toml, test_table};
pub(crate) use formats::write::{check_writable, write};
pub use model::*;
