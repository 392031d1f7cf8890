//! Tells why a level cannot be won.

use crate::cli::output::{counted, print_line};
use crate::problem::Problem;
use crate::solve::{Limits, Nearest, Progress, Start, Verdict, find_nearest};

/// The nearest play of an unsolvable level. A mod's error in a position that the proof left out only loses this advice.
pub fn explain(verdict: &Verdict, puzzle: &Start, limits: &Limits) -> Option<Nearest> {
    match verdict {
        Verdict::Unsolvable { .. } => find_nearest(puzzle, limits, &Progress::default()).ok()?,
        _ => None,
    }
}

pub fn print_nearest(Nearest { moves, board, missing, proved, never_met }: &Nearest) -> Result<(), Problem> {
    if !never_met.is_empty() {
        let things: Vec<_> =
            never_met.iter().map(|it| format!("`{}` at ({},{})", it.kind, it.x, it.y)).collect();
        print_line(format!("  no move ever ends with the objective met for {}", things.join(", ")))?;
    }
    let which =
        if *proved { "the nearest that any play comes without losing" } else { "the nearest play found" };
    let moves = if moves.is_empty() { "the start" } else { moves.as_str() };
    print_line(format!("  {which} is {} short: {moves}", counted(*missing, "thing", "things")))?;
    board.lines().try_for_each(|row| print_line(format!("    {row}")))
}
