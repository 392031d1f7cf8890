//! The checkpoint that a rule's `restart` goes back to. It is a hidden variable, so undo and the solver follow it.

use rustc_hash::FxHashSet;

use crate::rules::model::Rulebook;
use crate::world::{Cell, Tag, ThingId, Value, World, bodies};

const CHECKPOINT: &str = "\0checkpoint";

/// A thing's kind and cell as one number.
fn encode(world: &World, id: ThingId) -> Option<i64> {
    Some((world[id].kind.index() as i64) << 32 | i64::from(world[id].cell?.0))
}

/// Remembers which kinds are in which cells.
pub fn save(world: &mut World) {
    let mut things: Vec<_> = world.things().filter_map(|id| encode(world, id)).collect();
    things.sort_unstable();
    world.set(ThingId::LEVEL, CHECKPOINT, Some(Value::List(things.into_iter().map(Value::Int).collect())));
}

/// Removes and spawns things until the kinds are where they were. Returns false if there is no checkpoint.
pub fn restore(world: &mut World, book: &Rulebook) -> bool {
    let Some(Value::List(saved)) = world[ThingId::LEVEL].fields.get(CHECKPOINT).cloned() else {
        return false;
    };
    let saved =
        || saved.iter().filter_map(|value| if let Value::Int(number) = value { Some(*number) } else { None });
    let mut missing: FxHashSet<_> = saved().collect();
    for id in world.things().collect::<Vec<_>>() {
        if !encode(world, id).is_some_and(|number| missing.remove(&number)) {
            bodies::detach(world, id);
            world.place(id, None);
        }
    }
    for number in saved().filter(|number| missing.contains(number)) {
        let kind = Tag::nth((number >> 32) as u16);
        world.spawn(kind, Cell(number as u32), book.kinds[&kind].fields.clone());
    }
    true
}
