//! Things that move as one.
//!
//! Each part names the body's oldest part in a hidden field, so the journal undoes and hashes bodies too.

use rustc_hash::FxHashMap;

use super::{Fields, ThingId, Value, World};

/// The hidden field that names a part's body.
pub const BODY: &str = "\0body";

/// By body: its parts that are on the board, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies(FxHashMap<ThingId, Vec<ThingId>>);

impl Bodies {
    pub fn add(&mut self, body: ThingId, part: ThingId) {
        let parts = self.0.entry(body).or_default();
        parts.insert(parts.partition_point(|&older| older < part), part);
    }

    pub fn remove(&mut self, body: ThingId, part: ThingId) {
        let parts = self.0.entry(body).or_default();
        parts.retain(|&other| other != part);
        if parts.is_empty() {
            self.0.remove(&body);
        }
    }

    pub fn parts(&self, body: ThingId) -> &[ThingId] {
        self.0.get(&body).map_or(&[], Vec::as_slice)
    }

    pub fn all(&self) -> impl Iterator<Item = &[ThingId]> {
        self.0.values().map(Vec::as_slice)
    }
}

pub(super) fn of(fields: &Fields) -> Option<ThingId> {
    match fields.get(BODY)? {
        Value::Int(id) => Some(ThingId(*id as u32)),
        _ => None,
    }
}

/// Makes some things one body, which must take in all the parts that each has now.
pub fn unite(world: &mut World, parts: &[ThingId]) {
    let body = if parts.len() > 1 { parts.iter().min().copied() } else { None };
    for &part in parts {
        if world[part].body != body {
            world.set(part, BODY, body.map(|id| Value::Int(id.0.into())));
        }
    }
}

/// Makes one body of the bodies of some things on the board.
pub fn join(world: &mut World, things: &[ThingId]) {
    let mut heads: Vec<_> = things.iter().map(|&id| world[id].body.unwrap_or(id)).collect();
    heads.sort_unstable();
    heads.dedup();
    if heads.len() > 1 {
        let parts: Vec<_> = heads.into_iter().flat_map(|id| world.parts(id)).collect();
        unite(world, &parts);
    }
}

/// Takes a thing out of its body. The other parts stay one, even if they no longer touch.
pub fn detach(world: &mut World, id: ThingId) {
    if world[id].body.is_some() {
        let rest: Vec<_> = world.parts(id).filter(|&part| part != id).collect();
        unite(world, &[id]);
        unite(world, &rest);
    }
}
