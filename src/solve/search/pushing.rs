//! How far a position looks from a win if things only move by being pushed.
//!
//! Hooks may well do more, so this only orders a search, and proves nothing.

use std::collections::VecDeque;

use super::estimate::closed_cells;
use crate::rules::traits::{CONTROLLED, PUSHABLE, SLIDES};
use crate::rules::{Condition, Engine, Overlap, Quantifier};
use crate::world::{Cell, Dir, Tags, World};

/// The distance of a cell from which nothing can be pushed to a target.
const FAR: u16 = u16::MAX;
/// The longest chain of things that is followed to see whether they hold one another.
const MAX_FROZEN: usize = 6;
/// The most targets, and cells of their maps, that are worth matching.
const MAX_TARGETS: usize = 64;
const MAX_MAP_CELLS: usize = 1 << 20;

/// The fixed targets of a cover that pushable things are to meet.
pub struct PushModel {
    with: Tags,
    /// By target and cell: the pushes on an empty board.
    distances: Vec<Vec<u16>>,
    /// By cell: whether nothing can ever stand there.
    is_closed: Vec<bool>,
    /// By cell: whether no target can be reached from there.
    is_dead: Vec<bool>,
    is_target: Vec<bool>,
    /// Each distance with its target, and its thing's cell and number.
    pairs: Vec<(u16, u8, Cell, u8)>,
}

impl PushModel {
    /// Computes the push distances. `None` for rules unlike pushing things onto targets. `changing` are the kinds that
    /// move.
    pub fn new(engine: &Engine, changing: &Tags) -> Option<Self> {
        let (world, (with, target)) = (engine.world(), sides(engine, changing)?);
        let targets: Vec<_> = world.tagged(&target).map(|id| &world[id]).collect();
        let fits = world.tagged(&with).all(|id| !world[id].tags.meets(&(Tags::from(CONTROLLED) | SLIDES)))
            && targets.iter().all(|target| !changing.has(target.kind))
            && (world.tagged(&with).count().max(1)..=MAX_TARGETS).contains(&targets.len())
            && targets.len() * world.grid.size() <= MAX_MAP_CELLS;
        if !fits {
            return None;
        }
        let (cells, is_closed) =
            (|| (0..world.grid.size() as u32).map(Cell), closed_cells(engine, &with, changing));
        let mut targets: Vec<_> = targets.iter().filter_map(|it| it.cell).collect();
        targets.sort_unstable();
        let distances: Vec<_> = targets.iter().map(|&cell| pushes_to(&world, cell, &is_closed)).collect();
        Some(Self {
            is_dead: cells().map(|cell| distances.iter().all(|map| map[cell.index()] == FAR)).collect(),
            distances,
            is_target: cells().map(|cell| world.tags_at(cell).meets(&target)).collect(),
            with,
            is_closed,
            pairs: Vec::new(),
        })
    }

    /// The pushes that it takes if the nearest things and targets are paired first.
    pub fn guess(&mut self, world: &World) -> u32 {
        let (mut total, mut unpaired) = (0, 0_u32);
        self.pairs.clear();
        for cell in world.tagged(&self.with).filter_map(|id| world[id].cell).take(MAX_TARGETS) {
            let thing = unpaired as u8;
            let distances =
                self.distances.iter().zip(0..).map(|(map, target)| (map[cell.index()], target, cell, thing));
            self.pairs.extend(distances.filter(|&(distance, ..)| distance != FAR));
            unpaired += 1;
        }
        self.pairs.sort_unstable();
        let (mut targets, mut things) = (0_u64, 0_u64);
        for &(distance, target, _, thing) in &self.pairs {
            if (targets >> target | things >> thing) & 1 == 0 {
                (targets, things) = (targets | 1 << target, things | 1 << thing);
                (total, unpaired) = (total + u32::from(distance), unpaired - 1);
            }
        }
        // Another pairing may well serve those that are left.
        total + 8 * unpaired
    }

    /// Whether some thing could never be pushed to a target.
    pub fn looks_stuck(&self, world: &World) -> bool {
        let mut cells = world.tagged(&self.with).filter_map(|id| world[id].cell);
        cells.any(|cell| {
            self.is_dead[cell.index()] || !self.is_target[cell.index()] && self.is_frozen(world, cell, &[])
        })
    }

    /// Whether a thing can be pushed along neither axis, if those in the `held` cells stay.
    fn is_frozen(&self, world: &World, cell: Cell, held: &[Cell]) -> bool {
        if held.len() == MAX_FROZEN {
            return false;
        }
        let mut chain = [cell; MAX_FROZEN];
        chain[..held.len()].copy_from_slice(held);
        let held = &chain[..=held.len()];
        [Dir::Up, Dir::Right].into_iter().all(|dir| {
            let open = |dir| {
                world
                    .grid
                    .step(cell, dir)
                    .filter(|next| !self.is_closed[next.index()] && !held.contains(next))
            };
            let (Some(one), Some(other)) = (open(dir), open(dir.back())) else { return true };
            self.is_dead[one.index()] && self.is_dead[other.index()]
                || [one, other]
                    .into_iter()
                    .any(|side| world.tags_at(side).meets(&self.with) && self.is_frozen(world, side, held))
        })
    }
}

/// What is to be pushed and what onto, if an objective needs every such thing on a target.
fn sides(engine: &Engine, changing: &Tags) -> Option<(Tags, Tags)> {
    let world = engine.world();
    if let Some(&(cover, needed)) = engine.covers().first() {
        let are_pushable = world.tagged(&cover.with).all(|id| world[id].tags.has(PUSHABLE));
        let fits = are_pushable && world.tagged(&cover.with).count() == needed;
        return fits.then(|| (cover.with.clone(), cover.target.clone()));
    }
    engine.book().objectives.iter().find_map(|objective| match &objective.condition {
        Condition::Overlap(Overlap { quantifier: Quantifier::All, subject, on: Some(on) }) => {
            let (one, other) = (subject.tags.clone(), on.tags.clone());
            Some(if world.tagged(&one).any(|id| changing.has(world[id].kind)) {
                (one, other)
            } else {
                (other, one)
            })
        }
        _ => None,
    })
}

/// By cell: how many pushes bring a thing to a target, each with room for the pusher behind it.
fn pushes_to(world: &World, target: Cell, is_closed: &[bool]) -> Vec<u16> {
    let step = |cell, dir| world.grid.step(cell, dir).filter(|next| !is_closed[next.index()]);
    let (mut distances, mut queue) = (vec![FAR; world.grid.size()], VecDeque::from([target]));
    distances[target.index()] = 0;
    while let Some(to) = queue.pop_front() {
        for dir in Dir::ALL {
            if let Some(from) =
                step(to, dir).filter(|&from| distances[from.index()] == FAR && step(from, dir).is_some())
            {
                distances[from.index()] = (distances[to.index()] + 1).min(FAR - 1);
                queue.push_back(from);
            }
        }
    }
    distances
}
