//! One beat's moves, and which of them succeed.
//!
//! All are assumed to succeed, then failures are struck out until none is left. So trains and rings
//! move, swaps and contested cells fail for all, and the order of the moves does not matter.

use std::ops::Range;

use crate::rules::model::traits::SOLID;
use crate::rules::model::{Cause, Dependency, Move, MoveRequest};
use crate::world::{Cell, Dir, Height, ThingId, World};

/// Why a move cannot happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Its step leads to no cell.
    Nowhere,
    /// The parts of its body would be sent different ways.
    Torn,
    Vetoed,
    /// Something solid stays where it leads.
    Obstructed,
    /// The move needs this thing to go in this direction, and it cannot.
    Needs(ThingId, Dir),
    /// Its thing is to go another way too.
    TwoWays,
    HeadOn(ThingId),
    /// Another solid thing wants the same cell.
    Contested(ThingId),
}

/// Where a move leads and which way it faces there, or why it leads nowhere.
pub type Target = Result<(Cell, Dir), Failure>;

/// How a move is tied to those of the other parts of its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// That is yet to be worked out.
    Open,
    /// The part moves by itself, as in a chain.
    Loose,
    /// The part moves with the move at this index, and to this target.
    Rigid(u32, Target),
}

#[derive(Clone, Debug)]
struct Node {
    step: Move,
    tie: Tie,
    failure: Option<Failure>,
    /// Whether the move has not failed, and was requested or follows a live move.
    live: bool,
    /// Its part of `Plan::followers`.
    followers: Range<u32>,
    /// Another move of the same thing.
    sibling: Option<u32>,
}

/// The moves of a beat. Its buffers are reused, so that a turn allocates nothing.
#[derive(Debug, Default)]
pub struct Plan {
    /// The move requests come first.
    nodes: Vec<Node>,
    requests: usize,
    /// Moves that depend on another.
    followers: Vec<(u32, Dependency)>,
    /// By thing: the last of its moves.
    by_thing: Vec<Option<u32>>,
    pending: Vec<u32>,
    /// Pushes of things that have other moves too.
    deferred_pushes: Vec<u32>,
    claims: Vec<(Cell, u32)>,
    clashes: Vec<(u32, Failure)>,
}

impl Plan {
    /// Starts over from some move requests.
    pub fn open(&mut self, requests: &[MoveRequest], world: &World) {
        for node in self.nodes.drain(..) {
            self.by_thing[node.step.thing.index()] = None;
        }
        self.followers.clear();
        if self.by_thing.len() < world.population() {
            self.by_thing.resize(world.population(), None);
        }
        for &request in requests {
            self.add(request, None, world);
        }
        self.requests = self.nodes.len();
    }

    pub fn get(&self, index: usize) -> Option<(Move, Tie)> {
        self.nodes.get(index).map(|node| (node.step, node.tie))
    }

    /// Sets where a move leads. Its followers must be added before the next move is aimed.
    pub fn aim(&mut self, index: usize, target: Target) -> Move {
        let (node, end) = (&mut self.nodes[index], self.followers.len() as u32);
        node.followers = end..end;
        match target {
            Ok((cell, dir)) => (node.step.to, node.step.dir) = (Some(cell), dir),
            Err(failure) => node.failure = Some(failure),
        }
        node.step
    }

    pub fn veto(&mut self, index: usize) {
        self.nodes[index].failure = Some(Failure::Vetoed);
    }

    pub fn set_height(&mut self, index: usize, height: Height) {
        self.nodes[index].step.height = height;
    }

    /// Adds a move that happens only if move `leader` does. Returns its index, or `None` if its thing is off the board.
    pub fn follow(
        &mut self,
        leader: usize,
        request: MoveRequest,
        dependency: Dependency,
        world: &World,
    ) -> Option<u32> {
        let follower = self.add(request, Some(self.nodes[leader].step.thing), world)?;
        self.add_dependency(leader, follower, dependency);
        Some(follower)
    }

