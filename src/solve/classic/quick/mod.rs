//! The quick search, for any solution: searches through feature space take turns, from both ends, until two meet.

mod blocking;
mod deadlocks;
mod front;
mod packing;
mod parking;
mod shifts;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::Failure;
use super::board::{Board, Shift, Way};
use super::bound::Distances;
use crate::solve::limits::Budget;
use front::{Front, Order, Strategy};
use parking::Taste;
use shifts::Ground;

/// No one of them solves all that the others do. Each team has a thread, if there are enough.
const TEAMS: [&[Strategy]; 2] = [
    &[
        Strategy { way: Way::Push, order: Order::Staged(Taste::Nearest), is_wary: false, share: 4 },
        Strategy { way: Way::Pull, order: Order::Staged(Taste::Nearest), is_wary: false, share: 2 },
    ],
    &[
        Strategy { way: Way::Push, order: Order::Layered, is_wary: false, share: 2 },
        Strategy { way: Way::Push, order: Order::Staged(Taste::Farthest), is_wary: true, share: 2 },
        Strategy { way: Way::Pull, order: Order::Layered, is_wary: false, share: 1 },
    ],
];

pub fn search(board: &Board, distances: &Distances, budget: &Budget) -> Result<Vec<Shift>, Failure> {
    let backwards = Distances::new(board, Way::Pull, budget).ok_or(Failure::GaveUp)?;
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
    let ground = |way| Ground::new(board, way, distances[way as usize], budget).ok_or(Failure::GaveUp);
    let mut grounds = [ground(Way::Push)?, ground(Way::Pull)?];
    let front = |&strategy: &Strategy| Front::new(&mut grounds[strategy.way as usize], strategy);
    let mut fronts: Vec<_> = strategies.iter().map(front).collect::<Option<_>>().ok_or(Failure::GaveUp)?;
    loop {
        let turn =
            (0..fronts.len()).min_by_key(|&at| fronts[at].work / fronts[at].strategy.share).unwrap_or(0);
        let way = fronts[turn].strategy.way;
        let node =
            fronts[turn].advance(&mut grounds[way as usize]).ok_or_else(|| Failure::exhausted(budget))?;
        let front = &fronts[turn];
        for other in fronts.iter().filter(|other| other.strategy.way != way) {
            if let Some(twin) = other.tree.find(&front.key) {
                let [(ahead, first), (behind, second)] = if way == Way::Push {
                    [(front, node), (other, twin)]
                } else {
                    [(other, twin), (front, node)]
                };
                return Ok(ahead
                    .tree
                    .path_to(first)
                    .into_iter()
                    .chain(behind.tree.path_from(second))
                    .collect());
            }
        }
        if !goes_on(fronts.iter().map(Front::bytes).chain(grounds.iter().map(Ground::bytes)).sum()) {
            return Err(Failure::GaveUp);
        }
    }
}
