//! One beat's moves, and which of them succeed.
//!
//! All are assumed to succeed, then failures are struck out until none is left. So trains and rings
//! move, swaps and contested cells fail for all, and the order of the moves does not matter.

use std::ops::Range;

use crate::rules::traits::SOLID;
use crate::world::{Cell, Dir, Tag, ThingId, World};

/// Why a thing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// Of its own accord.
    Go,
    /// By momentum, which pushes nothing.
    Slide,
    /// Something ran into it.
    Push,
    /// A `try` hook took it along.
    Recruit,
}

impl Cause {
    pub fn name(self) -> &'static str {
        ["go", "slide", "push", "recruit"][self as usize]
    }
}

/// A wish to move one cell in the next beat.
#[derive(Clone, Copy, Debug)]
pub struct Intent {
    pub thing: ThingId,
    pub dir: Dir,
    pub cause: Cause,
}

/// One thing's step in one beat.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub thing: ThingId,
    pub from: Cell,
    /// `None` when the step leads nowhere.
    pub to: Option<Cell>,
    /// The direction in which it sets off.
    pub start: Dir,
    /// The direction in which it arrives.
    pub dir: Dir,
    pub cause: Cause,
    /// The thing that pushed or recruited it.
    pub leader: Option<ThingId>,
}

#[derive(Clone, Debug)]
struct Node {
    step: Move,
    /// It cannot happen.
    failed: bool,
    /// It has not failed, and it is an intent or follows a live move.
    live: bool,
    /// Its part of `Plan::followers`.
    followers: Range<u32>,
    /// Another move of the same thing.
    sibling: Option<u32>,
}

/// The moves of a beat. Its buffers are reused, so that a turn allocates nothing.
#[derive(Debug, Default)]
pub struct Plan {
    /// The intents come first.
    nodes: Vec<Node>,
    intents: usize,
    /// Moves that depend on another, and whether that one needs them in turn.
    followers: Vec<(u32, bool)>,
    /// By thing: the last of its moves.
    by_thing: Vec<Option<u32>>,
    pending: Vec<u32>,
    claims: Vec<(Cell, u32)>,
}

impl Plan {
    /// Starts over from some intents.
    pub fn open(&mut self, intents: &[Intent], world: &World) {
        for node in self.nodes.drain(..) {
            self.by_thing[node.step.thing.index()] = None;
        }
        self.followers.clear();
        if self.by_thing.len() < world.population() {
            self.by_thing.resize(world.population(), None);
        }
        for &intent in intents {
            self.add(intent, None, world);
        }
        self.intents = self.nodes.len();
    }

    pub fn get(&self, index: usize) -> Option<Move> {
        self.nodes.get(index).map(|node| node.step)
    }

    /// Says where a move leads. Its followers must be added before the next move is aimed.
    pub fn aim(&mut self, index: usize, target: Option<(Cell, Dir)>) -> Move {
        let (node, end) = (&mut self.nodes[index], self.followers.len() as u32);
        node.followers = end..end;
        match target {
            Some((cell, dir)) => (node.step.to, node.step.dir) = (Some(cell), dir),
            None => node.failed = true,
        }
        node.step
    }

    pub fn veto(&mut self, index: usize) {
        self.nodes[index].failed = true;
    }

    /// Adds a move that happens only with its leader. If it is `needed`, the leader fails with it.
    pub fn follow(&mut self, leader: usize, intent: Intent, needed: bool, world: &World) {
        if let Some(follower) = self.add(intent, Some(self.nodes[leader].step.thing), world) {
            self.followers.push((follower, needed));
            self.nodes[leader].followers.end += 1;
        }
    }

    /// Strikes out the moves that fail, and returns how many moves it looked at.
    pub fn resolve(&mut self, world: &World) -> usize {
        let mut work = 0;
        loop {
            work += self.nodes.len();
            self.mark_live();
            if !self.strike_blocked(world) && !self.strike_clashes(world) {
                return work;
            }
        }
    }

    pub fn succeeded(&self) -> impl Iterator<Item = Move> {
        self.nodes.iter().filter(|node| node.live).map(|node| node.step)
    }

