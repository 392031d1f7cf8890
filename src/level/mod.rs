//! What a level is, and one reader per format. Glyphs get their meaning later, from the rules.

mod model;
pub mod moves;

pub use model::*;
