//! Picks the things that an animation draws in each frame. The rest are drawn once, beneath them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::actor::Actor;
use crate::game::{Scene, Sprite, Timeline};
use crate::rules::look::Features;
use crate::rules::trace::Happening;
use crate::world::ThingId;

pub type Cast = FxHashMap<ThingId, Actor>;

/// Those that act or turn, those that may cover them, and the other parts of their bodies, with nothing to do yet.
pub fn cast(scenes: [&Scene; 2], timeline: &Timeline) -> Cast {
    let mut cast = actors(scenes, timeline.beats.iter().flatten().filter_map(Happening::thing));
    let angled = scenes.into_iter().flat_map(|scene| having(scene, Features::ANGLE));
    let turning = actors(scenes, angled.filter_map(|sprite| sprite.thing));
    cast.extend(turning.into_iter().filter(|(_, actor)| actor.turns));
    cast.extend(actors(scenes, covering(scenes[1], &cast, timeline)));
    let bodies: FxHashSet<_> = cast.values().flat_map(|actor| actor.bodies).flatten().collect();
    if !bodies.is_empty() {
        let sprites = scenes.into_iter().flat_map(|scene| &scene.sprites);
        let parts = sprites.filter(|sprite| sprite.body.is_some_and(|body| bodies.contains(&body)));
        cast.extend(actors(scenes, parts.filter_map(|sprite| sprite.thing)));
    }
    cast
}

fn having(scene: &Scene, feature: Features) -> impl Iterator<Item = &Sprite> {
    let sprites = if scene.features.has(feature) { &scene.sprites[..] } else { &[] };
    sprites.iter().filter(move |sprite| sprite.look.has(feature))
}

/// The things that belong over some of a cast: those that overflow, and those in a higher layer on its way.
fn covering(scene: &Scene, cast: &Cast, timeline: &Timeline) -> Vec<ThingId> {
    let Some(lowest) = cast.values().map(|actor| actor.layer).min() else { return Vec::new() };
    let mut covers: Vec<_> =
        having(scene, Features::OVERFLOW).filter(|sprite| sprite.layer >= lowest).collect();
    let higher = &scene.sprites[scene.sprites.partition_point(|sprite| sprite.layer <= lowest)..];
    if !higher.is_empty() {
        let reached = timeline.beats.iter().flatten().filter_map(|what| match *what {
            Happening::Moved { to, .. } | Happening::Teleported { to, .. } => Some(to),
            _ => None,
        });
        let way: FxHashSet<_> = cast.values().map(|actor| actor.pos).chain(reached).collect();
        covers.extend(higher.iter().filter(|sprite| way.contains(&sprite.pos)));
    }
    // Walls are joined only where they stand still.
    covers
        .iter()
        .filter(|sprite| !sprite.look.has(Features::WALL))
        .filter_map(|sprite| sprite.thing)
        .collect()
}

/// Those of some things that can be seen in either scene.
fn actors(scenes: [&Scene; 2], things: impl IntoIterator<Item = ThingId>) -> Cast {
    let mut actors: FxHashMap<_, Option<Actor>> = things.into_iter().map(|thing| (thing, None)).collect();
    if actors.is_empty() {
        return Cast::default();
    }
    for (when, scene) in scenes.into_iter().enumerate() {
        for &Sprite { thing, body, pos, layer, ref look } in &scene.sprites {
            let Some(actor) = thing.and_then(|thing| actors.get_mut(&thing)) else { continue };
            let actor = actor.get_or_insert_with(|| {
                let (looks, bodies, deeds) = Default::default();
                Actor { layer, looks, bodies, deeds, pos, last_seen: pos, turns: false }
            });
            let earlier = actor.looks[0].get(actor.looks[when].len());
            actor.turns |= earlier.is_some_and(|earlier| earlier.turns_into(look));
            actor.looks[when].push(look.clone());
            (actor.bodies[when], actor.last_seen) = (body, pos);
        }
    }
    actors.into_iter().filter_map(|(thing, actor)| Some((thing, actor?))).collect()
}