    pub fn failed(&self) -> impl Iterator<Item = Move> {
        self.nodes.iter().filter(|node| node.failed).map(|node| node.step)
    }

    fn add(&mut self, intent: Intent, leader: Option<ThingId>, world: &World) -> Option<u32> {
        let Intent { thing, dir, cause } = intent;
        let from = world[thing].cell?;
        if let Some(same) = self.moves_of(thing).find(|&index| self.nodes[index as usize].step.start == dir) {
            return Some(same);
        }
        let index = self.nodes.len() as u32;
        let sibling = self.by_thing[thing.index()].replace(index);
        let step = Move { thing, from, to: None, start: dir, dir, cause, leader };
        self.nodes.push(Node { step, failed: false, live: false, followers: 0..0, sibling });
        Some(index)
    }

    fn moves_of(&self, thing: ThingId) -> impl Iterator<Item = u32> {
        std::iter::successors(self.by_thing[thing.index()], |&index| self.nodes[index as usize].sibling)
    }

    fn live_moves_of(&self, thing: ThingId) -> impl Iterator<Item = &Move> {
        self.moves_of(thing)
            .map(|index| &self.nodes[index as usize])
            .filter(|node| node.live)
            .map(|node| &node.step)
    }

    fn followers_of(&self, node: &Node) -> &[(u32, bool)] {
        &self.followers[node.followers.start as usize..node.followers.end as usize]
    }

    fn mark_live(&mut self) {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.live = index < self.intents && !node.failed;
            if node.live && !node.followers.is_empty() {
                self.pending.push(index as u32);
            }
        }
        while let Some(index) = self.pending.pop() {
            for link in self.nodes[index as usize].followers.clone() {
                let follower = self.followers[link as usize].0;
                let node = &mut self.nodes[follower as usize];
                if !node.live && !node.failed {
                    node.live = true;
                    self.pending.push(follower);
                }
            }
        }
    }

    /// Fails the moves that miss a follower, or lead into something solid that stays.
    fn strike_blocked(&mut self, world: &World) -> bool {
        let mut struck = false;
        // Any order gives the same result. This one follows a jam backwards in a single pass.
        for index in (self.intents..self.nodes.len()).rev().chain(0..self.intents) {
            let node = &self.nodes[index];
            let misses = |&(follower, needed): &(u32, bool)| needed && self.nodes[follower as usize].failed;
            if node.live
                && (self.followers_of(node).iter().any(misses) || self.is_obstructed(&node.step, world))
            {
                self.nodes[index].failed = true;
                self.nodes[index].live = false;
                struck = true;
            }
        }
        struck
    }

    fn is_obstructed(&self, step: &Move, world: &World) -> bool {
        step.to.is_some_and(|to| {
            let stays = |id| world[id].tags.has(SOLID) && self.live_moves_of(id).next().is_none();
            world.tags_at(to).has(SOLID) && (world.ground(to).has(SOLID) || world.things_at(to).any(stays))
        })
    }

    /// Fails a thing that is pulled two ways, and solids that meet head on or want one cell.
    fn strike_clashes(&mut self, world: &World) -> bool {
        if self.nodes.len() < 2 {
            return false;
        }
        let is = |id: ThingId, tag: Tag| world[id].tags.has(tag);
        self.claims.clear();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.live) {
            let Move { thing, to: Some(to), dir, .. } = node.step else { continue };
            let oncoming =
                |id| is(id, SOLID) && self.live_moves_of(id).any(|other| other.start == dir.back());
            if self.live_moves_of(thing).count() > 1 || is(thing, SOLID) && world.things_at(to).any(oncoming)
            {
                self.pending.push(index as u32);
            }
            if is(thing, SOLID) {
                self.claims.push((to, index as u32));
            }
        }
        self.claims.sort_unstable();
        for pair in self.claims.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.pending.extend([pair[0].1, pair[1].1]);
        }
        let struck = !self.pending.is_empty();
        for index in self.pending.drain(..) {
            self.nodes[index as usize].failed = true;
        }
        struck
    }
}
