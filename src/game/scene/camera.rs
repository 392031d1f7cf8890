//! The part of a board that a mod's camera shows.

use super::Scene;
use crate::level::drawing::Region;
use crate::rules::Engine;
use crate::rules::traits::CONTROLLED;
use crate::world::Pos;

/// `None` if the rules have no camera. While nothing is controlled, the camera stays where it was `before`.
pub fn region(scene: &Scene, engine: &Engine, before: Option<Region>) -> Option<Region> {
    let (camera, world) = (engine.book().camera?, engine.world());
    // The scene may be of an earlier round of the turn, so its sprites are asked first.
    let shown = scene.sprites.iter().filter(|sprite| {
        sprite.thing.is_some_and(|id| id.index() < world.population() && world[id].tags.has(CONTROLLED))
    });
    let present = world.tagged(CONTROLLED).filter_map(|id| Some(world.grid.pos(world[id].cell?)));
    let order = |pos: &Pos| (pos.x, pos.y);
    let focus = shown.map(|sprite| sprite.pos).min_by_key(order).or_else(|| present.min_by_key(order));
    match (focus, before) {
        (None, Some(region)) => Some(region),
        _ => Some(camera.region(focus.unwrap_or(Pos::new(0, 0)), (scene.width, scene.height))),
    }
}
