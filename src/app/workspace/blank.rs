//! The level that an author starts from.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::game::{Game, Sketch};
use crate::language::t;
use crate::level::drawing::{Drawing, GlyphTable, WALL};
use crate::level::{Level, Origin, Pack, Puzzle};
use crate::rules::ModFiles;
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

/// A new level under the rules of another. Its board is the first that those accept: the small room, a room with one of
/// each of the other's things, or the other's own. Rules with a background get a room with a player.
pub fn blank_like(level: &Level, mods: &ModFiles) -> Level {
    let mut blank = Level { origin: Origin { fault: None, ..level.origin.clone() }, ..blank_level() };
    let Puzzle { rules, embedded_mod, options, legend, .. } = level.puzzle.clone();
    let glyph_table = Sketch::new(level, mods).glyph_table;
    if embedded_mod.is_some() && glyph_table.background.is_some() {
        // PuzzleScript's levels have no titles.
        blank.description = level.description.clone();
    }
    blank.puzzle = Puzzle { rules, embedded_mod, options, legend, ..blank.puzzle };
    let mut room = room(&blank, glyph_table.clone());
    if glyph_table.background.is_some() {
        return room.put_into(&blank);
    }
    let board = Drawing::new(level, glyph_table.clone());
    let (mut kinds, mut places) =
        (BTreeSet::new(), [3, 1, 5].into_iter().flat_map(|y| [4, 6].map(|x| Pos::new(x, y))));
    for thing in board.bounds().cells().flat_map(|pos| board.pile(pos)) {
        if thing.kind != WALL
            && !glyph_table.is_controlled(thing)
            && kinds.insert(&thing.kind)
            && let Some(pos) = places.next()
        {
            room.set_pile(pos, std::slice::from_ref(thing));
        }
    }
    let (furnished, same) = (room.put_into(&blank), board.put_into(&blank));
    let is_playable = |level: &&Level| Game::new(level, mods).is_ok_and(|game| !game.is_won());
    [&blank, &furnished, &same].into_iter().find(is_playable).unwrap_or(&blank).clone()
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
