//! The quick search, for any solution: searches through feature space take turns, from both ends, until two meet.

mod blocking;
mod deadlocks;
mod packing;
mod parking;
mod searcher;
mod shifts;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::Failure;
use super::board::{Board, Mode, Shift};
use super::bound::Distances;
use crate::solve::limits::Budget;
use parking::Leaving;
use searcher::{Order, Searcher, Strategy};
use shifts::Context;

/// No one of them solves all that the others do. Each team has a thread, if there are enough.
const TEAMS: [&[Strategy]; 2] = [
    &[
        Strategy { mode: Mode::Push, order: Order::Staged(Leaving::Nearest), by_shut_in: false, share: 4 },
        Strategy { mode: Mode::Pull, order: Order::Staged(Leaving::Nearest), by_shut_in: false, share: 2 },
    ],
    &[
        Strategy { mode: Mode::Push, order: Order::Layered, by_shut_in: false, share: 2 },
        Strategy { mode: Mode::Push, order: Order::Staged(Leaving::Farthest), by_shut_in: true, share: 2 },
        Strategy { mode: Mode::Pull, order: Order::Layered, by_shut_in: false, share: 1 },
    ],
];

pub fn search(board: &Board, distances: &Distances, budget: &Budget) -> Result<Vec<Shift>, Failure> {
    let backwards = Distances::new(board, Mode::Pull, budget).ok_or(Failure::GaveUp)?;
    let is_done = AtomicBool::new(false);
    let run = |strategies: &[Strategy], teams| {
        let outcome = take_turns(board, [distances, &backwards], strategies, budget, |bytes| {
            budget.report(1, teams * bytes) && !is_done.load(Ordering::Relaxed)
        });
        is_done.fetch_or(outcome != Err(Failure::GaveUp), Ordering::Relaxed);
        outcome
    };
    if budget.limits.threads < TEAMS.len() {
        return run(&TEAMS.concat(), 1);
    }
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, || run(TEAMS[1], 2));
        let outcomes = [
            run(TEAMS[0], 2),
            other.ok().and_then(|other| other.join().ok()).unwrap_or(Err(Failure::GaveUp)),
        ];
        outcomes.into_iter().find(|outcome| *outcome != Err(Failure::GaveUp)).unwrap_or(Err(Failure::GaveUp))
    })
}

/// Advances one search for each strategy in turn, until two meet. `goes_on` gets the memory in use at each new position.
fn take_turns(
    board: &Board,
    distances: [&Distances; 2],
    strategies: &[Strategy],
    budget: &Budget,
    goes_on: impl Fn(usize) -> bool,
) -> Result<Vec<Shift>, Failure> {
    let context = |mode| Context::new(board, mode, distances[mode as usize], budget).ok_or(Failure::GaveUp);
    let mut contexts = [context(Mode::Push)?, context(Mode::Pull)?];
    let searcher = |&strategy: &Strategy| Searcher::new(&mut contexts[strategy.mode as usize], strategy);
    let mut searchers: Vec<_> =
        strategies.iter().map(searcher).collect::<Option<_>>().ok_or(Failure::GaveUp)?;
    loop {
        let turn = (0..searchers.len())
            .min_by_key(|&at| searchers[at].work / searchers[at].strategy.share)
            .unwrap_or(0);
        let mode = searchers[turn].strategy.mode;
        let node = searchers[turn]
            .advance(&mut contexts[mode as usize])
            .ok_or_else(|| Failure::exhausted(budget))?;
        let searcher = &searchers[turn];
        for other in searchers.iter().filter(|other| other.strategy.mode != mode) {
            if let Some(twin) = other.tree.find(&searcher.key) {
                let [(ahead, first), (behind, second)] = if mode == Mode::Push {
                    [(searcher, node), (other, twin)]
                } else {
                    [(other, twin), (searcher, node)]
                };
                return Ok(ahead
                    .tree
                    .path_to(first)
                    .into_iter()
                    .chain(behind.tree.path_from(second))
                    .collect());
            }
        }
        if !goes_on(searchers.iter().map(Searcher::bytes).chain(contexts.iter().map(Context::bytes)).sum()) {
            return Err(Failure::GaveUp);
        }
    }
}
