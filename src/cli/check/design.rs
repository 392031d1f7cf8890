//! `check --solve`: a level's verdict, its health, its intent, and the mods and parts of mods that it does not need.

use serde::Serialize;

use crate::cli::search::with_bar;
use crate::cli::solve::assumption_note;
use crate::cli::solve::nearest::explain;
use crate::game::Findings;
use crate::level::Claim;
use crate::problem::Problem;
use crate::solve::{
    Health, Limits, Metric, Nearest, NeedlessPart, Start, Verdict, find_needless_mods, find_needless_parts,
    solve, solve_avoiding,
};

const MORE_TIME: &str = "allow it more with --time or --memory";

/// What the searches have found out about a level.
#[derive(Serialize)]
pub struct Design {
    #[serde(skip)]
    pub verdict: Verdict,
    pub health: Health,
    /// By claim: whether it is true, if that is known.
    pub intent: Vec<Option<bool>>,
    pub needless: Vec<Needless>,
    pub needless_parts: Vec<NeedlessPart>,
    /// How many other rules, hooks and kinds the searches gave up on.
    pub undecided_parts: usize,
    pub nearest: Option<Nearest>,
}

/// A mod, and a win that does without it.
#[derive(Serialize)]
pub struct Needless {
    #[serde(rename = "mod")]
    pub name: String,
    pub solution: String,
}

/// The searches of one level. Their faults and warnings are added to `findings`.
pub struct Review<'a> {
    pub number: usize,
    pub puzzle: &'a Start,
    pub limits: &'a Limits,
    pub findings: &'a mut Findings,
}

impl Review<'_> {
    pub fn run(mut self) -> Design {
        let Self { number, puzzle, limits, .. } = self;
        let verdict = self.verdict();
        let health = self.health(&verdict);
        let intent = puzzle.level.intent.iter().map(|claim| self.prove(claim)).collect();
        let needless = match &verdict {
            Verdict::Solved(known) => {
                with_bar(number, limits, |progress| find_needless_mods(puzzle, known, limits, progress)).0
            }
            _ => Vec::new(),
        };
        let needless =
            needless.into_iter().map(|(name, solution)| Needless { name, solution: solution.text });
        let (needless_parts, undecided_parts) = match &verdict {
            Verdict::Solved(known) => {
                with_bar(number, limits, |progress| find_needless_parts(puzzle, known, limits, progress)).0
            }
            _ => Default::default(),
        };
        let nearest = explain(&verdict, puzzle, limits);
        Design {
            verdict,
            health,
            intent,
            needless: needless.collect(),
            needless_parts,
            undecided_parts,
            nearest,
        }
    }

    fn search(&self, optimal: Option<Metric>) -> Result<Verdict, Problem> {
        with_bar(self.number, self.limits, |progress| solve(self.puzzle, optimal, self.limits, progress)).0
    }

    fn add_fault(&mut self, problem: Problem) {
        if !self.findings.faults.contains(&problem) {
            self.findings.faults.push(problem);
        }
    }

    /// Any solution will do, unless there is a par that a shorter one could beat.
    fn verdict(&mut self) -> Verdict {
        let (puzzle, level) = (self.puzzle, &self.puzzle.level);
        let is_meant_to_be_won = || puzzle.game().is_ok_and(|game| !game.engine().is_never_won());
        match self.search(None) {
            Ok(Verdict::Solved(any)) if any.optimal.is_none() && level.par.is_some() => {
                match self.search(Some(Metric::Moves)) {
                    Ok(shortest @ Verdict::Solved(_)) => shortest,
                    _ => Verdict::Solved(any),
                }
            }
            Ok(verdict @ Verdict::Unsolvable { .. }) if is_meant_to_be_won() => {
                self.add_fault(
                    level.problem_at_start(format!("the level cannot be won{}", assumption_note(&verdict))),
                );
                verdict
            }
            Ok(Verdict::Unknown) if is_meant_to_be_won() => {
                let problem = level.problem_at_start("the search gave up before it had a verdict");
                self.findings.warnings.push(problem.advise(MORE_TIME));
                Verdict::Unknown
            }
            Ok(verdict) => verdict,
            Err(problem) => {
                self.add_fault(problem);
                Verdict::Unknown
            }
        }
    }

    fn health(&mut self, verdict: &Verdict) -> Health {
        let (level, stored) = (&self.puzzle.level, self.findings.fewest_moves);
        let health = Health::of(stored, level.par, verdict);
        if let (Health::Shortcut, Some(stored), Some(par)) = (health, stored, level.par) {
            let how = match verdict {
                Verdict::Solved(found) if found.moves < stored => {
                    format!("{} moves: {}", found.moves, found.text)
                }
                _ => format!("{stored} moves, by a stored solution"),
            };
            let problem =
                level.problem_at_start(format!("the par is {par}, but the level can be won in {how}"));
            self.findings.warnings.push(
                problem.advise("change the level, or accept that with `solve --optimal moves --write`"),
            );
        }
        health
    }

    fn prove(&mut self, claim: &Claim) -> Option<bool> {
        let Self { number, puzzle, limits, .. } = *self;
        let at_claim = |message: String| puzzle.level.origin.source.problem(claim.line, message);
        match with_bar(number, limits, |progress| solve_avoiding(puzzle, claim, limits, progress)).0 {
            Ok(verdict @ Verdict::Unsolvable { .. }) => {
                if !verdict.assumes().is_empty() {
                    self.findings
                        .warnings
                        .push(at_claim(format!("in every win {claim}{}", assumption_note(&verdict))));
                }
                return Some(true);
            }
            Ok(Verdict::Solved(win)) => {
                self.add_fault(at_claim(format!(
                    "the intent is that {claim}, but this wins without: {}",
                    win.text
                )));
                return Some(false);
            }
            Ok(Verdict::Unknown) => {
                let problem =
                    at_claim(format!("the search gave up before it knew whether in every win {claim}"));
                self.findings.warnings.push(problem.advise(MORE_TIME));
            }
            Err(problem) => self.add_fault(problem),
        }
        None
    }
}
