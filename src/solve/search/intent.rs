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
    solve(&Start { level: avoiding(&start.level, claim), ..start.clone() }, None, limits, progress)
}

/// A level that is lost as soon as a claim is met.
pub fn avoiding(level: &Level, claim: &Claim) -> Arc<Level> {
    let mut level = level.clone();
    level.puzzle.avoided = Some(claim.clone());
    Arc::new(level)
}
