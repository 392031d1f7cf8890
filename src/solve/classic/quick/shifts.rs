//! The shifts that a position offers, each with how it would leave the board.

use super::blocking::Blocking;
use super::deadlocks::Deadlocks;
use super::packing::{Packed, Packing};
use crate::solve::classic::board::{Board, Mode, SIDES, Shift, Square};
use crate::solve::classic::bound::{Distances, Matching};
use crate::solve::classic::carry::Floor;
use crate::solve::classic::position::{Position, Walks};
use crate::solve::classic::{corral, freeze};
use crate::solve::limits::Budget;

/// Measures of how far a position is from solved. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    pub unpacked: u16,
    /// How many the boxes cut the floor into.
    pub areas: u16,
    /// Boxes that packing will shut in, that stand in passages, and that keep others from the targets.
    pub shut_in: u16,
    pub narrow: u16,
    pub blockings: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct Successor {
    pub shift: Shift,
    pub features: Features,
    pub pushes: u16,
    /// On the pushes that are still needed after it.
    pub bound: u32,
}

/// The tables and buffers that all pushing searches share, or all pulling ones.
pub struct Context<'a> {
    pub board: &'a Board,
    pub mode: Mode,
    pub budget: &'a Budget<'a>,
    /// How much has been done, in boxes looked at.
    pub work: usize,
    distances: &'a Distances,
    is_target: Vec<bool>,
    blocking: Blocking,
    deadlocks: Deadlocks,
    floor: Floor,
    matching: Matching,
    packed: Packed,
    blockings: Vec<u16>,
}

impl<'a> Context<'a> {
    /// Builds the tables for pushing or for pulling. `None` if the budget runs out.
    pub fn new(board: &'a Board, mode: Mode, distances: &'a Distances, budget: &'a Budget) -> Option<Self> {
        let (blocking, is_target) =
            (Blocking::new(board, mode, &distances.live, budget)?, board.mask(board.ends(mode).1));
        let (deadlocks, floor, matching, packed, blockings) = Default::default();
        Some(Self {
            board,
            mode,
            budget,
            work: 0,
            distances,
            is_target,
            blocking,
            deadlocks,
            floor,
            matching,
            packed,
            blockings,
        })
    }

    pub fn bytes(&self) -> usize {
        Distances::bytes(self.board) + self.blocking.bytes() + self.deadlocks.bytes()
    }

    /// By square: whether a box there can still reach a target. `None` if frozen or fenced boxes have lost the level.
    pub fn live(&mut self, position: &Position, walks: &Walks) -> Option<Vec<bool>> {
        self.work += 1;
        if self.mode == Mode::Pull {
            return Some(self.distances.live.clone());
        }
        let live = freeze::still_live(self.board, &self.distances.live, &position.boxes)?;
        let is_lost = self.deadlocks.is_lost(self.board, &self.distances.live, position, walks);
        self.work += std::mem::take(&mut self.deadlocks.work) / 2;
        (!is_lost).then_some(live)
    }

    /// Lists a position's features and its shifts, or `None` for a dead end. `can_wait` marks the parking squares.
    pub fn successors(
        &mut self,
        position: &mut Position,
        walks: &Walks,
        packing: &Packing,
        can_wait: &[bool],
    ) -> Option<(Features, Vec<Successor>)> {
        let live = self.live(position, walks)?;
        let Self {
            board,
            mode,
            distances,
            budget,
            ref mut floor,
            ref mut matching,
            ref blocking,
            ref mut packed,
            ref mut blockings,
            ..
        } = *self;
        let movable = if mode == Mode::Push {
            corral::urgent_boxes(board, position, walks, &live)
        } else {
            position.boxes.clone()
        };
        if movable.is_empty() {
            return None;
        }
        matching.solve(board, distances, position, budget)?;
        blocking.count(&position.boxes, blockings);
        let counts = |square: Square| {
            [!can_wait[square], blocking.is_narrow[square]].map(|is| u16::from(is && !self.is_target[square]))
        };
        let [shut_in, narrow] =
            [0, 1].map(|which| position.boxes.iter().map(|&square| counts(square)[which]).sum::<u16>());
        let pairs = position.boxes.iter().map(|&square| u32::from(blockings[square])).sum::<u32>() / 2;
        let (mut here, mut successors) = (None, Vec::new());
        for (index, &from) in position.boxes.iter().enumerate() {
            let blocked = &mut position.blocked;
            let can_start = |side| {
                let (to, player) = mode.step(board, from, side);
                walks.reach(board.next[from][side])
                    && live[to]
                    && !blocked[to]
                    && (player == from || !blocked[player])
            };
            if !SIDES.into_iter().any(can_start) || !movable.contains(&from) {
                continue;
            } else if budget.is_spent() {
                return None;
            }
            self.work += 1;
            matching.lift(index);
            blocked[from] = false;
            floor.survey(board, blocked);
            floor.carry(board, mode, &[from], |square| walks.reach(square), &live);
            packing.measure(blocked, packed);
            for dest in &floor.destinations {
                let (to, [was_shut_in, was_narrow]) = (dest.square, counts(from));
                let features = Features {
                    unpacked: (packing.length() - packed.with(to)) as u16,
                    areas: floor.areas_with(board, to) as u16,
                    shut_in: shut_in - was_shut_in + counts(to)[0],
                    narrow: narrow - was_narrow + counts(to)[1],
                    blockings: (pairs - u32::from(blockings[from])
                        + u32::from(blockings[to] - blocking.between(from, to)))
                        as u16,
                };
                if dest.pushes == 0 {
                    here = Some(features);
                } else if let Some(bound) = matching.with(distances, to, dest.side) {
                    successors.push(Successor {
                        shift: Shift::new(from, to, board.next[to][dest.side]),
                        features,
                        pushes: dest.pushes,
                        bound,
                    });
                }
            }
            blocked[from] = true;
        }
        Some((here?, successors))
    }
}
