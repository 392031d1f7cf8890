//! Keeps the health of all open levels up to date in the background, from when it is first asked for.

mod checks;
mod report;

use std::collections::BTreeMap;
use std::mem;
use std::path::PathBuf;

use crate::app::playlist::{Library, Playlist};
use crate::app::ports::jobs::{Jobs, Task};
use crate::level::Level;
use crate::rules::ModFiles;
use crate::solve::Start;
use checks::{Check, Outcome};
pub use report::{HealthReport, KnownWin};

/// How many levels one job replays before it answers.
const REPLAYS_PER_JOB: usize = 32;

/// A level file and a list of rules. The levels that share both read the same mods.
type RulesKey = (PathBuf, Vec<String>);

#[derive(Default)]
pub struct HealthMonitor {
    /// One for each level of the playlist. Empty while the monitor is off.
    reports: Vec<HealthReport>,
    /// The file or folder that those levels are from.
    root: Option<PathBuf>,
    /// What the checks have read.
    mods: BTreeMap<RulesKey, ModFiles>,
    /// The one job that runs. Each outcome comes with the index of its level.
    task: Option<Task<Vec<(usize, Outcome)>>>,
    /// Whether that job replays levels, and so may read mods for the first time.
    is_replaying: bool,
}

impl HealthMonitor {
    pub fn reports(&self) -> &[HealthReport] {
        &self.reports
    }

    /// Whether it has been turned on for this library.
    pub fn is_on_for(&self, library: &Library) -> bool {
        !self.reports.is_empty() && self.root.as_deref() == library.root()
    }

    /// The paths of all the levels' mods. Some may not exist.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.mods.values().flat_map(ModFiles::consulted)
    }

    pub fn is_replaying(&self) -> bool {
        self.is_replaying
    }

    pub fn is_stale(&self) -> bool {
        self.mods.values().any(ModFiles::changed)
    }

    /// Forgets the results of the levels whose mods have changed on disk. `follow` is due afterwards.
    pub fn forget_changed_mods(&mut self) {
        let changed: Vec<_> =
            self.mods.extract_if(.., |_, files| files.changed()).map(|(key, _)| key).collect();
        for report in &mut self.reports {
            if changed.contains(&rules_key(&report.level)) {
                report.forget_all();
                self.task = None;
            }
        }
    }

    /// Takes up the playlist's levels as they now are, and keeps the results that still hold.
    pub fn follow(&mut self, playlist: &Playlist, jobs: &dyn Jobs) {
        let mut earlier: BTreeMap<_, _> =
            mem::take(&mut self.reports).into_iter().enumerate().map(|old| (old.1.id, old)).collect();
        for (index, level) in playlist.levels().iter().enumerate() {
            let id = playlist.id_of(index);
            let (old_index, mut report) =
                earlier.remove(&id).unwrap_or_else(|| (usize::MAX, HealthReport::new(id, level.clone())));
            if report.follow(level) || old_index != index {
                self.task = None;
            }
            self.reports.push(report);
        }
        if !earlier.is_empty() {
            self.task = None;
        }
        self.root = playlist.library().root().map(PathBuf::from);
        self.start_next(playlist.library(), jobs);
    }

    /// Takes in the outcomes of a job that has ended and starts the next. It says whether one had ended.
    pub fn poll(&mut self, library: &Library, jobs: &dyn Jobs) -> bool {
        let Some(mut task) = self.task.take_if(|task| task.poll()) else { return false };
        // A job that has died without an answer is not started again until the next save.
        if let Some(outcomes) = task.answer.take() {
            for (index, outcome) in outcomes {
                self.reports[index].record(outcome);
            }
            self.start_next(library, jobs);
        }
        true
    }

    /// Starts replays if any are due, and else the search that is likeliest to find a fault.
    fn start_next(&mut self, library: &Library, jobs: &dyn Jobs) {
        if self.task.is_some() {
            return;
        }
        let due = self.reports.iter().enumerate().filter_map(|(index, it)| Some((index, it.next_check()?)));
        let mut chosen: Vec<_> =
            due.clone().filter(|(_, check)| matches!(check, Check::Replay)).take(REPLAYS_PER_JOB).collect();
        self.is_replaying = !chosen.is_empty();
        if chosen.is_empty() {
            chosen.extend(due.min_by_key(|&(index, _)| self.reports[index].search_order()));
        }
        if chosen.is_empty() {
            return;
        }
        let (standings, mut work) = (library.all_open(), Vec::new());
        for (index, check) in chosen {
            let mut level = Level::clone(&self.reports[index].level);
            level.puzzle.standings = standings.clone();
            let files = self.mods.entry(rules_key(&level)).or_insert_with(|| library.mod_files());
            work.push((index, check, Start::new(level, files)));
        }
        self.task = Some(Task::spawn(jobs, move |progress, reply| {
            let wanted = work.into_iter().take_while(|_| !progress.is_cancelled());
            reply(wanted.map(|(index, check, start)| (index, check.run(&start, progress))).collect());
        }));
    }
}

fn rules_key(level: &Level) -> RulesKey {
    (level.origin.source.path.clone(), level.puzzle.rules.iter().map(|rule| rule.name.clone()).collect())
}
