//! Makes the editor's changes to one file, and writes it, in the background.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::app::ports::jobs::{Jobs, Task};
use crate::files::{self, Files};
use crate::game::{Aim, improvement};
use crate::level::edit::{DocumentError, Edit, History, LevelDocument, Reversal};
use crate::level::{Level, TextForm};
use crate::problem::{Problem, Source};
use crate::rules::ModFiles;

/// How long a write that has failed waits for its next try.
const RETRY: Duration = Duration::from_secs(2);

/// Its numbers are those of the file's levels, from 0.
#[derive(Clone, Debug)]
pub enum Command {
    Edit(Edit),
    Undo,
    Redo,
    /// Store a solution, which has so many moves.
    Keep {
        index: usize,
        solution: String,
        moves: usize,
        aim: Aim,
        mods: ModFiles,
    },
}

/// Why the file is not as the editor shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// The format cannot hold the last change.
    Misfit,
    /// Another program has changed the same lines.
    Conflict,
    Unwritable(Problem),
}

/// What has come of the commands since this was last asked.
#[derive(Default)]
pub struct News {
    /// The level that the last undo, redo or rearrangement was about.
    pub focus: Option<usize>,
    /// Why one of them did nothing.
    pub refusal: Option<Problem>,
    pub has_new_trouble: bool,
}

pub struct Saver {
    desk: Arc<Mutex<Desk>>,
    /// Apart from the desk, so that adding to it never waits for a write.
    queue: Arc<Mutex<Queue>>,
    task: Option<Task<()>>,
    /// The version that the last command was made on.
    base: Option<Arc<Source>>,
    /// A command is on its way whose outcome a screen cannot foresee.
    pub is_rearranging: bool,
    pub trouble: Option<Trouble>,
    retry_at: Option<Instant>,
}

/// Each command, with the version that it was made on if that is a new one.
type Queue = VecDeque<(Option<(Arc<Source>, TextForm)>, Command)>;

/// What the work happens on.
struct Desk {
    files: Arc<dyn Files>,
    document: Option<LevelDocument>,
    done: History,
    undone: History,
    /// The change that the file could not hold.
    misfit: Option<(usize, Box<Level>)>,
    failure: Option<DocumentError>,
    has_backup: bool,
    news: News,
}

impl Saver {
    pub fn new(files: Arc<dyn Files>) -> Self {
        let (document, done, undone, misfit, failure, news) = Default::default();
        let desk = Arc::new(Mutex::new(Desk {
            files,
            document,
            done,
            undone,
            misfit,
            failure,
            has_backup: false,
            news,
        }));
        Self {
            desk,
            queue: Arc::default(),
            task: None,
            base: None,
            is_rearranging: false,
            trouble: None,
            retry_at: None,
        }
    }

    /// `base` is the version of the file that the user was looking at.
    pub fn push(&mut self, command: Command, base: &Arc<Source>, form: TextForm, jobs: &dyn Jobs) {
        let is_new = self.base.replace(base.clone()).is_none_or(|old| !Arc::ptr_eq(&old, base));
        self.is_rearranging |= !matches!(command, Command::Edit(Edit::Change(..)));
        lock(&self.queue).push_back((is_new.then(|| (base.clone(), form)), command));
        if self.task.is_none() {
            self.start(jobs);
        }
    }

    fn start(&mut self, jobs: &dyn Jobs) {
        let (desk, queue) = (self.desk.clone(), self.queue.clone());
        self.task = Some(Task::spawn(jobs, move |_, _| lock(&desk).work(&queue)));
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.retry_at
    }

    /// The news, once all commands have been carried out.
    pub fn poll(&mut self, jobs: &dyn Jobs, now: Instant) -> Option<News> {
        if self.retry_at.take_if(|at| *at <= now).is_some() && self.task.is_none() {
            self.start(jobs);
        }
        self.task.take_if(|task| task.poll() && task.is_over)?;
        if !lock(&self.queue).is_empty() {
            self.start(jobs);
            return None;
        }
        Some(self.conclude(now))
    }

    /// Carries the commands out on this thread.
    pub fn finish(&mut self, now: Instant) -> News {
        self.task = None;
        lock(&self.desk).work(&self.queue);
        self.conclude(now)
    }

    fn conclude(&mut self, now: Instant) -> News {
        let mut desk = lock(&self.desk);
        let trouble = match (&desk.misfit, &desk.failure, &desk.document) {
            (Some(_), ..) => Some(Trouble::Misfit),
            (_, Some(DocumentError::ChangedOutside), _) => Some(Trouble::Conflict),
            (_, Some(DocumentError::Other(problem)), _) => Some(Trouble::Unwritable(problem.clone())),
            (_, Some(DocumentError::NotWritable), Some(document)) => {
                Some(Trouble::Unwritable(Problem::in_file(document.path(), "the file is read-only, or gone")))
            }
            _ => None,
        };
        (self.is_rearranging, self.retry_at) = (false, desk.failure.as_ref().map(|_| now + RETRY));
        let has_new_trouble =
            mem::replace(&mut self.trouble, trouble) != self.trouble && self.trouble.is_some();
        News { has_new_trouble, ..mem::take(&mut desk.news) }
    }

