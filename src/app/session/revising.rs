//! The session's part in editing: a change goes to its file, and comes back as a reload.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::saver::{Command, News, Saver, Trouble};
use super::{Arrival, Session, own_levels};
use crate::app::playlist::Library;
use crate::game::Game;
use crate::language::t;
use crate::level::Level;
use crate::level::edit::Edit;
use crate::problem::{Problem, Source};

/// A level of one version of a file.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    /// Among the levels of that file.
    pub index: usize,
}

/// What the editor or the browser wants done.
#[derive(Clone, Debug)]
pub enum Revision {
    /// To a file, or to a copy of the level on show if that file cannot be written.
    Command(Place, Command),
    /// Go on with this level among the user's own.
    Copy(Box<Level>),
    NewLevel,
    /// Give up what the file of the level on show does not have.
    Discard,
}

impl Session {
    /// Where a level of the playlist is.
    pub fn place_of(&self, index: usize) -> Place {
        let source = self.playlist.levels()[index].origin.source.clone();
        Place { index: index - self.playlist.library().levels_of(&source.path).start, source }
    }

    /// The level on show with all its edits. `None` while some are on their way to the file.
    pub fn edited_level(&self) -> Option<(Place, Level)> {
        let (place, level) = (self.place_of(self.playlist.current()), self.playlist.level());
        match self.saver() {
            Some(saver) if saver.is_busy() => None,
            // The playlist has only the last version that was written and could be read.
            Some(saver) if saver.trouble.is_some() || self.playlist.library().problem(level).is_some() => {
                let level = saver.level(place.index).unwrap_or_else(|| level.clone());
                Some((Place { source: level.origin.source.clone(), ..place }, level))
            }
            _ => Some((place, level.clone())),
        }
    }

    /// Whether edits of a level go to its own file.
    pub fn is_editable(&self, index: usize) -> bool {
        self.playlist.library().is_writable(&self.playlist.levels()[index].origin.source.path)
    }

    /// Whether the level on show has all its edits.
    pub fn is_saved(&self) -> bool {
        self.saver().is_none_or(|saver| !saver.is_busy() && saver.trouble.is_none())
    }

