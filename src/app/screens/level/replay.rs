//! Watching a solution, on a game of its own so that the player's position stays as it is.

use std::time::{Duration, Instant};

use crate::app::playlist::Play;
use crate::app::screens::lists::Win;
use crate::app::session::Session;
use crate::controls::{Action, Request};
use crate::game::{Game, Step};
use crate::level::Level;
use crate::level::moves::Input;
use crate::render::Scrubber;
use crate::world::Dir;

/// Between two moves.
const PACE: Duration = Duration::from_millis(200);

pub struct Replay {
    pub play: Play,
    steps: Vec<Step>,
    /// When the next move is, unless it is paused.
    pub due: Option<Instant>,
    /// Play can go on from any of its moves.
    pub is_timeline: bool,
}

/// What a replay has made of an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steering {
    Taken,
    /// It is for the level screen, and the replay goes on.
    Passed,
    /// It is for the play, so the replay is to be closed.
    Ended,
    /// The same, and the play is to go back to so many steps.
    GoesOn(usize),
}

impl Replay {
    pub fn new(Win { level, steps, is_help, .. }: Win, session: &Session, now: Instant) -> Self {
        let mut play = Play::default();
        play.load(Level::clone(&level), session.playlist.library().mod_files());
        play.hinted = is_help;
        Self { play, steps, due: Some(now + 2 * PACE), is_timeline: false }
    }

    /// The player's present attempt, paused at its end.
    pub fn timeline(session: &Session, now: Instant) -> Option<Self> {
        let attempt = Win::of(session.game()?, session.play().hinted);
        let mut replay = Self { is_timeline: true, ..Self::new(attempt, session, now) };
        replay.seek(usize::MAX);
        Some(replay)
    }

    pub fn steer(&mut self, action: Action, now: Instant) -> Steering {
        let at = self.at();
        match action {
            Action::Step(steps) => self.seek(at.saturating_add_signed(steps)),
            Action::Go(Dir::Left) | Action::Undo => self.seek(at.saturating_sub(1)),
            Action::Go(Dir::Right) | Action::Redo => self.seek(at + 1),
            Action::Go(Dir::Up) | Action::Restart => self.seek(0),
            Action::Go(Dir::Down) => self.seek(usize::MAX),
            Action::Confirm if self.is_timeline => return Steering::GoesOn(at),
            Action::Confirm | Action::Ask(Request::Play) if self.due.is_some() => self.due = None,
            Action::Confirm | Action::Ask(Request::Play) => {
                self.seek(if at < self.steps.len() { at } else { 0 });
                self.due = Some(now + PACE);
            }
            Action::Zoom(_) | Action::Pan(_) | Action::Overview | Action::Read(_) | Action::CopyMoves => {
                return Steering::Passed;
            }
            _ => return Steering::Ended,
        }
        Steering::Taken
    }

    /// Goes to a share of the way through.
    pub fn scrub(&mut self, share: f32) {
        self.seek((share * self.steps.len() as f32).round() as usize);
    }

    pub fn scrubber(&self) -> Scrubber {
        Scrubber {
            at: self.at(),
            length: self.steps.len(),
            is_playing: self.due.is_some(),
            is_timeline: self.is_timeline,
        }
    }

    /// The whole solution in the move notation, and how many moves it has.
    pub fn notation(&mut self) -> Option<(String, usize)> {
        let at = self.at();
        self.seek(usize::MAX);
        let whole = self.play.game().map(|game| (game.notation(), game.moves()));
        self.seek(at);
        whole
    }

    /// Plays a move if one is due, and says so.
    pub fn tick(&mut self, now: Instant) -> bool {
        if self.due.is_none_or(|due| now < due) {
            return false;
        }
        // A long slide gets its time.
        if self.play.motion(now).is_none() {
            self.seek(self.at() + 1);
        }
        self.due = (self.at() < self.steps.len() && self.play.problem().is_none()).then(|| now + PACE);
        true
    }

    fn at(&self) -> usize {
        self.play.game().map_or(0, Game::steps)
    }

    /// Pauses after a number of steps.
    fn seek(&mut self, steps: usize) {
        self.due = None;
        while self.at() > steps && self.play.input(Input::Undo) == Ok(true) {}
        for at in self.at()..steps.min(self.steps.len()) {
            // The play keeps a failure, which ends the replay there.
            if self.steps[at].inputs().map(|input| self.play.input(input))[1] != Ok(true) {
                break;
            }
        }
    }
}
