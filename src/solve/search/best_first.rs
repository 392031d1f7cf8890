//! Best-first search for a win, on any number of threads.
//!
//! Positions are expanded in batches whose size and order do not depend on the number of threads,
//! and merged in that order, so neither does the result.

use std::ops::Range;
use std::sync::{RwLock, mpsc};
use std::thread;

use super::inputs_of;
use super::order::{Order, Rank, Ranker};
use super::queues::Queues;
use crate::game::{Game, Status};
use crate::solve::space::{
    Interrupt, Knowledge, Layout, Lessons, Space, Table, Turn, Variants, Walks, fill_in_walks, hash,
};
use crate::solve::{Assumption, Budget, Found, Metric, Start, replay_mismatch};
use crate::world::{ThingId, World, scramble};

/// Batches smaller than this are not worth waking other threads for.
const SHARED_BATCH: usize = 32;
const PANICKED: &str = "a search thread panicked";

/// Finds a win or proves that there is none. Also returns what a proof assumes.
/// The game is that of `start`, which other threads load for themselves. It is left as it was.
pub fn search(
    start: &Start,
    game: &mut Game,
    layout: &Layout,
    order: Order,
    max_positions: usize,
    budget: &Budget,
) -> Result<(Found, Vec<Assumption>), Interrupt> {
    let (selected, variants) = (game.selected(), &Variants::default());
    game.explore(|engine| {
        let mut space = Space::new(engine, selected, layout, variants, budget)?;
        let shared = RwLock::new((Table::new(space.pack()), Knowledge::default()));
        find(&Search { start, layout, variants, budget, order, max_positions, shared }, &mut space, selected)
    })
}

fn find(
    search: &Search,
    space: &mut Space,
    selected: Option<u32>,
) -> Result<(Found, Vec<Assumption>), Interrupt> {
    let Search { budget, order, .. } = *search;
    let last = thread::scope(|scope| {
        let mut workers = Vec::new();
        for _ in 1..budget.limits.threads {
            let ((send_batch, batches), (send_result, results)) = (mpsc::channel(), mpsc::channel());
            scope.spawn(move || {
                if let Err(interrupt) = search.serve(batches, &send_result) {
                    send_result.send(Err(interrupt)).ok();
                }
            });
            workers.push((send_batch, results));
        }
        search.run(space, &workers)
    })?;
    let mut assumes = Vec::new();
    // An estimate only orders the search, so it bears on "fewest" alone.
    if last.is_some() && order.metric() == Some(Metric::Moves) && !space.engine.book().estimates.is_empty() {
        assumes.push(Assumption::Estimate);
    }
    if (last.is_none() || order.metric().is_some()) && space.packer.trusts_interchangeable {
        assumes.push(Assumption::Interchangeable);
    }
    let Some(last) = last else { return Ok((Found::Impossible, assumes)) };
    let (table, _) = &*search.shared.read().expect(PANICKED);
    let (path, key) = (table.path(last), |cost, reselects| (order.cost(cost), reselects));
    let steps = match order {
        Order::GreedyWithWalks => match fill_in_walks(space, table, &path)? {
            Some((table, path)) => space.trace(&table, &path, key)?,
            None => None,
        },
        _ => space.trace(table, &path, key)?,
    };
    Ok((Found::Path(inputs_of(&steps.ok_or_else(replay_mismatch)?, selected), order.metric()), assumes))
}

/// What the threads of a search share.
struct Search<'a> {
    start: &'a Start,
    layout: &'a Layout,
    variants: &'a Variants,
    budget: &'a Budget<'a>,
    order: Order,
    max_positions: usize,
    shared: RwLock<(Table, Knowledge)>,
}

/// The channels to another thread: nodes out, their successors back.
type Worker = (mpsc::Sender<Vec<u32>>, mpsc::Receiver<Result<Successors, Interrupt>>);

/// What some nodes lead to.
#[derive(Default)]
struct Successors {
    children: Vec<Child>,
    positions: Vec<u8>,
    placements: Vec<u64>,
    lessons: Lessons,
    /// The cost of each win, and the node that it is one step from.
    wins: Vec<(u32, u32)>,
}

/// A position that is new, or has been reached more cheaply.
struct Child {
    parent: u32,
    cost: u32,
    rank: Rank,
    hash: u64,
    /// Its part of [`Successors::positions`].
    span: Range<usize>,
    /// Its part of [`Successors::placements`].
    placed: Range<usize>,
}

