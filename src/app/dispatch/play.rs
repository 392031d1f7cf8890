//! Inputs to the play of the level on show, advice, replays, and the work before a frame.

use std::sync::Arc;
use std::time::Duration;

use super::clock;
use crate::app::advisor::Cue;
use crate::app::command::{PlayCommand, ReplayCommand};
use crate::app::model::aiming::Aiming;
use crate::app::model::{ClockMode, Model, Replay, Win, reverse};
use crate::app::outbox::{AppEvent, EventKind};
use crate::app::ports::storage::StorageNotice;
use crate::app::profile::Settings;
use crate::controls::Action;
use crate::language::t;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::sounds::SoundEvent;
use crate::world::Orientation;

/// How long a won board stays before the next level opens.
pub const WIN_PAUSE: Duration = Duration::from_millis(1500);
/// How long the player is seen to stand on an entrance.
const ENTRY_PAUSE: Duration = Duration::from_millis(120);

pub fn apply(model: &mut Model, command: PlayCommand) {
    match command {
        PlayCommand::Input(given) => {
            model.board.aiming = Aiming::default();
            input(model, given);
        }
        PlayCommand::Restore(inputs) => {
            input(model, Input::Restart);
            input_group(model, &inputs);
            stop_activity(model);
            model.clock.stop();
        }
        PlayCommand::Ask(request) => {
            model.advisor.ask(request, model.now);
            model.playlist.play.clear_notice();
            model.playlist.play.hinted |= model.advisor.is_revealing();
        }
        PlayCommand::Step(steps) if model.board.is_inspecting => {
            clock::follow_inspector(model, steps);
            inspect(model, steps);
        }
        PlayCommand::Step(steps) if !model.advisor.is_playing_back() => clock::switch(model, steps > 0),
        PlayCommand::Step(steps) => {
            if let Some(cue) = model.advisor.step(steps > 0) {
                follow_cue(model, cue);
            }
        }
        PlayCommand::ToggleInspector => {
            model.board.is_inspecting ^= true;
            model.board.advance_at = None;
            model.playlist.play.stop_inspecting();
            if model.clock.mode == ClockMode::Stepping {
                model.clock.mode = ClockMode::Stopped;
            }
        }
        PlayCommand::MarkHelped => model.playlist.play.hinted = true,
        PlayCommand::PrepareFrame(orientation) => prepare_frame(model, orientation),
    }
}

pub fn apply_to_replay(model: &mut Model, command: ReplayCommand) {
    let (mods, now) = (model.playlist.library().mod_files(), model.now);
    match (command, &mut model.board.replay) {
        (ReplayCommand::Watch(win), _) => {
            pause(model);
            model.playlist.play.hinted |= win.is_help;
            model.board.replay = Some(Replay::new(win, mods, now));
        }
        (ReplayCommand::OpenTimeline, _) => {
            pause(model);
            let Some(attempt) = model.game().map(|game| Win::of(game, model.play().hinted)) else { return };
            let mut timeline = Replay::timeline(attempt, mods, now);
            // A pointer has a labelled button for it.
            if !model.platform.device.is_pointer() {
                timeline.play.set_notice(t!("timeline-how", key = model.keymap().control(Action::Confirm)));
            }
            model.board.replay = Some(timeline);
        }
        (ReplayCommand::Seek(steps), Some(replay)) => replay.seek(steps),
        (ReplayCommand::TogglePlaying, Some(replay)) => replay.toggle_playing(now),
        (ReplayCommand::ContinueHere, Some(replay)) => {
            let steps = replay.position();
            model.board.replay = None;
            follow_cue(model, Cue::UndoTo(steps));
        }
        (ReplayCommand::Close, replay) | (_, replay @ None) => *replay = None,
    }
}

/// Plays an input of the player's or a tick, and says whether it changed anything.
pub fn input(model: &mut Model, input: Input) -> bool {
    let outcome = model.playlist.play.input(input);
    let has_changed = record(model, input, outcome);
    clock::follow_input(model, input, has_changed);
    update_advisor(model);
    if has_changed || model.play().entered.is_some() {
        schedule_advance(model, input != Input::Undo);
    }
    has_changed
}

/// Plays some moves as one undo step.
pub fn input_group(model: &mut Model, inputs: &[Input]) {
    let outcome = model.playlist.play.input_group(inputs);
    record_moves(model, outcome);
}

/// Plays a move as part of the last undo step, and says whether it changed anything.
pub fn input_joined(model: &mut Model, input: Input) -> bool {
    let outcome = model.playlist.play.input_joined(input);
    record_moves(model, outcome)
}

/// Asks for the level with an id, as a mod's `enter` does.
pub fn enter(model: &mut Model, id: Arc<str>) {
    model.playlist.play.entered = Some(id);
    schedule_advance(model, false);
}

/// Ends any replay, click or drag, and the wait for the next level.
pub fn stop_activity(model: &mut Model) {
    (model.board.aiming, model.board.replay, model.board.advance_at) = Default::default();
}

/// Stops all that would go on by itself behind another screen.
pub fn pause(model: &mut Model) {
    stop_activity(model);
    model.advisor.pause();
}

pub fn update_advisor(model: &mut Model) {
    if let Some(game) = model.playlist.play.game() {
        model.advisor.follow(game);
    }
}

