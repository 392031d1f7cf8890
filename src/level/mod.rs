//! Levels as data, and the files that hold them. Glyphs get their meaning later, from the rules.

pub mod archive;
mod board;
pub mod drawing;
pub mod edit;
mod expected;
mod files;
mod formats;
mod input_names;
mod intent;
pub mod manifest;
mod model;
pub mod moves;
mod overrides;
mod part;
mod puzzle_key;
mod runs;
#[cfg(test)]
mod tests;
mod text;

pub use expected::{Expected, ExpectedField, ExpectedThing, Test, Which};
#[cfg(test)]
pub use files::builtin;
pub use files::{MAX_FILE_SIZE, files_in, is_level_file};
pub(crate) use formats::puzzlescript::game_folder;
pub(crate) use formats::sokoban::classic_level;
pub(crate) use formats::sokoban::reverse::forwards as from_pulls;
pub(crate) use formats::toml::glyphs::drawable;
pub(crate) use formats::toml::intent::parse_claims;
pub(crate) use formats::toml::write::{expected as expected_as_toml, test_table, text as to_toml};
pub(crate) use formats::write::{check_writable, write};
pub(crate) use formats::{Format, comments};
pub use intent::{Claim, Counted};
pub use model::*;
pub use overrides::Overrides;
pub use part::{ModPart, PartSort};
pub(crate) use puzzle_key::{fnv1a, puzzle_key};
pub(crate) use text::TextForm;
