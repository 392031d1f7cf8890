//! Shortens a solution under any rules: tries ever longer detours from each of its positions, and takes the
//! cheapest way through all that they reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::choices::{self, Choice};
use crate::game::{Status, Step};
use crate::problem::Problem;
use crate::rules::{Engine, Outcome};
use crate::solve::{Metric, Watch};

/// Stands for every won position.
const WON: u64 = 0;
/// The longest detour, in inputs.
const LONGEST: usize = 200;

struct Edge {
    choice: Choice,
    to: u64,
    cost: u64,
}

/// Positions are known by their hash, so the way must be replayed before it is believed.
struct Graph<'a> {
    engine: &'a mut Engine,
    metric: Metric,
    watch: &'a Watch<'a>,
    /// By position: how far detours have gone on from it, and its edges.
    nodes: FxHashMap<u64, (usize, Vec<Edge>)>,
    edges: usize,
    /// A detour has been cut short by its length.
    has_more: bool,
    is_over: bool,
}

/// `wins` is asked about each cheaper way. The engine is at the start of `steps`, and is left there.
pub fn shorten(
    engine: &mut Engine,
    mut steps: Vec<Step>,
    metric: Metric,
    watch: &Watch,
    wins: impl Fn(&[Step]) -> bool,
) -> Result<Vec<Step>, Problem> {
    let start = engine.world_mut().mark();
    let first = engine.world().hash();
    let mut graph = Graph {
        engine,
        metric,
        watch,
        nodes: FxHashMap::default(),
        edges: 0,
        has_more: true,
        is_over: false,
    };
    let mut length = 1;
    while std::mem::take(&mut graph.has_more) && !graph.is_over && length <= LONGEST {
        for step in &steps {
            graph.explore(length, step.selected)?;
            graph.engine.select(step.selected);
            graph.engine.turn(step.input)?;
        }
        graph.engine.rewind(start);
        // Two like pieces that have changed places have the same hash, but not the same numbers.
        steps = graph
            .cheapest(first)
            .filter(|way| *way != steps && wins(way))
            .inspect(|_| graph.has_more = true)
            .unwrap_or(steps);
        length += 1 + length / 8;
    }
    Ok(steps)
}

impl Graph<'_> {
    /// Goes so many inputs on from the engine's position.
    fn explore(&mut self, length: usize, selected: Option<u32>) -> Result<(), Problem> {
        let here = self.engine.world().hash();
        let known = self.nodes.get(&here).map(|(gone, _)| *gone);
        self.has_more |= length == 0 && known.is_none();
        self.is_over |= length > 0
            && !self
                .watch
                .report(usize::from(known.is_none()), self.nodes.len() * 80 + self.edges * size_of::<Edge>());
        if self.is_over || length <= known.unwrap_or(0) {
            return Ok(());
        }
        self.nodes.entry(here).or_default().0 = length;
        let (mut choices, mut edges) = (Vec::new(), Vec::new());
        choices::list(self.engine, true, selected, &mut choices);
        for choice in choices {
            self.engine.select(choice.0);
            let Outcome::Moved { mark, pushed, is_free, status } = self.engine.turn(choice.1)? else {
                continue;
            };
            let (moves, pushes) = (u64::from(!is_free), u64::from(pushed));
            let cost = 1 + if self.metric == Metric::Moves {
                (moves << 42) + (pushes << 21)
            } else {
                (pushes << 42) + (moves << 21)
            };
            match status {
                Status::Lost(_) => {}
                Status::Won(_) => edges.push(Edge { choice, to: WON, cost }),
                Status::Playing => {
                    edges.push(Edge { choice, to: self.engine.world().hash(), cost });
                    self.explore(length - 1, choice.0)?;
                }
            }
            self.engine.rewind(mark);
        }
        if known.is_none() {
            self.edges += edges.len();
            self.nodes.entry(here).or_default().1 = edges;
        }
        Ok(())
    }

    fn cheapest(&self, first: u64) -> Option<Vec<Step>> {
        let mut best: FxHashMap<u64, (u64, Option<(u64, Choice)>)> =
            [(first, (0, None))].into_iter().collect();
        let mut open = BinaryHeap::from([Reverse((0, first))]);
        while let Some(Reverse((cost, here))) = open.pop().filter(|Reverse((_, here))| *here != WON) {
            for edge in self
                .nodes
                .get(&here)
                .filter(|_| best[&here].0 == cost)
                .into_iter()
                .flat_map(|(_, edges)| edges)
            {
                if best.get(&edge.to).is_none_or(|known| cost + edge.cost < known.0) {
                    best.insert(edge.to, (cost + edge.cost, Some((here, edge.choice))));
                    open.push(Reverse((cost + edge.cost, edge.to)));
                }
            }
        }
        let way = std::iter::successors(best.get(&WON)?.1, |(before, _)| best[before].1);
        let mut steps: Vec<_> = way.map(|(_, (selected, input))| Step { input, selected }).collect();
        steps.reverse();
        Some(steps)
    }
}
