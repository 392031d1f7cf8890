//! Writes one file and its backups in the background.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::app::ports::jobs::{Jobs, Task};
use crate::files::{self, Files, Replaced};
use crate::problem::Problem;

/// A copy for the user's backups.
pub struct Backup {
    /// The name of the file that it is a version of, with the extension of the copy's format.
    pub name: PathBuf,
    pub label: &'static str,
    pub bytes: Arc<[u8]>,
}

/// New content for the file, and the content that it may replace.
pub struct Write {
    pub expected: Arc<[u8]>,
    pub bytes: Arc<[u8]>,
}

pub type Outcome = Result<Replaced, Problem>;

pub struct Saver {
    files: Arc<dyn Files>,
    path: PathBuf,
    /// Backups that the next job writes first.
    backups: Vec<Backup>,
    running: Option<(Arc<Mutex<Job>>, Task<()>)>,
}

impl Saver {
    pub fn new(files: Arc<dyn Files>, path: &Path) -> Self {
        Self { files, path: path.into(), backups: Vec::new(), running: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn add_backup(&mut self, backup: Backup) {
        self.backups.push(backup);
    }

    pub fn has_backups_to_write(&self) -> bool {
        !self.backups.is_empty()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn start(&mut self, write: Option<Write>, jobs: &dyn Jobs) {
        let job = Arc::new(Mutex::new(self.job(write)));
        let shared = job.clone();
        let task = Task::spawn(jobs, move |_, _| shared.lock().unwrap_or_else(PoisonError::into_inner).run());
        self.running = Some((job, task));
    }

    /// Whether a job has ended, so that `finish` will not wait.
    pub fn has_ended(&mut self) -> bool {
        self.running.as_mut().is_some_and(|(_, task)| {
            task.poll();
            task.is_over
        })
    }

    /// Waits for the running job, or does it here if no thread has begun it. `None` if there is no job.
    pub fn finish(&mut self) -> Option<Outcome> {
        let (job, _) = self.running.take()?;
        Some(self.complete(&mut job.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Does a job on this thread.
    pub fn run_now(&mut self, write: Option<Write>) -> Outcome {
        let mut job = self.job(write);
        self.complete(&mut job)
    }

    fn job(&mut self, write: Option<Write>) -> Job {
        let backups = mem::take(&mut self.backups);
        Job { files: self.files.clone(), path: self.path.clone(), backups, write, outcome: None }
    }

    fn complete(&mut self, job: &mut Job) -> Outcome {
        job.run();
        self.backups.append(&mut job.backups);
        job.outcome.clone().expect("the job has run")
    }
}

struct Job {
    files: Arc<dyn Files>,
    path: PathBuf,
    /// Those that could not be written are still here afterwards.
    backups: Vec<Backup>,
    write: Option<Write>,
    outcome: Option<Outcome>,
}

impl Job {
    /// Runs the job, unless it has run already.
    fn run(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        let files = &*self.files;
        let mut backup_problem = None;
        self.backups.retain(|Backup { name, label, bytes }| {
            match files::back_up(files, name, label, bytes) {
                Ok(_) => false,
                Err(problem) => {
                    backup_problem = Some(problem);
                    true
                }
            }
        });
        self.outcome = Some(match &self.write {
            Some(Write { expected, bytes }) => files
                .replace(&self.path, expected, bytes)
                .map_err(|error| files::unwritable(&self.path, &error)),
            None => backup_problem.map_or(Ok(Replaced::Done), Err),
        });
    }
}
