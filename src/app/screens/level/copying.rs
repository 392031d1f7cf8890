//! The level and the attempt as text for the clipboard.

use std::path::Path;

use crate::app::command::Command;
use crate::app::model::Model;
use crate::game::attempt_as_test;
use crate::language::t;
use crate::level::{self, Level, Pack};

/// Copies the level without its answers: as Sokoban programs read it if it is classic, else as TOML.
pub fn level(model: &Model) -> Command {
    if model.game().is_none() {
        return Command::None;
    }
    let whole = model.playlist.overrides().apply(model.playlist.level());
    let mut level = Level { records: Vec::new(), tests: Vec::new(), intent: Vec::new(), ..whole };
    level.description.spoiler.clear();
    let write =
        |level, name: &str| level::write(&Pack { levels: vec![level], ..Pack::default() }, Path::new(name));
    match write(Level { par: None, ..level.clone() }, "level.sok").or_else(|_| write(level, "level.toml")) {
        Ok((text, _)) => Command::Copy { text, notice: Some(t!("copied-level")) },
        Err(problem) => Command::Notice(t!("not-copied", why = problem.message())),
    }
}

/// Copies the attempt and its position as a test for the level's file.
pub fn test(model: &Model) -> Command {
    let copy = |game| Command::Copy { text: attempt_as_test(game), notice: Some(t!("copied-test")) };
    model.game().map_or(Command::None, copy)
}
