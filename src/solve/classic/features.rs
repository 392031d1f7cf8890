//! The quick search, for any solution: through feature space, from both ends at once.
//!
//! Positions are grouped by how many boxes are packed and how many areas the boxes cut the floor into,
//! and the groups take turns, so no one kind of progress can lead the whole search astray. Within a
//! group, the next shift is the one with the fewest unadvised shifts behind it. None is ever dropped.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound::{Excluded, Unbounded};

use super::board::{Board, SIDES, Shift, Way};
use super::bound::{Distances, Matching};
use super::carry::Floor;
use super::packing::Packing;
use super::position::{Position, Walks};
use super::tree::{Key, Node, Tree};
use super::{Failure, corral, freeze};
use crate::solve::limits::Watch;

/// How many times as much work the search from the start does as that from the goals.
const FORWARD_SHARE: usize = 3;

/// How a position looks. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Features {
    unpacked: u16,
    areas: u16,
}

/// A shift that is yet to be tried. The least goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// How many of the shifts on the way here were not advised.
    weight: u16,
    features: Features,
    bound: u32,
    parent: Node,
    shift: Shift,
}

/// The search from one end.
struct Front<'a> {
    board: &'a Board,
    way: Way,
    distances: &'a Distances,
    watch: &'a Watch<'a>,
    packing: Packing,
    tree: Tree,
    /// By the features of the position that they start from. None is empty.
    groups: BTreeMap<Features, BinaryHeap<Reverse<Candidate>>>,
    /// The group whose turn was last.
    turn: Features,
    /// How many candidates there are in all.
    waiting: usize,
    /// How much it has done, in boxes looked at.
    work: usize,
    key: Key,
    floor: Floor,
    matching: Matching,
}

pub fn search(board: &Board, distances: &Distances, watch: &Watch) -> Result<Vec<Shift>, Failure> {
    let backwards = Distances::new(board, Way::Pull, watch).ok_or(Failure::GaveUp)?;
    let mut ahead = Front::new(board, Way::Push, distances, watch).ok_or(Failure::GaveUp)?;
    let mut behind = Front::new(board, Way::Pull, &backwards, watch).ok_or(Failure::GaveUp)?;
    ahead.visit(Position::new(board, board.boxes.clone(), board.player), None, 0);
    // The player may end in any area.
    let mut end = Position::new(board, board.goals.clone(), board.player);
    let mut seen = end.blocked.clone();
    while let Some(player) = seen.iter().position(|seen| !seen) {
        end.player = player;
        seen.iter_mut().zip(end.walks(board).steps).for_each(|(seen, steps)| *seen |= steps.is_some());
        behind.visit(end.clone(), None, 0);
        if watch.is_over() {
            return Err(Failure::GaveUp);
        }
    }
    loop {
        let is_forward = ahead.work <= behind.work * FORWARD_SHARE;
        let (front, other) = if is_forward { (&mut ahead, &behind) } else { (&mut behind, &ahead) };
        let node = front.advance().ok_or_else(|| Failure::exhausted(watch))?;
        if let Some(twin) = other.tree.find(&front.key) {
            let (first, second) = if is_forward { (node, twin) } else { (twin, node) };
            return Ok(ahead.tree.path_to(first).into_iter().chain(behind.tree.path_from(second)).collect());
        }
        if !watch.report(1, ahead.bytes() + behind.bytes()) {
            return Err(Failure::GaveUp);
        }
    }
}

impl<'a> Front<'a> {
    fn new(board: &'a Board, way: Way, distances: &'a Distances, watch: &'a Watch) -> Option<Self> {
        Some(Self {
            board,
            way,
            distances,
            watch,
            packing: Packing::new(board, way, watch)?,
            tree: Tree::new(board),
            groups: BTreeMap::new(),
            turn: Features::default(),
            waiting: 0,
            work: 0,
            key: Key::default(),
            floor: Floor::default(),
            matching: Matching::default(),
        })
    }

    fn bytes(&self) -> usize {
        Distances::bytes(self.board) + self.tree.bytes() + self.waiting * size_of::<Candidate>()
    }

