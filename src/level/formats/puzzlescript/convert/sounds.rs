//! Writes the SOUNDS section as calls of `sound_on`.

use super::generated::Generated;
use super::lua;
use crate::level::formats::puzzlescript::model::{Game, Sound, Trigger};

/// By the last digit of a seed.
const STYLES: [&str; 10] =
    ["pickup", "laser", "blast", "powerup", "hurt", "jump", "blip", "push", "random", "bird"];

/// PuzzleScript's events that have other names here.
const RENAMED: [(&str, &str); 12] = [
    ("action", "acted"),
    ("cantmove", "blocked"),
    ("closemessage", "message_closed"),
    ("create", "spawned"),
    ("destroy", "removed"),
    ("endgame", "ending"),
    ("endlevel", "win"),
    ("move", "moved"),
    ("showmessage", "message"),
    ("startgame", "title_closed"),
    ("startlevel", "start"),
    ("titlescreen", "title"),
];

/// The sounds that would play unasked. A PuzzleScript game is silent but for its own.
const BUILT_IN: [&str; 6] = ["step", "push", "slide", "bump", "win", "lose"];

pub fn write(game: &Game, out: &mut Generated) {
    let names = lua::strings(&BUILT_IN);
    out.push(1, format!("for _, name in ipairs({names}) do\n  sound_on(name, false)\nend"));
    for (index, Sound { origin, trigger, seed }) in game.sounds.iter().enumerate() {
        out.comments(&origin.comments);
        let event = match trigger {
            // An event has one sound, which is the last that it is given.
            Trigger::Event(_) if game.sounds[index + 1..].iter().any(|it| it.trigger == *trigger) => continue,
            Trigger::Event(name) => event(name),
            Trigger::Object { objects, verb, directions, .. } => {
                let mut filter = vec![format!("thing = {}", lua::strings(&game.names_of(objects)))];
                let dirs = dirs(directions);
                if !dirs.is_empty() && matches!(verb.as_str(), "move" | "cantmove") {
                    filter.push(format!("dir = {}", lua::table(dirs)));
                }
                format!("{}, {}", event(verb), lua::table(filter))
            }
        };
        let style = STYLES[(seed % 10) as usize];
        out.push(origin.line, format!("sound_on({event}, \"{style}\", {})", (seed / 100) as u32));
    }
}

/// The Lua string that names one of PuzzleScript's events.
fn event(name: &str) -> String {
    lua::string(RENAMED.into_iter().find(|&(theirs, _)| theirs == name).map_or(name, |(_, ours)| ours))
}

/// The Lua constants for the directions that some words cover.
fn dirs(words: &[String]) -> Vec<String> {
    let all = [("up", "vertical"), ("down", "vertical"), ("left", "horizontal"), ("right", "horizontal")];
    let is_covered = |&(dir, axis): &_| words.iter().any(|word| [dir, axis, "orthogonal"].contains(&&**word));
    all.into_iter().filter(is_covered).map(|(dir, _)| dir.to_uppercase()).collect()
}
