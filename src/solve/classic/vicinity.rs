//! Shortens a solution: finds the cheapest way through the arrangements of boxes that are near those on its own way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Mode, SIDES, Shift, Side, Square, WALL, opposite};
use super::position::Position;
use super::route::walk_and_push;
use crate::solve::Metric;
use crate::solve::limits::Budget;

/// A box's square, and the player's side of it.
pub type Push = (Square, Side);

/// To how many of the nearest squares one box is moved, and a second; and the most pushes in one stretch.
/// Each is tried once those before it gain nothing.
const REACHES: [(usize, usize, usize); 9] = [
    (0, 0, 9999),
    (4, 0, 200),
    (16, 0, 120),
    (999, 0, 80),
    (999, 0, 250),
    (8, 4, 60),
    (30, 6, 60),
    (999, 10, 50),
    (999, 999, 30),
];
/// The most arrangements near one stretch. A stretch that has more is cut short.
const MOST_ARRANGEMENTS: usize = 1_500_000;
/// What each is reckoned to take, with its part of the search, in bytes.
const ARRANGEMENT_BYTES: usize = 100;

/// The pushes that some steps make, if those win.
pub fn pushes_of(board: &Board, steps: impl Iterator<Item = Side>) -> Option<Vec<Push>> {
    let (mut position, mut pushes) = (Position::new(board, board.boxes.clone(), board.player), Vec::new());
    for side in steps {
        let next = board.next[position.player][side];
        if !position.blocked[next] {
            position.player = next;
        } else if next != WALL && !position.blocked[board.next[next][side]] {
            position.apply(Shift::new(next, board.next[next][side], next));
            pushes.push((next, opposite(side)));
            if board.goals.iter().all(|&goal| position.blocked[goal]) {
                return Some(pushes);
            }
        }
    }
    None
}

/// The steps that make some pushes, up to the win.
pub fn steps_of(board: &Board, pushes: &[Push]) -> Option<Vec<Side>> {
    let (mut position, mut steps) = (Position::new(board, board.boxes.clone(), board.player), Vec::new());
    let has_won = |&push: &Push| {
        walk_and_push(board, &mut position, push, &mut steps);
        board.goals.iter().all(|&goal| position.blocked[goal])
    };
    pushes.iter().any(has_won).then_some(steps)
}

/// Shortens a solution until searching further from it gains nothing, or the budget runs out.
pub fn shorten(board: &Board, mut pushes: Vec<Push>, metric: Metric, budget: &Budget) -> Vec<Push> {
    let live = board.range(Mode::Pull, &board.goals, &board.mask(&[]));
    let search =
        Search { board, live, metric, budget, keys: (0..board.size() as u64).map(scrambled).collect() };
    let (mut reach, mut round) = (0, 0);
    while !budget.is_spent()
        && let Some(&(first, second, length)) = REACHES.get(reach)
    {
        let (mut position, mut start, mut has_gained) =
            (Position::new(board, board.boxes.clone(), board.player), 0, false);
        round += 1;
        while start < pushes.len() && !budget.is_spent() {
            // The stretches overlap, and begin elsewhere in each round.
            let wanted = if start == 0 { length - length * (round % 3) / 4 } else { length };
            let (near, covered) =
                search.near(&position, &pushes[start..pushes.len().min(start + wanted)], first, second);
            let (mut end, is_last) = (start + covered, start + covered == pushes.len());
            if let Some(better) = search.cheapest(&position, &pushes[start..end], is_last, &near) {
                let count = better.len();
                pushes.splice(start..end, better);
                (end, has_gained) = (start + count, true);
            }
            let next = if is_last { end } else { end - (end - start) / 4 };
            for &push in &pushes[start..next] {
                apply_push(board, &mut position, push);
            }
            start = next;
        }
        reach = if has_gained && reach > 2 { 2 } else { reach + usize::from(!has_gained || reach == 0) };
    }
    pushes
}

fn apply_push(board: &Board, position: &mut Position, (from, side): Push) {
    position.apply(Shift::new(from, board.next[from][opposite(side)], from));
}

