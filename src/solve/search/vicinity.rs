//! Shortens a solution under any rules: expands the positions ever further from it, and takes the cheapest
//! path through them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::game::{Game, Step};
use crate::problem::Problem;
use crate::solve::space::{Cost, Graph, Interrupt, LOST, Layout, Space, Variants, WON};
use crate::solve::{Budget, Metric, Start};

/// The furthest that it goes from the solution, in steps.
const MAX_RADIUS: usize = 200;
/// About what a node takes while the graph is walked, beside the graph itself.
const SCRATCH_BYTES: usize = 24;

/// Replaces `steps` with each cheaper solution that `wins` accepts.
pub fn shorten(
    start: &Start,
    steps: &mut Vec<Step>,
    metric: Metric,
    budget: &Budget,
    wins: impl Fn(&[Step]) -> bool,
) -> Result<(), Problem> {
    // Ties in the metric are broken by the other metric, and then by the number of steps.
    let weight = |Cost { is_move, is_push }| {
        let (first, second) = metric.key(is_move, is_push);
        (u64::from(first) << 42) + (u64::from(second) << 21) + 1
    };
    Layout::default().retry(|layout| {
        let ((mut engine, selected), variants) = (Game::into_engine(start.game()?), Variants::default());
        layout.include(&engine);
        let mut graph = Graph::new(Space::new(&mut engine, selected, layout, &variants, budget)?);
        let (mut radius, mut has_more) = (1, true);
        while has_more && radius <= MAX_RADIUS {
            has_more = match expand_around(&mut graph, steps, radius) {
                Err(Interrupt::OverBudget) => false,
                result => graph.space.validate(result)?,
            };
            if let Some(path) = cheapest_path(&graph, weight)
                && let Some(found) = graph.space.trace(&graph.table, &path, |cost, _| weight(cost))?
                && found != *steps
                && wins(&found)
            {
                *steps = found;
            }
            radius += 1 + radius / 8;
        }
        Ok(())
    })?;
    Ok(())
}

/// Expands the positions less than `radius` steps from a solution, and says whether there are others.
fn expand_around(graph: &mut Graph, steps: &[Step], radius: usize) -> Result<bool, Interrupt> {
    let mut layer = Vec::new();
    graph.space.restart();
    for &step in steps {
        layer.push(graph.table.find_or_add(graph.space.pack(), 0));
        graph.space.play(step)?;
    }
    let mut seen: FxHashSet<_> = layer.iter().copied().chain([WON, LOST]).collect();
    for _ in 0..radius {
        for node in std::mem::take(&mut layer) {
            if !graph.is_expanded(node) {
                let bytes = graph.bytes() + graph.table.len() * SCRATCH_BYTES;
                if !graph.space.budget.report(1, bytes) || graph.table.is_full() {
                    return Err(Interrupt::OverBudget);
                }
                graph.expand(node, |_| false)?;
            }
            layer.extend(graph.edges(node).iter().map(|edge| edge.to).filter(|&to| seen.insert(to)));
        }
    }
    Ok(!layer.is_empty())
}

/// The nodes from the start to the last before a win, by Dijkstra's algorithm.
fn cheapest_path(graph: &Graph, weight: impl Fn(Cost) -> u64) -> Option<Vec<u32>> {
    let mut parents = vec![None; graph.table.len()];
    let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
    loop {
        let Reverse((cost, node, parent)) = open.pop()?;
        if node == WON {
            let mut path = vec![parent];
            while let Some(last @ 1..) = path.last().copied() {
                path.push(parents[last as usize]?);
            }
            path.reverse();
            return Some(path);
        }
        if node != LOST && parents[node as usize].is_none() {
            parents[node as usize] = Some(parent);
            open.extend(
                graph.edges(node).iter().map(|edge| Reverse((cost + weight(edge.cost), edge.to, node))),
            );
        }
    }
}
