//! Edits: they change the workspace, and the playlist follows.

use super::{levels, own_levels};
use crate::app::command::EditCommand;
use crate::app::model::Model;
use crate::app::outbox::EventKind;
use crate::app::playlist::Library;
use crate::app::ports::PlatformRequest;
use crate::app::workspace::{LevelEdit, LevelId, Unsaved, blank_level, blank_like};
use crate::controls::Action;
use crate::game::{Game, improvement};
use crate::language::t;
use crate::level::{self, Level};
use crate::problem::Problem;

pub fn apply(model: &mut Model, command: EditCommand) {
    (model.playlist.is_being_edited, model.has_begun) = (true, true);
    match edit(model, command) {
        Ok(Some(focus)) => levels::follow_workspace(model, Some(focus)),
        Ok(None) => {}
        Err(problem) => model.report_error(problem),
    }
}

/// Has the edited files written. It says whether another program's save must be read first.
pub fn save_documents(model: &mut Model) -> bool {
    let report = model.playlist.workspace().save(&*model.platform.jobs, model.now);
    if report.has_written {
        // A save of another program's during the write has gone unseen.
        model.outbox.requests.push(PlatformRequest::WatchFiles);
    }
    if let Some(problem) = report.failure {
        model.report_error(problem);
    }
    if report.has_dropped_edits {
        model.set_notice(t!("editor-edits-dropped"));
        let path = &model.playlist.level().origin.source.path;
        let problem =
            Problem::in_file(path, "a save by another program has dropped edits made in the editor");
        model.report(EventKind::Error, Some(problem.advise("Ctrl+Z in the editor puts them back")));
    }
    report.is_outdated
}

/// Gives the level to show, if the playlist has yet to follow the workspace.
fn edit(model: &mut Model, command: EditCommand) -> Result<Option<LevelId>, Problem> {
    let shown = model.playlist.current_id();
    match command {
        EditCommand::Level(id, LevelEdit::Change(level))
            if takes_used_id(model, index_of(model, id)?, &level) =>
        {
            // Loading the level again takes the id out of the editor's draft.
            levels::follow_workspace(model, Some(id));
            model.set_notice(t!("editor-id-taken", id = level.id().unwrap_or_default()));
            Ok(None)
        }
        EditCommand::Level(id, LevelEdit::Change(level)) if !model.is_editable(index_of(model, id)?) => {
            // The copy is of the level as it was, so that the first edit can be undone like any other.
            let is_renamed = level.id != model.playlist.levels()[index_of(model, id)?].id;
            copy(model, id)?;
            let Level { puzzle, description, intent, .. } = own_levels::as_copy(&level)?;
            let id = level.id.filter(|_| is_renamed);
            let level = Level { id, puzzle, description, intent, ..model.playlist.level().clone() };
            edit_shown(model, LevelEdit::Change(Box::new(level)))
        }
        EditCommand::Level(id, edit) => model.playlist.workspace().edit(id, edit).map(Some),
        EditCommand::KeepSolution { solution, moves, criterion } => {
            if !model.is_editable(model.playlist.current()) {
                copy(model, shown)?;
            } else if model.playlist.level().puzzle.embedded_mod.is_some() {
                model.set_notice(t!("editor-no-solutions"));
                return Ok(None);
            }
            let mods = model.playlist.library().mod_files();
            let update = improvement(0, model.playlist.level(), &mods, (&solution, moves), criterion)
                .ok_or_else(|| Problem::new("these moves do not win the file's level"))?;
            edit_shown(model, LevelEdit::Store(update))
        }
        EditCommand::Reverse(direction) => model.playlist.workspace().reverse(direction),
        EditCommand::Discard => model.playlist.workspace().discard(shown).map(|()| Some(shown)),
        EditCommand::Copy(id) => copy(model, id).map(|()| None),
        EditCommand::NewLevel(neighbour) => new_level(model, neighbour),
        EditCommand::MoveToPack(id, way) => {
            let mods = model.playlist.library().mod_files();
            model.playlist.workspace().move_to_file(id, way, &mods).map(Some)
        }
    }
}

