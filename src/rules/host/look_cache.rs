//! Works out the looks of the things and cells of a position.

use std::sync::Arc;

use super::Host;
use crate::problem::Problem;
use crate::rules::model::look::{LookPool, Looks, Shown};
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
    rows: Looks,
    /// By cell: the digest of its contents, if its looks depend on nothing else.
    digests: Vec<Option<u64>>,
    /// The cells whose looks depend on something else.
    uncached: Vec<Cell>,
}

impl LookCache {
    /// Everything that there is to see. A row without any of the `changed` cells keeps its `Arc`.
    pub fn looks(&mut self, host: &Host, changed: Option<Vec<Cell>>) -> Result<Looks, Problem> {
        let Self { mut rows, mut digests, uncached } = std::mem::take(self);
        host.derive()?;
        let (world, mut pool) = (host.world.borrow(), LookPool::default());
        let grid = &world.grid;
        let mut cells = match changed {
            Some(changed) if !rows.is_empty() => changed,
            _ => grid.cells().collect(),
        };
        cells.extend(uncached);
        cells.retain(|&cell| grid.is_on_board(cell));
        cells.sort_unstable();
        cells.dedup();
        rows.resize(grid.height(), Arc::default());
        digests.resize(grid.size(), None);
        for cells in cells.chunk_by(|&a, &b| grid.pos(a).y == grid.pos(b).y) {
            let row = &mut rows[grid.pos(cells[0]).y as usize];
            let (mut old, mut shown) = (row.iter().cloned().peekable(), Vec::with_capacity(row.len()));
            for &cell in cells {
                shown.extend(std::iter::from_fn(|| old.next_if(|shown| shown.cell < cell)));
                let (digest, before) = (
                    Some(world.digest_at(cell)),
                    std::iter::from_fn(|| old.next_if(|shown| shown.cell == cell)),
                );
                if digests[cell.index()] == digest {
                    // A thing can join a body while nothing else in its cell changes.
                    shown.extend(
                        before.map(|it| Shown { body: it.thing.and_then(|id| world[id].body), ..it }),
                    );
                    continue;
                }
                before.for_each(drop);
                host.look_scope.set(Some(cell));
                add_looks(host, cell, &mut pool, &mut shown)?;
                digests[cell.index()] = if host.look_scope.take().is_some() { digest } else { None };
            }
            shown.extend(old);
            *row = shown.into();
        }
        cells.retain(|cell| digests[cell.index()].is_none());
        *self = Self { rows: rows.clone(), digests, uncached: cells };
        Ok(rows)
    }
}

/// The looks that can be worked out.
pub fn working_looks(host: &Host) -> Looks {
    host.budget.refill();
    host.derive().ok();
    let (world, mut pool) = (host.world.borrow(), LookPool::default());
    let mut rows = vec![Vec::new(); world.grid.height()];
    for cell in world.grid.cells() {
        add_looks(host, cell, &mut pool, &mut rows[world.grid.pos(cell).y as usize]).ok();
    }
    rows.into_iter().map(Arc::from).collect()
}

/// Adds the looks of one cell and of the things in it.
fn add_looks(host: &Host, cell: Cell, pool: &mut LookPool, shown: &mut Vec<Shown>) -> Result<(), Problem> {
    let (world, book) = (host.world.borrow(), host.book());
    let mut show = |appearance: &Appearance, thing: Option<ThingId>, layer| {
        let owner = thing.map_or(Handle::Cell(cell), Handle::Thing);
        let look = match appearance {
            Appearance::Fixed(look) => look.clone(),
            Appearance::Computed(callback) => host.ask(callback, |function| function.look(owner, pool))?,
        };
        let body = thing.and_then(|id| world[id].body);
        if !look.marks().is_empty() {
            shown.push(Shown { thing, body, cell, layer, look });
        }
        Ok::<_, Problem>(())
    };
    // The floor's look would show past the rounded corners of a wall.
    let is_seen = |tags: &Tags| !(tags.has(Tag::FLOOR) && world.tags_at(cell).has(WALL));
    for (tags, look) in book.decorations_of(world.ground(cell)).filter(|(tags, _)| is_seen(tags)) {
        show(look, None, if tags.has(Tag::FLOOR) { FLOOR_LAYER } else { CELL_LAYER })?;
    }
    let mut things: Vec<_> = world.things_at(cell).filter(|&id| !world[id].tags.has(HIDDEN)).collect();
    things.sort_by_key(|&id| world.vocabulary.height_of(&world[id].fields).0);
    for id in things {
        let kind = &book.kinds[&world[id].kind];
        show(&kind.appearance, Some(id), kind.layer)?;
        for (_, look) in book.decorations_of(&world[id].tags) {
            show(look, Some(id), kind.layer)?;
        }
    }
    Ok(())
}
