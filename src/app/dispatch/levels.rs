//! Loading levels, turning from one to another, and opening other collections.

use super::{clock, play};
use crate::app::command::{Command, LevelSource, MenuId, ScreenId};
use crate::app::model::{Arrival, Model, reverse};
use crate::app::outbox::EventKind;
use crate::app::playlist::{Library, NamedStory};
use crate::app::ports::PlatformRequest;
use crate::app::workspace::{LevelId, Refresh};
use crate::game::Game;
use crate::language::t;
use crate::level::Level;
use crate::level::manifest::Offer;
use crate::rules::sounds::SoundEvent;
use crate::solve::is_classic;

/// Loads the level on show. A won one opens at its start, one undo away from the win.
pub fn start(model: &mut Model) {
    load(model);
    if model.is_won() {
        // The play keeps a failure, and `announce` reports it.
        model.playlist.play.start_over().ok();
    }
    announce(model, Arrival::Opened);
}

/// Turns to another level, if there is one at this index.
pub fn turn_to(model: &mut Model, index: usize) {
    if index != model.playlist.current() && index < model.playlist.levels().len() {
        model.save_play();
        model.playlist.turn_to(index);
        start(model);
    }
}

/// Opens a level on request, even the one that is on show.
pub fn enter(model: &mut Model, index: usize) {
    if index != model.playlist.current() {
        turn_to(model, index);
    } else if model.is_won() {
        start(model);
    } else {
        announce(model, Arrival::Resumed);
    }
}

/// Opens other levels, and gives the command that shows them or the reason why not.
pub fn open(model: &mut Model, source: LevelSource) -> Command {
    let disk = model.playlist.library().disk();
    let library = match source {
        LevelSource::BuiltIn => Ok(Library::builtin(disk)),
        LevelSource::Own => Library::open(disk, &model.own_pack().unwrap_or_default(), None),
        LevelSource::Path(path) => Library::open(disk, &path, None),
        LevelSource::Reversed if model.playlist.manifest().id != reverse::ID => {
            let start = model.game().and_then(|game| Game::new(game.level(), game.files()).ok());
            let Some(level) = start.filter(is_classic).map(|game| Level::clone(game.level())) else {
                return Command::resume_with(t!("only-classic"));
            };
            let game = reverse::game(&level);
            model.reversed_level = Some(level);
            Library::packed(disk, game)
        }
        LevelSource::Earlier | LevelSource::Reversed => match model.playlist.take_earlier() {
            Some(library) => Ok(library),
            None => return Command::None,
        },
    };
    match library {
        Ok(library) => switch(model, library),
        Err(problem) => model.report_error(problem),
    }
    // Before the player has begun, the title screen shows the error.
    if model.has_begun { Command::Resume } else { Command::None }
}

/// Turns to other levels, where the player left off in them.
pub fn switch(model: &mut Model, library: Library) {
    model.has_begun = true;
    model.save_play();
    add_to_recent(model);
    model.playlist.switch(library, None, &mut model.profile);
    start(model);
}

/// Catches up with the files. If each is as it was, nothing happens.
pub fn reload(model: &mut Model) {
    let refresh = model.playlist.refresh_library();
    if refresh == Refresh::Postponed {
        model.outbox.requests.push(PlatformRequest::WatchFiles);
    }
    if refresh == Refresh::Changed || model.play().mods_changed() {
        follow_workspace(model, None);
    }
}

/// Loads the new version of the level on show, or else turns to `focus`.
pub fn follow_workspace(model: &mut Model, focus: Option<LevelId>) {
    model.save_play();
    model.playlist.is_being_edited = true;
    if model.playlist.follow_levels(focus, &mut model.profile) {
        load(model);
        announce(model, Arrival::Reloaded);
    } else {
        start(model);
    }
}

/// Starts the level on show afresh with a new seed. If that fails, the old game runs on.
pub fn reshuffle(model: &mut Model) {
    model.board.advance_at = None;
    model.outbox.requests.push(PlatformRequest::WatchFiles);
    match model.playlist.reshuffle() {
        Ok(()) => announce(model, Arrival::Resumed),
        Err(problem) => model.report(EventKind::Error, Some(problem)),
    }
}

