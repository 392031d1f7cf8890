//! All the positions of a small level, and the inputs that lead from one to another.

use super::choices::{self, Choice};
use super::expander::Halt;
use super::layout::Layout;
use super::packing::Packer;
use super::pushing::PushModel;
use super::table::{self, Table};
use super::variants::Variants;
use crate::rules::{Engine, Outcome, Status};
use crate::solve::Watch;
use crate::world::Savepoint;

/// Where an edge leads that ends the level.
pub const WON: u32 = u32::MAX;
const LOST: u32 = u32::MAX - 1;
/// How many of a position's choices are played between two looks at the clock. Under a slow mod, each takes long.
const CLOCK_INTERVAL: usize = 4;

/// How much of a graph is wanted.
#[derive(Clone, Copy)]
pub struct Scope {
    pub most_positions: usize,
    /// Positions that look stuck, as if things only moved by being pushed, count as lost.
    pub prunes: bool,
    pub ends_at_first_win: bool,
}

/// A choice that has changed something.
pub struct Turn {
    /// Rewinding to it takes the turn back.
    pub mark: Savepoint,
    pub is_free: bool,
    pub pushed: bool,
    pub status: Status,
}

/// Nodes are numbered in the order in which they are added, and the start is node 0. [`Graph::explore`] adds them
/// in the order of their distance from it.
pub struct Graph<'a> {
    pub engine: &'a mut Engine,
    layout: &'a Layout,
    packer: Packer<'a>,
    table: Table,
    /// Where the edges lead, node after node.
    edges: Vec<u32>,
    /// By expanded node: where its edges end.
    ends: Vec<u32>,
    /// The nodes that look stuck.
    suspects: Vec<u32>,
    position: Vec<u8>,
    selected: Option<u32>,
    /// A random number has been drawn, before the start or in a turn.
    pub is_random: bool,
}

impl<'a> Graph<'a> {
    /// With only the engine's present position.
    pub fn new(engine: &'a mut Engine, layout: &'a Layout, variants: &'a Variants) -> Result<Self, Halt> {
        let (packer, selected) = (Packer::new(engine, layout, variants)?, engine.first_selection());
        engine.observer().start();
        let (table, edges, ends, suspects, position) = Default::default();
        let is_random = engine.world().has_drawn_random();
        let mut graph =
            Self { engine, layout, packer, table, edges, ends, suspects, position, selected, is_random };
        graph.pack();
        graph.table.add_root(&graph.position);
        Ok(graph)
    }

