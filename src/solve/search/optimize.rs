//! Shortens a win by searching in its vicinity.

use std::thread;

use super::{inputs_of, vicinity};
use crate::game::Step;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::solve::{Budget, Limits, Metric, Progress, Solution, Start, classic, confirm};

/// Searches near a winning list of inputs for a shorter one. The result is never longer than they are.
pub fn optimize(
    start: &Start,
    inputs: &[Input],
    metric: Metric,
    limits: &Limits,
    progress: &Progress,
) -> Result<Solution, Problem> {
    let (budget, mut game) = (Budget::start(limits, progress), start.game()?);
    let (before, selected) = (game.steps(), game.selected());
    for &input in inputs {
        if !game.is_won() {
            game.play(input)?;
        }
    }
    if !game.is_won() || game.steps() < before {
        return Err(Problem::new("these moves do not win the level"));
    }
    let mut steps = game.attempt().split_off(before);
    let solution = |steps: &[Step]| confirm(start.game()?, inputs_of(steps, selected), None);
    let given = solution(&steps)?;
    let shorten = |inputs: &[Input], metric, budget: &Budget| {
        classic::shorten(&start.game().ok()?, inputs, metric, budget)
    };
    // Shortening by the other metric first often escapes a local minimum, so a second thread does that.
    let by_other_metric = || {
        let other = if metric == Metric::Moves { Metric::Pushes } else { Metric::Moves };
        let third = Limits { time: limits.time / 3, ..*limits };
        shorten(&shorten(&given.inputs, other, &Budget::start(&third, progress))?, metric, &budget)
    };
    let classic: Vec<_> = thread::scope(|scope| {
        let spawn = || thread::Builder::new().spawn_scoped(scope, by_other_metric).ok();
        let second = if limits.threads > 1 { spawn() } else { None };
        let first = shorten(&given.inputs, metric, &budget);
        first.into_iter().chain(second.and_then(|second| second.join().ok()?)).collect()
    });
    let found = if classic.is_empty() {
        vicinity::shorten(start, &mut steps, metric, &budget, |steps| solution(steps).is_ok())?;
        vec![solution(&steps)]
    } else {
        classic.into_iter().map(|inputs| confirm(start.game()?, inputs, None)).collect()
    };
    let all = std::iter::once(given).chain(found.into_iter().flatten());
    Ok(all
        .min_by_key(|solution| metric.key(solution.moves, solution.pushes))
        .expect("the given solution is among them"))
}
