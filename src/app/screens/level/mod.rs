//! The screen on which levels are played.

mod choosing;
mod copying;
mod cursor;
mod gestures;
mod reading;
#[cfg(test)]
mod tests;
mod view;

use std::mem;
use std::time::Instant;

use super::viewpoint::Viewpoint;
use super::{Phase, Screen, ScreenName, Stroke};
use crate::app::command::{Command, MenuId, PlayCommand, PointCommand, ReplayCommand, ScreenId};
use crate::app::model::{Arrival, Model, Replay, Win};
use crate::app::profile::Settings;
use crate::controls::{Action, Device, Extra, Press, Request};
use crate::game::{Game, won_by};
use crate::language::t;
use crate::level::moves::Input;
use crate::render::{Controls, Frame, HitMap, Point, Renderer};
use crate::solve::is_classic;
use crate::world::{Dir, Orientation, Pos};
use choosing::Choosing;
use cursor::Cursor;
use gestures::Gestures;
use reading::Reading;

/// How the level on show is being looked at and pointed at. The level and its play are the model's.
#[derive(Default)]
pub struct LevelScreen {
    viewpoint: Viewpoint,
    cursor: Cursor,
    choosing: Choosing,
    gestures: Gestures,
    pub reading: Reading,
    /// The player has been told that a replay would give this level away.
    has_offered_replay: bool,
}

impl Screen for LevelScreen {
    fn name(&self) -> ScreenName {
        ScreenName::Level
    }

    fn action(&mut self, action: Action, model: &Model) -> Command {
        if let Some(command) = self.choosing.act(action) {
            return command;
        }
        if action == Action::Menu {
            return self.dismiss(model);
        }
        match &model.board.replay {
            Some(replay) => self.act_on_replay(action, replay, model),
            None => self.act_on_play(action, model),
        }
    }

    fn key(&mut self, press: &Press, model: &Model) -> Option<Command> {
        self.choosing.type_value(press, self.cursor.cell, model)
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        controls: Controls,
        model: &Model,
    ) -> HitMap {
        // A board that tilts is played by swipes alone, and is best seen whole.
        self.viewpoint.is_tapped = model.platform.device == Device::Touch
            && model.game().is_some_and(|game| !game.pieces().needs_directions());
        // The board stays still under a piece that is being dragged.
        if !model.board.aiming.holds_piece() {
            let time = model.shown_play().picture.time_left(model.now);
            self.viewpoint.follow(self.focus(model), model.now, time);
        }
        let mut drawn = view::draw(self, renderer, frame, controls, model);
        if self.viewpoint.recover_focus(&drawn) {
            drawn = view::draw(self, renderer, frame, controls, model);
        }
        self.reading.left_over(drawn.left_over);
        self.viewpoint.drawn = drawn.clone();
        drawn
    }

    fn pointer(&mut self, phase: Phase, stroke: &Stroke, model: &Model) -> Command {
        let is_reading = self.reading.page().is_some();
        let command = self.gestures.follow(phase, stroke, &mut self.viewpoint, is_reading, model);
        let has_closed = phase == Phase::Press && self.choosing.picker.take().is_some();
        let command = Command::redraw_if(has_closed).then(self.choosing.open_for(command, model));
        match self.gestures.take_swipe() {
            Some(dir) => {
                self.cursor.cell = None;
                command.then(Command::Perform(Action::Go(dir)))
            }
            None => command,
        }
    }

    fn scroll(&mut self, notches: i32, pointer: Option<Point>, model: &Model) -> Command {
        if model.board.is_inspecting || model.board.replay.is_some() || model.advisor.is_playing_back() {
            return Command::Perform(Action::Step(notches as isize));
        }
        self.viewpoint.zoom(notches.saturating_neg(), pointer, self.focus(model));
        Command::Redraw
    }

    fn viewpoint(&mut self) -> Option<&mut Viewpoint> {
        Some(&mut self.viewpoint)
    }

    fn hovered_cell(&self, at: Point, model: &Model) -> Option<Pos> {
        view::hovered_cell(&self.viewpoint.drawn, at, model)
    }

    fn end_input(&mut self, _: &Model) -> Command {
        self.gestures.cancel()
    }

