//! One open level file. Edits change it in memory, and the disk follows.

use std::mem;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use encoding_rs::Encoding;

use super::autosave::{Autosave, Snapshot, Written};
use super::contents::Contents;
use super::edits::Edits;
use super::history::UndoOrRedo;
use super::identity::{KnownLevels, LevelId, OpenLevel};
use super::version::Version;
use super::{LevelEdit, Refresh, SaveReport, Unsaved};
use crate::app::ports::jobs::Jobs;
use crate::files::{Entry, Files};
use crate::level::edit::{Edit, Update};
use crate::level::{Level, MAX_FILE_SIZE, Pack};
use crate::problem::{Problem, Source};

/// How often closing reads another program's save and tries again, before it writes a backup instead.
const TRIES_ON_CLOSING: usize = 3;

pub struct Document {
    files: Arc<dyn Files>,
    /// The encoding that the user has named.
    encoding: Option<&'static Encoding>,
    /// From the last version that loaded, with all edits that its format can hold.
    contents: Contents,
    /// The bytes that were last read or written. `None` if there were none to read.
    on_disk: Option<Arc<[u8]>>,
    /// Whether the format and the encoding of the last version that loaded let edits be written.
    has_editable_form: bool,
    known: KnownLevels,
    /// Why the version on disk does not load.
    problem: Option<Problem>,
    /// Set by the first edit.
    editing: Option<(Edits, Autosave)>,
    /// An outside save has dropped edits, and the user has yet to be told.
    has_dropped_edits: bool,
}

impl Document {
    pub fn open(files: Arc<dyn Files>, path: &Path, encoding: Option<&'static Encoding>) -> Self {
        let on_disk = read(&*files, path);
        let mut document = Self::new(files, Contents { path: path.into(), ..Contents::default() });
        document.encoding = encoding;
        document.load(on_disk);
        if let Some(problem) = &document.problem {
            document.contents = Contents::placeholder(path, problem.clone());
            document.known.update(document.contents.levels.clone());
        }
        document
    }

    /// A pack that is in no file.
    pub fn of(files: Arc<dyn Files>, pack: Pack) -> Self {
        let ids: Vec<_> = pack.levels.iter().map(|_| LevelId::new()).collect();
        Self::new(files, Contents::new(pack, &ids))
    }

    fn new(files: Arc<dyn Files>, contents: Contents) -> Self {
        let (encoding, on_disk, has_editable_form, known, problem, editing) = Default::default();
        Self {
            files,
            encoding,
            contents,
            on_disk,
            has_editable_form,
            known,
            problem,
            editing,
            has_dropped_edits: false,
        }
    }

    /// A document with the same levels and no edits, which the next refresh reads again.
    pub(super) fn unedited_copy(&self) -> Self {
        let mut copy = Self::new(self.files.clone(), self.contents.clone());
        copy.encoding = self.encoding;
        copy
    }

    pub fn path(&self) -> &Path {
        &self.contents.path
    }

    /// The title of its pack, else the name of its file.
    pub fn name(&self) -> String {
        let (title, stem) = (&self.contents.title, self.path().file_stem().unwrap_or_default());
        if title.is_empty() { stem.display().to_string() } else { title.clone() }
    }

    /// Its levels with all edits. If the file has never loaded, one faulty level stands for it.
    pub fn levels(&self) -> impl Iterator<Item = OpenLevel> {
        self.contents
            .levels
            .iter()
            .map(|open| OpenLevel { id: open.id, level: self.misfit(open.id).unwrap_or(&open.level).clone() })
    }

    pub fn level_count(&self) -> usize {
        self.contents.levels.len()
    }

    pub fn contains(&self, id: LevelId) -> bool {
        self.contents.index_of(id).is_some()
    }

    /// The generated manifest, if the file is a whole game.
    pub fn manifest(&self) -> Option<&Arc<Source>> {
        self.contents.manifest.as_ref()
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.contents.warnings
    }

    /// Why the version on disk does not load.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Whether it takes edits. Once it has, it goes on doing so even while they cannot be written.
    pub fn is_editable(&self) -> bool {
        self.editing.is_some()
            || self.has_editable_form
                && matches!(self.files.entry(self.path()), Ok(Entry::File { is_writable: true, .. }))
    }

