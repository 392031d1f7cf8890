//! Picks the things that an animation draws in each frame. The rest are drawn once, beneath them.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::actor::Actor;
use crate::game::{Scene, Sprite, Timeline};
use crate::rules::look::Features;
use crate::rules::trace::Happening;
use crate::world::{Pos, ThingId};

pub type Cast = FxHashMap<ThingId, Actor>;

/// Those that act or turn, those that may cover them, and the other parts of their bodies, with nothing to do yet.
/// `unfinished` are the actors of an earlier animation that are still on their way.
pub fn cast(scenes: [&Scene; 2], timeline: &Timeline, unfinished: &Cast) -> Cast {
    // A thing is in the same row of both scenes, or else in rows that have changed.
    let changed: BTreeSet<_> = scenes[0].sprites.rows_unlike(&scenes[1].sprites).collect();
    let wearers = |sprites: Vec<&Sprite>| {
        let rows = changed.iter().copied().chain(sprites.iter().map(|sprite| sprite.pos.y)).collect();
        actors(scenes, &rows, sprites.iter().filter_map(|sprite| sprite.thing))
    };
    let mut rows = &changed | &timeline.rows;
    rows.extend(unfinished.values().map(|actor| actor.last_seen.y));
    let acting = timeline.beats.iter().flatten().filter_map(Happening::thing);
    let mut cast = actors(scenes, &rows, acting.chain(unfinished.keys().copied()));
    let turning =
        wearers(scenes.into_iter().flat_map(|scene| scene.sprites.having(Features::ANGLE)).collect());
    cast.extend(turning.into_iter().filter(|(_, actor)| actor.turns));
    cast.extend(wearers(covering(scenes[1], &cast, timeline)));
    let bodies: FxHashSet<_> = cast.values().flat_map(|actor| actor.bodies).flatten().collect();
    if !bodies.is_empty() {
        let sprites = scenes.into_iter().flat_map(|scene| scene.sprites.iter());
        cast.extend(wearers(
            sprites.filter(|sprite| sprite.body.is_some_and(|body| bodies.contains(&body))).collect(),
        ));
    }
    cast
}

/// What belongs over some of a cast: what overflows, and what is in a higher layer on its way.
fn covering<'a>(scene: &'a Scene, cast: &Cast, timeline: &Timeline) -> Vec<&'a Sprite> {
    let Some(lowest) = cast.values().map(|actor| actor.layer).min() else { return Vec::new() };
    let mut way: FxHashSet<_> = cast.values().map(|actor| actor.pos).collect();
    for what in timeline.beats.iter().flatten() {
        match *what {
            Happening::Moved { to, .. } | Happening::Teleported { to, .. } => _ = way.insert(to),
            Happening::Carried { from, to, .. } => {
                let (dx, dy) = (to.x - from.x, to.y - from.y);
                let steps = dx.abs().max(dy.abs());
                way.extend(
                    (1..=steps).map(|step| Pos::new(from.x + dx * step / steps, from.y + dy * step / steps)),
                );
            }
            _ => {}
        }
    }
    let higher = way.into_iter().flat_map(|pos| scene.sprites.at(pos)).filter(|sprite| sprite.layer > lowest);
    let overflowing = scene.sprites.having(Features::OVERFLOW).filter(|sprite| sprite.layer >= lowest);
    // Walls are joined only where they stand still.
    overflowing.chain(higher).filter(|sprite| !sprite.look.has(Features::WALL)).collect()
}

/// Those of some things that can be seen in some rows of either scene.
fn actors(scenes: [&Scene; 2], rows: &BTreeSet<i32>, things: impl Iterator<Item = ThingId>) -> Cast {
    let mut actors: FxHashMap<_, Option<Actor>> = things.map(|thing| (thing, None)).collect();
    if actors.is_empty() {
        return Cast::default();
    }
    for (when, scene) in scenes.into_iter().enumerate() {
        for &Sprite { thing, body, pos, layer, ref look } in rows.iter().flat_map(|&y| scene.sprites.row(y)) {
            let Some(actor) = thing.and_then(|thing| actors.get_mut(&thing)) else { continue };
            let actor = actor.get_or_insert_with(|| {
                let (looks, bodies, tweens) = Default::default();
                Actor { layer, looks, bodies, tweens, pos, last_seen: pos, turns: false }
            });
            let earlier = actor.looks[0].get(actor.looks[when].len());
            actor.turns |= earlier.is_some_and(|earlier| earlier.turns_into(look));
            actor.looks[when].push(look.clone());
            (actor.bodies[when], actor.last_seen) = (body, pos);
        }
    }
    actors.into_iter().filter_map(|(thing, actor)| Some((thing, actor?))).collect()
}
