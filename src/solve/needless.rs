//! Finds the mods that a level can be won without using.

use super::{Limits, Metric, Progress, Puzzle, Solution, Verdict, solve};
use crate::game::{Game, Status};
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;

/// Each listed mod that a win does without, and that win. `known` solves the puzzle. It may miss some.
pub fn needless(
    puzzle: &Puzzle,
    known: &Solution,
    limits: &Limits,
    progress: &Progress,
) -> Vec<(String, Solution)> {
    let shortest = |puzzle: &Puzzle| match solve(puzzle, Some(Metric::Moves), limits, progress) {
        Ok(Verdict::Solved(solution)) => Some(solution),
        // Also where the mod cannot be switched off, or the others fail without it.
        _ => None,
    };
    let real = std::cell::LazyCell::new(|| match known.optimal {
        Some(Metric::Moves) => Some(known.clone()),
        _ => shortest(puzzle),
    });
    let proof = |name: &String| {
        let level = Level { switched_off: Some(name.clone()), ..Level::clone(&puzzle.level) };
        let without = Puzzle::new(level, &puzzle.files);
        let holds = |solution: &Solution| wins_alike([puzzle, &without], &solution.inputs).unwrap_or(false);
        let plain = shortest(&without)?;
        if holds(&plain) {
            return Some(plain);
        }
        // A mod that bars every shortest way is in use, even if the way round never touches it.
        real.clone().filter(|real| real.moves <= plain.moves && holds(real))
    };
    let mut names: Vec<_> = puzzle.level.rules.iter().map(|rule| &rule.name).collect();
    names.sort();
    names.dedup();
    names.into_iter().filter_map(|name| Some((name.clone(), proof(name)?))).collect()
}

/// Whether inputs win two puzzles, with players and boxes in the same places at every step.
fn wins_alike([a, b]: [&Puzzle; 2], inputs: &[Input]) -> Result<bool, Problem> {
    let view = |game: &Game| (game.moves(), matches!(game.status(), Status::Won(_)), game.actors());
    let (mut a, mut b) = (a.game()?, b.game()?);
    for &input in inputs {
        if view(&a) != view(&b) {
            return Ok(false);
        }
        a.play(input)?;
        b.play(input)?;
    }
    Ok(view(&a) == view(&b) && matches!(a.status(), Status::Won(_)))
}
