//! Fences that can never be opened. Each is tried once by a small search with no other boxes, and remembered.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::solve::classic::board::{Board, Mode, SIDES, Square, WALL};
use crate::solve::classic::freeze;
use crate::solve::classic::position::{Position, Walks, flood};

/// The most boxes of a fence, and the most positions that its search looks at.
const MOST_BOXES: usize = 12;
const MOST_POSITIONS: usize = 40;

#[derive(Default)]
pub struct Deadlocks {
    /// By a fence's boxes, a square behind it and the player's area: whether it is fatal.
    known: FxHashMap<Vec<u16>, bool>,
    /// How many positions its searches have looked at.
    pub work: usize,
}

impl Deadlocks {
    /// Whether some boxes round an area that the player cannot enter prove a position lost.
    pub fn is_lost(&mut self, board: &Board, live: &[bool], position: &Position, walks: &Walks) -> bool {
        let (mut seen, mut area) = (position.blocked.clone(), Vec::new());
        for square in 1..board.size() {
            if seen[square] || walks.reach(square) {
                continue;
            }
            flood(board, square, &mut seen, &mut area);
            let mut fence: Vec<_> = area
                .iter()
                .flat_map(|&square| board.next[square])
                .filter(|&next| next != WALL && position.blocked[next])
                .collect();
            fence.sort_unstable();
            fence.dedup();
            if fence.len() <= MOST_BOXES && self.is_fatal(board, live, &fence, &area, position.player) {
                return true;
            }
        }
        false
    }

    pub fn bytes(&self) -> usize {
        self.known.len() * 96
    }

    fn is_fatal(
        &mut self,
        board: &Board,
        live: &[bool],
        fence: &[Square],
        area: &[Square],
        player: Square,
    ) -> bool {
        let start = Position::new(board, fence.to_vec(), player);
        let mut outside = Vec::new();
        flood(board, player, &mut start.blocked.clone(), &mut outside);
        let key: Vec<_> =
            fence.iter().chain([&area[0]]).chain(outside.iter().min()).map(|&square| square as u16).collect();
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let is_fatal = self.search(board, live, start, area);
        self.known.insert(key, is_fatal);
        is_fatal
    }

    /// Whether the boxes can neither all be put on goals nor let the player in. One that gets well away is dropped.
    fn search(&mut self, board: &Board, live: &[bool], start: Position, area: &[Square]) -> bool {
        let is_goal = board.mask(&board.goals);
        let mut is_near = board.mask(area);
        for square in start.boxes.iter().flat_map(|&square| board.next[square].into_iter().chain([square])) {
            is_near[square] = true;
        }
        let (mut open, mut seen, mut reached) =
            (vec![(start.boxes, start.player)], FxHashSet::default(), Vec::new());
        while let Some((boxes, player)) = open.pop() {
            let position = Position::new(board, boxes, player);
            let mut marked = position.blocked.clone();
            flood(board, player, &mut marked, &mut reached);
            let reach = |square: Square| marked[square] && !position.blocked[square];
            self.work += 1;
            if !seen.insert((position.boxes.clone(), reached.iter().min().copied()))
                || freeze::has_stray(board, live, &position.boxes, &is_goal)
            {
                continue;
            }
            let is_open =
                area.iter().all(|&square| marked[square]) && area.iter().any(|&square| reach(square));
            if is_open || position.boxes.iter().all(|&square| is_goal[square]) || seen.len() > MOST_POSITIONS
            {
                return false;
            }
            for (index, &from) in position.boxes.iter().enumerate() {
                for side in SIDES.into_iter().filter(|&side| reach(board.next[from][side])) {
                    let (to, player) = Mode::Push.step(board, from, side);
                    if live[to] && !position.blocked[to] {
                        let mut boxes = position.boxes.clone();
                        boxes.remove(index);
                        if is_near[to] {
                            boxes.insert(boxes.partition_point(|&other| other < to), to);
                        }
                        open.push((boxes, player));
                    }
                }
            }
        }
        true
    }
}
