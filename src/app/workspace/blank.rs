//! The level that an author starts from.

use std::path::Path;
use std::sync::Arc;

use crate::language::t;
use crate::level::drawing::{Drawing, GlyphTable};
use crate::level::{Level, Origin, Pack, Puzzle};
use crate::world::Pos;

const BLANK: &str =
    "map = '''\n#########\n#       #\n#       #\n# @ $ . #\n#       #\n#       #\n#########\n'''";

/// A small room to start from.
pub fn blank_level() -> Level {
    let mut level =
        Pack::parse(Path::new("new.toml"), BLANK.as_bytes()).expect("a test opens it").levels.remove(0);
    level.description.title = t!("editor-new-level");
    level
}

/// The blank level under the rules of another level, whose glyphs are given. It is empty unless they have Sokoban's
/// things, or a background and a player.
pub fn blank_like(level: &Level, glyph_table: Arc<GlyphTable>) -> Level {
    let mut blank = Level { origin: Origin { fault: None, ..level.origin.clone() }, ..blank_level() };
    let Puzzle { rules, embedded_mod, options, legend, .. } = level.puzzle.clone();
    if rules.iter().all(|rule| rule.name != "sokoban") {
        for row in &mut blank.puzzle.rows {
            row.glyphs = row.glyphs.replace(['@', '$', '.'], " ");
        }
    }
    if embedded_mod.is_some() {
        // PuzzleScript's levels have no titles.
        blank.description = level.description.clone();
    }
    blank.puzzle = Puzzle { rules, embedded_mod, options, legend, ..blank.puzzle };
    if glyph_table.background.is_some() { room(&blank, glyph_table).put_into(&blank) } else { blank }
}

/// A board of a level's size with a wall round it and a player in it, as far as the rules have those.
fn room(level: &Level, glyph_table: Arc<GlyphTable>) -> Drawing {
    let mut drawing = Drawing::new(level, glyph_table.clone());
    let (bounds, floor) = (drawing.bounds(), drawing.glyph_for(&[]).unwrap_or(' '));
    for pos in bounds.cells() {
        drawing.set_glyph(pos, floor);
    }
    for pos in bounds.outline() {
        drawing.set_pile(pos, glyph_table.wall().as_slice());
    }
    let players =
        glyph_table.glyphs.values().filter(|pile| pile.iter().any(|it| glyph_table.is_controlled(it)));
    if let Some(player) = players.min_by_key(|pile| pile.len()) {
        drawing.set_pile(Pos::new(2, bounds.height / 2), player);
    }
    drawing
}
