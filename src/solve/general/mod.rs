//! Best-first search through the real rules, whatever they are.
//!
//! Positions are expanded in batches whose size and order do not depend on the number of threads,
//! and merged in that order, so neither does the result.

mod choices;
mod estimate;
mod expander;
mod graph;
mod layout;
mod packing;
mod pushing;
mod survey;
mod table;
mod variants;
pub mod vicinity;

use std::sync::{RwLock, mpsc};
use std::thread;

use super::{Assumption, Found, Metric, Start, Watch};
use crate::problem::Problem;
use expander::{Expander, Halt, Successors};
use layout::Layout;
use pushing::PushModel;
pub use survey::{Scope, Survey, Surveyor};
use table::{Frontier, Table};
use variants::Variants;

/// How many positions a search for any solution spends on finding the shortest first.
const SHORTEST_FIRST: usize = 150_000;
/// Where the rules look like pushing, it takes a glance at the shortest before that, and then tries pushing.
const GLANCE: usize = 10_000;
const PUSHING: usize = 400_000;
/// The most positions in a batch. A greedy search wastes work on large ones.
const BATCH: usize = 2048;
const GREEDY_BATCH: usize = 128;
/// Batches smaller than this are not worth waking other threads for.
const SHARED_BATCH: usize = 32;

/// The order in which positions are expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    /// By cost and an estimate that never overshoots.
    Cheapest(Metric),
    /// Mostly by how near to a win they look.
    Greedy,
    /// Likewise, as if things only moved by being pushed.
    Pushing,
}

impl Order {
    fn metric(self) -> Option<Metric> {
        match self {
            Self::Cheapest(metric) => Some(metric),
            Self::Greedy | Self::Pushing => None,
        }
    }
}

/// What it finds, and what any proof in that rests on.
pub(super) fn search(
    start: &Start,
    optimal: Option<Metric>,
    watch: &Watch,
) -> Result<(Found, Vec<Assumption>), Problem> {
    let game = start.game()?;
    let mut layout = Layout::first_guess(game.engine());
    let shortest = Order::Cheapest(Metric::Moves);
    let stages = match optimal {
        Some(metric) => vec![(Order::Cheapest(metric), usize::MAX)],
        None if PushModel::new(game.engine(), layout.kinds).is_some() => vec![
            (shortest, GLANCE),
            (Order::Pushing, PUSHING),
            (shortest, SHORTEST_FIRST),
            (Order::Greedy, usize::MAX),
        ],
        None => vec![(shortest, SHORTEST_FIRST), (Order::Greedy, usize::MAX)],
    };
    drop(game);
    let mut best = (Found::GaveUp, Vec::new());
    for (order, most) in stages {
        if order.metric().is_none() && matches!(best.0, Found::Path(..)) {
            break;
        }
        let result = loop {
            let (variants, table) = Default::default();
            match (Run { start, layout: &layout, order, watch, variants, table }).search(most) {
                Ok(result) => break result,
                Err(Halt::Outgrown(wider)) => layout = *wider,
                Err(Halt::Failed(problem)) => return Err(problem),
            }
        };
        match result.0 {
            Found::GaveUp => {}
            Found::Path(_, None) => best = result,
            _ => return Ok(result),
        }
        if watch.is_over() {
            break;
        }
    }
    Ok(best)
}

/// One attempt, under one guess at what the positions consist of.
struct Run<'a> {
    start: &'a Start,
    layout: &'a Layout,
    order: Order,
    watch: &'a Watch<'a>,
    variants: Variants,
    table: RwLock<Table>,
}

/// The two ends of a talk with another thread: positions out, their children back.
type Worker = (mpsc::Sender<Vec<u32>>, mpsc::Receiver<Result<Successors, Halt>>);

impl Run<'_> {
    fn search(&self, most: usize) -> Result<(Found, Vec<Assumption>), Halt> {
        let mut own = Expander::new(self)?;
        thread::scope(|scope| {
            let hire = || {
                let ((send_batch, batches), (send_result, results)) =
                    (mpsc::channel::<Vec<u32>>(), mpsc::channel());
                scope.spawn(move || {
                    let mut expander = None;
                    for batch in batches {
                        let ready = expander.take().map_or_else(|| Expander::new(self), Ok);
                        let successors = ready.and_then(|ready| expander.insert(ready).expand(&batch));
                        if send_result.send(successors).is_err() {
                            return;
                        }
                    }
                });
                (send_batch, results)
            };
            let workers: Vec<Worker> = (1..self.watch.limits.threads).map(|_| hire()).collect();
            let found = self.explore(&mut own, &workers, most)?;
            let assumes = own.assumes(&found);
            Ok((found, assumes))
        })
    }

    fn explore(&self, own: &mut Expander, workers: &[Worker], most: usize) -> Result<Found, Halt> {
        let mut frontier = Frontier::default();
        frontier.push(0, self.write().add_root(own.position()));
        // The cheapest win so far: its cost, and the position that it is one move from.
        let mut best: Option<(u32, u32)> = None;
        let optimal = self.order.metric();
        loop {
            let next = match self.order {
                Order::Cheapest(_) => frontier.take(BATCH, &mut self.write()),
                Order::Greedy => frontier.take(GREEDY_BATCH, &mut self.write()),
                Order::Pushing => frontier.gather(GREEDY_BATCH, &mut self.write()),
            };
            let settled =
                |&(cost, _): &_| optimal.is_none() || next.as_ref().is_none_or(|(rank, _)| cost <= *rank);
            if let Some((_, last)) = best.filter(settled) {
                return Ok(Found::Path(Expander::new(self)?.retrace(last)?, optimal));
            }
            let Some((_, batch)) = next else { return Ok(Found::Impossible) };
            let results = self.share(&batch, own, workers)?;
            let mut table = self.write();
            let known = table.len();
            for successors in &results {
                best = [best, successors.win].into_iter().flatten().min_by_key(|&(cost, _)| cost);
                for (child, position) in successors.children() {
                    if let Some(node) = table.offer(position, child.hash, child.parent, child.cost) {
                        frontier.push(child.rank, node);
                    }
                }
            }
            let going = self
                .watch
                .report(table.len() - known, table.bytes() + frontier.bytes() + self.variants.bytes());
            if !going
                || table.len() > most
                || table.is_full()
                || results.iter().any(|successors| successors.unfinished)
            {
                return Ok(Found::GaveUp);
            }
        }
    }

    /// Expands a batch, in as many parts as there are threads.
    fn share(&self, batch: &[u32], own: &mut Expander, workers: &[Worker]) -> Result<Vec<Successors>, Halt> {
        let threads = if batch.len() < SHARED_BATCH { 1 } else { workers.len() + 1 };
        let mut parts = batch.chunks(batch.len().div_ceil(threads));
        let first = parts.next().unwrap_or_default();
        let busy: Vec<_> = workers
            .iter()
            .zip(parts)
            .map(|((send, results), part)| send.send(part.to_vec()).map(|()| results))
            .collect();
        let mut results = vec![own.expand(first)];
        results.extend(busy.into_iter().map(|results| {
            results.ok().and_then(|results| results.recv().ok()).expect("a search thread panicked")
        }));
        results.into_iter().collect()
    }

    fn read(&self) -> std::sync::RwLockReadGuard<'_, Table> {
        self.table.read().expect("a search thread panicked")
    }

    fn write(&self) -> std::sync::RwLockWriteGuard<'_, Table> {
        self.table.write().expect("a search thread panicked")
    }
}
