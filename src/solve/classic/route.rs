//! Turns shifts into the player's steps, with the fewest pushes in each and the shortest walks between.

use super::Failure;
use super::board::{Board, Mode, Shift, Side, Square, opposite};
use super::carry::Floor;
use super::position::Position;
use crate::level::moves::Input;
use crate::solve::limits::Budget;
use crate::world::Dir;

pub fn inputs(board: &Board, shifts: &[Shift], budget: &Budget) -> Result<Vec<Input>, Failure> {
    let steps = steps(board, shifts, budget).ok_or(Failure::GaveUp)?;
    Ok(steps.into_iter().map(|side| Input::Go(Dir::ALL[side])).collect())
}

/// Expands shifts into the player's single steps. `None` if the budget runs out.
fn steps(board: &Board, shifts: &[Shift], budget: &Budget) -> Option<Vec<Side>> {
    let mut position = Position::new(board, board.boxes.clone(), board.player);
    let (mut floor, mut steps) = (Floor::default(), Vec::new());
    for &shift in shifts {
        for (from, side) in pushes(board, &mut floor, &position, shift)? {
            walk_and_push(board, &mut position, (from, side), &mut steps);
            // The game ends at once, even in the middle of a shift.
            if board.goals.iter().all(|&goal| position.blocked[goal]) {
                return Some(steps);
            } else if budget.is_spent() {
                return None;
            }
        }
    }
    Some(steps)
}

/// Adds the shortest walk to one side of a box, and the push from there.
pub fn walk_and_push(
    board: &Board,
    position: &mut Position,
    (from, side): (Square, Side),
    steps: &mut Vec<Side>,
) {
    let (walks, start) = (position.walks(board), steps.len());
    let mut square = board.next[from][side];
    while let Some(back) = walks.entrance(board, square) {
        steps.push(opposite(back));
        square = board.next[square][back];
    }
    steps[start..].reverse();
    steps.push(opposite(side));
    position.apply(Shift::new(from, board.next[from][opposite(side)], from));
}

/// The pushes of a shift, each as the box's square and the player's side of it.
fn pushes(
    board: &Board,
    floor: &mut Floor,
    position: &Position,
    shift: Shift,
) -> Option<Vec<(Square, Side)>> {
    let ([from, to, _], mut after) = (shift.squares(), position.clone());
    after.apply(shift);
    let (before, afterwards) = (position.walks(board), after.walks(board));
    after.blocked[to] = false;
    floor.survey(board, &after.blocked);
    floor.carry(board, Mode::Push, &[from], |square| before.reach(square), &vec![true; board.size()]);
    let mut dest = floor
        .destinations
        .iter()
        .find(|dest| dest.square == to && afterwards.reach(board.next[to][dest.side]))?;
    let mut pushes = Vec::new();
    while dest.pushes > 0 {
        let previous = &floor.destinations[dest.previous];
        pushes.push((previous.square, dest.side));
        dest = previous;
    }
    pushes.reverse();
    Some(pushes)
}