    /// A level with all its edits, saved or not.
    pub fn level(&self, index: usize) -> Option<Level> {
        let desk = lock(&self.desk);
        let misfit = desk.misfit.as_ref().filter(|(at, _)| *at == index).map(|(_, level)| &**level);
        misfit.or(desk.document.as_ref()?.pack().levels.get(index)).cloned()
    }

    /// Gives up what is not in the file.
    pub fn discard(&mut self) {
        let mut desk = lock(&self.desk);
        if desk.misfit.take().is_none() {
            (desk.document, desk.failure, self.base) = Default::default();
        }
        (self.trouble, self.retry_at) = (None, desk.failure.as_ref().and(self.retry_at));
    }
}

impl Drop for Saver {
    /// What cannot be written in its place is kept among the backups.
    fn drop(&mut self) {
        let mut desk = lock(&self.desk);
        desk.work(&self.queue);
        if let Some(document) = desk.document.as_ref().filter(|document| !document.is_saved()) {
            files::back_up(&*desk.files, document.path(), "unsaved", document.text().as_bytes()).ok();
        }
    }
}

impl Desk {
    fn work(&mut self, queue: &Mutex<Queue>) {
        let next = || lock(queue).pop_front();
        while let Some((base, command)) = next() {
            let outcome = base.map_or(Ok(()), |(source, form)| self.rebase(&source, form));
            self.news.refusal = outcome.and_then(|()| self.obey(command)).err().or(self.news.refusal.take());
        }
        let Some(document) = self.document.as_mut().filter(|document| !document.is_saved()) else {
            self.failure = None;
            return;
        };
        if !mem::replace(&mut self.has_backup, true) {
            let original = self.files.read(document.path(), u64::MAX);
            let kept = original
                .map_or(Ok(None), |bytes| files::back_up(&*self.files, document.path(), "before", &bytes));
            self.news.refusal = kept.err().or(self.news.refusal.take());
        }
        self.failure = document.save_merged(&*self.files).err();
    }

    /// Goes on from another version of the file, unless edits would be lost.
    fn rebase(&mut self, source: &Source, form: TextForm) -> Result<(), Problem> {
        if self.document.as_ref().is_none_or(|document| document.is_saved() && document.text() != source.text)
        {
            self.document = Some(LevelDocument::of(source, form)?);
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<(), Problem> {
        match command {
            Command::Undo if self.misfit.take().is_some() => Ok(()),
            Command::Undo | Command::Redo => self.reverse(matches!(command, Command::Undo)),
            Command::Edit(Edit::Change(index, level)) => {
                self.misfit = self.edit(&Edit::Change(index, level.clone())).err().map(|_| (index, level));
                Ok(())
            }
            Command::Edit(edit) => self.edit(&edit).map(|()| self.news.focus = Some(edit.levels().1)),
            Command::Keep { index, solution, moves, aim, mods } => {
                let level = self.document.as_ref().and_then(|document| document.pack().levels.get(index));
                let update =
                    level.and_then(|level| improvement(index, level, &mods, (&solution, moves), aim));
                self.edit(&Edit::Store(vec![
                    update.ok_or_else(|| Problem::new("these moves do not win the file's level"))?,
                ]))
            }
        }
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), Problem> {
        let document = self.document.as_mut().ok_or_else(|| Problem::new("the file cannot be read"))?;
        let before = document.text().to_owned();
        document.edit(edit)?;
        if document.text() != before {
            self.done.push(&before, document.text(), edit.levels());
            self.undone = History::default();
        }
        Ok(())
    }

    fn reverse(&mut self, is_undo: bool) -> Result<(), Problem> {
        let (from, to) =
            if is_undo { (&mut self.done, &mut self.undone) } else { (&mut self.undone, &mut self.done) };
        let Some(document) = &mut self.document else { return Ok(()) };
        let present = document.text().to_owned();
        let Some(Reversal { text, levels: (before, after) }) = from.pop(&present) else { return Ok(()) };
        let skipped = || {
            Problem::in_file(document.path(), "that edit was skipped: another program has changed its lines")
        };
        let text = text.ok_or_else(skipped)?;
        document.set_text(&text)?;
        to.push(&present, &text, (after, before));
        self.news.focus = Some(before);
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
