//! Shortens a solution of the player's in the background, even after its level has been left.

use std::time::Duration;

use crate::app::ports::jobs::{Jobs, Task};
use crate::app::profile::Store;
use crate::game::won_by;
use crate::language::t;
use crate::level::moves;
use crate::solve::{Limits, Metric, Start, optimize};

const OPTIMIZING: Limits = Limits { time: Duration::from_secs(5), threads: 1, memory: 512 << 20 };

#[derive(Default)]
pub struct Optimizer {
    /// The answer is the shorter solution, if there is one.
    optimizing: Option<(Start, Task<Option<String>>)>,
}

impl Optimizer {
    pub fn start(&mut self, start: Start, solution: String, metric: Metric, jobs: &dyn Jobs) {
        let puzzle = start.clone();
        let task = Task::spawn(jobs, move |progress, reply| {
            let shorter = || {
                let given = won_by(&puzzle.level, &puzzle.files, &solution)?;
                let found =
                    optimize(&puzzle, &moves::parse(&solution).ok()?, metric, &OPTIMIZING, progress).ok()?;
                ((found.moves, found.pushes) != (given.moves(), given.pushes())).then_some(found.text)
            };
            reply(shorter())
        });
        self.optimizing = Some((start, task));
    }

    /// Keeps what the optimizer has found, as a win with help, and gives a notice of it.
    pub fn poll(&mut self, store: &mut Store) -> Option<String> {
        let (start, mut task) = self.optimizing.take_if(|(_, task)| task.poll())?;
        let Some(won) =
            task.answer.take().flatten().and_then(|text| won_by(&start.level, &start.files, &text))
        else {
            return Some(t!("not-optimized"));
        };
        store.offer_win(&won, true, &start.files);
        Some(t!("optimized", moves = won.moves(), pushes = won.pushes()))
    }
}
