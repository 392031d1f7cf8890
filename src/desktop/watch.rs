//! The file watcher. Editors replace files, which ends a watch on one, so the watches are on folders.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Disk;
use crate::files::Files;
use crate::problem::Problem;

/// How long the disk must be quiet before a save counts as complete.
const QUIET: Duration = Duration::from_millis(10);
/// The longest that a busy disk can put off a reload.
const MAX_DELAY: Duration = Duration::from_millis(250);
/// How long a file that has just been emptied is given to get its text.
const EMPTY_FILE_GRACE: Duration = Duration::from_millis(200);
/// How long a program that has a file open is given to write more.
const WRITER_GRACE: Duration = Duration::from_secs(1);
/// How far a chain of symbolic links is followed.
const LINK_DEPTH: usize = 8;

pub struct Watcher {
    inner: RecommendedWatcher,
    /// The folders under watch.
    folders: BTreeSet<PathBuf>,
    /// The entries of those folders that matter, shared with the watching thread.
    targets: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Watcher {
    /// `wake` is called on another thread whenever a watched path may have changed.
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Self, Problem> {
        let targets = Arc::<Mutex<BTreeSet<PathBuf>>>::default();
        let shared = Arc::clone(&targets);
        let handler = move |event: notify::Result<notify::Event>| {
            let targets = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let matters = |path: &PathBuf| {
                targets.iter().any(|target| target.starts_with(path) || path.parent() == Some(target))
            };
            // After an error or an overflow, anything may have changed.
            if event.map_or(true, |event| event.need_rescan() || event.paths.iter().any(matters)) {
                wake();
            }
        };
        // Without access events, which our own reading would cause.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let inner = RecommendedWatcher::new(handler, config).map_err(unwatchable)?;
        Ok(Self { inner, folders: BTreeSet::new(), targets })
    }

    /// Watches these files and folders, present or not, in place of the earlier ones.
    /// Call it again after each change: a folder may have come, gone or been replaced.
    pub fn watch(&mut self, paths: &[PathBuf]) -> Result<(), Problem> {
        loop {
            let plan = Plan::of(paths);
            self.follow(plan.clone())?;
            // A folder that was made before the watches stood has none, and caused no event.
            if Plan::of(paths) == plan {
                return Ok(());
            }
        }
    }

    fn follow(&mut self, Plan { targets, folders }: Plan) -> Result<(), Problem> {
        *self.targets.lock().unwrap_or_else(PoisonError::into_inner) = targets;

        for folder in std::mem::replace(&mut self.folders, folders) {
            // It fails if the folder is gone, and its watch with it.
            self.inner.unwatch(&folder).ok();
        }
        let mut outcome = Ok(());
        for folder in &self.folders {
            // A folder that has just gone, or that we may not read, has no saves to show.
            if let Err(error) = self.inner.watch(folder, RecursiveMode::NonRecursive)
                && matches!(error.kind, ErrorKind::MaxFilesWatch)
            {
                outcome = Err(unwatchable(error));
            }
        }
        outcome
    }
}

/// What to watch, with the disk as it is just now.
#[derive(Clone, PartialEq)]
struct Plan {
    targets: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl Plan {
    fn of(paths: &[PathBuf]) -> Self {
        // A symbolic link changes both when it is replaced and when its destination is.
        let links =
            |path: &PathBuf| iter::successors(Some(path.clone()), |path| destination(path)).take(LINK_DEPTH);
        let targets: BTreeSet<_> =
            paths.iter().flat_map(links).filter_map(|path| first_missing(&path)).collect();
        let folders =
            targets.iter().flat_map(|target| target.ancestors().filter(|path| path.is_dir()).take(2));
        Self { folders: folders.map(Path::to_owned).collect(), targets }
    }
}

/// When each file in mid-save was first seen at its present length. A file is in mid-save while it is empty or open for writing, and a
/// replay on half a mod could stop short and cost the player their place.
///
/// A file's own date is no guide: ext4 shows the new length before it shows the new date.
#[derive(Default)]
pub struct UnfinishedSaves(BTreeMap<(PathBuf, u64), Instant>);

impl UnfinishedSaves {
    /// Looks at some paths, and says whether any is in mid-save and still worth waiting for.
    pub fn any_half_saved(&mut self, paths: &[PathBuf], now: Instant) -> bool {
        let earlier = std::mem::take(&mut self.0);
        let mut is_worth_waiting = false;
        for path in paths {
            let Ok(file) = path.metadata() else { continue };
            let grace = match file.len() {
                _ if Disk.is_being_written(path) => WRITER_GRACE,
                0 if file.is_file() => EMPTY_FILE_GRACE,
                _ => continue,
            };
            let key = (path.clone(), file.len());
            let since = earlier.get(&key).copied().unwrap_or(now);
            self.0.insert(key, since);
            is_worth_waiting |= now < since + grace;
        }
        is_worth_waiting
    }
}

/// The real name of a path's entry in its folder or, while that is missing, of the first missing folder.
fn first_missing(path: &Path) -> Option<PathBuf> {
    // `..` is no entry's name.
    let path = if path.ends_with("..") { path.canonicalize() } else { path::absolute(path) }.ok()?;
    path.ancestors().find_map(|entry| Some(entry.parent()?.canonicalize().ok()?.join(entry.file_name()?)))
}

/// Where a symbolic link points, even if nothing is there.
fn destination(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(link.read_link().ok()?))
}

fn unwatchable(error: notify::Error) -> Problem {
    Problem::new(format!("saves will not be reloaded, because files cannot be watched: {error}"))
}

/// Gathers the burst of changes that one save makes.
#[derive(Default)]
pub struct Debounce {
    /// The times of the burst's first and latest change.
    burst: Option<(Instant, Instant)>,
}

impl Debounce {
    pub fn touch(&mut self, now: Instant) {
        self.burst = Some((self.burst.map_or(now, |(first, _)| first), now));
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.burst.map(|(first, latest)| (latest + QUIET).min(first + MAX_DELAY))
    }

