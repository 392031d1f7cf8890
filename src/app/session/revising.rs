//! The session's part in editing: it changes the workspace, and has the playlist follow.

use std::time::Instant;

use super::{Arrival, Session, own_levels};
use crate::app::outbox::EventKind;
use crate::app::playlist::Library;
use crate::app::ports::PlatformRequest;
use crate::app::workspace::{Direction, LevelEdit, LevelId, Unsaved};
use crate::game::{Aim, Game, improvement};
use crate::language::t;
use crate::level::Level;
use crate::problem::Problem;

/// What the editor or the browser wants done.
#[derive(Clone, Debug)]
pub enum Revision {
    /// Edit a level, or a copy of it if its file cannot be edited.
    Edit(LevelId, LevelEdit),
    /// Store a solution of the level on show, which has so many moves.
    KeepSolution {
        solution: String,
        moves: usize,
        aim: Aim,
    },
    Reverse(Direction),
    /// Go on in a copy of this level among the user's own. Levels of its file with unsaved edits are copied too.
    Copy(LevelId),
    NewLevel,
    /// Give up the edits that the file of the level on show lacks.
    Discard,
}

impl Session {
    /// Whether edits of a level go to its own file.
    pub fn is_editable(&self, index: usize) -> bool {
        self.playlist.library().is_editable(&self.playlist.levels()[index])
    }

    /// Why the file of the level on show lacks some edits.
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.playlist.library().document_of(self.playlist.level())?.unsaved(self.playlist.current_id())
    }

    pub fn revise(&mut self, revision: Revision) -> Option<Arrival> {
        (self.playlist.is_being_edited, self.has_begun) = (true, true);
        let mut arrival = None;
        if let Err(problem) = self.try_revise(revision, &mut arrival) {
            self.report_error(problem);
        }
        arrival
    }

    /// A revision may turn to a copy before it fails, so `arrival` is set apart from the outcome.
    fn try_revise(&mut self, revision: Revision, arrival: &mut Option<Arrival>) -> Result<(), Problem> {
        let shown = self.playlist.current_id();
        let focus = match revision {
            Revision::Edit(id, LevelEdit::Change(level)) if !self.is_editable(self.index_of(id)?) => {
                // The copy is of the level as it was, so that the first edit can be undone like any other.
                *arrival = Some(self.copy(id)?);
                let (puzzle, description) = (own_levels::as_copy(&level)?.puzzle, level.description);
                let level = Level { puzzle, description, ..self.playlist.level().clone() };
                self.edit_shown(LevelEdit::Change(Box::new(level)))?
            }
            Revision::Edit(id, edit) => self.playlist.workspace().edit(id, edit)?,
            Revision::KeepSolution { solution, moves, aim } => {
                if !self.is_editable(self.playlist.current()) {
                    *arrival = Some(self.copy(shown)?);
                }
                let mods = self.playlist.library().mod_files();
                let update = improvement(0, self.playlist.level(), &mods, (&solution, moves), aim)
                    .ok_or_else(|| Problem::new("these moves do not win the file's level"))?;
                self.edit_shown(LevelEdit::Store(update))?
            }
            Revision::Reverse(direction) => match self.playlist.workspace().reverse(direction)? {
                Some(focus) => focus,
                None => return Ok(()),
            },
            Revision::Discard => self.playlist.workspace().discard(shown).map(|()| shown)?,
            Revision::Copy(id) => return self.copy(id).map(|copy| *arrival = Some(copy)),
            Revision::NewLevel => {
                let mut levels = vec![own_levels::blank()];
                let own = own_levels::open(self.playlist.library().disk(), &mut levels)?;
                *arrival = Some(self.switch_to_own(own, levels));
                return Ok(());
            }
        };
        let reloaded = self.follow_library(Some(focus));
        if *arrival != Some(Arrival::Opened) {
            *arrival = Some(reloaded);
        }
        Ok(())
    }

    fn edit_shown(&mut self, edit: LevelEdit) -> Result<LevelId, Problem> {
        let id = self.playlist.current_id();
        self.playlist.workspace().edit(id, edit)
    }

    fn index_of(&self, id: LevelId) -> Result<usize, Problem> {
        self.playlist.index_of(id).ok_or_else(|| Problem::new("that level is no longer in its file"))
    }

    /// Opens a copy of a level, and plays the present attempt on it.
    fn copy(&mut self, id: LevelId) -> Result<Arrival, Problem> {
        let index = self.index_of(id)?;
        let is_shown = index == self.playlist.current();
        let attempt = self.game().filter(|_| is_shown).map(Game::attempt).unwrap_or_default();
        let (library, level) = (self.playlist.library(), self.playlist.translated(index));
        let document = library.document_of(&level);
        let is_misfit = document.is_some_and(|document| document.unsaved(id) == Some(Unsaved::Misfit));
        let unsaved = document.map(|document| document.unsaved_levels()).unwrap_or_default();
        let others = unsaved.into_iter().filter(|other| other.id != id).map(|other| other.level);
        let mut copies = Vec::new();
        for level in others.chain([level.clone()]) {
            own_levels::copy_mods(&*library.disk(), &level, &library.mod_files())?;
            copies.push(own_levels::as_copy(&level)?);
        }
        let own = own_levels::open(library.disk(), &mut copies)?;
        if is_misfit {
            self.playlist.workspace().discard(id)?;
        }
        let arrival = self.switch_to_own(own, copies);
        if self.game().is_some_and(|game| game.steps() == 0) {
            for step in attempt {
                // The play keeps a failure, and shows it.
                self.playlist.play.input_group(&step.inputs()).ok();
            }
        }
        self.set_notice(t!(
            "editor-copied",
            path = self.playlist.level().origin.source.path.display().to_string()
        ));
        Ok(arrival)
    }

    /// Turns to the user's own levels, adds some, and opens the last.
    fn switch_to_own(&mut self, own: Library, added: Vec<Level>) -> Arrival {
        self.save();
        self.playlist.switch(own, Some(0), &mut self.profile);
        self.playlist.is_being_edited = true;
        let mut last = Ok(self.playlist.id_of(self.playlist.levels().len() - 1));
        for level in added {
            last = last.and_then(|last| self.playlist.workspace().add_permanently(last, level));
        }
        self.playlist.follow_levels(last.as_ref().ok().copied(), &mut self.profile);
        let arrival = self.start();
        if let Err(problem) = last {
            self.report_error(problem);
        }
        arrival
    }

    /// Has the edited files written. It says whether another program's save must be read first.
    pub fn save_documents(&mut self, now: Instant) -> bool {
        let report = self.playlist.workspace().save(&*self.jobs, now);
        if report.has_written {
            // A save of another program's during the write has gone unseen.
            self.outbox.requests.push(PlatformRequest::WatchFiles);
        }
        if let Some(problem) = report.failure {
            self.report_error(problem);
        }
        if report.has_dropped_edits {
            self.set_notice(t!("editor-edits-dropped"));
            let path = &self.playlist.level().origin.source.path;
            let problem =
                Problem::in_file(path, "a save by another program has dropped edits made in the editor");
            self.report(EventKind::Error, Some(problem.advise("Ctrl+Z in the editor puts them back")));
        }
        report.is_outdated
    }
}