    pub fn add_dependency(&mut self, leader: usize, follower: u32, dependency: Dependency) {
        self.followers.push((follower, dependency));
        self.nodes[leader].followers.end += 1;
    }

    /// Adds the move of another part of a move's body. Each needs the other.
    pub fn tie(&mut self, hub: usize, request: MoveRequest, target: Target, world: &World) {
        if let Some(part) = self.add(request, self.nodes[hub].step.leader, world) {
            self.add_dependency(hub, part, Dependency::Needed);
            self.nodes[part as usize].tie = Tie::Rigid(hub as u32, target);
        }
    }

    pub fn loosen(&mut self, index: u32) {
        self.nodes[index as usize].tie = Tie::Loose;
    }

    /// Marks the moves that fail. Returns how many moves it looked at, for the budget.
    pub fn resolve(&mut self, world: &World) -> usize {
        let mut work = 0;
        loop {
            work += self.nodes.len();
            self.mark_live();
            if !self.fail_blocked(world) && !self.fail_clashes(world) {
                return work;
            }
        }
    }

    pub fn succeeded(&self) -> impl Iterator<Item = Move> {
        self.nodes.iter().filter(|node| node.live).map(|node| node.step)
    }

    /// The moves that fail. A push of what leaves anyway was never tried.
    pub fn failed(&self) -> impl Iterator<Item = (Move, Failure)> {
        let is_tried = |step: &Move| step.cause != Cause::Push || !self.leaves_anyway(step);
        self.nodes
            .iter()
            .filter_map(|node| Some((node.step, node.failure?)))
            .filter(move |(step, _)| is_tried(step))
    }

    fn add(&mut self, request: MoveRequest, leader: Option<ThingId>, world: &World) -> Option<u32> {
        let MoveRequest { thing, dir, cause, jump } = request;
        let from = world[thing].cell?;
        let is_same = |step: &Move| (step.start, step.jump) == (dir, jump);
        if let Some(same) = self.moves_of(thing).find(|&index| is_same(&self.nodes[index as usize].step)) {
            return Some(same);
        }
        let index = self.nodes.len() as u32;
        let sibling = self.by_thing[thing.index()].replace(index);
        let step =
            Move { thing, from, to: None, start: dir, dir, cause, leader, jump, height: world.height(thing) };
        self.nodes.push(Node { step, tie: Tie::Open, failure: None, live: false, followers: 0..0, sibling });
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

    /// Whether the thing of a move goes another way, and not by being pushed.
    fn leaves_anyway(&self, step: &Move) -> bool {
        self.live_moves_of(step.thing)
            .any(|other| (other.start, other.jump) != (step.start, step.jump) && other.cause != Cause::Push)
    }

    fn followers_of(&self, node: &Node) -> impl Iterator<Item = (&Node, Dependency)> {
        let links = &self.followers[node.followers.start as usize..node.followers.end as usize];
        links.iter().map(|&(follower, dependency)| (&self.nodes[follower as usize], dependency))
    }

    fn mark_live(&mut self) {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.live = index < self.requests && node.failure.is_none();
            if node.live && !node.followers.is_empty() {
                self.pending.push(index as u32);
            }
        }
        while !self.pending.is_empty() {
            self.mark_followers_live();
            // Only now is it known what leaves without a push.
            let mut deferred_pushes = std::mem::take(&mut self.deferred_pushes);
            deferred_pushes.retain(|&index| !self.leaves_anyway(&self.nodes[index as usize].step));
            for index in deferred_pushes.drain(..) {
                self.make_live(index);
            }
            self.deferred_pushes = deferred_pushes;
        }
    }

    /// Makes the followers of the pending moves live, and theirs, up to any deferred push.
    fn mark_followers_live(&mut self) {
        while let Some(index) = self.pending.pop() {
            for at in self.nodes[index as usize].followers.clone() {
                let (follower, dependency) = self.followers[at as usize];
                let thing = self.nodes[follower as usize].step.thing;
                if dependency == Dependency::Pushed && self.moves_of(thing).nth(1).is_some() {
                    self.deferred_pushes.push(follower);
                } else {
                    self.make_live(follower);
                }
            }
        }
    }

