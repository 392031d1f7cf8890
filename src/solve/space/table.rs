//! The positions that a search has seen, and those that it has yet to expand.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// Where its packed position ends. It starts where the one before ends.
    end: u32,
    parent: u32,
    cost: u32,
    expanded: bool,
}

/// Packed positions, compared in full, so that equal hashes never hide one.
#[derive(Debug, Default)]
pub struct Table {
    bytes: Vec<u8>,
    nodes: Vec<Node>,
    index: HashTable<u32>,
}

pub fn hash(position: &[u8]) -> u64 {
    FxBuildHasher.hash_one(position)
}

fn position_of<'a>(node: u32, nodes: &[Node], bytes: &'a [u8]) -> &'a [u8] {
    let start = node.checked_sub(1).map_or(0, |before| nodes[before as usize].end);
    &bytes[start as usize..nodes[node as usize].end as usize]
}

impl Table {
    /// A table whose node 0 is the root.
    pub fn new(root: &[u8]) -> Self {
        let mut table = Self::default();
        table.add(root, hash(root), 0, 0);
        table
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory that it holds, or would while its index next doubles if that is near.
    pub fn bytes(&self) -> usize {
        let doubling = self.index.len() > self.index.capacity() / 16 * 15;
        self.bytes.len()
            + size_of_val(&self.nodes[..])
            + self.index.allocation_size() * if doubling { 3 } else { 1 }
    }

    /// Whether its 32-bit offsets are running out.
    pub fn is_full(&self) -> bool {
        self.bytes.len() > u32::MAX as usize / 4 * 3
    }

    pub fn position(&self, node: u32) -> &[u8] {
        position_of(node, &self.nodes, &self.bytes)
    }

    pub fn cost(&self, node: u32) -> u32 {
        self.nodes[node as usize].cost
    }

    /// The nodes from the root to this one.
    pub fn path(&self, node: u32) -> Vec<u32> {
        let mut path = vec![node];
        while let Some(last @ 1..) = path.last().copied() {
            path.push(self.nodes[last as usize].parent);
        }
        path.reverse();
        path
    }

    pub fn find(&self, position: &[u8], hash: u64) -> Option<u32> {
        self.index.find(hash, |&node| self.position(node) == position).copied()
    }

    /// The node of a position. If it is new, it costs one more than its parent.
    pub fn find_or_add(&mut self, position: &[u8], parent: u32) -> u32 {
        let hash = hash(position);
        self.find(position, hash).unwrap_or_else(|| self.add(position, hash, parent, self.cost(parent) + 1))
    }

    /// Records a path to a position. Returns its node if it is new, or the path is cheaper.
    pub fn relax(&mut self, position: &[u8], hash: u64, parent: u32, cost: u32) -> Option<u32> {
        let Some(known) = self.find(position, hash) else {
            return Some(self.add(position, hash, parent, cost));
        };
        let node = &mut self.nodes[known as usize];
        if cost >= node.cost {
            return None;
        }
        *node = Node { parent, cost, expanded: false, ..*node };
        Some(known)
    }

    fn add(&mut self, position: &[u8], hash: u64, parent: u32, cost: u32) -> u32 {
        let node = self.nodes.len() as u32;
        self.bytes.extend_from_slice(position);
        self.nodes.push(Node { end: self.bytes.len() as u32, parent, cost, expanded: false });
        self.index.insert_unique(hash, node, |&node| self::hash(position_of(node, &self.nodes, &self.bytes)));
        node
    }
}

/// The nodes that wait to be expanded, by rank.
#[derive(Debug, Default)]
pub struct Frontier {
    ranks: BTreeMap<u32, Vec<u32>>,
}

impl Frontier {
    pub fn push(&mut self, rank: u32, node: u32) {
        self.ranks.entry(rank).or_default().push(node);
    }

    pub fn bytes(&self) -> usize {
        self.ranks.values().map(|nodes| nodes.capacity() * size_of::<u32>()).sum()
    }

    /// Takes nodes of the lowest rank, and fills the batch from the next ranks.
    pub fn take_across_ranks(&mut self, most: usize, table: &mut Table) -> Option<(u32, Vec<u32>)> {
        let (rank, mut batch) = self.take_lowest(most, table)?;
        while batch.len() < most
            && let Some((_, more)) = self.take_lowest(most - batch.len(), table)
        {
            batch.extend(more);
        }
        Some((rank, batch))
    }

    /// Takes some nodes of the lowest rank, newest first, since those are nearest to a win.
    pub fn take_lowest(&mut self, most: usize, table: &mut Table) -> Option<(u32, Vec<u32>)> {
        loop {
            let mut lowest = self.ranks.first_entry()?;
            let (rank, nodes) = (*lowest.key(), lowest.get_mut());
            let fresh = |&node: &u32| !std::mem::replace(&mut table.nodes[node as usize].expanded, true);
            let batch: Vec<_> = nodes.drain(nodes.len().saturating_sub(most)..).filter(fresh).collect();
            if nodes.is_empty() {
                lowest.remove();
            }
            if !batch.is_empty() {
                return Some((rank, batch));
            }
        }
    }
}
