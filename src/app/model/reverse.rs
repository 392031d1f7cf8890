//! A classic level played backwards, as a small game of its own.

use std::collections::BTreeSet;

use toml_edit::Value;

use crate::game::{Game, won_by};
use crate::language::t;
use crate::level::archive::{Archive, ROOT};
use crate::level::manifest::FILE_NAME;
use crate::level::moves::Input;
use crate::level::{self, Level, puzzle_key};
use crate::rules::ModFiles;
use crate::world::Pos;

/// The id of that game.
pub const ID: &str = "reverse-play";

/// Its boxes and goals have changed places, and a ring marks where its player starts.
pub fn game(level: &Level) -> Archive {
    let swapped = |glyph| match glyph {
        '$' => '.',
        '.' => '$',
        '@' => 'H',
        '+' => 'B',
        other => other,
    };
    let mut map: String =
        level.puzzle.rows.iter().flat_map(|row| row.glyphs.chars().map(swapped).chain(['\n'])).collect();
    // A box now stands where the player did, who then begins on the first empty goal.
    if map.contains('B') {
        map = map.replacen('.', "+", 1);
    }
    let title = t!("reverse-title", title = &*level.description.title);
    let notes = t!("reverse-notes", action = "{control:confirm}", menu = "{control:menu}");
    let [title, notes, map] = [title, notes, map].map(Value::from);
    let pack = format!(
        "title = {title}\nnotes = {notes}\nrules = ['reverse']\nmap = {map}\nlegend = {{ H = ['home', 'player'], B = ['home', 'box'] }}"
    );
    let (file, title) = (format!("{}.toml", puzzle_key(level)), Value::from(t!("action-reverse")));
    let manifest =
        format!("id = '{ID}'\ntitle = {title}\noffer = {{ warnings = false }}\n[[pack]]\nfile = '{file}'");
    let files = [(FILE_NAME, &*manifest), (&file, &pack), ("reverse.lua", include_str!("reverse.lua"))];
    Archive(files.map(|(name, text)| (format!("{ROOT}/{name}"), text.into())).into())
}

/// The level, won by a finished run of that game played backwards.
pub fn forwards(level: &Level, run: &Game) -> Option<Game> {
    let (mut game, mut pulls) = (Game::new(run.level(), run.files()).ok()?, Vec::new());
    let boxes = |game: &Game| -> BTreeSet<_> {
        game.things()
            .iter()
            .filter(|thing| thing.kind() == "box")
            .map(|thing| Pos::new(thing.position().0, thing.position().1))
            .collect()
    };
    let mut before = boxes(&game);
    for step in run.attempt() {
        game.play(step.input).ok()?;
        let after = boxes(&game);
        if let (Some(&from), Input::Go(dir)) = (before.difference(&after).next(), step.input) {
            pulls.push((from, dir));
        }
        before = after;
    }
    won_by(level, &ModFiles::bundled_only(), &level::from_pulls(level, &pulls)?)
}
