//! A part of a space with its edges stored, for searches that need more than one path through it.

use std::ops::Range;

use super::{Cost, Interrupt, Space, Table};
use crate::rules::Status;
use crate::world::World;

/// The targets of edges that end the level.
pub const WON: u32 = u32::MAX;
pub const LOST: u32 = u32::MAX - 1;

pub struct Edge {
    pub to: u32,
    pub cost: Cost,
}

/// Nodes are numbered in the order in which they are added, and the start is node 0.
pub struct Graph<'a> {
    pub space: Space<'a>,
    /// A node's cost is its depth.
    pub table: Table,
    edges: Vec<Edge>,
    /// By node: its part of `edges`, once it has been expanded.
    spans: Vec<Option<Range<u32>>>,
    /// The first node that was found to have a winning edge.
    pub first_win: Option<u32>,
    /// A random number has been drawn, before the start or in a turn.
    pub is_random: bool,
}

impl<'a> Graph<'a> {
    pub fn new(mut space: Space<'a>) -> Self {
        let (table, is_random) = (Table::new(space.pack()), space.engine.world().has_drawn_random());
        Self { space, table, edges: Vec::new(), spans: Vec::new(), first_win: None, is_random }
    }

    /// Adds a node's edges and successors. Positions for which `is_lost` holds are left out.
    pub fn expand(&mut self, node: u32, is_lost: impl Fn(&World) -> bool) -> Result<(), Interrupt> {
        let first = self.edges.len() as u32;
        self.space.go_to(self.table.position(node));
        self.space.expand(|space, turn| {
            self.is_random |= space.engine.world().has_drawn_random();
            let to = match turn.status {
                Status::Won(_) => WON,
                Status::Playing if !is_lost(&space.engine.world()) => {
                    self.table.find_or_add(space.pack(), node)
                }
                _ => LOST,
            };
            if to == WON {
                self.first_win.get_or_insert(node);
            }
            self.edges.push(Edge { to, cost: turn.cost });
            Ok(())
        })?;
        self.spans.resize(self.table.len(), None);
        self.spans[node as usize] = Some(first..self.edges.len() as u32);
        Ok(())
    }

    pub fn nodes(&self) -> Range<u32> {
        0..self.table.len() as u32
    }

    pub fn is_expanded(&self, node: u32) -> bool {
        matches!(self.spans.get(node as usize), Some(Some(_)))
    }

    /// A node's edges. Empty if it has not been expanded.
    pub fn edges(&self, node: u32) -> &[Edge] {
        match self.spans.get(node as usize) {
            Some(Some(span)) => &self.edges[span.start as usize..span.end as usize],
            _ => &[],
        }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + size_of_val(&self.edges[..]) + size_of_val(&self.spans[..])
    }

    /// Returns a function that tells whether a win can be reached from a node, or from the target of an edge.
    pub fn can_win(&self, assume_unexpanded_wins: bool) -> impl Fn(u32) -> bool + use<> {
        let mut wins: Vec<_> =
            self.nodes().map(|node| assume_unexpanded_wins && !self.is_expanded(node)).collect();
        let can_win = |wins: &[bool], node: u32| node == WON || node != LOST && wins[node as usize];
        // Most edges lead to later nodes, so a few sweeps from the back settle all.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for node in self.nodes().rev() {
                if !wins[node as usize] && self.edges(node).iter().any(|edge| can_win(&wins, edge.to)) {
                    (wins[node as usize], has_changed) = (true, true);
                }
            }
        }
        move |node| can_win(&wins, node)
    }
}
