//! The way from the level screen to the game, which times the pause after a win.

use std::time::{Duration, Instant};

use crate::app::session::Session;
use crate::level::moves::Input;

/// How long a won board stays before the next level opens.
pub const WIN_PAUSE: Duration = Duration::from_millis(1500);
/// How long the player is seen to stand on an entrance.
const ENTRY_PAUSE: Duration = Duration::from_millis(120);

/// When a won level gives way to the next.
#[derive(Default)]
pub struct WinPause {
    pub ends_at: Option<Instant>,
    /// While the inspector is open, a won level stays.
    pub is_off: bool,
}

/// The session at one moment, for playing inputs of the player's.
pub struct GameInput<'a> {
    pub session: &'a mut Session,
    pause: &'a mut WinPause,
    now: Instant,
}

impl<'a> GameInput<'a> {
    pub fn new(session: &'a mut Session, pause: &'a mut WinPause, now: Instant) -> Self {
        Self { session, pause, now }
    }

    /// Says whether it changed anything.
    pub fn play(&mut self, input: Input) -> bool {
        let changed = self.session.input(input);
        if changed || self.session.play().entered.is_some() {
            self.restart_pause(input != Input::Undo);
        }
        changed
    }

    /// Plays some moves as one undo step.
    pub fn play_group(&mut self, inputs: &[Input]) {
        if self.session.input_group(inputs) {
            self.restart_pause(true);
        }
    }

    /// Plays a move as part of the last undo step, and says whether it changed anything.
    pub fn play_joined(&mut self, input: Input) -> bool {
        let changed = self.session.input_joined(input);
        if changed {
            self.restart_pause(true);
        }
        changed
    }

    fn restart_pause(&mut self, may_move_on: bool) {
        let stays = !may_move_on || self.pause.is_off || self.session.playlist.is_being_edited;
        let pause = match self.session.is_won() {
            true => (!stays).then_some(WIN_PAUSE),
            false => self.session.play().entered.as_ref().map(|_| ENTRY_PAUSE),
        };
        self.pause.ends_at = pause.map(|pause| self.now + pause);
    }
}
