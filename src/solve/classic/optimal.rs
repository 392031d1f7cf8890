//! A* over single pushes, for the fewest moves or the fewest pushes.

use std::collections::BTreeMap;

use super::board::{Board, Mode, SIDES, Shift};
use super::bound::{Distances, FEW_BOXES, Matching};
use super::position::Position;
use super::tree::{Key, Node, Tree};
use super::{Failure, corral, freeze};
use crate::solve::Metric;
use crate::solve::limits::Budget;

/// The positions to look at, by the least that a solution through them costs and how much of that is to come.
#[derive(Default)]
struct Open {
    /// None is empty.
    buckets: BTreeMap<(u32, u32), Vec<Node>>,
    len: usize,
}

impl Open {
    fn push(&mut self, cost: u32, left: u32, node: Node) {
        self.buckets.entry((cost + left, left)).or_default().push(node);
        self.len += 1;
    }

    fn pop(&mut self) -> Option<(u32, u32, Node)> {
        let mut bucket = self.buckets.first_entry()?;
        let ((total, left), node) = (*bucket.key(), bucket.get_mut().pop()?);
        if bucket.get().is_empty() {
            bucket.remove();
        }
        self.len -= 1;
        Some((total - left, left, node))
    }
}

/// Finds the solution with the fewest of `metric`. It gives up after storing `most` positions.
pub fn search(
    board: &Board,
    distances: &Distances,
    metric: Metric,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Shift>, Failure> {
    let (mut tree, mut key, mut matching) = (Tree::new(board), Key::default(), Matching::default());
    // For pushes it is all the same where in an area the player stands.
    let pack = |key: &mut Key, position: &Position| {
        let player = if metric == Metric::Moves { position.player } else { position.walks(board).first };
        key.set(&position.boxes, player);
    };
    pack(&mut key, &Position::new(board, board.boxes.clone(), board.player));
    let mut open = Open::default();
    open.push(0, 1, tree.add(&key, None));
    let (mut costs, mut reported) = (vec![0], 0);

    while let Some((cost, left, node)) = open.pop() {
        if cost > costs[node as usize] {
            continue;
        } else if left == 0 {
            return Ok(tree.path_to(node));
        }
        let bytes =
            Distances::bytes(board) + tree.bytes() + size_of_val(&costs[..]) + open.len * size_of::<Node>();
        if !budget.report(costs.len() - std::mem::replace(&mut reported, costs.len()), bytes)
            || costs.len() > most
        {
            return Err(Failure::GaveUp);
        }
        let mut position = tree.position(board, node);
        let Some(live) = freeze::still_live(board, &distances.live, &position.boxes) else { continue };
        let walks = position.walks(board);
        let movable = match metric {
            Metric::Pushes => corral::urgent_boxes(board, &position, &walks, &live),
            // Opening a corral early can cost extra walking, but one that cannot be opened is still fatal.
            Metric::Moves if corral::urgent_boxes(board, &position, &walks, &live).is_empty() => continue,
            Metric::Moves => position.boxes.clone(),
        };
        if matching.solve(board, distances, &position, budget).is_none() {
            continue;
        }
        for index in 0..position.boxes.len() {
            let (from, mut lifted) = (position.boxes[index], false);
            for side in SIDES {
                let (to, _) = Mode::Push.step(board, from, side);
                let Some(steps) = walks.steps[board.next[from][side]] else { continue };
                if position.blocked[to] || !live[to] || !movable.contains(&from) {
                    continue;
                }
                if !std::mem::replace(&mut lifted, true) {
                    if index >= FEW_BOXES && budget.is_spent() {
                        return Err(Failure::GaveUp);
                    }
                    matching.lift(index);
                }
                let Some(left) = matching.with(distances, to, side) else { continue };
                let cost = cost + 1 + if metric == Metric::Moves { steps.into() } else { 0 };
                let shift = Shift::new(from, to, from);
                position.apply(shift);
                pack(&mut key, &position);
                position.apply(Shift::new(to, from, to));
                let child = tree.find(&key).unwrap_or_else(|| {
                    costs.push(u32::MAX);
                    tree.add(&key, None)
                });
                if cost < costs[child as usize] {
                    (costs[child as usize], tree.links[child as usize]) = (cost, Some((node, shift)));
                    open.push(cost, left, child);
                }
            }
        }
    }
    Err(Failure::exhausted(budget))
}
