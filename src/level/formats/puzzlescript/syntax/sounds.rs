//! The SOUNDS section.

use std::collections::HashSet;

use super::super::model::{Meaning, Sound, Trigger};
use super::lines::{Section, split_name, words};
use super::reader::Reader;
use crate::problem::{Problem, did_you_mean};

const EVENTS: &str = "cancel closemessage endgame endlevel restart showmessage startgame startlevel titlescreen \
                      undo sfx0 sfx1 sfx2 sfx3 sfx4 sfx5 sfx6 sfx7 sfx8 sfx9 sfx10";
const VERBS: [&str; 5] = ["action", "cantmove", "create", "destroy", "move"];
const DIRECTIONS: [&str; 7] = ["up", "down", "left", "right", "horizontal", "vertical", "orthogonal"];
/// How many of a seed's last digits are kept.
const SEED_DIGITS: usize = 18;

pub fn read(reader: &mut Reader, section: &Section) -> Result<(), Problem> {
    for line in section.code() {
        let (number, text) = (line.origin.line, line.joined().to_lowercase());
        let words: Vec<_> = words(&text).collect();
        if split_name(&text).0.is_empty() || words.len() == 1 {
            reader.warn(number, "this line is ignored, because it is no complete sound");
            continue;
        }
        let (seed, trigger) = (words[words.len() - 1], &words[..words.len() - 1]);
        if !seed.bytes().all(|byte| byte.is_ascii_digit()) {
            let advice = "write `sfx0 123456` or `Crate move 123456`";
            return Err(reader
                .problem(number, format!("expected a sound's number, not `{seed}`"))
                .advise(advice));
        }
        let seed = seed[seed.len().saturating_sub(SEED_DIGITS)..].parse().unwrap_or_default();
        let trigger = read_trigger(reader, number, trigger)?;
        let sound = Sound { origin: line.origin.clone(), trigger, seed };
        reader.game.sounds.push(sound);
    }
    // An event has only its last sound.
    let mut events = HashSet::new();
    let sounds = &mut reader.game.sounds;
    sounds.reverse();
    sounds.retain(|sound| !matches!(&sound.trigger, Trigger::Event(event) if !events.insert(event.clone())));
    sounds.reverse();
    Ok(())
}

fn read_trigger(reader: &mut Reader, line: usize, words: &[&str]) -> Result<Trigger, Problem> {
    let name = words[0];
    let is_event = EVENTS.split(' ').any(|event| event == name);
    let Some((&verb, directions)) = words[1..].split_first() else {
        if is_event {
            return Ok(Trigger::Event(name.into()));
        }
        let advice = match reader.line_of(name) {
            Some(_) => Some(format!("say when it sounds, as in `{name} move 123456`")),
            None => did_you_mean(name, EVENTS.split(' ')),
        };
        return Err(reader.problem(line, format!("`{name}` is not a sound event")).advise(advice));
    };
    if is_event && reader.line_of(name).is_none() {
        return Err(reader.problem(line, format!("`{name}` takes one number and nothing else")));
    }
    let (meaning, objects) = reader.resolve(line, name)?;
    if meaning == Meaning::Aggregate {
        return Err(
            reader.problem(line, format!("`{name}` is defined with `and`, so it cannot have a sound"))
        );
    }
    if !VERBS.contains(&verb) {
        return Err(reader
            .problem(line, format!("an object has no sound for `{verb}`"))
            .advise(did_you_mean(verb, VERBS)));
    }
    let allowed = if matches!(verb, "move" | "cantmove") { &DIRECTIONS[..] } else { &[] };
    if let Some(word) = directions.iter().find(|word| !allowed.contains(word)) {
        return Err(reader
            .problem(line, format!("`{word}` cannot follow `{verb}`"))
            .advise(did_you_mean(word, allowed)));
    }
    let directions = directions.iter().map(|&direction| direction.into()).collect();
    Ok(Trigger::Object { name: name.into(), objects, verb: verb.into(), directions })
}
