//! Levels as data, and the files that hold them. Glyphs get their meaning later, from the rules.

mod board;
pub mod drawing;
pub mod edit;
mod expected;
mod files;
mod formats;
mod model;
pub mod moves;
mod overrides;
mod runs;
#[cfg(test)]
mod tests;
mod text;

pub use expected::{Expected, ExpectedField, ExpectedThing, Test, Which};
pub use files::{MAX_FILE_SIZE, builtin, files_in};
pub(crate) use formats::Format;
pub(crate) use formats::toml::glyphs::drawable;
pub(crate) use formats::toml::write::{expected as expected_as_toml, test_table};
pub(crate) use formats::write::{check_writable, write};
pub use model::*;
pub use overrides::Overrides;
pub(crate) use text::TextForm;