    pub(super) fn is_edited(&self) -> bool {
        self.editing.is_some()
    }

    /// Why the file lacks edits that are on show in a level.
    pub fn unsaved(&self, id: LevelId) -> Option<Unsaved> {
        if self.misfit(id).is_some() {
            Some(Unsaved::Misfit)
        } else {
            self.failure().cloned().map(Unsaved::Failed)
        }
    }

    /// The levels that have edits which the file lacks.
    pub fn unsaved_levels(&self) -> Vec<OpenLevel> {
        let Some((edits, _)) = &self.editing else { return Vec::new() };
        self.levels()
            .filter(|open| edits.present().sections.get(&open.id) != edits.saved().sections.get(&open.id))
            .collect()
    }

    fn failure(&self) -> Option<&Problem> {
        let (edits, autosave) = self.editing.as_ref()?;
        if edits.needs_write() { self.problem.as_ref().or(autosave.failure()) } else { None }
    }

    fn misfit(&self, id: LevelId) -> Option<&Rc<Level>> {
        self.editing.as_ref()?.0.present().sections.get(&id)?.misfit.as_ref()
    }

    /// Makes an edit as one undo step, and gives the level to show afterwards.
    pub(super) fn edit(&mut self, id: LevelId, edit: LevelEdit) -> Result<LevelId, Problem> {
        let index = self.contents.index_of(id).expect("the workspace has found the level here");
        let edit = match edit {
            LevelEdit::Change(level) => Edit::Change(index, level),
            LevelEdit::AddAfter(level) => Edit::Add(index, level),
            LevelEdit::Duplicate => Edit::Duplicate(index),
            LevelEdit::Delete => Edit::Delete(index),
            LevelEdit::Move(steps) => match index.checked_add_signed(steps) {
                Some(other) if other != index && other < self.level_count() => Edit::Swap(index, other),
                _ => return Ok(id),
            },
            LevelEdit::Store(_) if self.misfit(id).is_some() => {
                return Err(Problem::in_file(self.path(), "this file cannot hold the level that was solved"));
            }
            LevelEdit::Store(update) => Edit::Store(vec![Update { index, ..update }]),
        };
        self.begin_editing()?;
        let (edits, _) = self.editing.as_mut().expect("editing has begun");
        let version = match (self.contents.edited(edits.present(), &edit), &edit) {
            (Ok(version), _) => version,
            (Err(_), Edit::Change(_, level)) => {
                edits.present().with_misfit(id, Some(Rc::new(Level::clone(level))))
            }
            (Err(problem), _) => return Err(problem),
        };
        let order = &version.layout.order;
        let focus = order[edit.levels().1.min(order.len() - 1)];
        edits.commit(version, (id, focus), &mut self.contents)?;
        Ok(focus)
    }

    /// Gives up a level's misfit if it has one, and else all edits that the file lacks. It can be undone.
    pub(super) fn discard(&mut self, id: LevelId) -> Result<(), Problem> {
        let has_misfit = self.misfit(id).is_some();
        let Some((edits, _)) = &mut self.editing else { return Ok(()) };
        let version = if has_misfit { edits.present().with_misfit(id, None) } else { edits.saved().clone() };
        edits.commit(version, (id, id), &mut self.contents)
    }

    pub(super) fn forget_last_step(&mut self) {
        if let Some((edits, _)) = &mut self.editing {
            edits.forget_step(UndoOrRedo::Undo);
        }
    }

    /// Undoes the last step, so that no redo brings it back.
    pub(super) fn cancel_last_step(&mut self) -> Result<(), Problem> {
        self.reverse(UndoOrRedo::Undo)?;
        if let Some((edits, _)) = &mut self.editing {
            edits.forget_step(UndoOrRedo::Redo);
        }
        Ok(())
    }

