//! The level that an author starts from.

use std::path::Path;

use crate::language::t;
use crate::level::{Level, Origin, Pack, Puzzle};

const BLANK: &str =
    "map = '''\n#########\n#       #\n#       #\n# @ $ . #\n#       #\n#       #\n#########\n'''";

/// A small room to start from.
pub fn blank_level() -> Level {
    let mut level =
        Pack::parse(Path::new("new.toml"), BLANK.as_bytes()).expect("a test opens it").levels.remove(0);
    level.description.title = t!("editor-new-level");
    level
}

/// The blank level under the rules of another level. It is empty unless they have Sokoban's things.
pub fn blank_like(level: &Level) -> Level {
    let mut blank = Level { origin: Origin { fault: None, ..level.origin.clone() }, ..blank_level() };
    let Puzzle { rules, options, legend, .. } = level.puzzle.clone();
    if rules.iter().all(|rule| rule.name != "sokoban") {
        for row in &mut blank.puzzle.rows {
            row.glyphs = row.glyphs.replace(['@', '$', '.'], " ");
        }
    }
    blank.puzzle = Puzzle { rules, options, legend, ..blank.puzzle };
    blank
}
