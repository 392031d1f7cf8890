//! The background work that finds out a level's health.

use crate::app::advisor::BUDGET;
use crate::game::won_by;
use crate::level::Claim;
use crate::problem::Problem;
use crate::solve::{Metric, Progress, Start, Verdict, solve, solve_avoiding};

pub enum Check {
    /// Load the level, and replay its stored solutions.
    Replay,
    /// Search for the fewest moves.
    Search,
    /// Search for a win that avoids a claim of the intent.
    Prove(Claim),
}

pub enum Outcome {
    Replayed(Replayed),
    Searched(Verdict),
    Proved(Claim, Verdict),
    /// The level does not load, or a mod has failed.
    Failed(Problem),
}

pub struct Replayed {
    /// The number of moves and the text of the shortest stored solution that wins.
    pub best: Option<(usize, String)>,
    /// The level is not meant to be won.
    pub has_no_goal: bool,
}

impl Check {
    pub fn run(self, start: &Start, progress: &Progress) -> Outcome {
        let outcome = match self {
            Self::Replay => replay(start).map(Outcome::Replayed),
            Self::Search => search(start, progress).map(Outcome::Searched),
            Self::Prove(claim) => solve_avoiding(start, &claim, &BUDGET, progress)
                .map(|verdict| Outcome::Proved(claim, verdict)),
        };
        outcome.unwrap_or_else(Outcome::Failed)
    }
}

fn replay(start: &Start) -> Result<Replayed, Problem> {
    let wins = start.level.records.iter().filter_map(|record| {
        Some((won_by(&start.level, &start.files, &record.moves)?.moves(), record.moves.clone()))
    });
    let best = wins.min();
    let has_no_goal = best.is_none() && start.game()?.engine().is_never_won();
    Ok(Replayed { best, has_no_goal })
}

/// Any solution comes first, since the search for the shortest may run out of time.
fn search(start: &Start, progress: &Progress) -> Result<Verdict, Problem> {
    let any = solve(start, None, &BUDGET, progress)?;
    if matches!(&any, Verdict::Solved(found) if found.optimal != Some(Metric::Moves))
        && let shortest @ Verdict::Solved(_) = solve(start, Some(Metric::Moves), &BUDGET, progress)?
    {
        return Ok(shortest);
    }
    Ok(any)
}