    /// True once for each burst, when it is over.
    pub fn is_over(&mut self, now: Instant) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now) && self.burst.take().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds at which a reload is due, given those at which the disk changes.
    fn reloads(changes: &[u64]) -> Vec<u64> {
        let (start, mut debounce) = (Instant::now(), Debounce::default());
        let due = |time: &u64| {
            let now = start + Duration::from_millis(*time);
            if changes.contains(time) {
                debounce.touch(now);
            }
            debounce.is_over(now)
        };
        (0..400).filter(due).collect()
    }

    #[test]
    fn only_a_freshly_emptied_file_is_half_saved() {
        let (file, start) = (tempfile::NamedTempFile::new().unwrap().into_temp_path(), Instant::now());
        let mut unfinished = UnfinishedSaves::default();
        for (text, graces, expected) in
            [("", 0, true), ("", 0, true), ("", 1, false), ("x", 2, false), ("", 3, true)]
        {
            std::fs::write(&file, text).unwrap();
            std::fs::File::open(&file).unwrap().set_modified(std::time::UNIX_EPOCH).ok();
            let found = unfinished.any_half_saved(&[file.to_path_buf()], start + graces * EMPTY_FILE_GRACE);
            assert_eq!(found, expected, "{text:?} {graces}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_is_open_for_writing_is_waited_for_but_not_for_ever() {
        let (file, start) = (tempfile::NamedTempFile::new().unwrap(), Instant::now());
        std::fs::write(&file, "first part").unwrap();
        let mut unfinished = UnfinishedSaves::default();
        let found = [Duration::ZERO, 2 * EMPTY_FILE_GRACE, WRITER_GRACE]
            .map(|later| unfinished.any_half_saved(&[file.path().into()], start + later));
        assert_eq!(found, [true, true, false]);
    }

    #[test]
    fn a_folder_made_while_the_watches_are_placed_is_watched() {
        let (wake, woken) = std::sync::mpsc::channel();
        let mut watcher = Watcher::new(move || wake.send(()).unwrap_or_default()).unwrap();
        for round in 0..300 {
            let home = tempfile::tempdir().unwrap();
            let (folder, file) = (home.path().join("levels"), home.path().join("levels/a.toml"));
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    std::thread::sleep(Duration::from_micros(round));
                    std::fs::create_dir(&folder).unwrap();
                });
                watcher.watch(std::slice::from_ref(&file)).unwrap();
            });
            // Either the folder's coming is reported, or the save is.
            std::fs::write(&file, "text").unwrap();
            assert!(woken.recv_timeout(Duration::from_secs(10)).is_ok(), "round {round}");
            watcher.watch(&[]).unwrap();
            woken.try_iter().for_each(drop);
        }
    }

    #[test]
    fn a_burst_is_one_reload_and_cannot_put_it_off_for_ever() {
        assert_eq!(reloads(&[0, 3, 9, 100]), [19, 110]);
        assert_eq!(reloads(&Vec::from_iter(0..400)), [250]);
    }
}
