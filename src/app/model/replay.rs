//! Watching a solution, on a game of its own so that the player's position stays as it is.

use std::time::{Duration, Instant};

use super::Win;
use crate::app::playlist::Play;
use crate::game::{Game, Step, playback_pause};
use crate::level::Level;
use crate::level::moves::Input;
use crate::render::Scrubber;
use crate::rules::ModFiles;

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

impl Replay {
    pub fn new(Win { level, steps, is_help, .. }: Win, mods: ModFiles, now: Instant) -> Self {
        let mut play = Play::default();
        play.load(Level::clone(&level), mods);
        play.hinted = is_help;
        Self { play, steps, due: Some(now + 2 * PACE), is_timeline: false }
    }

    /// The player's present attempt, paused at its end.
    pub fn timeline(attempt: Win, mods: ModFiles, now: Instant) -> Self {
        let mut replay = Self { is_timeline: true, ..Self::new(attempt, mods, now) };
        replay.seek(usize::MAX);
        replay
    }

    /// Pauses, or else plays on. At the end it starts again.
    pub fn toggle_playing(&mut self, now: Instant) {
        if self.due.take().is_none() {
            self.seek(if self.position() < self.length() { self.position() } else { 0 });
            self.due = Some(now + PACE);
        }
    }

    /// How many steps it has.
    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub fn scrubber(&self) -> Scrubber {
        Scrubber {
            at: self.position(),
            length: self.steps.len(),
            is_playing: self.due.is_some(),
            is_timeline: self.is_timeline,
        }
    }

    /// The whole solution in the move notation, and how many moves it has.
    pub fn notation(&mut self) -> Option<(String, usize)> {
        let at = self.position();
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
        if self.play.picture.motion(now).is_none() || self.inputs_around().contains(&Some(Input::Tick)) {
            self.seek(self.position() + 1);
        }
        let pause =
            playback_pause(self.play.game().and_then(Game::tick_interval), self.inputs_around(), PACE);
        self.due = (self.position() < self.steps.len() && self.play.problem().is_none()).then(|| now + pause);
        true
    }

    /// The input that was played last, and the next.
    fn inputs_around(&self) -> [Option<Input>; 2] {
        [self.position().checked_sub(1), Some(self.position())].map(|at| Some(self.steps.get(at?)?.input))
    }

    /// How many steps have been played.
    pub fn position(&self) -> usize {
        self.play.game().map_or(0, Game::steps)
    }

    /// Pauses after a number of steps.
    pub fn seek(&mut self, steps: usize) {
        self.due = None;
        self.play.undo_to(steps);
        let last = steps.min(self.steps.len());
        let first = self.position();
        for at in first..last {
            // Of several steps, only the last is shown.
            if at > first {
                self.play.picture.skip_animation();
            }
            // The play keeps a failure, which ends the replay there.
            if self.steps[at].inputs().map(|input| self.play.input(input))[1] != Ok(true) {
                break;
            }
        }
    }
}