    /// Why the file of the level on show lacks some edits.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.saver()?.trouble.as_ref()
    }

    fn saver(&self) -> Option<&Saver> {
        self.savers.get(&self.playlist.level().origin.source.path)
    }

    pub fn revise(&mut self, revision: Revision) -> Option<Arrival> {
        (self.playlist.is_being_edited, self.has_begun) = (true, true);
        let outcome = match revision {
            Revision::Command(place, command) => self.send(&place, command),
            Revision::Copy(level) => self.copy(&level).map(Some),
            Revision::NewLevel => self.open_own(&own_levels::blank()).map(Some),
            Revision::Discard => {
                self.discard();
                Ok(None)
            }
        };
        outcome.unwrap_or_else(|problem| {
            self.report_error(problem);
            None
        })
    }

    fn send(&mut self, place: &Place, command: Command) -> Result<Option<Arrival>, Problem> {
        let (library, path) = (self.playlist.library(), &place.source.path);
        let form = library.form(path).filter(|_| library.is_writable(path) || self.savers.contains_key(path));
        if let Some(form) = form {
            let saver = self.savers.entry(path.clone()).or_insert_with(|| Saver::new(library.disk()));
            saver.push(command, &place.source, form, &*self.jobs);
            return Ok(None);
        }
        if matches!(command, Command::Undo | Command::Redo) {
            return Ok(None);
        }
        // The copy is of the level as it was, so that the first edit can be undone like any other.
        let arrival = self.copy(&self.playlist.translated_level())?;
        let place = self.place_of(self.playlist.current());
        let command = match command {
            Command::Edit(Edit::Change(_, level)) => {
                let (copy, puzzle) = (self.playlist.level().clone(), own_levels::as_copy(&level)?.puzzle);
                Command::Edit(Edit::Change(
                    place.index,
                    Box::new(Level { puzzle, description: level.description, ..copy }),
                ))
            }
            Command::Keep { solution, moves, aim, .. } => Command::Keep {
                index: place.index,
                solution,
                moves,
                aim,
                mods: self.playlist.library().mod_files(),
            },
            _ => return Ok(Some(arrival)),
        };
        self.send(&place, command)?;
        // The editor is still at the original.
        self.savers.entry(place.source.path.clone()).and_modify(|saver| saver.is_rearranging = true);
        Ok(Some(arrival))
    }

    /// Opens a copy of a level, and plays the present attempt on it.
    fn copy(&mut self, level: &Level) -> Result<Arrival, Problem> {
        let is_shown = level.origin.source.path == self.playlist.level().origin.source.path;
        let attempt = self.game().filter(|_| is_shown).map(Game::attempt).unwrap_or_default();
        let (library, left) = (self.playlist.library(), level.origin.source.path.clone());
        own_levels::copy_mods(&*library.disk(), level, &library.mod_files())?;
        let arrival = self.open_own(&own_levels::as_copy(level)?)?;
        self.savers.get_mut(&left).filter(|saver| saver.trouble.is_some()).map(Saver::discard);
        if self.game().is_some_and(|game| game.steps() == 0) {
            attempt.iter().for_each(|step| _ = self.playlist.play.input_group(&step.inputs()));
        }
        self.set_notice(t!(
            "editor-copied",
            path = self.playlist.level().origin.source.path.display().to_string()
        ));
        Ok(arrival)
    }

    /// Adds a level to the user's own, and turns to it.
    fn open_own(&mut self, level: &Level) -> Result<Arrival, Problem> {
        let disk = self.playlist.library().disk();
        let library = Library::open(disk.clone(), &own_levels::add(&*disk, level)?, None)?;
        let last = library.levels().len() - 1;
        self.save();
        self.playlist.switch(library, Some(last), &mut self.profile);
        self.playlist.is_being_edited = true;
        Ok(self.start())
    }

    fn discard(&mut self) {
        self.savers.get_mut(&self.playlist.level().origin.source.path).map(Saver::discard);
        self.version += 1;
    }

    /// Reloads what has been written since this was last called.
    pub fn follow_saves(&mut self, now: Instant) -> Option<Arrival> {
        let jobs = &*self.jobs;
        let (path, news) =
            self.savers.iter_mut().find_map(|(path, saver)| Some((path.clone(), saver.poll(jobs, now)?)))?;
        self.take_in(&path, news)
    }

    /// Waits for an undo or a rearrangement, on whose outcome the next input depends.
    pub fn finish_rearranging(&mut self, now: Instant) -> Option<Arrival> {
        let (path, saver) = self.savers.iter_mut().find(|(_, saver)| saver.is_rearranging)?;
        let (path, news) = (path.clone(), saver.finish(now));
        self.take_in(&path, news)
    }

    fn take_in(&mut self, path: &Path, News { focus, refusal, has_new_trouble }: News) -> Option<Arrival> {
        self.version += 1;
        let reloaded = self.reload();
        let levels = self.playlist.library().levels_of(path);
        let focus =
            focus.filter(|_| !levels.is_empty()).map(|index| (levels.start + index).min(levels.end - 1));
        let arrival = focus.and_then(|index| self.turn_to(index)).or(reloaded);
        let trouble =
            self.savers.get(path).and_then(|saver| saver.trouble.as_ref()).filter(|_| has_new_trouble);
        let problem = trouble.map(|trouble| match trouble {
            Trouble::Unwritable(problem) => problem.clone(),
            Trouble::Misfit => Problem::in_file(path, "this file cannot hold that edit"),
            Trouble::Conflict => Problem::in_file(path, "another program has changed the same lines"),
        });
        problem.or(refusal).into_iter().for_each(|problem| self.report_error(problem));
        arrival
    }
}