/// Goes on with a replay, the advice and the saving of progress. It says whether the picture may have changed.
pub fn tick(model: &mut Model) -> bool {
    let now = model.now;
    let mut has_changed = model.board.replay.as_mut().is_some_and(|replay| replay.tick(now));
    has_changed |= model.advisor.poll();
    if let Some(cue) = model.advisor.cue(now) {
        follow_cue(model, cue);
        model.advisor.poll();
        has_changed = true;
    }
    model.playlist.play.hinted |= model.advisor.is_revealing();
    if let Some((finding, problem)) = model.advisor.take_verdict()
        && model.has_begun
    {
        let event = AppEvent::new(EventKind::Verdict, &model.playlist);
        model.outbox.report(AppEvent { finding: Some(finding), problem, ..event }, &model.playlist);
    }
    model.autosave.tick(&mut model.playlist.play, &mut model.profile.store, now);
    let notice = model
        .profile
        .store
        .take_notice()
        .map(StorageNotice::message)
        .or_else(|| model.optimizer.poll(&mut model.profile.store));
    if let Some(notice) = notice {
        model.playlist.play.set_notice(notice);
        has_changed = true;
    }
    has_changed
}

/// Starts the animation and the sounds that the latest inputs call for.
fn prepare_frame(model: &mut Model, orientation: Orientation) {
    if let Some(game) = model.playlist.play.game_mut() {
        game.seen_as = orientation;
        model.advisor.update_hint(game);
    }
    let (Settings { reduced_motion, speed, .. }, now) = (model.profile.settings(), model.now);
    let (shown, speed) = (model.shown_play_mut(), f32::from(speed) / 100.0);
    if reduced_motion {
        shown.picture.merge_rounds();
    }
    let was_showing_rounds = shown.picture.is_showing_rounds();
    let animation = shown.update_scene(now, speed);
    if reduced_motion {
        shown.picture.stand_still();
    }
    // The time of all rounds is added with the first.
    let wait = if was_showing_rounds { Duration::ZERO } else { shown.picture.time_left(now) };
    let timed = |time: Duration| if reduced_motion { Duration::ZERO } else { time.div_f32(speed) };
    match animation {
        Ok(Some(animation)) => {
            model.board.advance_at = model.board.advance_at.map(|at| at + wait);
            let mut played = Vec::new();
            for (delay, sound) in &animation.sounds {
                // Without motion all sounds come at once, and one of each is enough.
                if !reduced_motion || !played.contains(&sound) {
                    model.play_sound(timed(*delay), sound);
                    played.push(sound);
                }
            }
        }
        Ok(None) => {}
        Err(problem) => model.report(EventKind::Error, Some(problem)),
    }
    if model.board.is_inspecting {
        inspect(model, 0);
    }
}

fn inspect(model: &mut Model, beats: isize) {
    if let Err(problem) = model.playlist.play.inspect(beats) {
        model.report(EventKind::Error, Some(problem));
    }
}

/// Does to the game what the advisor wants.
fn follow_cue(model: &mut Model, cue: Cue) {
    // Whoever watches a solution wants to see how it ends.
    (model.board.aiming, model.board.advance_at) = Default::default();
    match cue {
        Cue::Play(step) => {
            model.playlist.play.hinted = true;
            for input in step.inputs() {
                let outcome = model.playlist.play.input(input);
                record(model, input, outcome);
            }
        }
        Cue::UndoTo(steps) => {
            model.playlist.play.undo_to(steps);
            record(model, Input::Undo, Ok(true));
            model.clock.stop();
        }
    }
    update_advisor(model);
}

fn record_moves(model: &mut Model, outcome: Result<bool, Problem>) -> bool {
    // Any move stands for the group.
    let has_changed = record(model, Input::Action, outcome);
    model.clock.start();
    update_advisor(model);
    if has_changed || model.play().entered.is_some() {
        schedule_advance(model, true);
    }
    has_changed
}

/// Saves and reports what an input did, and says whether it went through.
fn record(model: &mut Model, input: Input, outcome: Result<bool, Problem>) -> bool {
    let kind = EventKind::from(input);
    if model.playlist.play.take_message_closed() {
        model.play_sounds_of(SoundEvent::MessageClosed);
    }
    // A group that fails may have gone half way.
    if outcome != Ok(false) && model.play().is_worth_saving() {
        if input == Input::Tick && model.running_interval().is_some() {
            model.autosave.note_tick();
        } else {
            model.autosave.note_change();
        }
    }
    match outcome {
        Ok(false) => return false,
        Ok(true) if matches!(kind, EventKind::Move | EventKind::Redo) && model.is_won() => record_win(model),
        Ok(true) if kind == EventKind::Undo => model.play_sounds_of(SoundEvent::Undo),
        Ok(true) if kind == EventKind::Restart => model.play_sounds_of(SoundEvent::Restart),
        Ok(true) => {}
        Err(problem) => {
            model.report(EventKind::Error, Some(problem));
            return false;
        }
    }
    model.report(kind, None);
    true
}

/// Saves a win at once. A finished reverse run is also a win of the level that was reversed.
fn record_win(model: &mut Model) {
    let (play, profile) = (&model.playlist.play, &mut model.profile);
    let Some(game) = play.game() else { return };
    profile.record_win(game, play.hinted);
    if model.playlist.manifest().id == reverse::ID
        && let Some(won) = model.reversed_level.as_ref().and_then(|level| reverse::forwards(level, game))
    {
        profile.store.offer_win(&won, play.hinted, won.files());
        model.set_notice(t!("reversed", moves = won.moves(), pushes = won.pushes()));
    }
    model.playlist.note_win(&mut model.profile);
}

/// Times the step to the next level. An author, and whoever has undone their way to a win, stays on it.
fn schedule_advance(model: &mut Model, may_leave_win: bool) {
    let stays = !may_leave_win || model.board.is_inspecting || model.playlist.is_being_edited;
    model.board.advance_at = match (model.is_won(), &model.play().entered) {
        (true, _) if !stays => Some(model.now + WIN_PAUSE.max(model.play().reading_time())),
        (false, Some(_)) => Some(model.now + ENTRY_PAUSE),
        _ => None,
    };
}
