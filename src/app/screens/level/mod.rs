//! The screen on which levels are played.

mod aiming;
mod clipboard;
mod drag;
mod game_input;
mod gestures;
mod reading;
mod replay;
mod route_search;
#[cfg(test)]
mod tests;
mod view;

use std::mem;
use std::time::{Duration, Instant};

use super::lists::Win;
use super::{ScreenName, Transition, Viewpoint};
use crate::app::advisor::Cue;
use crate::app::outbox::EventKind;
use crate::app::playlist::Play;
use crate::app::profile::Settings;
use crate::app::session::{Arrival, Session};
use crate::controls::{Action, Extra, Request};
use crate::game::{Game, won_by};
use crate::language::t;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::render::HitMap;
use crate::solve::is_classic;
use crate::world::{Orientation, Pos};
use aiming::Aiming;
use clipboard::Pasted;
use game_input::{GameInput, WinPause};
use reading::Reading;
use replay::{Replay, Steering};
pub use view::LevelView;

/// How the level on show is being looked at and pointed at. The level and its play are the playlist's.
#[derive(Default)]
pub struct LevelScreen {
    pub viewpoint: Viewpoint,
    aiming: Aiming,
    reading: Reading,
    win_pause: WinPause,
    /// While there is one, it is on show in place of the play.
    replay: Option<Replay>,
    /// The player has been told that a replay would give this level away.
    has_offered_replay: bool,
    is_inspecting: bool,
    /// A finger has been on the screen.
    pub is_touched: bool,
    /// A trouble of the platform's, shown while the level has no notice.
    pub warning: Option<Problem>,
}

impl LevelScreen {
    pub fn act(&mut self, action: Action, session: &mut Session, now: Instant) -> Transition {
        if action == Action::Menu {
            return if self.dismiss() { Transition::Stay } else { Transition::Open(ScreenName::Pause) };
        }
        session.playlist.forget_missed();
        self.interrupt(session, now);
        if self.steer_replay(action, session, now) {
            return Transition::Stay;
        }
        let action = if let Action::Go(dir) = action {
            Action::Go(self.viewpoint.orientation.undone().dir(dir))
        } else {
            action
        };
        if self.aiming.steer_cursor(action, &mut GameInput::new(session, &mut self.win_pause, now)) {
            return Transition::Stay;
        }
        match action {
            Action::Confirm if session.is_won() => return Transition::Onward,
            Action::PreviousLevel => return leaf((0..session.playlist.current()).rev(), session),
            Action::NextLevel => {
                return leaf(session.playlist.current() + 1..session.playlist.levels().len(), session);
            }
            Action::Edit => return Transition::Open(ScreenName::Editor),
            Action::Paste => return self.paste(session),
            Action::Confirm => self.input(Input::Action, session, now),
            Action::Go(dir) => self.input(Input::Go(dir), session, now),
            Action::Undo => self.input(Input::Undo, session, now),
            Action::Redo => self.input(Input::Redo, session, now),
            Action::Restart => self.input(Input::Restart, session, now),
            Action::NextPiece => self.input_from(|game| game.pieces().pick_next(), session, now),
            Action::PreviousPiece => self.input_from(|game| game.pieces().pick_previous(), session, now),
            Action::Piece(label, latin) => {
                let pick = |game: &Game| {
                    [Some(label), latin].into_iter().find_map(|label| game.pieces().pick_labelled(label?))
                };
                self.input_from(pick, session, now)
            }
            Action::Named(index) => self.input_from(|game| game.pieces().named(index), session, now),
            Action::Inspect => {
                self.is_inspecting = !self.is_inspecting;
                self.win_pause = WinPause { ends_at: None, is_off: self.is_inspecting };
                session.playlist.play.stop_inspecting();
            }
            Action::Step(steps) => self.step(steps, session),
            Action::Ask(request) => ask(request, session, now),
            Action::ToggleWarnings => toggle_warnings(session),
            Action::Replay => self.start_replay(session, now),
            Action::Zoom(steps) => self.zoom(steps, None, session),
            Action::Overview => self.viewpoint.toggle_overview(),
            Action::Pan(dir) => self.viewpoint.nudge(dir),
            Action::CopyLevel | Action::CopyMoves | Action::CopyTest => self.copy(action, session),
            Action::Reshuffle if session.game().is_some_and(Game::is_shuffled) => {
                self.win_pause.ends_at = None;
                return Transition::Reshuffle;
            }
            Action::Extra(Extra::Timeline) => self.show_timeline(session, now),
            Action::Extra(Extra::Turn) => self.turn_view(Orientation::turned, session),
            Action::Extra(Extra::Mirror) => self.turn_view(Orientation::mirrored, session),
            Action::Read(topic) => self.reading.turn(topic, session),
            _ => {}
        }
        Transition::Stay
    }

