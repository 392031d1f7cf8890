//! Converts a PuzzleScript game to a manifest, levels and a mod, either in memory or as the files of a folder.

mod generated;
mod glyphs;
mod levels;
mod levels_file;
mod looks;
mod lua;
mod manifest;
mod rules;
mod sounds;

use super::model::{Game, ObjectId};
use crate::level::Pack;
use crate::level::manifest::FILE_NAME as MANIFEST_FILE;
use crate::problem::Problem;

const LEVELS_FILE: &str = "levels.toml";
/// With its number, the id of a level in a folder. In the source it has none, as its progress would stay behind when it moves.
const ID_PREFIX: &str = "level-";
const RULES_FILE: &str = "rules.lua";

/// The game's levels. They carry their mod, and the pack carries its manifest.
pub fn pack(game: &Game) -> Result<Pack, Problem> {
    let source = &game.source;
    let rules = rules::write(game).into_source(RULES_FILE, source);
    let mut pack = levels::pack(game, &rules)?;
    let own_name = source.path.file_name().unwrap_or_default().to_string_lossy();
    pack.manifest = Some(manifest::write(game, &own_name, "").into_source(MANIFEST_FILE, source));
    Ok(pack)
}

/// The name and the text of each file of the game as a folder.
pub fn folder(game: &Game) -> Result<[(&'static str, String); 3], Problem> {
    let rules = rules::write(game).into_source(RULES_FILE, &game.source);
    let pack = levels::pack(game, &rules)?;
    Ok([
        (RULES_FILE, rules.text.clone()),
        (LEVELS_FILE, levels_file::write(game, &pack)),
        (MANIFEST_FILE, manifest::write(game, LEVELS_FILE, ID_PREFIX).into_text()),
    ])
}

/// The value of a key of the prelude, or an empty text.
fn setting<'a>(game: &'a Game, key: &str) -> &'a str {
    game.prelude.get(key).map_or("", |setting| &setting.value)
}

impl Game {
    fn names_of(&self, objects: &[ObjectId]) -> Vec<&str> {
        objects.iter().map(|&id| self.objects[id].name.as_str()).collect()
    }
}
