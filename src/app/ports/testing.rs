//! A whole platform in memory, for tests and benchmarks.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::jobs::{JobRequest, Jobs, Work};
use super::{Clipboard, MemoryStorage, Ports};
use crate::files::MemoryFiles;

/// All the apps that are given its ports share its files, storage and clipboard.
#[derive(Clone, Default)]
pub struct MemoryPlatform {
    pub files: MemoryFiles,
    pub storage: MemoryStorage,
    pub jobs: Rc<QueuedJobs>,
    pub clipboard: Rc<RefCell<String>>,
}

impl MemoryPlatform {
    pub fn ports(&self) -> Ports {
        Ports {
            files: Arc::new(self.files.clone()),
            storage: Box::new(self.storage.clone()),
            jobs: self.jobs.clone(),
            clipboard: Box::new(self.clipboard.clone()),
            clock: Instant::now,
            languages: Vec::new(),
            keys_file: Some("keys.toml".into()),
        }
    }
}

/// Jobs that wait until they are told to run.
#[derive(Default)]
pub struct QueuedJobs {
    searches: RefCell<Vec<JobRequest>>,
    work: RefCell<Vec<Work>>,
}

impl QueuedJobs {
    /// Runs those that wait, and says whether any was answered.
    #[cfg(test)]
    pub fn run(&self) -> bool {
        let searches = self.searches.take().into_iter().map(|request| request.run(Instant::now));
        (searches.filter(|&done| done).count() > 0) | self.work()
    }

    /// Runs the waiting jobs other than the advisor's searches, and says whether there were any.
    #[cfg(test)]
    pub fn work(&self) -> bool {
        self.work.take().into_iter().map(|work| work(&|| {})).count() > 0
    }
}

impl Jobs for QueuedJobs {
    fn search(&self, request: JobRequest) {
        self.searches.borrow_mut().push(request);
    }

    fn spawn(&self, work: Work) {
        self.work.borrow_mut().push(work);
    }
}

impl Clipboard for Rc<RefCell<String>> {
    fn copy(&mut self, text: String) -> Result<(), String> {
        self.replace(text);
        Ok(())
    }

    fn paste(&mut self) -> Result<String, String> {
        Ok(self.borrow().clone())
    }
}