    /// Drops what does not outlast a load.
    pub fn arrive(&mut self, arrival: Arrival, session: &Session) {
        (self.win_pause.ends_at, self.replay) = (None, None);
        self.aiming.clear();
        match arrival {
            Arrival::Opened => (self.reading, self.viewpoint, self.has_offered_replay) = Default::default(),
            Arrival::Reloaded => self.reading.follow(&session.playlist.translated_level()),
            Arrival::Resumed => {}
        }
    }

    /// Stops all that would go on by itself behind another screen.
    pub fn pause(&mut self, session: &mut Session) {
        (self.win_pause.ends_at, self.replay) = (None, None);
        self.aiming.put_down();
        session.advisor.pause();
    }

    pub fn close_replay(&mut self) {
        self.replay = None;
    }

    /// When `tick` next has something to do.
    pub fn deadline(&self, session: &Session, now: Instant) -> Option<Instant> {
        let replay = self.replay.as_ref().and_then(|replay| replay.due);
        let search = self.is_busy().then_some(now);
        [self.win_pause.ends_at, session.advisor.deadline(), replay, search].into_iter().flatten().min()
    }

    /// Whether `tick` has a search to go on with at once.
    pub fn is_busy(&self) -> bool {
        self.aiming.is_busy()
    }

    /// Goes on once the pause after a win, or on an entrance, is over.
    pub fn take_due_transition(&mut self, now: Instant) -> Transition {
        self.win_pause.ends_at.take_if(|at| *at <= now).map_or(Transition::Stay, |_| Transition::Onward)
    }

    /// Goes on with a replay, a search for routes and the advice. It says whether the picture may have changed.
    pub fn tick(&mut self, session: &mut Session, now: Instant) -> bool {
        let mut changed = self.replay.as_mut().is_some_and(|replay| replay.tick(now));
        changed |= self.aiming.advance_search(&mut GameInput::new(session, &mut self.win_pause, now));
        changed |= session.advisor.poll();
        if let Some(cue) = session.advisor.cue(now) {
            self.obey(cue, session);
            session.advisor.poll();
            changed = true;
        }
        session.playlist.play.hinted |= session.advisor.is_revealing();
        changed
    }

    /// Before a frame: starts the animation, the sounds and the camera's move that the latest inputs call for.
    pub fn update(&mut self, session: &mut Session, now: Instant) {
        if let Some(game) = session.playlist.play.game_mut() {
            game.seen_as = self.viewpoint.orientation;
            session.advisor.look_ahead(game);
        }
        let Settings { reduced_motion, muted, speed, .. } = session.profile.settings();
        let shown = self.replay.as_mut().map_or(&mut session.playlist.play, |replay| &mut replay.play);
        let speed = f32::from(speed) / 100.0;
        shown.speed = speed;
        let animation = shown.update_scene(now);
        if reduced_motion {
            shown.stand_still();
        }
        let animation = animation.unwrap_or_else(|problem| {
            session.report(EventKind::Error, Some(problem));
            None
        });
        let timed = |time: Duration| if reduced_motion { Duration::ZERO } else { time.div_f32(speed) };
        let length = timed(animation.as_ref().map(|animation| animation.length()).unwrap_or_default());
        if let Some(animation) = animation.filter(|_| !muted) {
            session.outbox.sounds = animation
                .sounds
                .iter()
                .map(|(delay, sound)| (timed(*delay), session.playlist.style().sound(sound)))
                .collect();
        }
        self.win_pause.ends_at = self.win_pause.ends_at.map(|at| at + length);
        self.viewpoint.follow(self.focus(session), now, length);
        if self.is_inspecting {
            self.step(0, session);
        }
    }

    /// Whether the frame after this moment's will differ.
    pub fn is_moving(&self, session: &Session, now: Instant) -> bool {
        self.shown(session).motion(now).is_some() || self.viewpoint.camera(now).is_gliding
    }

    /// When the next idle frame is due.
    pub fn next_idle_frame(&self, session: &Session, now: Instant) -> Option<Instant> {
        self.shown(session).next_idle_frame(now)
    }

    /// After a frame: takes note of where things ended up.
    pub fn note_layout(&mut self, drawn: &HitMap) {
        self.reading.left_over(drawn.left_over);
        self.viewpoint.drawn = drawn.clone();
    }

    fn shown<'a>(&'a self, session: &'a Session) -> &'a Play {
        self.replay.as_ref().map_or(session.play(), |replay| &replay.play)
    }

    /// What the camera follows.
    fn focus(&self, session: &Session) -> Option<Pos> {
        let (game, scene) = self.shown(session).game().zip(self.shown(session).scene())?;
        Some(
            self.viewpoint
                .orientation
                .pos(self.aiming.cursor.or_else(|| game.pieces().focus())?, (scene.width, scene.height)),
        )
    }

    /// Closes whatever is open over the play, and says whether there was anything.
    fn dismiss(&mut self) -> bool {
        self.replay.take().is_some() || self.aiming.clear() || mem::take(&mut self.reading).page().is_some()
    }

    fn input(&mut self, input: Input, session: &mut Session, now: Instant) {
        self.aiming.put_down();
        GameInput::new(session, &mut self.win_pause, now).play(input);
    }

