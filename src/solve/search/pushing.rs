//! How far a position looks from a win if things only move by being pushed.
//!
//! Hooks may well do more, so this only orders a search, and proves nothing.

use std::collections::VecDeque;

use super::estimate::is_closed;
use crate::rules::Engine;
use crate::rules::traits::{CONTROLLED, PUSHABLE, SLIDES};
use crate::world::{Cell, Dir, Tags, World};

/// The distance of a cell from which nothing can be pushed to a target.
const FAR: u16 = u16::MAX;
/// How many pushes are reckoned for a thing that looks stuck for good.
const STUCK: u32 = 1000;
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
    is_target: Vec<bool>,
    /// Each distance with its target and thing.
    pairs: Vec<(u16, u8, u8)>,
}

impl PushModel {
    /// Computes the push distances. `None` for rules unlike pushing things onto targets. `changing` are the kinds that
    /// move.
    pub fn new(engine: &Engine, changing: &Tags) -> Option<Self> {
        let (world, covers) = (engine.world(), engine.covers());
        let &(cover, needed) = covers.first()?;
        let is_pushed =
            |id| world[id].tags.has(PUSHABLE) && !world[id].tags.meets(&(Tags::from(CONTROLLED) | SLIDES));
        let targets: Vec<_> = world.tagged(&cover.target).map(|id| &world[id]).collect();
        let fits = world.tagged(&cover.with).all(is_pushed)
            && world.tagged(&cover.with).count() == needed
            && targets.iter().all(|target| !changing.has(target.kind))
            && (needed..=MAX_TARGETS).contains(&targets.len())
            && targets.len() * world.grid.size() <= MAX_MAP_CELLS;
        if !fits {
            return None;
        }
        let cells = || (0..world.grid.size() as u32).map(Cell);
        let is_closed: Vec<_> = cells().map(|cell| is_closed(&world, cell, changing)).collect();
        Some(Self {
            with: cover.with.clone(),
            distances: targets
                .iter()
                .filter_map(|it| Some(pushes_to(&world, it.cell?, &is_closed)))
                .collect(),
            is_target: cells().map(|cell| world.tags_at(cell).meets(&cover.target)).collect(),
            is_closed,
            pairs: Vec::new(),
        })
    }

    /// The pushes that it takes if the nearest things and targets are paired first.
    pub fn guess(&mut self, world: &World) -> u32 {
        let (mut total, mut unpaired) = (0, 0_u32);
        self.pairs.clear();
        for (cell, thing) in
            world.tagged(&self.with).filter_map(|id| world[id].cell).zip(0..MAX_TARGETS as u8)
        {
            let known = self.pairs.len();
            let distances =
                self.distances.iter().zip(0..).map(|(map, target)| (map[cell.index()], target, thing));
            self.pairs.extend(distances.filter(|&(distance, ..)| distance != FAR));
            total += STUCK * u32::from(self.pairs.len() == known || self.is_wedged(world, cell));
            unpaired += 1;
        }
        self.pairs.sort_unstable();
        let (mut targets, mut things) = (0_u64, 0_u64);
        for &(distance, target, thing) in &self.pairs {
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
        let is_far = |cell: Cell| self.distances.iter().all(|map| map[cell.index()] == FAR);
        world
            .tagged(&self.with)
            .filter_map(|id| world[id].cell)
            .any(|cell| is_far(cell) || self.is_wedged(world, cell))
    }

    /// Whether a thing off its targets is in a square of four cells that are all closed or taken by its like.
    fn is_wedged(&self, world: &World, cell: Cell) -> bool {
        let beside = |cell, dir| world.grid.cell(world.grid.pos(cell).next(dir));
        let is_taken = |cell: Option<Cell>| {
            cell.is_none_or(|cell| self.is_closed[cell.index()] || world.tags_at(cell).meets(&self.with))
        };
        !self.is_target[cell.index()]
            && Dir::ALL.into_iter().any(|dir| {
                let (ahead, side) = (beside(cell, dir), beside(cell, dir.turned(1)));
                is_taken(ahead) && is_taken(side) && is_taken(side.and_then(|side| beside(side, dir)))
            })
    }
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
