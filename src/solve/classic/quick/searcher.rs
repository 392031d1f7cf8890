//! One search through feature space, after Shoham and Schaeffer's FESS.
//!
//! Positions are grouped by how many boxes are packed and how many areas the boxes cut the floor into,
//! and the groups take turns, so no one kind of progress can lead the whole search astray. Within a
//! group, the next shift is the one with the least weight behind it. None is ever dropped.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound::{Excluded, Unbounded};

use super::packing::Packing;
use super::parking::Leaving;
use super::shifts::{Context, Features, Successor};
use crate::solve::classic::board::{Mode, Shift};
use crate::solve::classic::position::Position;
use crate::solve::classic::tree::{Key, Node, Tree};

/// Ranks the positions that it likes, the lowest first.
type Advisor<'a> = &'a dyn Fn(&Features) -> Option<u16>;

/// How many of an advisor's choices are looked at for a dead end.
const ADVISORS_TRIES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    pub mode: Mode,
    pub order: Order,
    /// Whether positions are also grouped by how many boxes the packing would shut in.
    pub by_shut_in: bool,
    /// This strategy's share of the work, relative to the others.
    pub share: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// For scattered targets: a loose order, few advisors, and the lower bound to break ties.
    Layered,
    /// For goal rooms: a strict plan, and a position that is worse than one before it is still work on that one.
    Staged(Leaving),
}

type Group = [u16; 3];

/// A shift that is yet to be tried. The least goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The total weight of the shifts that lead here. One that an advisor chose weighs nothing.
    weight: u16,
    features: Features,
    tie: u32,
    parent: Node,
    shift: Shift,
}

pub struct Searcher {
    pub strategy: Strategy,
    packing: Packing,
    can_wait: Vec<bool>,
    pub tree: Tree,
    /// None is empty.
    groups: BTreeMap<Group, BinaryHeap<Reverse<Candidate>>>,
    /// The group whose turn was last.
    turn: Group,
    /// How many candidates there is room for in all.
    room: usize,
    pub work: usize,
    /// The last position that was visited.
    pub key: Key,
}

impl Searcher {
    /// Starts a search with a strategy. `None` if the budget runs out.
    pub fn new(context: &mut Context, strategy: Strategy) -> Option<Self> {
        let Context { board, mode, budget, .. } = *context;
        let packing = match strategy.order {
            Order::Layered => Packing::layered(board, mode, budget)?,
            Order::Staged(leaving) => Packing::staged(board, mode, leaving, budget)?,
        };
        let (can_wait, tree, (groups, key)) =
            (packing.parking_squares(board, mode), Tree::new(board), Default::default());
        let mut searcher =
            Self { strategy, packing, can_wait, tree, groups, turn: [u16::MAX; 3], room: 0, work: 0, key };
        let start = Position::new(board, board.ends(mode).0.to_vec(), board.player);
        // The player may end in any area.
        for player in if mode == Mode::Push { vec![board.player] } else { start.areas(board) } {
            searcher.visit(context, Position { player, ..start.clone() }, None, 0);
            if budget.is_spent() {
                return None;
            }
        }
        Some(searcher)
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.room * size_of::<Candidate>()
    }

    /// Visits one new position, whose key it leaves in `key`. `None` if there are no more, or time is up.
    pub fn advance(&mut self, context: &mut Context) -> Option<Node> {
        while !context.budget.is_spent() {
            let later = self.groups.range((Excluded(self.turn), Unbounded));
            self.turn = *later.chain(&self.groups).next()?.0;
            let group = self.groups.get_mut(&self.turn)?;
            let Reverse(Candidate { weight, parent, shift, .. }) = group.pop()?;
            if group.is_empty() {
                self.room -= group.capacity();
                self.groups.remove(&self.turn);
            }
            let mut position = self.tree.position(context.board, parent);
            position.apply(shift);
            let node = self.visit(context, position, Some((parent, shift)), weight);
            self.work += 1 + std::mem::take(&mut context.work);
            if node.is_some() {
                return node;
            }
        }
        None
    }

