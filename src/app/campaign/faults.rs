//! What is wrong between a game's manifest and its levels.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Campaign, assets};
use crate::level::manifest::Stop;
use crate::level::{Level, Standings};
use crate::problem::{Problem, Source, did_you_mean};
use crate::rules::{Code, ModFiles};

/// The place of each level in its game. One without an id goes by its number, if the manifest has a table for that.
pub fn stops<'a>(campaign: &'a Campaign, levels: &'a [Rc<Level>]) -> Vec<Stop<'a>> {
    let paths = campaign.pack_paths();
    let pack = |level: &Level| paths.iter().position(|path| *path == level.origin.source.path).unwrap_or(0);
    let numbered = |number: usize| Some(&**campaign.manifest.levels.get_key_value(&number.to_string())?.0);
    let id = |level: &'a Level, number| level.id.as_deref().or_else(|| numbered(number));
    levels.iter().zip(1..).map(|(level, number)| Stop { pack: pack(level), id: id(level, number) }).collect()
}

/// Missing packs; or else ids that stand twice or name no level; or else levels that can never be reached.
pub fn level_faults(
    campaign: &Campaign,
    levels: &[Rc<Level>],
    is_missing: impl Fn(usize) -> bool,
) -> Vec<Problem> {
    let manifest = &*campaign.manifest;
    let missing = manifest.packs.iter().enumerate().filter(|(index, _)| is_missing(*index));
    let mut faults: Vec<_> = missing.map(|(_, pack)| assets::missing(manifest, &pack.file)).collect();
    // A pack that does not load would make every id in it unknown.
    if !faults.is_empty() || levels.iter().any(|level| level.origin.source.text.is_empty()) {
        return faults;
    }
    let at = |level: &Level, message| level.origin.source.problem(level.origin.line, message);
    let (stops, mut ids) = (stops(campaign, levels), BTreeMap::new());
    for (id, level) in stops.iter().zip(levels).filter_map(|(stop, level)| Some((stop.id?, level))) {
        if let Some(first) = ids.insert(id, level) {
            let file = first.origin.source.path.file_name().unwrap_or_default().display();
            faults.push(at(
                level,
                format!("the id `{id}` is taken by the level at {file}:{}", first.origin.line),
            ));
        }
    }
    let named = manifest.ids().map(|name| (&manifest.source, name.line, name.text));
    for (source, line, id) in named.chain(
        levels.iter().flat_map(|level| doors(level).map(|(line, id)| (&level.origin.source, line, id))),
    ) {
        if !ids.contains_key(&*id) {
            faults.push(unknown(source, line, &id, ids.keys()));
        }
    }
    faults.dedup();
    if faults.is_empty() {
        let advice =
            format!("what it needs in {} cannot all be solved before it", crate::level::manifest::FILE_NAME);
        let unreachable = manifest.unreachable(&stops);
        faults.extend(
            unreachable
                .into_iter()
                .map(|index| at(&levels[index], "this level can never be reached".into()).advise(&*advice)),
        );
    }
    faults
}

/// Ids that name no level, where a mod spells one out in a call. Others show only when the call is made.
pub fn mod_faults(mods: &ModFiles, ids: &Standings) -> Vec<Problem> {
    let mut faults = Vec::new();
    for (path, bytes) in
        mods.loaded().into_iter().filter(|(path, _)| path.extension() == Some("lua".as_ref()))
    {
        let source = Source::decode(path, &bytes).0;
        let code = Code::of(&source);
        for name in ["enter", "is_solved", "is_open"] {
            for (line, id) in code.literal_calls(name).filter(|(_, id)| !ids.contains_key(*id)) {
                faults.push(unknown(&source, line, id, ids.keys()));
            }
        }
    }
    faults
}

fn unknown(
    source: &Source,
    line: usize,
    id: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> Problem {
    let advice = did_you_mean(id, known).unwrap_or_else(|| format!("write id = \"{id}\" in the level"));
    source.problem(line, format!("the game has no level with the id `{id}`")).advise(advice)
}

/// The ids that the things of the `hub` mod name in a level, each with its line.
fn doors(level: &Level) -> impl Iterator<Item = (usize, String)> {
    let is_hub = level.puzzle.rules.iter().any(|rule| rule.name == "hub");
    let things =
        level.puzzle.legend.values().flatten().chain(level.puzzle.placed.iter().map(|(_, thing)| thing));
    let doors = things.filter(move |thing| is_hub && ["entrance", "barrier"].contains(&&*thing.kind));
    doors.flat_map(|door| {
        door.fields.iter().filter(|(name, _)| *name == "level").map(|(_, id)| (door.line, id.to_string()))
    })
}
