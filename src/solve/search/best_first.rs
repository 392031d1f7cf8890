//! Best-first search for a win, on any number of threads.
//!
//! Positions are expanded in batches whose size and order do not depend on the number of threads,
//! and merged in that order, so neither does the result.

use std::ops::Range;
use std::sync::{RwLock, mpsc};
use std::thread;

use super::inputs_of;
use super::order::{Order, Ranker};
use crate::game::{Game, Status};
use crate::solve::space::{Frontier, Interrupt, Layout, Space, Table, Variants, hash};
use crate::solve::{Assumption, Budget, Found, Metric, Start, replay_mismatch};

/// The most positions in a batch. A greedy search wastes work on large ones.
const BATCH: usize = 2048;
const GREEDY_BATCH: usize = 128;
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
        let table = RwLock::new(Table::new(space.pack()));
        find(&Search { start, layout, variants, budget, order, max_positions, table }, &mut space, selected)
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
                search.serve(batches, &send_result).or_else(|it| send_result.send(Err(it))).ok()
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
    let table = search.table.read().expect(PANICKED);
    let steps = space.trace(&table, &table.path(last), |cost, reselects| (order.cost(cost), reselects))?;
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
    table: RwLock<Table>,
}

/// The channels to another thread: nodes out, their successors back.
type Worker = (mpsc::Sender<Vec<u32>>, mpsc::Receiver<Result<Successors, Interrupt>>);

/// What some nodes lead to.
#[derive(Default)]
struct Successors {
    children: Vec<Child>,
    positions: Vec<u8>,
    /// The cost of each win, and the node that it is one step from.
    wins: Vec<(u32, u32)>,
}

/// A position that is new, or has been reached more cheaply.
struct Child {
    parent: u32,
    cost: u32,
    rank: u32,
    hash: u64,
    /// Its part of [`Successors::positions`].
    span: Range<usize>,
}

impl Search<'_> {
    /// Returns the node from which the best win is one step. `None` if there is no win.
    fn run(&self, space: &mut Space, workers: &[Worker]) -> Result<Option<u32>, Interrupt> {
        let (mut ranker, mut frontier) = (Ranker::new(self.order, space), Frontier::default());
        let write = || self.table.write().expect(PANICKED);
        frontier.push(0, 0);
        let mut best: Option<(u32, u32)> = None;
        loop {
            let next = match self.order {
                Order::Cheapest(_) => frontier.take_lowest(BATCH, &mut write()),
                Order::Greedy => frontier.take_lowest(GREEDY_BATCH, &mut write()),
                Order::Pushing => frontier.take_across_ranks(GREEDY_BATCH, &mut write()),
            };
            let is_final = |rank| best.is_some_and(|(cost, _)| self.order.metric().is_none() || cost <= rank);
            let Some((_, batch)) = next.filter(|&(rank, _)| !is_final(rank)) else {
                return Ok(best.map(|(_, node)| node));
            };
            let threads = if batch.len() < SHARED_BATCH { 1 } else { workers.len() + 1 };
            let parts: Vec<_> = batch.chunks(batch.len().div_ceil(threads)).collect();
            for ((send_batch, _), part) in workers.iter().zip(&parts[1..]) {
                send_batch.send(part.to_vec()).expect(PANICKED);
            }
            let mut results = vec![self.expand(space, &mut ranker, parts[0])?];
            for (_, receiver) in &workers[..parts.len() - 1] {
                results.push(receiver.recv().expect(PANICKED)?);
            }
            let mut table = write();
            let known = table.len();
            for Successors { children, positions, wins } in results {
                best = best.into_iter().chain(wins).min_by_key(|&(cost, _)| cost);
                for Child { parent, cost, rank, hash, span } in children {
                    if let Some(node) = table.relax(&positions[span], hash, parent, cost) {
                        frontier.push(rank, node);
                    }
                }
            }
            let bytes = table.bytes() + frontier.bytes() + self.variants.bytes();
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
        let mut ranker = Ranker::new(self.order, &space);
        for batch in std::iter::once(first).chain(batches) {
            results.send(self.expand(&mut space, &mut ranker, &batch)).ok();
        }
        Ok(())
    }

    fn expand(&self, space: &mut Space, ranker: &mut Ranker, batch: &[u32]) -> Result<Successors, Interrupt> {
        let (table, mut found) = (self.table.read().expect(PANICKED), Successors::default());
        space.audits = true;
        let result = batch.iter().try_for_each(|&parent| {
            space.go_to(table.position(parent));
            space.expand(|space, turn| {
                let cost = table.cost(parent) + self.order.cost(turn.cost);
                if let Status::Won(_) = turn.status {
                    found.wins.push((cost, parent));
                } else if turn.status == Status::Playing {
                    let (position, first) = (space.pack(), found.positions.len());
                    let hash = hash(position);
                    let reopens = |known| cost < table.cost(known) && self.order.metric().is_some();
                    if table.find(position, hash).is_none_or(reopens) {
                        found.positions.extend_from_slice(position);
                        if let Some(rank) = ranker.rank(space.engine, cost)? {
                            let span = first..found.positions.len();
                            found.children.push(Child { parent, cost, rank, hash, span });
                        }
                    }
                }
                Ok(())
            })
        });
        space.validate(result.map(|()| found))
    }
}
