//! Shortens a win by searching in its vicinity.

use std::thread;

use super::general::vicinity;
use super::limits::Watch;
use super::{Limits, Metric, Progress, Solution, Start, classic, confirm};
use crate::game::{Game, Step};
use crate::level::moves::Input;
use crate::problem::Problem;

impl Solution {
    /// Less is better.
    pub(crate) fn length(&self, metric: Metric) -> (usize, usize) {
        if metric == Metric::Moves { (self.moves, self.pushes) } else { (self.pushes, self.moves) }
    }
}

/// The shortest win found near some inputs that win from a position. It is never longer than they are.
pub fn optimize(
    start: &Start,
    inputs: &[Input],
    metric: Metric,
    limits: &Limits,
    progress: &Progress,
) -> Result<Solution, Problem> {
    let (watch, mut game) = (Watch::start(limits, progress), start.game()?);
    let (before, selected) = (game.steps(), game.selected());
    for &input in inputs {
        if !game.is_won() {
            game.play(input)?;
        }
    }
    if !game.is_won() || game.steps() < before {
        return Err(Problem::new("these moves do not win the level"));
    }
    let steps = game.attempt().split_off(before);
    let solution = |steps: &[Step]| confirm(start.game()?, plain(steps, selected), None);
    let given = solution(&steps)?;
    let shorten = |inputs: &[Input], metric, watch: &Watch| {
        classic::shorten(&start.game().ok()?, inputs, metric, watch)
    };
    // A detour by the other measure often leads out of a rut, so a second thread begins with one.
    let roundabout = || {
        let (other, half) = (
            if metric == Metric::Moves { Metric::Pushes } else { Metric::Moves },
            Limits { time: limits.time / 3, ..*limits },
        );
        shorten(&shorten(&given.inputs, other, &Watch::start(&half, progress))?, metric, &watch)
    };
    let classic: Vec<_> = thread::scope(|scope| {
        let second = (limits.threads > 1)
            .then(|| thread::Builder::new().spawn_scoped(scope, roundabout).ok())
            .flatten();
        shorten(&given.inputs, metric, &watch)
            .into_iter()
            .chain(second.and_then(|second| second.join().ok()?))
            .collect()
    });
    let found = if classic.is_empty() {
        let (mut engine, _) = Game::into_engine(start.game()?);
        vec![solution(&vicinity::shorten(&mut engine, steps, metric, &watch, |way| solution(way).is_ok())?)]
    } else {
        classic.into_iter().map(|inputs| confirm(start.game()?, inputs, None)).collect()
    };
    Ok(found
        .into_iter()
        .flatten()
        .fold(given, |best, other| if other.length(metric) < best.length(metric) { other } else { best }))
}

/// With a selection only where it changes.
fn plain(steps: &[Step], mut selected: Option<u32>) -> Vec<Input> {
    steps
        .iter()
        .flat_map(|step| {
            step.inputs()
                .into_iter()
                .skip(usize::from(std::mem::replace(&mut selected, step.selected) == step.selected))
        })
        .collect()
}