    fn make_live(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        if !node.live && node.failure.is_none() {
            node.live = true;
            self.pending.push(index);
        }
    }

    /// Fails the moves that miss a follower, or lead into something solid that stays. Returns whether any failed.
    fn fail_blocked(&mut self, world: &World) -> bool {
        let mut any_failed = false;
        // Any order gives the same result. This one follows a jam backwards in a single pass.
        for index in (self.requests..self.nodes.len()).rev().chain(0..self.requests) {
            let node = &self.nodes[index];
            if node.live
                && let Some(failure) = self.obstruction(node, world).or_else(|| self.failed_follower(node))
            {
                (self.nodes[index].failure, self.nodes[index].live) = (Some(failure), false);
                any_failed = true;
            }
        }
        any_failed
    }

    fn failed_follower(&self, node: &Node) -> Option<Failure> {
        let (follower, _) = self.followers_of(node).find(|&(follower, dependency)| {
            follower.failure.is_some()
                && (dependency == Dependency::Needed
                    || dependency == Dependency::Pushed && !self.leaves_anyway(&follower.step))
        })?;
        Some(Failure::Needs(follower.step.thing, follower.step.start))
    }

    fn obstruction(&self, node: &Node, world: &World) -> Option<Failure> {
        let to = node.step.to.filter(|&to| world.tags_at(to).has(SOLID))?;
        // Where a thing's own move has just failed, the push takes over in the next round.
        let may_be_pushed = |id| {
            self.followers_of(node).any(|(follower, dependency)| {
                dependency == Dependency::Pushed && follower.step.thing == id && follower.failure.is_none()
            })
        };
        let stays = |id| self.live_moves_of(id).next().is_none() && !may_be_pushed(id);
        let is_barred = world.ground(to).has(SOLID) || world.solids_at(to, node.step.height).any(stays);
        if is_barred { Some(Failure::Obstructed) } else { None }
    }

    /// Fails a thing pulled two ways, and solids that meet head on or want one cell. Returns whether any failed.
    fn fail_clashes(&mut self, world: &World) -> bool {
        if self.nodes.len() < 2 {
            return false;
        }
        let is_solid = |id: ThingId| world[id].tags.has(SOLID);
        let mut clashes = std::mem::take(&mut self.clashes);
        self.claims.clear();
        for (node, index) in self.nodes.iter().zip(0..).filter(|(node, _)| node.live) {
            let Move { thing, to: Some(to), dir, height, jump, .. } = node.step else { continue };
            if self.live_moves_of(thing).count() > 1 {
                clashes.push((index, Failure::TwoWays));
            }
            if is_solid(thing) {
                // A leap passes over whatever comes the other way.
                let is_oncoming = |other: &Move| other.start == dir.back() && other.jump.or(jump).is_none();
                let oncoming =
                    world.solids_at(to, height).find(|&id| self.live_moves_of(id).any(is_oncoming));
                clashes.extend(oncoming.map(|id| (index, Failure::HeadOn(id))));
                self.claims.push((to, index));
            }
        }
        self.claims.sort_unstable();
        for claims in self.claims.chunk_by(|a, b| a.0 == b.0).filter(|claims| claims.len() > 1) {
            let steps = || claims.iter().map(|&(_, index)| (index, &self.nodes[index as usize].step));
            for (index, step) in steps() {
                let rival = steps().find(|&(other, rival)| other != index && rival.height.meets(step.height));
                clashes.extend(rival.map(|(_, rival)| (index, Failure::Contested(rival.thing))));
            }
        }
        let any_failed = !clashes.is_empty();
        for (index, failure) in clashes.drain(..) {
            self.nodes[index as usize].failure.get_or_insert(failure);
        }
        self.clashes = clashes;
        any_failed
    }
}
