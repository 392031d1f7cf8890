//! Works out the looks of the things and cells of a position.

use super::Host;
use crate::problem::Problem;
use crate::rules::model::look::{LookPool, Shown};
use crate::rules::model::traits::{HIDDEN, WALL};
use crate::rules::model::{Appearance, Handle};
use crate::world::{Cell, Tag, Tags, ThingId};

/// The layer of the looks that cells have by their traits: above the ground, below what is solid.
const CELL_LAYER: i32 = 5;
/// The layer of the floor's own look: below everything.
const FLOOR_LAYER: i32 = -100;

/// The looks of the last position, so that the mods are asked only about what may have changed.
#[derive(Debug, Default)]
pub struct LookCache {
    /// Cell by cell.
    shown: Vec<Shown>,
    /// By cell: the digest of its contents, if its looks went by nothing else.
    digests: Vec<Option<u64>>,
}

impl LookCache {
    /// Everything that there is to see, bottom layer first.
    pub fn looks(&mut self, host: &Host) -> Result<Vec<Shown>, Problem> {
        host.budget.refill();
        host.derive()?;
        let (world, Self { shown: old, mut digests }) = (host.world.borrow(), std::mem::take(self));
        let (mut pool, mut shown) = (LookPool::default(), Vec::with_capacity(old.len()));
        let mut old = old.into_iter().peekable();
        digests.resize(world.grid.size(), None);
        for cell in world.grid.cells() {
            let digest = Some(world.digest_at(cell));
            let before = std::iter::from_fn(|| old.next_if(|shown| shown.cell == cell));
            if digests[cell.index()] == digest {
                shown.extend(before);
                continue;
            }
            before.for_each(drop);
            host.look_scope.open(cell);
            add_looks(host, cell, &mut pool, &mut shown)?;
            digests[cell.index()] = digest.filter(|_| host.look_scope.close());
        }
        *self = Self { shown: shown.clone(), digests };
        Ok(arranged(host, shown))
    }
}

/// The looks that can be worked out, bottom layer first.
pub fn working_looks(host: &Host) -> Vec<Shown> {
    host.budget.refill();
    host.derive().ok();
    let (mut pool, mut shown) = (LookPool::default(), Vec::new());
    for cell in host.world.borrow().grid.cells() {
        add_looks(host, cell, &mut pool, &mut shown).ok();
    }
    arranged(host, shown)
}

fn arranged(host: &Host, mut shown: Vec<Shown>) -> Vec<Shown> {
    // A thing can join a body while nothing in its cell changes.
    for shown in &mut shown {
        shown.body = shown.thing.and_then(|id| host.world.borrow()[id].body);
    }
    shown.sort_by_key(|shown| shown.layer);
    shown
}

/// Adds the looks of one cell and of the things in it.
fn add_looks(host: &Host, cell: Cell, pool: &mut LookPool, shown: &mut Vec<Shown>) -> Result<(), Problem> {
    let (world, book) = (host.world.borrow(), host.book());
    let mut show = |appearance: &Appearance, thing: Option<ThingId>, layer| {
        let wearer = thing.map_or(Handle::Cell(cell), Handle::Thing);
        let look = match appearance {
            Appearance::Fixed(look) => look.clone(),
            Appearance::Computed(callback) => host.ask(callback, |function| function.look(wearer, pool))?,
        };
        shown.extend((!look.marks().is_empty()).then_some(Shown { thing, body: None, cell, layer, look }));
        Ok::<_, Problem>(())
    };
    let decorations = |tags: Tags| book.decorations.iter().filter(move |(wanted, _)| wanted.meets(tags));
    // The floor's look would show past the rounded corners of a wall.
    let is_seen = |tags: &Tags| !(tags.has(Tag::FLOOR) && world.tags_at(cell).has(WALL));
    for (tags, look) in decorations(world.ground(cell)).filter(|(tags, _)| is_seen(tags)) {
        show(look, None, if tags.has(Tag::FLOOR) { FLOOR_LAYER } else { CELL_LAYER })?;
    }
    let mut things: Vec<_> = world.things_at(cell).filter(|&id| !world[id].tags.has(HIDDEN)).collect();
    things.sort_by_key(|&id| world.vocabulary.height_of(&world[id].fields).0);
    for id in things {
        let kind = &book.kinds[&world[id].kind];
        show(&kind.appearance, Some(id), kind.layer)?;
        for (_, look) in decorations(world[id].tags) {
            show(look, Some(id), kind.layer)?;
        }
    }
    Ok(())
}
