//! A* over single pushes, for the fewest moves or the fewest pushes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, SIDES, Shift, Way};
use super::bound::{Distances, Matching};
use super::position::Position;
use super::tree::{Key, Node, Tree};
use super::{Failure, corral, freeze};
use crate::solve::Metric;
use crate::solve::limits::Watch;

/// A position to look at: the least that a solution through it costs, and how much of that is still to come.
type Open = Reverse<(u32, u32, Node)>;

/// Gives up after storing `most` positions.
pub fn search(
    board: &Board,
    distances: &Distances,
    metric: Metric,
    most: usize,
    watch: &Watch,
) -> Result<Vec<Shift>, Failure> {
    let (mut tree, mut key, mut matching) = (Tree::new(board), Key::default(), Matching::default());
    // For pushes it is all the same where in an area the player stands.
    let pack = |key: &mut Key, position: &Position| {
        let player = if metric == Metric::Moves { position.player } else { position.walks(board).first };
        key.set(&position.boxes, player);
    };
    pack(&mut key, &Position::new(board, board.boxes.clone(), board.player));
    let mut open: BinaryHeap<Open> = [Reverse((1, 1, tree.add(&key, None)))].into();
    let (mut costs, mut reported) = (vec![0], 0);

    while let Some(Reverse((total, left, node))) = open.pop() {
        let cost = total - left;
        if cost > costs[node as usize] {
            continue;
        } else if left == 0 {
            return Ok(tree.path_to(node));
        }
        let bytes =
            Distances::bytes(board) + tree.bytes() + size_of_val(&costs[..]) + size_of_val(open.as_slice());
        if !watch.report(costs.len() - std::mem::replace(&mut reported, costs.len()), bytes)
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
        if matching.solve(board, distances, &position, watch).is_none() {
            continue;
        }
        for index in 0..position.boxes.len() {
            let (from, mut lifted) = (position.boxes[index], false);
            for side in SIDES {
                let (to, _) = Way::Push.step(board, from, side);
                let Some(steps) = walks.steps[board.next[from][side]] else { continue };
                if position.blocked[to] || !live[to] || !movable.contains(&from) {
                    continue;
                }
                if !std::mem::replace(&mut lifted, true) {
                    if index % 64 == 63 && watch.is_over() {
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
                    open.push(Reverse((cost + left, left, child)));
                }
            }
        }
    }
    Err(Failure::exhausted(watch))
}
