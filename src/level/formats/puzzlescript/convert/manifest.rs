//! Writes the game's manifest: its title, its author and its messages.

use toml_edit::Value;

use super::generated::Generated;
use super::setting;
use crate::level::formats::puzzlescript::model::{Game, Level};
use crate::level::formats::toml::write::{key, string};
use crate::level::{Pack, fnv1a};

/// `pack` has a level for each of the game's maps, and `file` is the name of the file that holds them.
pub fn write(game: &Game, pack: &Pack, file: &str) -> Generated {
    let mut out = Generated::toml();
    let name = format!("{}\n{}", setting(game, "title"), setting(game, "author"));
    out.push(1, format!("id = \"puzzlescript-{:016x}\"", fnv1a(name.as_bytes()) as u64));
    for name in ["title", "author"] {
        if let Some(setting) = game.prelude.get(name) {
            out.push(setting.line, format!("{name} = {}", string(&setting.value)));
        }
    }
    let mut stories = game.levels.split(|level| matches!(level, Level::Map(_))).map(story);
    if let Some((line, pages)) = stories.next_back().flatten() {
        out.push(line, format!("ending = {pages}"));
    }
    out.gap();
    out.push(1, format!("[[pack]]\nfile = {}", string(file)));
    for (level, story) in pack.levels.iter().zip(stories) {
        if let Some((id, (line, pages))) = level.id().zip(story) {
            out.gap();
            out.push(line, format!("[level.{}]\nbefore = {pages}", key(id)));
        }
    }
    out
}

/// The line of the first of some messages, and the list of their texts.
fn story(levels: &[Level]) -> Option<(usize, Value)> {
    let messages = levels.iter().filter_map(|level| match level {
        Level::Message { origin, text } => Some((origin.line, string(text))),
        Level::Map(_) => None,
    });
    let (lines, pages): (Vec<_>, Vec<_>) = messages.unzip();
    Some((*lines.first()?, Value::from_iter(pages)))
}