    /// Visits one new position, whose key it leaves in `key`. `None` if there are no more, or time is up.
    fn advance(&mut self) -> Option<Node> {
        while !self.watch.is_over() {
            let later = self.groups.range((Excluded(self.turn), Unbounded));
            self.turn = *later.chain(&self.groups).next()?.0;
            let group = self.groups.get_mut(&self.turn)?;
            let Reverse(Candidate { weight, parent, shift, .. }) = group.pop()?;
            self.waiting -= 1;
            if group.is_empty() {
                self.groups.remove(&self.turn);
            }
            let mut position = self.tree.position(self.board, parent);
            position.apply(shift);
            if let Some(node) = self.visit(position, Some((parent, shift)), weight) {
                return Some(node);
            }
        }
        None
    }

    /// Stores a position and queues its shifts, unless it is known.
    fn visit(&mut self, mut position: Position, link: Option<(Node, Shift)>, weight: u16) -> Option<Node> {
        let walks = position.walks(self.board);
        self.key.set(&position.boxes, walks.first);
        self.work += 1;
        if self.tree.find(&self.key).is_some() {
            return None;
        }
        let node = self.tree.add(&self.key, link);
        if let Some((here, mut candidates)) =
            self.candidates(&mut position, &walks, node, weight.saturating_add(1))
        {
            advise(here, &mut candidates, weight);
            self.waiting += candidates.len();
            self.groups.entry(here).or_default().extend(candidates.into_iter().map(Reverse));
        }
        Some(node)
    }

    /// A position's features and shifts, or `None` if it is a dead end.
    fn candidates(
        &mut self,
        position: &mut Position,
        walks: &Walks,
        parent: Node,
        weight: u16,
    ) -> Option<(Features, Vec<Candidate>)> {
        let board = self.board;
        let (live, movable) = match self.way {
            Way::Push => {
                let live = freeze::still_live(board, &self.distances.live, &position.boxes)?;
                let movable = corral::urgent_boxes(board, position, walks, &live);
                (live, movable)
            }
            Way::Pull => (self.distances.live.clone(), position.boxes.clone()),
        };
        if movable.is_empty() {
            return None;
        }
        self.matching.solve(board, self.distances, position, self.watch)?;
        let (mut here, mut candidates) = (None, Vec::new());
        for (index, &from) in position.boxes.iter().enumerate() {
            let blocked = &mut position.blocked;
            let can_start = |side| {
                let (to, player) = self.way.step(board, from, side);
                walks.reach(board.next[from][side])
                    && live[to]
                    && !blocked[to]
                    && (player == from || !blocked[player])
            };
            if !SIDES.into_iter().any(can_start) || !movable.contains(&from) {
                continue;
            } else if self.watch.is_over() {
                return None;
            }
            self.work += 1;
            self.matching.lift(index);
            blocked[from] = false;
            self.floor.survey(board, blocked);
            self.floor.carry(board, self.way, from, |square| walks.reach(square), &live);
            for stop in &self.floor.stops {
                let packed = self.packing.packed(|square| blocked[square] || square == stop.square);
                let areas = self.floor.areas_with(board, stop.square);
                let features =
                    Features { unpacked: (board.goals.len() - packed) as u16, areas: areas as u16 };
                if stop.pushes == 0 {
                    here = Some(features);
                } else if let Some(bound) = self.matching.with(self.distances, stop.square, stop.side) {
                    let shift = Shift::new(from, stop.square, board.next[stop.square][stop.side]);
                    candidates.push(Candidate { weight, features, bound, parent, shift });
                }
            }
            blocked[from] = true;
        }
        here.zip((!candidates.is_empty()).then_some(candidates))
    }
}

/// Lets the best shift for each kind of progress keep its parent's weight.
fn advise(here: Features, candidates: &mut [Candidate], weight: u16) {
    let packs = candidates.iter_mut().filter(|it| it.features.unpacked < here.unpacked);
    if let Some(best) = packs.min_by_key(|it| (it.features, it.bound)) {
        best.weight = weight;
    }
    let opens = candidates.iter_mut().filter(|it| it.features.areas < here.areas);
    if let Some(best) = opens.min_by_key(|it| (it.features.areas, it.features.unpacked, it.bound)) {
        best.weight = weight;
    }
}
