//! A level that plays itself once, as on the title screen.

use std::time::{Duration, Instant};

use crate::app::model::Model;
use crate::app::playlist::Play;
use crate::game::{Game, Step, playback_pause, stored_win};
use crate::level::Level;
use crate::rules::ModFiles;

/// Before the first move, and between two.
const PAUSES: (Duration, Duration) = (Duration::from_millis(700), Duration::from_millis(260));

pub struct Showpiece {
    play: Play,
    /// Those that are yet to be played, the last first.
    steps: Vec<Step>,
    due: Option<Instant>,
}

impl Showpiece {
    /// The game's, if it has one. Under reduced motion it stands still.
    pub fn of(model: &Model) -> Option<Self> {
        let library = model.playlist.library();
        let (level, files) = (library.campaign().showpiece.as_deref()?, library.mod_files());
        let mut showpiece = Self::new(level.clone(), files.clone(), Vec::new());
        let won = stored_win(showpiece.play.game()?.level(), &files)
            .filter(|_| !model.profile.settings().reduced_motion);
        showpiece.steps = won.into_iter().flat_map(|game| game.attempt()).rev().collect();
        Some(showpiece)
    }

    pub fn new(level: Level, files: ModFiles, mut steps: Vec<Step>) -> Self {
        let mut play = Play::default();
        play.load(level, files);
        steps.reverse();
        Self { play, steps, due: None }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Before a frame: plays a move if one is due.
    pub fn update(&mut self, now: Instant, is_still: bool) {
        let due = *self.due.get_or_insert(now + PAUSES.0);
        if let Some(step) = self.steps.pop_if(|_| due <= now && self.play.motion(now).is_none()) {
            for input in step.inputs() {
                // The play keeps a failure.
                self.play.input(input).ok();
            }
            let inputs = [Some(step.input), self.steps.last().map(|next| next.input)];
            let tick = self.play.game().and_then(Game::tick_interval);
            self.due = Some(now + playback_pause(tick, inputs, PAUSES.1));
        }
        self.play.update_scene(now, 1.0).ok();
        if is_still {
            self.play.picture.stand_still();
        }
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        match self.play.motion(now) {
            Some(_) => Some(now),
            None if self.steps.is_empty() => self.play.picture.next_idle_frame(now),
            None => self.due,
        }
    }
}