    /// Stores a position and queues its shifts, unless it is known.
    fn visit(
        &mut self,
        context: &mut Context,
        mut position: Position,
        link: Option<(Node, Shift)>,
        weight: u16,
    ) -> Option<Node> {
        let walks = position.walks(context.board);
        self.key.set(&position.boxes, walks.first);
        if self.tree.find(&self.key).is_some() {
            return None;
        }
        let node = self.tree.add(&self.key, link);
        let Some((here, successors)) =
            context.successors(&mut position, &walks, &self.packing, &self.can_wait)
        else {
            return Some(node);
        };
        let mut candidates = self.weigh(here, &successors, node, weight);
        self.advise(context, &position, here, &mut candidates, weight);
        if !candidates.is_empty() {
            let own = [here.unpacked, if self.strategy.by_shut_in { here.shut_in } else { 0 }, here.areas];
            let group =
                self.groups.entry(if self.is_staged() { own.min(self.turn) } else { own }).or_default();
            self.room -= group.capacity();
            group.extend(candidates.into_iter().map(Reverse));
            self.room += group.capacity();
        }
        Some(node)
    }

    fn is_staged(&self) -> bool {
        self.strategy.order != Order::Layered
    }

    /// Makes weighted candidates of shifts. One weighs more the lower it ranks among its box's, and the more harm it does.
    fn weigh(&self, here: Features, successors: &[Successor], parent: Node, weight: u16) -> Vec<Candidate> {
        let candidate = |&Successor { shift, features, pushes, bound }: &Successor| match self.is_staged() {
            true => Candidate { weight, features, tie: pushes.into(), parent, shift },
            false => Candidate {
                weight,
                features: Features { shut_in: 0, narrow: 0, blockings: 0, ..features },
                tie: bound,
                parent,
                shift,
            },
        };
        let mut candidates: Vec<_> = successors.iter().map(candidate).collect();
        for of_box in candidates.chunk_by_mut(|a, b| a.shift.squares()[0] == b.shift.squares()[0]) {
            of_box.sort_unstable();
            for (rank, it) in (1_usize..).zip(of_box) {
                let harm = it.features.areas.saturating_sub(here.areas).min(2)
                    + u16::from(it.features.unpacked > here.unpacked);
                it.weight =
                    weight.saturating_add(1 + if self.is_staged() { rank.ilog2() as u16 + harm } else { 0 });
            }
        }
        candidates
    }

    /// Lets the best shift for each kind of progress keep its parent's weight, unless it is plainly fatal.
    fn advise(
        &self,
        context: &mut Context,
        position: &Position,
        here: Features,
        candidates: &mut Vec<Candidate>,
        weight: u16,
    ) {
        let keeps = |it: &Features| it.unpacked <= here.unpacked && it.areas <= here.areas;
        let advisors: [Advisor; 5] = [
            &|it| (it.unpacked < here.unpacked).then_some(0),
            &|it| (it.areas < here.areas).then_some(it.areas),
            &|it| (keeps(it) && it.shut_in < here.shut_in).then_some(0),
            &|it| (keeps(it) && it.narrow < here.narrow).then_some(0),
            &|it| (keeps(it) && it.blockings < here.blockings).then_some(it.blockings),
        ];
        for advisor in &advisors[..if self.is_staged() { 5 } else { 2 }] {
            for attempt in 0..=ADVISORS_TRIES {
                let ranked = candidates
                    .iter()
                    .enumerate()
                    .filter_map(|(at, it)| Some((advisor(&it.features)?, it.features, it.tie, at)));
                let Some((.., at)) = ranked.min() else { break };
                if context.mode == Mode::Push && candidates[at].weight > weight && attempt < ADVISORS_TRIES {
                    let mut next = position.clone();
                    next.apply(candidates[at].shift);
                    if context.live(&next, &next.walks(context.board)).is_none() {
                        candidates.swap_remove(at);
                        continue;
                    }
                }
                candidates[at].weight = weight;
                break;
            }
        }
    }
}