    /// Expands the nodes breadth first, and says whether it came to the last.
    pub fn explore(&mut self, scope: Scope, watch: &Watch) -> Result<bool, Halt> {
        let pushes = PushModel::new(self.engine, self.layout.kinds);
        let looks_stuck = |engine: &Engine| pushes.as_ref().is_some_and(|it| it.looks_stuck(&engine.world()));
        if scope.prunes && looks_stuck(self.engine) {
            return Ok(true);
        }
        let (mut choices, mut has_won) = (Vec::new(), false);
        'nodes: for node in 0.. {
            if node as usize == self.table.len() || self.table.len() > scope.most_positions || has_won {
                break;
            }
            self.go_to(node);
            self.list_choices(&mut choices);
            for (place, &choice) in choices.iter().enumerate() {
                if place % CLOCK_INTERVAL == 0 && watch.is_over() {
                    self.edges.truncate(self.ends.last().map_or(0, |&end| end as usize));
                    break 'nodes;
                }
                let Some(Turn { mark, status, .. }) = self.play(choice)? else { continue };
                let edge = match status {
                    Status::Won(_) => WON,
                    Status::Lost(_) => LOST,
                    Status::Playing => match looks_stuck(self.engine) {
                        true if scope.prunes => LOST,
                        is_suspect => self.add(node, is_suspect),
                    },
                };
                has_won |= edge == WON && scope.ends_at_first_win;
                self.edges.push(edge);
                self.engine.rewind(mark);
            }
            self.ends.push(self.edges.len() as u32);
        }
        self.check_layout()?;
        Ok(self.ends.len() == self.table.len())
    }

    /// Fails if the mods have gone by something that the layout leaves out.
    pub fn check_layout(&mut self) -> Result<(), Halt> {
        self.engine.derive()?;
        let mut layout = self.layout.clone();
        match layout.observed.absorb(&self.engine.observer().observed()) {
            true => Err(Halt::Outgrown(Box::new(layout))),
            false => Ok(()),
        }
    }

    /// The node of the present position, which has been reached from another.
    pub fn add(&mut self, parent: u32, is_suspect: bool) -> u32 {
        self.pack();
        let hash = table::hash(&self.position);
        self.table.find(&self.position, hash).unwrap_or_else(|| {
            let node = self.table.len() as u32;
            self.table.offer(&self.position, hash, parent, self.depth(parent) + 1);
            self.suspects.extend(is_suspect.then_some(node));
            node
        })
    }

    fn pack(&mut self) {
        self.position.clear();
        self.packer.pack(&self.engine.world(), &mut self.position);
    }

    pub fn go_to(&mut self, node: u32) {
        self.packer.unpack(self.table.position(node), &mut self.engine.world_mut());
    }

    pub fn list_choices(&self, choices: &mut Vec<Choice>) {
        choices::list(self.engine, self.layout.observed.selection, self.selected, choices);
    }

    /// Plays a choice. `None` if it changes nothing.
    pub fn play(&mut self, (selected, input): Choice) -> Result<Option<Turn>, Halt> {
        let population = self.engine.world().population();
        self.engine.select(selected);
        let Outcome::Moved { mark, is_free, pushed, status } = self.engine.turn(input)? else {
            return Ok(None);
        };
        self.is_random |= self.engine.world().has_drawn_random();
        match self.layout.widened(&self.engine.world(), mark, population) {
            Some(wider) => Err(Halt::Outgrown(Box::new(wider))),
            None => Ok(Some(Turn { mark, is_free, pushed, status })),
        }
    }

    /// The node of the present position, which has a status.
    pub fn node(&mut self, status: &Status) -> Option<u32> {
        self.pack();
        match status {
            Status::Playing => self.table.find(&self.position, table::hash(&self.position)),
            Status::Won(_) => Some(WON),
            Status::Lost(_) => None,
        }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// The memory that its positions take.
    pub fn bytes(&self) -> usize {
        self.table.bytes()
    }

    /// How many steps a node is from the start.
    pub fn depth(&self, node: u32) -> u32 {
        self.table.cost(node)
    }

    /// None for a node that has not been expanded.
    pub fn edges(&self, node: u32) -> &[u32] {
        let start = node.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before as usize));
        start
            .zip(self.ends.get(node as usize))
            .map_or(&[], |(&start, &end)| &self.edges[start as usize..end as usize])
    }

    /// The nodes of a shortest way to a win, from the start.
    pub fn shortest(&self) -> Option<Vec<u32>> {
        let edge = self.edges.iter().position(|&edge| edge == WON)? as u32;
        Some(self.table.path(self.ends.partition_point(|&end| end <= edge) as u32))
    }

    /// By node: how many ways lead on from it to a win in `length` steps from the start, the fewest there are.
    pub fn ways(&self, length: usize) -> Vec<f64> {
        let mut ways = vec![0.0; self.len()];
        for node in (0..self.len() as u32).rev().filter(|&node| (self.depth(node) as usize) < length) {
            let onward = self.edges(node).iter().map(|&next| match next {
                WON => 1.0,
                LOST => 0.0,
                _ if self.depth(next) > self.depth(node) => ways[next as usize],
                _ => 0.0,
            });
            ways[node as usize] = onward.sum();
        }
        ways
    }

    /// Whether a win can follow an edge. `doubt` is the answer for what has not been expanded.
    pub fn hope(&self, doubt: bool) -> impl Fn(u32) -> bool + use<> {
        let mut hope: Vec<_> = (0..self.len()).map(|node| doubt && node >= self.ends.len()).collect();
        let has_hope = |hope: &[bool], edge: u32| edge == WON || edge != LOST && hope[edge as usize];
        // Most edges lead to later nodes, so a few sweeps from the back settle all.
        let mut has_news = true;
        while std::mem::take(&mut has_news) {
            for node in (0..self.ends.len()).rev() {
                if !hope[node] && self.edges(node as u32).iter().any(|&edge| has_hope(&hope, edge)) {
                    (hope[node], has_news) = (true, true);
                }
            }
        }
        move |edge| has_hope(&hope, edge)
    }

    /// Whether a position that looks stuck can be won all the same.
    pub fn refutes_pruning(&self) -> bool {
        !self.suspects.is_empty() && self.suspects.iter().copied().any(self.hope(false))
    }
}