fn new_level(model: &mut Model, neighbour: Option<LevelId>) -> Result<Option<LevelId>, Problem> {
    let mut level = blank_level();
    if let Some(id) = neighbour {
        let index = index_of(model, id)?;
        let (neighbour, mods) = (&model.playlist.levels()[index], model.playlist.library().mod_files());
        level = blank_like(&level::drawable(neighbour)?, &mods);
        if model.is_editable(index) && model.offers(Action::Edit) {
            return model.playlist.workspace().edit(id, LevelEdit::AddAfter(Box::new(level))).map(Some);
        }
        own_levels::copy_mods(model, &level)?;
        level = own_levels::as_copy(&level)?;
    }
    let mut levels = vec![level];
    let own = own_levels::open(model, &mut levels)?;
    switch_to_own(model, own, levels).map(|()| None)
}

/// Whether a level is given the id of another in its file or its game.
fn takes_used_id(model: &Model, index: usize, new: &Level) -> bool {
    let (levels, is_game) = (model.playlist.levels(), model.playlist.library().is_game());
    let is_rival = |other: &Level| is_game || other.origin.source.path == levels[index].origin.source.path;
    new.id.is_some() && new.id != levels[index].id && levels.iter().any(|it| it.id == new.id && is_rival(it))
}

fn edit_shown(model: &mut Model, edit: LevelEdit) -> Result<Option<LevelId>, Problem> {
    let id = model.playlist.current_id();
    model.playlist.workspace().edit(id, edit).map(Some)
}

fn index_of(model: &Model, id: LevelId) -> Result<usize, Problem> {
    model.playlist.index_of(id).ok_or_else(|| Problem::new("that level is no longer in its file"))
}

/// Opens a copy of a level, and plays the present attempt on it.
fn copy(model: &mut Model, id: LevelId) -> Result<(), Problem> {
    let index = index_of(model, id)?;
    let attempt = if index == model.playlist.current() { model.game().map(Game::attempt) } else { None };
    let level = model.playlist.translated(index);
    let document = model.playlist.library().document_of(&level);
    let is_misfit = document.is_some_and(|document| document.unsaved(id) == Some(Unsaved::Misfit));
    let unsaved = document.map(|document| document.unsaved_levels()).unwrap_or_default();
    let others = unsaved.into_iter().filter(|other| other.id != id).map(|other| other.level);
    let mut copies = Vec::new();
    for level in others.chain([level]) {
        own_levels::copy_mods(model, &level)?;
        copies.push(own_levels::as_copy(&level)?);
    }
    let own = own_levels::open(model, &mut copies)?;
    if is_misfit {
        model.playlist.workspace().discard(id)?;
    }
    switch_to_own(model, own, copies)?;
    if model.game().is_some_and(|game| game.steps() == 0) {
        for step in attempt.unwrap_or_default() {
            // The play keeps a failure, and shows it.
            model.playlist.play.input_group(&step.inputs()).ok();
        }
    }
    model.set_notice(t!(
        "editor-copied",
        path = model.playlist.level().origin.source.path.display().to_string()
    ));
    Ok(())
}

/// Turns to the user's own levels, adds some, and opens the last.
fn switch_to_own(model: &mut Model, own: Library, added: Vec<Level>) -> Result<(), Problem> {
    model.save_play();
    let playlist = &mut model.playlist;
    playlist.switch(own, Some(0), &mut model.profile);
    playlist.is_being_edited = true;
    let last = playlist.id_of(playlist.levels().len() - 1);
    let last =
        added.into_iter().try_fold(last, |last, level| playlist.workspace().add_permanently(last, level));
    playlist.follow_levels(last.as_ref().ok().copied(), &mut model.profile);
    levels::start(model);
    last.map(drop)
}