impl Search<'_> {
    /// Returns the node from which the best win is one step. `None` if there is no win.
    fn run(&self, space: &mut Space, workers: &[Worker]) -> Result<Option<u32>, Interrupt> {
        let (mut expander, mut queues) = (Expander::new(self.order, space), Queues::new(self.order));
        let write = || self.shared.write().expect(PANICKED);
        let mut best: Option<(u32, u32)> = None;
        loop {
            let next = queues.take(&mut write().0);
            let is_final = |rank| best.is_some_and(|(cost, _)| self.order.metric().is_none() || cost <= rank);
            let Some((_, batch)) = next.filter(|&(rank, _)| !is_final(rank)) else {
                return Ok(best.map(|(_, node)| node));
            };
            let threads = if batch.len() < SHARED_BATCH { 1 } else { workers.len() + 1 };
            let parts: Vec<_> = batch.chunks(batch.len().div_ceil(threads)).collect();
            for ((send_batch, _), part) in workers.iter().zip(&parts[1..]) {
                send_batch.send(part.to_vec()).expect(PANICKED);
            }
            let mut results = vec![self.expand(space, &mut expander, parts[0])?];
            for (_, receiver) in &workers[..parts.len() - 1] {
                results.push(receiver.recv().expect(PANICKED)?);
            }
            let (table, knowledge) = &mut *write();
            let known = table.len();
            for Successors { children, positions, placements, lessons, wins } in results {
                knowledge.learn(lessons);
                best = best.into_iter().chain(wins).min_by_key(|&(cost, _)| cost);
                for Child { parent, cost, rank, hash, span, placed } in children {
                    let is_wanted =
                        self.order.metric().is_some() || table.find(&positions[span.clone()], hash).is_none();
                    if is_wanted && let Some(node) = table.relax(&positions[span], hash, parent, cost) {
                        queues.push(node, cost, rank, &placements[placed]);
                    }
                }
            }
            let bytes = table.bytes() + queues.bytes() + knowledge.bytes() + self.variants.bytes();
            let is_within_budget = self.budget.report(table.len() - known, bytes);
            if !is_within_budget || table.len() > self.max_positions || table.is_full() {
                return Err(Interrupt::OverBudget);
            }
        }
    }

    /// Expands the batches that a worker is sent. The worker loads the rules only when the first one comes.
    fn serve(
        &self,
        batches: mpsc::Receiver<Vec<u32>>,
        results: &mpsc::Sender<Result<Successors, Interrupt>>,
    ) -> Result<(), Interrupt> {
        let Ok(first) = batches.recv() else { return Ok(()) };
        let (mut engine, selected) = Game::into_engine(self.start.game()?);
        let mut space = Space::new(&mut engine, selected, self.layout, self.variants, self.budget)?;
        let mut expander = Expander::new(self.order, &space);
        for batch in std::iter::once(first).chain(batches) {
            results.send(self.expand(&mut space, &mut expander, &batch)).ok();
        }
        Ok(())
    }

    fn expand(
        &self,
        space: &mut Space,
        expander: &mut Expander,
        batch: &[u32],
    ) -> Result<Successors, Interrupt> {
        let (table, knowledge) = &*self.shared.read().expect(PANICKED);
        let (Expander { ranker, walks }, mut found, mut lessons) =
            (expander, Successors::default(), Lessons::default());
        space.audits = true;
        let result = batch.iter().try_for_each(|&parent| {
            space.go_to(table.position(parent));
            ranker.set_parent(space.engine);
            let visit = |space: &mut Space, turn: &Turn| {
                let cost = table.cost(parent) + self.order.cost(turn.cost);
                if let Status::Won(_) = turn.status {
                    found.wins.push((cost, parent));
                } else if turn.status == Status::Playing {
                    let (position, first, first_placed) =
                        (space.pack(), found.positions.len(), found.placements.len());
                    let hash = hash(position);
                    let reopens = |known| cost < table.cost(known) && self.order.metric().is_some();
                    if table.find(position, hash).is_none_or(reopens) {
                        found.positions.extend_from_slice(position);
                        if self.order.metric().is_none() {
                            found.placements.extend(placements(&space.engine.world(), turn));
                        }
                        if let Some(rank) = ranker.rank(space.engine)? {
                            let (span, placed) =
                                (first..found.positions.len(), first_placed..found.placements.len());
                            found.children.push(Child { parent, cost, rank, hash, span, placed });
                        }
                    }
                }
                Ok(())
            };
            match self.order {
                Order::GreedyWithWalks => walks.expand(space, knowledge, &mut lessons, visit),
                _ => space.expand(visit),
            }
        });
        space.validate(result.map(|()| Successors { lessons, ..found }))
    }
}

/// What one thread expands positions with.
struct Expander {
    ranker: Ranker,
    walks: Walks,
}

impl Expander {
    fn new(order: Order, space: &Space) -> Self {
        Self { ranker: Ranker::new(order, space), walks: Walks::default() }
    }
}

/// A hash of the kind, fields and cell of each thing on the board that a turn has changed or made.
fn placements(world: &World, turn: &Turn) -> impl Iterator<Item = u64> {
    let made = (turn.population as u32..world.population() as u32).map(ThingId);
    let changed = world.changed_since(turn.mark).filter(|id| id.index() < turn.population).chain(made);
    changed.filter_map(|id| Some(scramble(world[id].digest() ^ u64::from(world[id].cell?.0))))
}
