//! The port for searches that take too long to run between two frames.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::game::Step;
use crate::problem::Problem;
use crate::solve::{Assumption, Limits, Progress, Start};

/// Runs requests in the background, in their order, and has the app ticked when one has been answered.
pub trait Jobs {
    fn start(&self, request: JobRequest);
}

/// The platform's end of a job.
pub struct JobRequest {
    pub job: Job,
    pub puzzle: Start,
    pub limits: Limits,
    pub progress: Arc<Progress>,
    /// Dangles once the answer is no longer wanted.
    pub wanted: Weak<()>,
    pub reply: Sender<Result<Answer, Problem>>,
}

/// The app's end of a job. Dropping it cancels the job, without waiting.
pub struct Task {
    pub job: Job,
    progress: Arc<Progress>,
    _wanted: Arc<()>,
    answer: Receiver<Result<Answer, Problem>>,
}

impl Task {
    pub fn start(jobs: &dyn Jobs, job: Job, puzzle: Start, limits: Limits) -> Self {
        let (progress, alive, (reply, answer)) = (Arc::<Progress>::default(), Arc::new(()), mpsc::channel());
        let wanted = Arc::downgrade(&alive);
        jobs.start(JobRequest {
            job: job.clone(),
            puzzle,
            limits,
            progress: progress.clone(),
            wanted,
            reply,
        });
        Self { job, progress, _wanted: alive, answer }
    }

    pub fn answer(&self) -> Option<Result<Answer, Problem>> {
        match self.answer.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Problem::new("the search has stopped working"))),
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Replay the solutions that the level's file stores.
    Replay,
    /// Search from the level's start.
    Assess,
    /// Search from the start for the fewest moves.
    Shorten,
    /// Search from the position after some moves.
    Probe(Vec<Step>, Effort),
}

/// How much of the budget a search from a position gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// A share, since nobody has asked.
    Glance,
    Full,
}

/// A way to win from the level's start.
#[derive(Clone, Debug)]
pub struct Line {
    pub steps: Vec<Step>,
    /// How many of them are not free.
    pub moves: usize,
    /// In the move notation.
    pub text: String,
}

#[derive(Default)]
pub struct Answer {
    /// The shortest win that turned up.
    pub line: Option<Line>,
    /// No win has fewer moves than `line`.
    pub is_fewest: bool,
    /// No position that the search could reach is won.
    pub is_unsolvable: bool,
    /// What those two rest on, beyond the rules.
    pub assumes: Vec<Assumption>,
    /// The line in the file of the first stored solution that does not win.
    pub broken: Option<usize>,
    pub took: Duration,
}
