//! The thread that runs background jobs. Whatever a job builds is also dropped there.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use crate::app::ports::jobs::{JobRequest, Jobs};
use crate::problem::Problem;

/// As much as the main thread has, since mods run on both.
const STACK: usize = 8 << 20;

pub struct Worker(Sender<JobRequest>);

impl Worker {
    /// `wake` is called whenever a job has been answered.
    pub fn spawn(wake: impl Fn() + Send + 'static) -> Result<Self, Problem> {
        let (sender, requests) = mpsc::channel::<JobRequest>();
        let serve = move || {
            for request in requests {
                if request.run(Instant::now) {
                    wake();
                }
            }
        };
        let thread = thread::Builder::new().name("advisor".into()).stack_size(STACK);
        thread.spawn(serve).map_err(|error| Problem::new(format!("cannot start a thread: {error}")))?;
        Ok(Self(sender))
    }
}

impl Jobs for Worker {
    fn start(&self, request: JobRequest) {
        // If the thread has gone, the job's task says so.
        self.0.send(request).ok();
    }
}
