//! How far a position is from a win, going by the declared objectives.

use std::collections::VecDeque;

use crate::rules::traits::{CONTROLLED, PUSHABLE, PUSHES, SLIDES, SOLID};
use crate::rules::{Condition, Drives, Engine};
use crate::world::{Cell, Cover, Dir, Tag, Tags, ThingId, World};

/// The distance of a cell from which a target cannot be reached.
const FAR: u16 = u16::MAX;
/// How many cells of distance maps are worth making.
const MAX_MAP_CELLS: usize = 4 << 20;
/// How many moves a greedy search reckons for a target that it has no distance for.
const UNKNOWN_DISTANCE: u32 = 8;

/// A target that must be covered, with every cell's distance to it in moves.
struct Target {
    id: ThingId,
    cover: Cover,
    distances: Vec<u16>,
}

/// Distances on an empty board, where a sliding thing may stop wherever it likes.
pub struct Estimator {
    targets: Vec<Target>,
    /// The things that objectives want gone.
    clear: Tags,
    /// No hook can move things faster than the distances say.
    never_overshoots: bool,
    /// Each move brings at most one thing nearer, so distances add up.
    additive: bool,
}

impl Estimator {
    /// Computes the distances to the targets. `changing` are the kinds whose things may move or go.
    pub fn new(engine: &Engine, changing: &Tags) -> Self {
        let (world, book) = (engine.world(), engine.book());
        let movers: Vec<_> = world.tagged(CONTROLLED).chain(world.tagged(PUSHABLE)).collect();
        let sliding = movers.iter().any(|&id| world[id].tags.has(SLIDES));
        let mut targets = Vec::new();
        for (cover, needed) in engine.covers() {
            let suited =
                |&id: &ThingId| world.tagged(&cover.with).any(|other| cover.suits(&world[other], &world[id]));
            let wanted: Vec<_> = world.tagged(&cover.target).filter(suited).collect();
            // With targets to spare, no single one is sure to be needed.
            if wanted.len() != needed || wanted.len() * world.grid.size() > MAX_MAP_CELLS {
                continue;
            }
            for id in wanted.into_iter().filter(|&id| !changing.has(world[id].kind)) {
                let distances = world[id].cell.map(|cell| distances(&world, cell, changing, sliding));
                targets.extend(distances.map(|distances| Target { id, cover: cover.clone(), distances }));
            }
        }
        let one_moves = book.selection.is_some_and(|selection| {
            selection.drives == Drives::Selected
                && movers.iter().all(|&id| world[id].kind == selection.kind && !world[id].tags.has(PUSHES))
        });
        let mut cells: Vec<_> = targets.iter().map(|target| world[target.id].cell).collect();
        cells.sort();
        let clear = book.objectives.iter().fold(Tags::NONE, |all, objective| match &objective.condition {
            Condition::Clear(tags) => all | tags,
            _ => all,
        });
        let additive = one_moves && engine.is_flat() && cells.windows(2).all(|pair| pair[0] != pair[1]);
        let never_overshoots = engine.book().is_plain()
            && !book.open_rim
            && !book.has_chains
            && world.vocabulary.height_field.is_none();
        Self { targets, clear, never_overshoots, additive }
    }

    /// A lower bound on the moves that are left. `None` proves that the level cannot be won.
    pub fn at_least(&self, world: &World) -> Option<u32> {
        if !self.never_overshoots {
            return Some(0);
        }
        self.targets.iter().try_fold(0, |total, target| {
            let distance = target.distance(world)?;
            Some(if self.additive { total + distance } else { total.max(distance) })
        })
    }

    /// A guess at the work that is left, and how many targets are not covered or things are still to go.
    pub fn guess(&self, world: &World) -> (u32, u32) {
        let mut unmet = self.clear.iter().map(|tag| world.count(tag) as u32).sum();
        let mut work = UNKNOWN_DISTANCE * unmet;
        for distance in self.targets.iter().map(|target| target.distance(world)).filter(|&it| it != Some(0)) {
            (work, unmet) = (work + distance.map_or(UNKNOWN_DISTANCE, |far| far + 1), unmet + 1);
        }
        (work, unmet)
    }

    pub fn is_all_covered(&self, world: &World) -> bool {
        !self.targets.is_empty() && self.guess(world).1 == 0
    }
}

impl Target {
    /// The distance of the nearest thing that would cover it.
    fn distance(&self, world: &World) -> Option<u32> {
        let suited =
            world.tagged(&self.cover.with).filter(|&id| self.cover.suits(&world[id], &world[self.id]));
        let nearest = suited.filter_map(|id| Some(self.distances[world[id].cell?.index()])).min();
        nearest.filter(|&distance| distance != FAR).map(u32::from)
    }
}

/// Whether nothing can ever enter a cell. `changing` are the kinds whose things may move or go.
fn is_closed(world: &World, cell: Cell, changing: &Tags) -> bool {
    let is_fixed = |id| world[id].tags.has(SOLID) && !changing.has(world[id].kind);
    world.ground(cell).has(Tag::OUTSIDE) || world.things_at(cell).any(is_fixed)
}

/// By cell: whether things with one of some tags can never enter it, as something solid or on their collision layer stays there.
pub fn closed_cells(engine: &Engine, movers: &Tags, changing: &Tags) -> Vec<bool> {
    let (world, program) = (engine.world(), &engine.book().patterns.program);
    let layer = world.tagged(movers).filter_map(|id| program.layer(world[id].kind)).max();
    let blocks = |id: ThingId| {
        layer.is_some() && program.layer(world[id].kind) == layer && !changing.has(world[id].kind)
    };
    let cells = (0..world.grid.size() as u32).map(Cell);
    cells.map(|cell| is_closed(&world, cell, changing) || world.things_at(cell).any(blocks)).collect()
}

fn distances(world: &World, target: Cell, changing: &Tags, sliding: bool) -> Vec<u16> {
    let is_open = |cell: &Cell| !is_closed(world, *cell, changing);
    let mut distances = vec![FAR; world.grid.size()];
    distances[target.index()] = 0;
    let mut queue = VecDeque::from([target]);
    while let Some(from) = queue.pop_front() {
        let distance = (distances[from.index()] + 1).min(FAR - 1);
        for dir in Dir::ALL {
            // A thing can start in a closed cell and leave it, but nothing passes through one.
            let line = std::iter::successors(world.grid.step(from, dir), |cell| {
                if is_open(cell) { world.grid.step(*cell, dir) } else { None }
            });
            for cell in line.take(if sliding { usize::MAX } else { 1 }) {
                match distances[cell.index()] {
                    FAR if is_open(&cell) => queue.push_back(cell),
                    // What lies behind it is nearer by way of it.
                    known if known < distance => break,
                    _ => {}
                }
                distances[cell.index()] = distance;
            }
        }
    }
    distances
}
