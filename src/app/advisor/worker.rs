//! The one background thread. Whatever a job builds is also dropped there.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Weak};
use std::{io, thread};

use super::jobs::{Answer, Job};
use crate::problem::Problem;
use crate::solve::{Limits, Progress, Start};

/// As much as the main thread has, since mods run on both.
const STACK: usize = 8 << 20;

pub struct Worker(Sender<Order>);

struct Order {
    job: Job,
    puzzle: Start,
    limits: Limits,
    progress: Arc<Progress>,
    /// Dangles once the answer is no longer wanted.
    wanted: Weak<()>,
    reply: Sender<Result<Answer, Problem>>,
}

/// A job that has been handed over. Dropping it cancels the job, without waiting.
pub struct Task {
    pub job: Job,
    progress: Arc<Progress>,
    _wanted: Arc<()>,
    answer: Receiver<Result<Answer, Problem>>,
}

impl Worker {
    /// `wake` is called whenever a task has got its answer.
    pub fn spawn(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let (sender, orders) = mpsc::channel::<Order>();
        thread::Builder::new().name("advisor".into()).stack_size(STACK).spawn(move || {
            for Order { job, puzzle, limits, progress, wanted, reply } in orders {
                let is_wanted = || wanted.strong_count() > 0;
                if is_wanted() && reply.send(job.run(puzzle, &limits, &progress, is_wanted)).is_ok() {
                    wake();
                }
            }
        })?;
        Ok(Self(sender))
    }

    pub fn start(&self, job: Job, puzzle: Start, limits: Limits) -> Task {
        let (progress, alive, (reply, answer)) = (Arc::<Progress>::default(), Arc::new(()), mpsc::channel());
        let wanted = Arc::downgrade(&alive);
        // If the thread has gone, the task says so.
        self.0
            .send(Order { job: job.clone(), puzzle, limits, progress: progress.clone(), wanted, reply })
            .ok();
        Task { job, progress, _wanted: alive, answer }
    }
}

impl Task {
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
