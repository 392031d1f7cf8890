//! The advisor's searches, on their way to a worker and back.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::app::Library;
use crate::app::ports::jobs::{Answer, Job, JobRequest, Jobs, Work};
use crate::level::{Overrides, Standings};
use crate::problem::Problem;
use crate::solve::{Limits, Progress, Start};

/// A search as plain data. The worker has the same levels, so an index names one.
#[derive(Serialize, Deserialize)]
pub struct Search {
    level: usize,
    /// As text, since JavaScript would round it.
    seed: Option<String>,
    standings: Option<Arc<Standings>>,
    job: Job,
    time: Duration,
    memory: usize,
}

/// An answer, or the message of an error.
pub type Outcome = Result<Answer, String>;

impl Search {
    pub fn run(self, library: &Library) -> Outcome {
        let overrides = Overrides {
            seed: self.seed.and_then(|seed| seed.parse().ok()),
            standings: self.standings,
            ..Overrides::default()
        };
        let puzzle = Start::new(
            overrides.apply(library.levels().get(self.level).ok_or("no such level")?),
            &library.mod_files(),
        );
        let limits = Limits { time: self.time, memory: self.memory, threads: 1 };
        self.job
            .run(puzzle, &limits, &Progress::default(), Instant::now, || true)
            .map_err(|problem| problem.message().into())
    }
}

/// The advisor wants one search at a time: the latest. Each has a number.
#[derive(Default)]
pub struct Searches(RefCell<(u32, Option<JobRequest>)>);

impl Searches {
    /// The number of the search that is wanted, if any.
    pub fn wanted(&self) -> Option<u32> {
        let (number, request) = &*self.0.borrow();
        request.as_ref().filter(|request| !request.progress.is_cancelled()).map(|_| *number)
    }

    /// That search, which is of the level with an index.
    pub fn describe(&self, level: usize) -> Option<Search> {
        self.0.borrow().1.as_ref().map(|JobRequest { job, puzzle, limits, .. }| Search {
            level,
            seed: puzzle.level.puzzle.seed.map(|seed| seed.to_string()),
            standings: puzzle.level.puzzle.standings.clone(),
            job: job.clone(),
            time: limits.time,
            memory: limits.memory,
        })
    }

    pub fn answer(&self, number: u32, outcome: Outcome) {
        let (latest, request) = &mut *self.0.borrow_mut();
        if let Some(request) = request.take_if(|_| *latest == number) {
            request.reply.send(outcome.map_err(Problem::new)).ok();
        }
    }
}

impl Jobs for Searches {
    fn search(&self, request: JobRequest) {
        self.0.replace_with(|(number, _)| (*number + 1, Some(request)));
    }

    /// Only the editor has other work, and a page has no editor.
    fn spawn(&self, work: Work) {
        work(&|| {});
    }
}
