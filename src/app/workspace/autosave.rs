//! When an edited file is written, tried again and backed up.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::contents::Contents;
use super::identity::OpenLevel;
use super::saver::{Backup, Outcome, Saver, Write};
use super::version::Version;
use crate::app::ports::jobs::Jobs;
use crate::files::{Files, Replaced};
use crate::level::{self, Level, Pack};
use crate::problem::Problem;

/// How long a write waits for its next try after it has failed.
const RETRY_AFTER_FAILURE: Duration = Duration::from_secs(2);
/// How long a write waits for its next try after another program was in its way.
const RETRY_AFTER_CONTENTION: Duration = Duration::from_millis(50);
/// How many such retries in a row are made before the user is told.
const MAX_QUIET_RETRIES: u32 = 40;

/// A version on its way to the file.
pub struct Snapshot {
    pub version: Version,
    pub levels: Vec<OpenLevel>,
    pub bytes: Arc<[u8]>,
}

pub struct Autosave {
    saver: Saver,
    /// What the running job writes to the file.
    writing: Option<Snapshot>,
    /// Why the last write did not happen.
    failure: Option<Problem>,
    retry_at: Option<Instant>,
    /// How many writes in a row have found another program writing.
    busy_count: u32,
}

/// How a write has ended.
pub enum Written {
    /// The file holds this now.
    Saved(Snapshot),
    /// Another program has saved the file, which must be read first.
    Outdated,
    Nothing,
}

impl Autosave {
    /// The file's `original` bytes are backed up before it is first written.
    pub fn new(files: Arc<dyn Files>, path: &Path, original: Arc<[u8]>) -> Self {
        let mut saver = Saver::new(files, path);
        saver.add_backup(Backup { name: path.into(), label: "before", bytes: original });
        Self { saver, writing: None, failure: None, retry_at: None, busy_count: 0 }
    }

    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }

    pub fn retry_at(&self) -> Option<Instant> {
        self.retry_at
    }

    pub fn is_running(&self) -> bool {
        self.saver.is_running()
    }

    /// Forgets the last failure, since the file has changed.
    pub fn reset(&mut self) {
        (self.failure, self.retry_at, self.busy_count) = (None, None, 0);
    }

    /// Starts a job if one is due. `write` gives the version to write, if any, and the bytes that it replaces.
    pub fn start(
        &mut self,
        write: impl FnOnce() -> Option<(Snapshot, Arc<[u8]>)>,
        jobs: &dyn Jobs,
        now: Instant,
    ) {
        if self.is_running() || self.retry_at.is_some_and(|at| now < at) {
            return;
        }
        self.retry_at = None;
        let write = self.prepare(write());
        if write.is_some() || self.saver.has_backups_to_write() {
            self.saver.start(write, jobs);
        } else {
            self.reset();
        }
    }

    /// How the running job has ended, if it has.
    pub fn poll(&mut self, now: Instant) -> Option<Written> {
        if !self.saver.has_ended() {
            return None;
        }
        let outcome = self.saver.finish()?;
        self.retry_at = match &outcome {
            Ok(Replaced::Done) if !self.saver.has_backups_to_write() => None,
            Ok(Replaced::Busy | Replaced::Changed) => Some(now + RETRY_AFTER_CONTENTION),
            _ => Some(now + RETRY_AFTER_FAILURE),
        };
        Some(self.conclude(outcome))
    }

    /// Waits for the running job.
    pub fn finish(&mut self) -> Written {
        self.saver.finish().map_or(Written::Nothing, |outcome| self.conclude(outcome))
    }

    /// Writes on this thread. No job may be running.
    pub fn write_now(&mut self, write: Option<(Snapshot, Arc<[u8]>)>) -> Written {
        let write = self.prepare(write);
        let outcome = self.saver.run_now(write);
        self.conclude(outcome)
    }

    /// Queues a backup of a version's text, for the next job to write.
    pub fn back_up_text(&mut self, version: &Version, contents: &Contents, label: &'static str) {
        let text = version.text();
        let bytes = contents.form.encode(&text).unwrap_or(text.into_bytes()).into();
        self.saver.add_backup(Backup { name: contents.path.clone(), label, bytes });
    }

    /// Queues a TOML backup of the levels of a version that the file's own format cannot hold.
    pub fn back_up_misfits(&mut self, version: &Version, contents: &Contents, label: &'static str) {
        let misfits = version.layout.order.iter().filter_map(|id| version.sections[id].misfit.as_deref());
        let levels: Vec<Level> = misfits.cloned().collect();
        if !levels.is_empty() {
            let bytes = level::to_toml(&Pack { levels, ..Pack::default() }).into_bytes().into();
            self.saver.add_backup(Backup { name: contents.path.with_extension("toml"), label, bytes });
        }
    }

    fn prepare(&mut self, write: Option<(Snapshot, Arc<[u8]>)>) -> Option<Write> {
        let (snapshot, expected) = write?;
        Some(Write { expected, bytes: self.writing.insert(snapshot).bytes.clone() })
    }

    fn conclude(&mut self, outcome: Outcome) -> Written {
        let snapshot = self.writing.take();
        self.busy_count = if outcome == Ok(Replaced::Busy) { self.busy_count + 1 } else { 0 };
        self.failure = outcome.clone().err();
        if self.busy_count > MAX_QUIET_RETRIES {
            self.failure = Some(Problem::in_file(self.saver.path(), "another program is writing it"));
        }
        match (outcome, snapshot) {
            (Ok(Replaced::Done), Some(snapshot)) => Written::Saved(snapshot),
            (Ok(Replaced::Changed), _) => Written::Outdated,
            _ => Written::Nothing,
        }
    }
}
