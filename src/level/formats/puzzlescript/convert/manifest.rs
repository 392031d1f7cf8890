//! Writes the game's manifest: its title, its author, its colours and its messages.

use toml_edit::Value;

use super::generated::Generated;
use super::looks::hex;
use super::setting;
use crate::level::fnv1a;
use crate::level::formats::puzzlescript::model::{Game, Level};
use crate::level::formats::toml::write::string;

/// `file` is the name of the file that holds the maps. A level's name is `prefix` and its number.
pub fn write(game: &Game, file: &str, prefix: &str) -> Generated {
    let mut out = Generated::toml();
    let name = format!("{}\n{}", setting(game, "title"), setting(game, "author"));
    out.push(1, format!("id = \"puzzlescript-{:016x}\"", fnv1a(name.as_bytes()) as u64));
    for (theirs, ours) in [("title", "title"), ("author", "author"), ("homepage", "about")] {
        if let Some(setting) = game.prelude.get(theirs) {
            out.push(setting.line, format!("{ours} = {}", string(&setting.value)));
        }
    }
    out.push(1, "unlock = \"in order\"");
    let mut stories = game.levels.split(|level| matches!(level, Level::Map(_))).map(story);
    if let Some((line, pages)) = stories.next_back().flatten() {
        out.push(line, format!("ending = {pages}"));
    }
    out.gap();
    out.push(1, "[offer]\nwarnings = false\n\n[show]\ncounters = [\"moves\", \"best\"]\n\n[theme]");
    let colors = [
        ("background", game.prelude.background_color.unwrap_or([0, 0, 0, 255])),
        ("text", game.prelude.text_color.unwrap_or([255; 4])),
    ];
    for (key, [red, green, blue, _]) in colors {
        out.push(1, format!("{key} = \"{}\"", hex([red, green, blue, u8::MAX])));
    }
    out.gap();
    out.push(1, format!("[[pack]]\nfile = {}", string(file)));
    for (story, number) in stories.zip(1..) {
        if let Some((line, pages)) = story {
            out.gap();
            out.push(line, format!("[level.{prefix}{number}]\nbefore = {pages}"));
        }
    }
    out
}

/// The line of the first of some messages, and the list of their texts. Empty ones are left out.
fn story(levels: &[Level]) -> Option<(usize, Value)> {
    let messages = levels.iter().filter_map(|level| match level {
        Level::Message { origin, text } if !text.trim().is_empty() => Some((origin.line, string(text))),
        _ => None,
    });
    let (lines, pages): (Vec<_>, Vec<_>) = messages.unzip();
    Some((*lines.first()?, Value::from_iter(pages)))
}
