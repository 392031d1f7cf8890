//! Proves a claim about every win of a level, or finds a win that avoids it.

use std::sync::Arc;

use crate::level::{Claim, Level};
use crate::problem::Problem;
use crate::solve::{Limits, Progress, Start, Verdict, solve};

/// Solves a level that is lost as soon as a claim is met. So `Unsolvable` proves the claim, and a solution refutes it.
pub fn solve_avoiding(
    start: &Start,
    claim: &Claim,
    limits: &Limits,
    progress: &Progress,
) -> Result<Verdict, Problem> {
    let mut level = Level::clone(&start.level);
    level.puzzle.avoided = Some(claim.clone());
    solve(&Start { level: Arc::new(level), ..start.clone() }, None, limits, progress)
}
