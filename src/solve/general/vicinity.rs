//! Shortens a solution under any rules: tries ever longer detours from each of its positions, and takes the
//! cheapest way through all that they reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::choices::Choice;
use super::expander::Halt;
use super::graph::{Graph, WON};
use super::layout::Layout;
use super::variants::Variants;
use crate::game::{Status, Step};
use crate::problem::Problem;
use crate::rules::Engine;
use crate::solve::{Metric, Watch};

/// The longest detour, in inputs.
const LONGEST: usize = 200;

/// `wins` is asked about each cheaper way. The engine is at the start of `steps`, and is left there.
pub fn shorten(
    engine: &mut Engine,
    mut steps: Vec<Step>,
    metric: Metric,
    watch: &Watch,
    wins: impl Fn(&[Step]) -> bool,
) -> Result<Vec<Step>, Problem> {
    let start = engine.world_mut().mark();
    let mut layout = Layout::first_guess(engine);
    loop {
        let result = Graph::new(engine, &layout, &Variants::default()).and_then(|graph| {
            let (nodes, edges, has_more, is_over) = Default::default();
            Vicinity { graph, metric, watch, nodes, edges, has_more, is_over }.improve(&mut steps, &wins)
        });
        engine.rewind(start);
        match result {
            Ok(()) => return Ok(steps),
            Err(Halt::Outgrown(wider)) => layout = *wider,
            Err(Halt::Failed(problem)) => return Err(problem),
        }
    }
}

/// The positions near a solution. Two are one node only if the rules cannot tell them apart.
struct Vicinity<'a> {
    graph: Graph<'a>,
    metric: Metric,
    watch: &'a Watch<'a>,
    nodes: FxHashMap<u32, Node>,
    /// How many edges the nodes have in all.
    edges: usize,
    /// A detour has been cut short by its length.
    has_more: bool,
    is_over: bool,
}

#[derive(Default)]
struct Node {
    /// How many inputs detours have gone on from it.
    reach: usize,
    edges: Vec<Edge>,
}

struct Edge {
    /// The place of its choice among those of its position. A piece's number would not do, since like pieces
    /// may have changed places.
    choice: u32,
    to: u32,
    cost: u64,
}

impl Vicinity<'_> {
    fn improve(&mut self, steps: &mut Vec<Step>, wins: impl Fn(&[Step]) -> bool) -> Result<(), Halt> {
        let (start, mut length) = (self.graph.engine.world_mut().mark(), 1);
        loop {
            self.has_more = false;
            for step in steps.iter() {
                let node = self.graph.add(0, false);
                self.explore(node, length)?;
                if self.is_over {
                    break;
                }
                self.graph.play((step.selected, step.input))?;
            }
            self.graph.engine.rewind(start);
            let way = self.cheapest()?;
            self.graph.engine.rewind(start);
            if let Some(way) = way.filter(|way| way != steps && wins(way)) {
                (*steps, self.has_more) = (way, true);
            }
            length += 1 + length / 8;
            if self.is_over {
                return Ok(());
            }
            self.graph.check_layout()?;
            if !self.has_more || length > LONGEST {
                return Ok(());
            }
        }
    }

    /// Goes so many inputs on from the engine's position, which is that of a node.
    fn explore(&mut self, node: u32, length: usize) -> Result<(), Halt> {
        let known = self.nodes.get(&node).map(|known| known.reach);
        self.has_more |= length == 0 && known.is_none();
        self.is_over |= length > 0 && !self.watch.report(usize::from(known.is_none()), self.bytes());
        if self.is_over || length <= known.unwrap_or(0) {
            return Ok(());
        }
        self.nodes.entry(node).or_default().reach = length;
        let mut edges = Vec::new();
        for (place, choice) in (0..).zip(self.choices()) {
            let Some(turn) = self.graph.play(choice)? else { continue };
            let (moves, pushes) = (u64::from(!turn.is_free), u64::from(turn.pushed));
            let (first, second) =
                if self.metric == Metric::Moves { (moves, pushes) } else { (pushes, moves) };
            let cost = (first << 42) + (second << 21) + 1;
            match turn.status {
                Status::Lost(_) => {}
                Status::Won(_) => edges.push(Edge { choice: place, to: WON, cost }),
                Status::Playing => {
                    let to = self.graph.add(node, false);
                    edges.push(Edge { choice: place, to, cost });
                    self.explore(to, length - 1)?;
                }
            }
            self.graph.engine.rewind(turn.mark);
            if self.is_over {
                break;
            }
        }
        if known.is_none() {
            self.edges += edges.len();
            self.nodes.entry(node).or_default().edges = edges;
        }
        Ok(())
    }

    /// Plays the cheapest way from the start to a win, and gives its steps.
    fn cheapest(&mut self) -> Result<Option<Vec<Step>>, Halt> {
        // By node: its cost, and the node and the choice that lead to it.
        let mut best: FxHashMap<u32, (u64, Option<(u32, u32)>)> = [(0, (0, None))].into_iter().collect();
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((cost, here))) = open.pop().filter(|Reverse((_, here))| *here != WON) {
            let Some(node) = self.nodes.get(&here).filter(|_| best[&here].0 == cost) else { continue };
            for edge in &node.edges {
                if best.get(&edge.to).is_none_or(|known| cost + edge.cost < known.0) {
                    best.insert(edge.to, (cost + edge.cost, Some((here, edge.choice))));
                    open.push(Reverse((cost + edge.cost, edge.to)));
                }
            }
        }
        let Some(&(_, last)) = best.get(&WON) else { return Ok(None) };
        let backwards: Vec<_> = std::iter::successors(last, |(before, _)| best[before].1).collect();
        let mut steps = Vec::new();
        for &(_, place) in backwards.iter().rev() {
            let Some(&(selected, input)) = self.choices().get(place as usize) else { return Ok(None) };
            self.graph.play((selected, input))?;
            steps.push(Step { input, selected });
        }
        Ok(Some(steps))
    }

    fn choices(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        self.graph.list_choices(&mut choices);
        choices
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + self.nodes.len() * 80 + self.edges * size_of::<Edge>()
    }
}