fn scrambled(seed: u64) -> u64 {
    (0..3).fold(seed + 1, |bits, _| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

struct Search<'a> {
    board: &'a Board,
    live: Vec<bool>,
    metric: Metric,
    budget: &'a Budget<'a>,
    /// By square: a random number. An arrangement's key is the sum of its boxes'. A clash could only cost a shortening,
    /// since every push is made on the real boxes and the outcome is replayed.
    keys: Vec<u64>,
}

/// A position right after a push.
struct Node {
    key: u64,
    parent: u32,
    push: (u16, u8),
    /// Where its boxes are in the store, once it has been expanded.
    boxes: u32,
}

impl Search<'_> {
    fn key(&self, boxes: &[Square]) -> u64 {
        boxes.iter().fold(0, |key, &square| key ^ self.keys[square])
    }

    /// The arrangements near those of a stretch, and how many of its pushes they cover.
    fn near(
        &self,
        start: &Position,
        stretch: &[Push],
        first: usize,
        second: usize,
    ) -> (FxHashSet<u64>, usize) {
        let (board, mut position, mut near) = (self.board, start.clone(), FxHashSet::default());
        let most = MOST_ARRANGEMENTS.min(self.budget.limits.memory / ARRANGEMENT_BYTES);
        // Boxes that the stretch leaves alone are left alone.
        let mut movers = vec![false; start.boxes.len()];
        for &push in stretch {
            for (&square, moves) in position.boxes.iter().zip(&mut movers) {
                *moves |= square == push.0;
            }
            apply_push(board, &mut position, push);
        }
        let mut around: FxHashMap<Square, Vec<Square>> = FxHashMap::default();
        position = start.clone();
        for done in 0..=stretch.len() {
            let key = self.key(&position.boxes);
            let mut changes = |square: Square, count: usize| -> Vec<u64> {
                let nearest = around.entry(square).or_insert_with(|| self.nearest(square, first));
                nearest
                    .iter()
                    .take(count)
                    .filter(|&&to| !position.blocked[to])
                    .map(|&to| self.keys[square] ^ self.keys[to])
                    .collect()
            };
            let moving = position.boxes.iter().zip(&movers).filter(|(_, moves)| **moves);
            let moving: Vec<_> =
                moving.map(|(&square, _)| (changes(square, first), changes(square, second))).collect();
            near.insert(key);
            for (index, (far, _)) in moving.iter().enumerate() {
                near.extend(far.iter().map(|change| key ^ change));
                for (_, (_, close)) in moving
                    .iter()
                    .enumerate()
                    .filter(|(other, _)| *other != index && near.len() < most)
                    .collect::<Vec<_>>()
                {
                    near.extend(far.iter().flat_map(|one| close.iter().map(move |other| key ^ one ^ other)));
                }
            }
            if done == stretch.len() || done > 0 && (near.len() >= most || self.budget.is_spent()) {
                return (near, done);
            }
            apply_push(board, &mut position, stretch[done]);
        }
        (near, stretch.len())
    }

    /// The live squares nearest to one, without it.
    fn nearest(&self, square: Square, count: usize) -> Vec<Square> {
        let (mut seen, mut found, mut done) = (self.board.mask(&[WALL, square]), vec![square], 0);
        while found.len() <= count
            && let Some(&from) = found.get(done)
        {
            done += 1;
            found.extend(
                self.board.next[from]
                    .into_iter()
                    .filter(|&next| self.live[next] && !std::mem::replace(&mut seen[next], true)),
            );
        }
        found.split_off(1)
    }

    fn cost(&self, walk: u16) -> u64 {
        let moves = u64::from(walk) + 1;
        if self.metric == Metric::Moves { (moves << 32) + 1 } else { (1 << 32) + moves }
    }

    /// A cheaper way to where a stretch ends, by Dijkstra's method. After the last, the player may be anywhere.
    fn cheapest(
        &self,
        start: &Position,
        stretch: &[Push],
        is_last: bool,
        near: &FxHashSet<u64>,
    ) -> Option<Vec<Push>> {
        let (board, count, mut end, mut limit) = (self.board, start.boxes.len(), start.clone(), 0);
        for &(from, side) in stretch {
            limit += self.cost(end.walks(board).steps[board.next[from][side]]?);
            apply_push(board, &mut end, (from, side));
        }
        let end_key = self.key(&end.boxes);
        let mut nodes =
            vec![Node { key: self.key(&start.boxes), parent: 0, push: (start.player as u16, 0), boxes: 0 }];
        let mut store: Vec<u16> = start.boxes.iter().map(|&square| square as u16).collect();
        let (mut open, mut costs) = (BinaryHeap::from([Reverse((0, 0_u32))]), FxHashMap::default());
        let (mut steps, mut queue, mut wanted) = (vec![0; board.size()], Vec::new(), Vec::new());
        const FREE: u16 = u16::MAX - 1;
        const TAKEN: u16 = u16::MAX;
        let mut expanded = 0_usize;
        while let Some(Reverse((cost, at))) = open.pop() {
            let Node { key, parent, push: (from, side), .. } = nodes[at as usize];
            let player = Square::from(from);
            if costs.get(&(key ^ self.keys[player].rotate_left(17))).is_some_and(|&known| known < cost) {
                continue;
            } else if key == end_key && (is_last || player == end.player) {
                let path = std::iter::successors(Some(at), |&at| Some(nodes[at as usize].parent))
                    .take_while(|&at| at > 0);
                let mut pushes: Vec<_> = path
                    .map(|at| nodes[at as usize].push)
                    .map(|(from, side)| (from.into(), side.into()))
                    .collect();
                pushes.reverse();
                return Some(pushes);
            }
            expanded += 1;
            if expanded.is_multiple_of(256)
                && !self.budget.report(256, near.len() * 16 + nodes.len() * 64 + store.len() * 2)
            {
                return None;
            }
            if at > 0 {
                let (old, new, to) = (
                    nodes[parent as usize].boxes as usize,
                    store.len(),
                    board.next[player][opposite(side.into())],
                );
                store.extend_from_within(old..old + count);
                for square in store[new..].iter_mut().filter(|square| **square == from) {
                    *square = to as u16;
                }
                nodes[at as usize].boxes = new as u32;
            }
            let boxes = &store[nodes[at as usize].boxes as usize..][..count];
            steps.fill(FREE);
            for square in boxes.iter().map(|&square| Square::from(square)).chain([WALL]) {
                steps[square] = TAKEN;
            }
            wanted.clear();
            for (from, side) in
                boxes.iter().flat_map(|&square| SIDES.map(|side| (Square::from(square), side)))
            {
                let to = board.next[from][opposite(side)];
                let next = key ^ self.keys[from] ^ self.keys[to];
                if steps[to] == FREE
                    && steps[board.next[from][side]] == FREE
                    && self.live[to]
                    && near.contains(&next)
                {
                    wanted.push((from, side, next));
                }
            }
            queue.clear();
            queue.extend((!wanted.is_empty()).then_some(player));
            steps[player] = 0;
            let mut done = 0;
            while let Some(&square) = queue.get(done) {
                done += 1;
                for next in board.next[square] {
                    if steps[next] == FREE {
                        steps[next] = steps[square] + 1;
                        queue.push(next);
                    }
                }
            }
            for &(from, side, key) in
                wanted.iter().filter(|&&(from, side, _)| steps[board.next[from][side]] < FREE)
            {
                let cost = cost + self.cost(steps[board.next[from][side]]);
                let known = costs.entry(key ^ self.keys[from].rotate_left(17)).or_insert(limit);
                if cost < *known {
                    *known = cost;
                    open.push(Reverse((cost, nodes.len() as u32)));
                    nodes.push(Node { key, parent: at, push: (from as u16, side as u8), boxes: 0 });
                }
            }
        }
        None
    }
}
