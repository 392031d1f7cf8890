//! Games in the source language of Stephen Lavelle's PuzzleScript. Reading one converts it to an ordinary game.

mod convert;
mod edit;
mod model;
mod syntax;

use std::sync::Arc;

use super::Format;
use crate::problem::{Problem, Source};

pub static FORMAT: Format = Format {
    extensions: &[],
    recognises: syntax::recognises,
    declared_encoding: |_| None,
    read: |source| convert::pack(&syntax::parse(source)?),
    without_comments: syntax::without_comments,
    writer: None,
    editor: Some(edit::EDITOR),
};

/// The name and the text of each file of the game folder that a PuzzleScript source converts to.
pub fn game_folder(source: &Arc<Source>) -> Result<[(&'static str, String); 3], Problem> {
    convert::folder(&syntax::parse(source)?)
}