    fn refresh(&mut self, model: &Model) {
        self.choosing.refresh(model);
        if model.board.replay.is_some() || model.board.aiming.holds_piece() {
            self.cursor.cell = None;
        }
    }

    fn level_loaded(&mut self, arrival: Arrival, model: &Model) {
        self.cursor.cell = None;
        self.choosing.picker = None;
        match arrival {
            Arrival::Opened => *self = Self::default(),
            Arrival::Reloaded => self.reading.follow(model),
            Arrival::Resumed => {}
        }
    }

    fn lets_clock_run(&self) -> bool {
        self.reading.page().is_none()
    }

    fn deadline(&self, model: &Model, _: Instant) -> Option<Instant> {
        self.gestures.long_press_due(model)
    }

    fn tick(&mut self, model: &Model) -> Command {
        let command = self.gestures.finish_long_press(model);
        self.choosing.open_for(command, model)
    }

    fn before_frame(&self) -> Command {
        PlayCommand::PrepareFrame(self.viewpoint.orientation).into()
    }

    fn next_frame(&self, model: &Model) -> Option<Instant> {
        let (picture, now) = (&model.shown_play().picture, model.now);
        let is_moving = model.shown_play().motion(now).is_some() || self.viewpoint.camera(now).is_gliding;
        if is_moving { Some(now) } else { picture.next_idle_frame(now) }
    }
}

impl LevelScreen {
    /// Closes whatever is open over the play, or else opens the menu.
    fn dismiss(&mut self, model: &Model) -> Command {
        if model.board.replay.is_some() {
            ReplayCommand::Close.into()
        } else if model.board.aiming.search.is_some() {
            PointCommand::Cancel.into()
        } else if self.cursor.cell.take().is_some() || mem::take(&mut self.reading).page().is_some() {
            PointCommand::EndDrag.into()
        } else {
            MenuId::Pause.into()
        }
    }

    fn act_on_replay(&mut self, action: Action, replay: &Replay, model: &Model) -> Command {
        let at = replay.position();
        Command::Replay(match action {
            Action::Step(steps) => ReplayCommand::Seek(at.saturating_add_signed(steps)),
            Action::Go(Dir::Left) | Action::Undo => ReplayCommand::Seek(at.saturating_sub(1)),
            Action::Go(Dir::Right) | Action::Redo => ReplayCommand::Seek(at + 1),
            Action::Go(Dir::Up) | Action::Restart => ReplayCommand::Seek(0),
            Action::Go(Dir::Down) => ReplayCommand::Seek(usize::MAX),
            Action::Confirm if replay.is_timeline => ReplayCommand::ContinueHere,
            Action::Confirm | Action::Ask(Request::Play) => ReplayCommand::TogglePlaying,
            Action::Replay => ReplayCommand::Close,
            Action::Zoom(_) | Action::Pan(_) | Action::Overview | Action::Read(_) | Action::CopyMoves => {
                return self.act_on_play(action, model);
            }
            _ => return Command::Replay(ReplayCommand::Close).then(Command::Perform(action)),
        })
    }

    fn act_on_play(&mut self, action: Action, model: &Model) -> Command {
        let action = match action {
            Action::Go(dir) => Action::Go(self.viewpoint.orientation.undone().dir(dir)),
            other => other,
        };
        let command = self.cursor.steer(action, model).unwrap_or_else(|| self.command_for(action, model));
        let command = self.choosing.open_for(command, model);
        match command {
            Command::Point(PointCommand::DragCursor(..)) => command,
            _ if model.board.aiming.drag.is_some() => Command::Point(PointCommand::EndDrag).then(command),
            _ => command,
        }
    }

