//! The threads that run background jobs. Whatever a job builds is also dropped there.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use crate::app::ports::jobs::{JobRequest, Jobs, Work};
use crate::problem::Problem;

/// As much as the main thread has, since mods run on both.
const STACK: usize = 8 << 20;

pub struct Worker {
    searches: Sender<JobRequest>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Worker {
    /// `wake` is called whenever a job has been answered.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Result<Self, Problem> {
        let (searches, requests) = mpsc::channel::<JobRequest>();
        let worker = Self { searches, wake: Arc::new(wake) };
        let serve = move |wake: &dyn Fn()| {
            for request in requests {
                if request.run(Instant::now) {
                    wake();
                }
            }
        };
        worker
            .start(Box::new(serve))
            .map_err(|error| Problem::new(format!("cannot start a thread: {error}")))?;
        Ok(worker)
    }

    fn start(&self, work: Work) -> std::io::Result<()> {
        let wake = self.wake.clone();
        thread::Builder::new().stack_size(STACK).spawn(move || work(&*wake)).map(drop)
    }
}

/// Where there is no thread for a job, its task finds it over.
impl Jobs for Worker {
    fn search(&self, request: JobRequest) {
        self.searches.send(request).ok();
    }

    fn spawn(&self, work: Work) {
        self.start(work).ok();
    }

    /// One core is the window's.
    fn threads(&self) -> usize {
        thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1))
    }
}
