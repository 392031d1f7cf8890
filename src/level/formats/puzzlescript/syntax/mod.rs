//! Reads PuzzleScript source into a [`Game`].

use std::sync::Arc;

use super::model::Game;
use crate::problem::{Problem, Source};

/// Whether a text is PuzzleScript source or a page exported from it.
pub fn recognises(source: &Arc<Source>) -> bool {
    source.text.lines().any(|line| line.trim().eq_ignore_ascii_case("collisionlayers"))
}

/// Reads a game from its source or from an exported page.
pub fn parse(source: &Arc<Source>) -> Result<Game, Problem> {
    todo!("read {}", source.path.display())
}
