//! The picture of the level screen.

use super::{LevelScreen, is_study};
use crate::app::advisor::Advice;
use crate::app::model::{ClockMode, Model};
use crate::controls::{Action, Device, Keymap};
use crate::game::Status;
use crate::language::t;
use crate::level::manifest::Part;
use crate::problem::Problem;
use crate::render::{
    Controls, Frame, HitMap, Label, Panel, Point, Renderer, TOUCH_TARGET, Tone, Toolbar, View, Viewport,
};
use crate::world::Pos;

pub fn draw(
    screen: &LevelScreen,
    renderer: &mut Renderer,
    frame: &mut Frame,
    controls: Controls,
    model: &Model,
) -> HitMap {
    let (play, now, is_live) = (model.shown_play(), model.now, model.board.replay.is_none());
    let (advice, panel) = (advice(screen, model).view(controls.keys), panel(model));
    let searching = model.board.aiming.is_sending().then(|| t!("searching"));
    let stopped_clock = stopped_clock(controls.keys, model);
    let is_ticking =
        play.game().is_some_and(|game| game.tick_interval().is_some()) && stopped_clock.is_none();
    let hovered = |drawn: &HitMap| hovered_cell(drawn, controls.pointer?, model);
    // The layout of an earlier frame tells what the pointer is on.
    let mut draw_after = |last: &HitMap| {
        let inspection = (model.board.is_inspecting && is_live).then(|| play.inspection(hovered(last)));
        let aim = model.board.aiming.view(screen.cursor.cell, hovered(last));
        let view = View {
            scene: play.scene(),
            motion: play.motion(now),
            idle: play.picture.idle_time(now),
            camera: screen.viewpoint.camera(now),
            panel: &panel,
            toolbar: toolbar(screen, last, frame.scale, model),
            advice: is_live.then_some(&advice),
            aim: is_live.then_some(&aim),
            picker: screen.choosing.picker.as_ref(),
            error: model.playlist.problem(),
            announced_readouts: is_ticking.then(|| play.picture.announced_readouts()),
            stopped_clock: stopped_clock.as_ref(),
            page: screen.reading.page(),
            inspection: inspection.as_ref(),
            notice: searching.as_deref().or(play.notice()).or(model
                .platform
                .warning
                .as_ref()
                .map(Problem::message)),
        };
        renderer.draw_level(frame, controls, &view)
    };
    let drawn = draw_after(&screen.viewpoint.drawn);
    // The board may have been refitted under the pointer.
    if hovered(&drawn) == hovered(&screen.viewpoint.drawn) { drawn } else { draw_after(&drawn) }
}

/// The cell at a pixel, if the picture depends on which one the mouse is on.
pub fn hovered_cell(drawn: &HitMap, at: Point, model: &Model) -> Option<Pos> {
    if model.board.is_inspecting || model.board.aiming.lifted().is_some() { drawn.cell_at(at) } else { None }
}

fn advice(screen: &LevelScreen, model: &Model) -> Advice {
    let Model { playlist, advisor, .. } = model;
    let game = model.game().filter(|game| !is_study(game));
    let mut advice =
        game.map(|game| advisor.advice(game).seen(screen.viewpoint.orientation)).unwrap_or_default();
    // Under other rules than the game's, the verdict gives nothing of the game away.
    if !playlist.manifest().offer.verdicts && playlist.overrides().is_empty() {
        advice.badge = None;
    }
    if playlist.play.shows_present() { advice } else { Advice { badge: advice.badge, ..Advice::default() } }
}

/// Says how to go on, if the level has a clock that waits for the player.
fn stopped_clock(keys: &Keymap, model: &Model) -> Option<Label> {
    let is_open = model.game().is_some_and(|game| *game.status() == Status::Playing);
    let is_watching = model.board.replay.is_some() || model.advisor.is_playing_back();
    if !is_open || is_watching || model.tick_interval().is_none() || !model.is_clock_stopped() {
        return None;
    }
    let step = Action::Step(1);
    let how = keys.instruction_here(step);
    let text = match model.clock.mode {
        ClockMode::Stepping => t!("clock-stepping", how = how),
        _ if model.board.is_inspecting || keys.device == Device::Gamepad => t!("clock-stopped-move"),
        _ => t!("clock-stopped", how = how),
    };
    Some(Label { text, tone: Tone::Notable, action: Some(step) })
}

fn panel(model: &Model) -> Panel {
    let Model { playlist, profile, .. } = model;
    let (play, current) = (model.shown_play(), playlist.current());
    let (pack, levels) = playlist.library().pack_of(current);
    Panel {
        pack,
        show: playlist.manifest().show,
        is_hub: playlist.progress().is_hub(current),
        is_hinted: play.hinted,
        is_replay: model.board.replay.is_some(),
        best: profile.bests.as_ref().map(|bests| (bests.by_moves.moves, bests.by_pushes.pushes)),
        ..Panel::new(&playlist.translated_level(), current - levels.start + 1, levels.len(), play.game())
    }
}

fn toolbar(screen: &LevelScreen, last: &HitMap, scale: f32, model: &Model) -> Toolbar {
    let (show, is_touched) = (model.playlist.manifest().show, model.platform.device == Device::Touch);
    let usual = model.game().map_or(Toolbar { show, ..Toolbar::default() }, |game| Toolbar::of(game, show));
    // Where the arrows only move a cursor, a finger has no use for them.
    let has_walker =
        model.game().is_some_and(|game| !game.pieces().needs_cursor() || game.pieces().focus().is_some());
    let wants_zoom = |grid: Viewport| {
        grid.overflows()
            || is_touched && !grid.is_fixed && (grid.tile as f32) < TOUCH_TARGET as f32 * scale / 2.0
    };
    Toolbar {
        has_directions: usual.has_directions
            || is_touched && has_walker && show.has(Part::Arrows)
            || model.profile.settings().direction_buttons,
        has_zoom: screen.viewpoint.is_adjusted() || last.grid.is_some_and(wants_zoom),
        replay: model.board.replay.as_ref().map(|replay| replay.scrubber()),
        ..usual
    }
}
