//! The port for work that takes too long to run between two frames.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Step;
use crate::problem::Problem;
use crate::solve::{Assumption, Limits, Progress, Start};

/// Works in the background, and has the app ticked when there is an answer.
pub trait Jobs {
    /// The advisor's searches run one at a time, in their order. They are plain data, so that a page can post them.
    fn search(&self, request: JobRequest);

    /// Other work runs beside them.
    fn spawn(&self, work: Work);

    /// How many threads one piece of work may keep busy.
    fn threads(&self) -> usize {
        1
    }
}

/// It is given the function that has the app ticked.
pub type Work = Box<dyn FnOnce(&dyn Fn()) + Send>;

/// The platform's end of a search.
pub struct JobRequest {
    pub job: Job,
    pub puzzle: Start,
    pub limits: Limits,
    pub progress: Arc<Progress>,
    pub reply: Sender<Result<Answer, Problem>>,
}

/// The app's end of some work. Dropping it cancels the work, without waiting.
pub struct Task<T> {
    pub progress: Arc<Progress>,
    answers: Receiver<T>,
    /// The latest that `poll` has taken in.
    pub answer: Option<T>,
    pub is_over: bool,
}

impl<T: Send + 'static> Task<T> {
    /// The work may answer any number of times.
    pub fn spawn(jobs: &dyn Jobs, work: impl FnOnce(&Progress, &dyn Fn(T)) + Send + 'static) -> Self {
        Self::new(|progress, reply| {
            jobs.spawn(Box::new(move |wake| {
                work(&progress, &|answer| reply.send(answer).map_or((), |()| wake()));
                drop(reply);
                wake();
            }))
        })
    }

    fn new(start: impl FnOnce(Arc<Progress>, Sender<T>)) -> Self {
        let (progress, (reply, answers)) = (Arc::<Progress>::default(), mpsc::channel());
        start(progress.clone(), reply);
        Self { progress, answers, answer: None, is_over: false }
    }

    /// Takes in what has come, and says whether there was anything.
    pub fn poll(&mut self) -> bool {
        let mut has_news = false;
        while !self.is_over {
            match self.answers.try_recv() {
                Ok(answer) => self.answer = Some(answer),
                Err(TryRecvError::Disconnected) => self.is_over = true,
                Err(TryRecvError::Empty) => break,
            }
            has_news = true;
        }
        has_news
    }
}

impl Task<Result<Answer, Problem>> {
    pub fn search(jobs: &dyn Jobs, job: Job, puzzle: Start, limits: Limits) -> Self {
        Self::new(|progress, reply| jobs.search(JobRequest { job, puzzle, limits, progress, reply }))
    }

    /// The answer, once there is one.
    pub fn take(&mut self) -> Option<Result<Answer, Problem>> {
        self.poll();
        self.answer
            .take()
            .or_else(|| self.is_over.then(|| Err(Problem::new("the search has stopped working"))))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Job {
    /// Replay the solutions that the level's file stores, and the player's best, which is in the move notation.
    Replay(Option<String>),
    /// Search from the level's start.
    Assess,
    /// Search from the start for the fewest moves.
    Shorten,
    /// Search from the position after some moves, with the help of the wins that are known from the start.
    Probe(Vec<Step>, Effort, Vec<Vec<Step>>),
}

/// How much of the budget a search from a position gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Effort {
    /// A share, since nobody has asked.
    Glance,
    Full,
}

/// A way to win from the level's start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub steps: Vec<Step>,
    /// How many of them are not free.
    pub moves: usize,
    /// In the move notation.
    pub text: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    /// The shortest win that turned up.
    pub line: Option<Line>,
    /// All the replayed solutions that win.
    pub wins: Vec<Vec<Step>>,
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