/// The command that follows a win: its story, and then the next level or the ending. Without a win, the one that
/// takes the entrance that the player is on.
pub fn advance(model: &mut Model) -> Command {
    let entered = model.playlist.play.entered.take();
    let (playlist, progress) = (&model.playlist, model.playlist.progress());
    if !model.is_won() {
        let Some(id) = entered else { return Command::None };
        let elsewhere = || Command::Notice(t!("level-elsewhere", id = &*id));
        return progress.index_of(&id).map_or_else(elsewhere, Command::TurnTo);
    }
    if playlist.manifest().id == reverse::ID {
        return LevelSource::Earlier.into();
    }
    let (mut stories, ending) = (unheard(model, progress.after(playlist.current())), progress.ending());
    let next = progress
        .after_win(playlist.current(), model.profile.store.has_heard(&playlist.manifest().id, &ending.name));
    if next.is_none() && playlist.library().is_game() {
        stories.push(ending);
    }
    let next = next.map_or(MenuId::Ending.into(), Command::TurnTo);
    if stories.iter().all(|story| story.pages.is_empty()) {
        Command::MarkHeard(stories).then(next)
    } else {
        ScreenId::Story(stories, Box::new(next)).into()
    }
}

/// The story that comes before the level on show, if the player has not heard it.
pub fn story_before(model: &Model) -> Option<ScreenId> {
    let stories = unheard(model, model.playlist.progress().before(model.playlist.current()));
    (!stories.is_empty() && model.playlist.problem().is_none())
        .then(|| ScreenId::Story(stories, Box::default()))
}

fn unheard(model: &Model, mut stories: Vec<NamedStory>) -> Vec<NamedStory> {
    stories.retain(|story| !model.profile.store.has_heard(&model.playlist.manifest().id, &story.name));
    stories
}

pub fn next_unsolved(model: &Model) -> Command {
    let (playlist, current) = (&model.playlist, model.playlist.current());
    let is_unsolved = |&index: &usize| {
        !playlist.is_locked(index)
            && !playlist.progress().is_hub(index)
            && !playlist.has_win(index, &model.profile)
    };
    let next = (current + 1..playlist.levels().len()).chain(0..current).find(is_unsolved);
    next.map_or_else(|| Command::resume_with(t!("all-solved")), Command::Enter)
}

/// Puts the open collection, with its progress, first among the recent ones.
pub fn add_to_recent(model: &mut Model) {
    let playlist = &model.playlist;
    let library = playlist.library();
    let Some(path) = library.root().and_then(|root| library.disk().real_path(root).ok()) else { return };
    let levels = (0..playlist.levels().len()).filter(|&index| !playlist.progress().is_hub(index));
    let solved = levels.clone().filter(|&index| playlist.has_win(index, &model.profile)).count();
    model.profile.store.add_recent(path.display().to_string(), library.name(), solved, levels.count());
}

fn load(model: &mut Model) {
    model.playlist.load(&mut model.profile);
    model.autosave.note_load(&model.playlist.play);
    model.outbox.requests.push(PlatformRequest::WatchFiles);
}

/// Reports how a load went. A level that opens on its last good version both starts and errs.
fn announce(model: &mut Model, arrival: Arrival) {
    play::stop_activity(model);
    clock::follow_load(model, arrival);
    model.changes.arrival = model.changes.arrival.max(Some(arrival));
    let kind = if arrival == Arrival::Reloaded { EventKind::Reload } else { EventKind::Start };
    let is_newly_shuffled = kind == EventKind::Start && model.game().is_some_and(Game::is_shuffled);
    if is_newly_shuffled || model.play().is_worth_saving() {
        model.autosave.note_change();
    }
    let problem = model.playlist.problem().cloned();
    let is_announced = problem.is_none() || kind == EventKind::Start && model.game().is_some();
    let Offer { hints, verdicts, warnings, editor } = model.playlist.manifest().offer;
    let puzzle = if hints || verdicts || warnings || editor { model.play().puzzle() } else { None };
    let own_best = model.profile.bests.as_ref().map(|bests| bests.by_moves.solution.clone());
    model.advisor.open(puzzle, own_best, is_announced);
    model.advisor.set_warnings(warnings && model.profile.settings().warnings);
    play::update_advisor(model);
    if kind == EventKind::Start && model.has_begun {
        model.play_sounds_of(SoundEvent::Start);
    }
    if is_announced {
        model.report(kind, None);
    }
    if problem.is_some() {
        model.report(EventKind::Error, problem);
    }
}