    fn command_for(&mut self, action: Action, model: &Model) -> Command {
        let (current, count) = (model.playlist.current(), model.playlist.levels().len());
        let input = |meaning: &dyn Fn(&Game) -> Option<Input>| {
            model.game().and_then(meaning).map_or(Command::None, Command::from)
        };
        match action {
            Action::Confirm if model.is_won() => Command::Advance,
            Action::PreviousLevel => turn_to_first_open((0..current).rev(), model),
            Action::NextLevel => turn_to_first_open(current + 1..count, model),
            Action::Edit => ScreenId::Editor.into(),
            Action::Paste => Command::Paste,
            Action::Confirm => Input::Action.into(),
            Action::Go(dir) => Input::Go(dir).into(),
            Action::Undo => Input::Undo.into(),
            Action::Redo => Input::Redo.into(),
            Action::Restart => Input::Restart.into(),
            Action::NextPiece => input(&|game| game.pieces().pick_next()),
            Action::PreviousPiece => input(&|game| game.pieces().pick_previous()),
            Action::Piece(label, latin) => input(&|game| {
                [Some(label), latin].into_iter().find_map(|label| game.pieces().pick_labelled(label?))
            }),
            Action::Named(index) => input(&|game| game.pieces().named(index)),
            Action::Inspect => PlayCommand::ToggleInspector.into(),
            Action::Step(steps) => PlayCommand::Step(steps).into(),
            Action::Ask(_) if model.game().is_some_and(is_study) => Command::Notice(t!("nothing-to-solve")),
            Action::Ask(request) => PlayCommand::Ask(request).into(),
            Action::ToggleWarnings => {
                let settings = model.profile.settings();
                let notice = if settings.warnings { t!("warnings-off") } else { t!("warnings-on") };
                Command::ChangeSettings(Settings { warnings: !settings.warnings, ..settings })
                    .then(Command::Notice(notice))
            }
            Action::Replay => self.start_replay(model),
            Action::CopyMoves => Command::CopyMoves,
            Action::CopyLevel => copying::level(model),
            Action::CopyTest => copying::test(model),
            Action::Reshuffle if model.game().is_some_and(Game::is_shuffled) => Command::Reshuffle,
            Action::Extra(Extra::Timeline) => ReplayCommand::OpenTimeline.into(),
            Action::Extra(Extra::Turn) => self.turn_view(Orientation::turned, model),
            Action::Extra(Extra::Mirror) => self.turn_view(Orientation::mirrored, model),
            Action::Read(topic) => self.reading.turn(topic, model),
            _ => {
                self.viewpoint.act(action, self.focus(model));
                Command::Redraw
            }
        }
    }

    /// The cell that the camera follows.
    fn focus(&self, model: &Model) -> Option<Pos> {
        let (game, scene) = model.shown_play().game().zip(model.shown_play().scene())?;
        let cell = self.cursor.cell.or_else(|| game.pieces().focus())?;
        Some(self.viewpoint.orientation.pos(cell, (scene.width, scene.height)))
    }

    fn start_replay(&mut self, model: &Model) -> Command {
        let solvers = || {
            let (game, (line, _)) = model.game().zip(model.advisor.best())?;
            let won = won_by(game.level(), game.files(), &line.text)?;
            model.offers(Action::Ask(Request::Play)).then(|| Win::of(&won, true))
        };
        let Some(win) = Win::own(model).or_else(solvers) else {
            return Command::Notice(t!("nothing-to-replay"));
        };
        if win.is_help && !model.play().hinted && !mem::replace(&mut self.has_offered_replay, true) {
            return Command::Notice(t!("replay-is-help"));
        }
        ReplayCommand::Watch(win).into()
    }

    /// Only classic levels can be turned: other rules may have looks that point somewhere, or know which way is down.
    fn turn_view(&mut self, turn: fn(Orientation) -> Orientation, model: &Model) -> Command {
        if !model.game().is_some_and(is_classic) {
            return Command::Notice(t!("only-classic"));
        }
        self.viewpoint.orientation = turn(self.viewpoint.orientation);
        Command::Redraw
    }
}

/// If all are locked, it turns to the first anyway, so that the player hears why.
fn turn_to_first_open(mut levels: impl Iterator<Item = usize> + Clone, model: &Model) -> Command {
    let open = model.playlist.progress().first_open(levels.clone());
    open.or_else(|| levels.next()).map_or(Command::None, Command::TurnTo)
}

/// Whether the level is not meant to be won, so that "unsolvable" would be no news.
fn is_study(game: &Game) -> bool {
    game.engine().is_never_won()
}