    /// Plays the input that the game makes of a key or a swipe, if any.
    fn input_from(
        &mut self,
        meaning: impl FnOnce(&Game) -> Option<Input>,
        session: &mut Session,
        now: Instant,
    ) {
        if let Some(input) = session.game().and_then(meaning) {
            self.input(input, session, now);
        }
    }

    /// Steps through the last turn in the inspector, or else through a playback.
    fn step(&mut self, steps: isize, session: &mut Session) {
        if self.is_inspecting {
            if let Err(problem) = session.playlist.play.inspect(steps) {
                session.report(EventKind::Error, Some(problem));
            }
        } else if let Some(cue) = session.advisor.step(steps > 0) {
            self.obey(cue, session);
        }
    }

    fn obey(&mut self, cue: Cue, session: &mut Session) {
        // Whoever watches a solution wants to see how it ends.
        self.win_pause.ends_at = None;
        self.aiming.put_down();
        session.obey(cue);
    }

    fn start_replay(&mut self, session: &mut Session, now: Instant) {
        let solvers = || {
            let (game, (line, _)) = session
                .game()
                .zip(session.advisor.best())
                .filter(|_| session.offers(Action::Ask(Request::Play)))?;
            Some(Win::of(&won_by(game.level(), game.files(), &line.text)?, true))
        };
        let Some(solution) = Win::own(session).or_else(solvers) else {
            return session.set_notice(t!("nothing-to-replay"));
        };
        if solution.is_help && !session.play().hinted && !mem::replace(&mut self.has_offered_replay, true) {
            return session.set_notice(t!("replay-is-help"));
        }
        self.watch(solution, session, now);
    }

    pub fn watch(&mut self, solution: Win, session: &mut Session, now: Instant) {
        self.pause(session);
        self.aiming = Aiming::default();
        session.playlist.play.hinted |= solution.is_help;
        self.replay = Some(Replay::new(solution, session, now));
    }

    fn show_timeline(&mut self, session: &mut Session, now: Instant) {
        self.pause(session);
        self.replay = Replay::timeline(session, now);
        if let Some(replay) = &mut self.replay {
            replay.play.set_notice(t!("timeline-how", key = session.keymap().name(Action::Confirm)));
        }
    }

    /// Other rules may have looks that point somewhere, or know which way is down.
    fn turn_view(&mut self, turn: fn(Orientation) -> Orientation, session: &mut Session) {
        if !session.game().is_some_and(is_classic) {
            return session.set_notice(t!("only-classic"));
        }
        self.viewpoint.orientation = turn(self.viewpoint.orientation);
    }

    /// Says whether an action was for the replay. One that is for the play closes the replay first.
    fn steer_replay(&mut self, action: Action, session: &mut Session, now: Instant) -> bool {
        match self.replay.as_mut().map_or(Steering::Passed, |replay| replay.steer(action, now)) {
            Steering::Taken => true,
            Steering::Passed => false,
            Steering::GoesOn(steps) => {
                self.replay = None;
                self.obey(Cue::UndoTo(steps), session);
                true
            }
            Steering::Ended => {
                self.replay = None;
                action == Action::Replay
            }
        }
    }

    fn copy(&mut self, action: Action, session: &mut Session) {
        if clipboard::copy(action, self.replay.as_mut(), session) {
            self.win_pause.ends_at = None;
        }
    }

    fn paste(&mut self, session: &mut Session) -> Transition {
        match clipboard::paste(session) {
            Ok(Pasted::Levels(library)) => return Transition::Switch(library),
            Ok(Pasted::Moves { inputs, is_solution }) => {
                if is_solution {
                    session.input(Input::Restart);
                }
                session.playlist.play.hinted = true;
                session.input_group(&inputs);
                self.aiming.put_down();
                self.win_pause.ends_at = None;
            }
            Err(notice) => session.set_notice(notice),
        }
        Transition::Stay
    }
}

/// To the first of some levels that is open, or else to hear that they are locked.
fn leaf(mut levels: impl Iterator<Item = usize> + Clone, session: &Session) -> Transition {
    session
        .playlist
        .journey()
        .first_open(levels.clone())
        .or_else(|| levels.next())
        .map_or(Transition::Stay, Transition::TurnTo)
}

fn ask(request: Request, session: &mut Session, now: Instant) {
    if session.game().is_some_and(is_study) {
        return session.set_notice(t!("nothing-to-solve"));
    }
    session.advisor.ask(request, now);
    session.playlist.play.clear_notice();
    session.playlist.play.hinted |= session.advisor.is_revealing();
}

fn toggle_warnings(session: &mut Session) {
    let settings = session.profile.settings();
    session.change_settings(Settings { warnings: !settings.warnings, ..settings });
    session.set_notice(if settings.warnings { t!("warnings-off") } else { t!("warnings-on") });
}

/// Whether the level is not meant to be won, so that "unsolvable" would be no news.
fn is_study(game: &Game) -> bool {
    game.engine().is_never_won()
}