    /// Writes all edits on this thread, or says why the file lacks them.
    pub(super) fn write_now(&mut self) -> Result<(), Problem> {
        self.finish_write();
        let expected = self.replaceable_bytes();
        let Some((edits, autosave)) = &mut self.editing else { return Ok(()) };
        let written = autosave.write_now(expected.and_then(|it| pending_write(edits, &self.contents, it)));
        self.record(written);
        if self.editing.as_ref().is_some_and(|(edits, _)| edits.needs_write()) {
            let busy = || Problem::in_file(self.path(), "another program is changing it");
            return Err(self.failure().cloned().unwrap_or_else(busy));
        }
        Ok(())
    }

    pub(super) fn recency(&self, direction: UndoOrRedo) -> Option<u64> {
        self.editing.as_ref()?.0.recency(direction)
    }

    pub(super) fn reverse(&mut self, direction: UndoOrRedo) -> Result<Option<LevelId>, Problem> {
        self.editing.as_mut().map_or(Ok(None), |(edits, _)| edits.reverse(direction, &mut self.contents))
    }

    pub(super) fn update_line_numbers(&mut self, id: LevelId) -> Option<Rc<Level>> {
        self.contents.update_line_numbers(self.editing.as_ref()?.0.present(), id).ok()?;
        self.levels().find(|open| open.id == id).map(|open| open.level)
    }

    fn begin_editing(&mut self) -> Result<(), Problem> {
        if self.editing.is_none() {
            let text = &self.contents.levels[0].level.origin.source.text;
            let saved = Version::split(text, &self.contents.ids(), &self.contents.parse(text)?.extents()?);
            let original = self.contents.form.encode(text).unwrap_or_default().into();
            self.editing =
                Some((Edits::new(saved), Autosave::new(self.files.clone(), self.path(), original)));
        }
        Ok(())
    }

    pub(super) fn is_writing(&self) -> bool {
        self.editing.as_ref().is_some_and(|(_, autosave)| autosave.is_running())
    }

    /// Whether another program has changed the file.
    pub(super) fn is_stale(&self) -> bool {
        !self.is_writing() && read(&*self.files, self.path()) != self.on_disk
    }

    /// Reads what another program has saved.
    pub(super) fn refresh(&mut self) -> Refresh {
        self.finish_write();
        let bytes = read(&*self.files, self.path());
        if bytes == self.on_disk {
            return Refresh::Unchanged;
        }
        // Half a save would take levels away from under the editor. The second read shows that the first was whole.
        if self.is_edited()
            && (self.files.is_being_written(self.path()) || read(&*self.files, self.path()) != bytes)
        {
            return Refresh::Postponed;
        }
        self.load(bytes);
        Refresh::Changed
    }

    fn load(&mut self, bytes: Option<Arc<[u8]>>) {
        let pack = match &bytes {
            Some(bytes) => Pack::parse_as(self.path(), bytes, self.encoding),
            None => Pack::read(&*self.files, self.path(), self.encoding),
        };
        self.on_disk = bytes;
        self.problem = pack.map(|pack| self.take_outside_save(pack)).err();
    }

    fn take_outside_save(&mut self, pack: Pack) {
        self.has_editable_form = self.on_disk.as_ref().is_some_and(|bytes| pack.is_editable(bytes));
        let extents = if self.is_edited() && self.has_editable_form { pack.extents().ok() } else { None };
        let source = pack.levels[0].origin.source.clone();
        let earlier = self.editing.as_ref().map(|(edits, _)| edits.earlier_texts()).unwrap_or_default();
        let earlier_version_of =
            |index: usize| earlier.get(&source.text[extents.as_ref()?[index].clone()]).copied();
        let ids = self.known.identify(&pack.levels, earlier_version_of);
        let old = mem::replace(&mut self.contents, Contents::new(pack, &ids));
        self.known.update(self.contents.levels.clone());

        let Some((edits, autosave)) = &mut self.editing else { return };
        autosave.reset();
        let merge = extents
            .map(|extents| edits.merge(Version::split(&source.text, &ids, &extents), &mut self.contents));
        if let Some(replaced) = merge.as_ref().map_or(Some(edits.present()), |merge| merge.replaced.as_ref())
        {
            autosave.back_up_text(replaced, &old, "replaced");
            autosave.back_up_misfits(replaced, &old, "replaced");
        }
        match merge {
            Some(merge) => self.has_dropped_edits |= merge.has_dropped_edits,
            // The file is now in a format or an encoding that cannot be edited.
            None => self.end_editing(),
        }
    }

