//! Boxes that hold one another in place for good.

use super::board::{Board, Square, WALL};

/// Clears from `frozen`, which starts as the mask of `boxes`, those that could ever be pushed to an `allowed` square.
pub fn thaw(board: &Board, allowed: &[bool], boxes: &mut Vec<Square>, frozen: &mut [bool]) {
    while let Some(square) = boxes.pop() {
        let around = board.next[square];
        let is_open = |end: Square| end != WALL && !frozen[end];
        let can_move = |a, b| is_open(a) && is_open(b) && (allowed[a] || allowed[b]);
        if frozen[square] && (can_move(around[0], around[2]) || can_move(around[1], around[3])) {
            frozen[square] = false;
            boxes.extend(around.into_iter().filter(|&other| frozen[other]));
        }
    }
}

/// The boxes that can never reach a goal, if there are more of them than can be spared.
pub fn hopeless(board: &Board) -> Vec<Square> {
    let spare = board.boxes.len().saturating_sub(board.needed);
    let (live, is_goal, mut frozen) = (board.live(), board.mask(&board.goals), board.mask(&board.boxes));
    // A spare box may be pushed out of the way to anywhere.
    let allowed = if spare == 0 { &live } else { &vec![true; board.size()] };
    thaw(board, allowed, &mut board.boxes.clone(), &mut frozen);
    let is_hopeless = |&square: &Square| !live[square] || frozen[square] && !is_goal[square];
    let hopeless: Vec<_> = board.boxes.iter().copied().filter(is_hopeless).collect();
    if hopeless.len() > spare { hopeless } else { Vec::new() }
}
