//! A turn and a position in words, for the inspector and `run --trace`.

use std::collections::BTreeSet;

use super::{Game, Status};
use crate::level::moves::Input;
use crate::rules::trace::{Happening, Note, Trace};
use crate::world::{Pos, Tag, Tags, ThingId, Value, World};

/// How many of its cells the note of a rule names.
const MAX_NAMED_CELLS: usize = 6;

/// A turn described in words, beat by beat.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnDescription {
    /// The input, and what came of it.
    pub title: String,
    /// The notes of each beat. Beat 0 is what came before any move.
    pub beats: Vec<Vec<Note>>,
    /// Whether the turn went on past the last note.
    pub cut_short: bool,
    omits_rules: bool,
    /// The beat that each round of `again` begins with.
    round_starts: Vec<usize>,
}

/// A line of a turn's description.
#[derive(Clone, Debug, PartialEq)]
pub enum Line<'a> {
    Heading(String),
    Note(&'a Note),
}

impl TurnDescription {
    /// Each line below the title, with the number of its beat.
    pub fn lines(&self) -> impl Iterator<Item = (usize, Line<'_>)> {
        let told = self.beats.iter().enumerate().flat_map(|(beat, notes)| {
            let heading = std::iter::once(Line::Heading(match self.round_starts.binary_search(&beat) {
                Ok(earlier) => format!("beat {beat}: again, round {}", earlier + 2),
                Err(_) => format!("beat {beat}"),
            }));
            heading.chain(notes.iter().map(Line::Note)).map(move |line| (beat, line))
        });
        let rest = || (self.last_beat(), Line::Heading("the rest is too long to trace".into()));
        let rules = || (self.last_beat(), Line::Heading("more rules fired than can be traced".into()));
        told.chain(self.omits_rules.then(rules)).chain(self.cut_short.then(rest))
    }

    /// The cells where rules fired in one beat, or in all.
    pub fn fired_cells(&self, beat: Option<usize>) -> Vec<Pos> {
        let mut all = BTreeSet::new();
        for note in beat.map_or(&self.beats[..], |beat| &self.beats[beat..=beat]).iter().flatten() {
            if let Happening::Fired { cells, .. } = &note.what {
                all.extend(cells.iter().copied());
            }
        }
        all.into_iter().collect()
    }

    pub fn last_beat(&self) -> usize {
        self.beats.len().saturating_sub(1)
    }
}

/// The description of a cell or a thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    pub name: String,
    /// Its traits on one line, then a line for each field.
    pub details: Vec<String>,
}

impl TurnDescription {
    /// Describes the turn in a game's trace. `None` if there is none.
    pub fn of(game: &Game) -> Option<Self> {
        let (entry, moved) = game.traced?;
        let is_free = moved && game.history.played.last().is_some_and(|played| played.is_free);
        let outcome = match (moved, game.status()) {
            (true, Status::Playing) if is_free => "free".to_owned(),
            (false, _) => "no move".to_owned(),
            (true, Status::Playing) => format!("move {}", game.moves()),
            (true, Status::Won(_)) => format!("move {}, won", game.moves()),
            (true, Status::Lost(_)) => format!("move {}, lost", game.moves()),
        };
        let mut trace = game.trace();
        trace.beats.pop_if(|notes| notes.is_empty());
        let title = format!("{}: {outcome}", input_name(entry.input));
        trace.beats.iter_mut().flatten().for_each(describe_firing);
        let Trace { beats, cut_short, omits_rules, round_starts } = trace;
        Some(Self { title, beats, cut_short, omits_rules, round_starts })
    }
}

/// Adds to the text of a rule's note how often it fired, and where.
fn describe_firing(note: &mut Note) {
    let Happening::Fired { times, cells, .. } = &note.what else { return };
    let mut words: Vec<_> = (*times > 1).then(|| format!("{times}×")).into_iter().collect();
    words.extend(note.text.split_whitespace().chain(["at"]).map(String::from));
    words.extend(cells.iter().take(MAX_NAMED_CELLS).map(Pos::to_string));
    if cells.len() > MAX_NAMED_CELLS {
        words.push(format!("and {} more", cells.len() - MAX_NAMED_CELLS));
    }
    note.text = words.join(" ");
}

/// Describes a cell, then the things in it from the top down.
pub fn describe(game: &Game, pos: Pos) -> Vec<Entity> {
    // Drawing reports any failure.
    game.engine.derive().ok();
    let world = game.engine.world();
    let Some(cell) = world.grid.cell(pos) else { return Vec::new() };
    let mut things: Vec<_> = world.things_at(cell).collect();
    things.sort_by_key(|&id| (std::cmp::Reverse(game.engine.book().kinds[&world[id].kind].layer), id));
    let ground = traits_line(&world, "traits", world.ground(cell).without(&Tag::FLOOR.into()));
    let ground = Entity { name: format!("cell {pos}"), details: ground.into_iter().collect() };
    std::iter::once(ground).chain(things.into_iter().map(|id| describe_thing(&world, id))).collect()
}

/// The level's variables, a line each.
pub fn variables(game: &Game) -> Vec<String> {
    field_lines(&game.engine.world(), ThingId::LEVEL).collect()
}

/// An input in words.
pub fn input_name(input: Input) -> String {
    match input {
        Input::Go(dir) => dir.name().into(),
        Input::Action => "action".into(),
        Input::Click { x, y } => format!("click {}", Pos::new(x.into(), y.into())),
        Input::RightClick { x, y } => format!("right click {}", Pos::new(x.into(), y.into())),
        Input::Drag { x, y, dir } => format!("drag {} from {}", dir.name(), Pos::new(x.into(), y.into())),
        Input::Choose { x, y, choice } => {
            let verb = if choice.is_note() { "note" } else { "choose" };
            format!("{verb} {choice} at {}", Pos::new(x.into(), y.into()))
        }
        Input::Named(name) => name.to_string(),
        Input::Tick => "tick".into(),
        Input::Select(number) => format!("select piece {number}"),
        Input::Deselect => "deselect".into(),
        Input::Undo => "undo".into(),
        Input::Redo => "redo".into(),
        Input::Restart => "restart".into(),
    }
}

fn describe_thing(world: &World, id: ThingId) -> Entity {
    let thing = &world[id];
    let own = world.vocabulary.tags_of(thing.kind, &thing.fields);
    let traits = [("traits", own.without(&thing.kind.into())), ("granted", thing.tags.without(&own))];
    let traits = traits.into_iter().filter_map(|(label, tags)| traits_line(world, label, tags));
    let body =
        thing.body.map(|body| format!("body: {} parts, with {}", world.parts(id).count(), world.name(body)));
    Entity {
        name: world.vocabulary.name(thing.kind).to_owned(),
        details: traits.chain(body).chain(field_lines(world, id)).collect(),
    }
}

fn traits_line(world: &World, label: &str, tags: Tags) -> Option<String> {
    let mut names: Vec<_> = tags.iter().map(|tag| world.vocabulary.name(tag)).collect();
    names.sort_unstable();
    (!names.is_empty()).then(|| format!("{label}: {}", names.join(", ")))
}

fn field_lines(world: &World, id: ThingId) -> impl Iterator<Item = String> {
    world[id].fields.visible().map(|(name, value)| match value {
        Value::Text(text) => format!("{name} = {text:?}"),
        _ => format!("{name} = {}", world.describe(value)),
    })
}