    /// Takes in the outcome of a write, and starts the next if one is due.
    pub(super) fn save(&mut self, jobs: &dyn Jobs, now: Instant, report: &mut SaveReport) {
        report.has_dropped_edits |= mem::take(&mut self.has_dropped_edits);
        let old_failure = self.failure().cloned();
        if let Some(written) = self.editing.as_mut().and_then(|(_, autosave)| autosave.poll(now)) {
            report.has_written = true;
            report.is_outdated |= self.record(written);
        }
        if let Some(failure) = self.failure().filter(|&failure| Some(failure) != old_failure.as_ref()) {
            report.failure = Some(failure.clone());
        }
        let expected = self.replaceable_bytes();
        if let Some((edits, autosave)) = &mut self.editing {
            autosave.start(|| pending_write(edits, &self.contents, expected?), jobs, now);
        }
    }

    pub(super) fn retry_at(&self) -> Option<Instant> {
        self.editing.as_ref()?.1.retry_at()
    }

    /// The bytes that a write may replace. A version that does not load has not been merged, so it must stay.
    fn replaceable_bytes(&self) -> Option<Arc<[u8]>> {
        if self.problem.is_none() { self.on_disk.clone() } else { None }
    }

    fn finish_write(&mut self) {
        if let Some(written) = self.editing.as_mut().map(|(_, autosave)| autosave.finish()) {
            self.record(written);
        }
    }

    /// Records how a write has ended, and says whether another program's save must be read first.
    fn record(&mut self, written: Written) -> bool {
        let is_outdated = matches!(written, Written::Outdated);
        if let (Written::Saved(Snapshot { version, levels, bytes }), Some((edits, _))) =
            (written, &mut self.editing)
        {
            edits.record_write(version);
            self.known.update(levels);
            self.on_disk = Some(bytes);
        }
        is_outdated
    }

    /// Writes the backups that are waiting, and forgets the edits.
    fn end_editing(&mut self) {
        if let Some((_, mut autosave)) = self.editing.take() {
            autosave.write_now(None);
            if let Some(problem) = autosave.failure() {
                eprintln!("warning: {problem}");
            }
        }
    }
}

impl Drop for Document {
    /// What cannot be written to the file goes into the backups.
    fn drop(&mut self) {
        for _ in 0..TRIES_ON_CLOSING {
            if self.is_edited() {
                self.refresh();
            }
            let expected = self.replaceable_bytes();
            let Some((edits, autosave)) = &mut self.editing else { return };
            let written =
                autosave.write_now(expected.and_then(|it| pending_write(edits, &self.contents, it)));
            if !self.record(written) {
                break;
            }
        }
        if let Some((edits, autosave)) = &mut self.editing {
            if edits.needs_write() {
                autosave.back_up_text(edits.present(), &self.contents, "unsaved");
            }
            autosave.back_up_misfits(edits.present(), &self.contents, "unsaved");
        }
        self.end_editing();
    }
}

/// What has to be written in place of the `expected` bytes, if anything.
fn pending_write(edits: &Edits, contents: &Contents, expected: Arc<[u8]>) -> Option<(Snapshot, Arc<[u8]>)> {
    if !edits.needs_write() {
        return None;
    }
    let version = edits.present().clone().without_misfits();
    let bytes = contents.form.encode(&version.text())?.into();
    Some((Snapshot { version, levels: contents.levels.clone(), bytes }, expected))
}

/// The bytes of a regular file. Pipes and oversized files are left unread, for the level reader to deal with.
fn read(files: &dyn Files, path: &Path) -> Option<Arc<[u8]>> {
    let Ok(Entry::File { size: ..=MAX_FILE_SIZE, .. }) = files.entry(path) else { return None };
    Some(files.read(path, MAX_FILE_SIZE + 1).ok()?.into())
}
