//! Watching a solution, on a game of its own so that the player's position stays as it is.

use std::time::{Duration, Instant};

use super::LevelScreen;
use crate::app::play::Play;
use crate::controls::{Action, Request};
use crate::game::{Game, Step, won_by};
use crate::language::t;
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
}

impl Replay {
    pub fn scrubber(&self) -> Scrubber {
        Scrubber { at: self.at(), length: self.steps.len(), is_playing: self.due.is_some() }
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
        self.play.game().map_or(0, Game::moves)
    }

    /// Pauses after a number of moves.
    fn seek(&mut self, moves: usize) {
        self.due = None;
        while self.at() > moves && self.play.input(Input::Undo) == Ok(true) {}
        for at in self.at()..moves.min(self.steps.len()) {
            // The play keeps a failure, which ends the replay there.
            if self.steps[at].inputs().map(|input| self.play.input(input))[1] != Ok(true) {
                break;
            }
        }
    }
}

impl LevelScreen {
    /// Replays the win on the board, else the player's best, else the solver's.
    pub(super) fn start_replay(&mut self, now: Instant) {
        let Some(game) = self.play.game() else { return };
        let (files, level) = (self.library.mod_files(), Level::clone(game.level()));
        let own = self.is_won().then(|| (level.clone(), game.attempt())).or_else(|| {
            let best = &self.progress.bests.as_ref()?.by_moves;
            let level = level.with_seed(best.seed);
            let steps = won_by(&level, &files, &best.solution)?.attempt();
            Some((level, steps))
        });
        let is_help = own.is_none();
        let Some((level, steps)) = own.or_else(|| Some((level, self.advisor.solution()?.to_vec()))) else {
            return self.play.tell(t!("nothing-to-replay"));
        };
        if is_help && !self.play.hinted && !std::mem::replace(&mut self.has_offered_replay, true) {
            return self.play.tell(t!("replay-is-help"));
        }
        self.pause();
        self.aiming = Default::default();
        self.play.hinted |= is_help;
        let mut play = Play::default();
        play.load(level, files);
        play.hinted = is_help;
        self.replay = Some(Replay { play, steps, due: Some(now + 2 * PACE) });
    }

    /// Goes to a share of the way through the replay.
    pub(in crate::app::screens) fn scrub(&mut self, share: f32) {
        if let Some(replay) = &mut self.replay {
            replay.seek((share * replay.steps.len() as f32).round() as usize);
        }
    }

    /// Says whether an action was for the replay. One that is for the play closes the replay first.
    pub(super) fn steer_replay(&mut self, action: Action, now: Instant) -> bool {
        let Some(replay) = &mut self.replay else { return false };
        let at = replay.at();
        match action {
            Action::Step(steps) => replay.seek(at.saturating_add_signed(steps)),
            Action::Go(Dir::Left) | Action::Undo => replay.seek(at.saturating_sub(1)),
            Action::Go(Dir::Right) | Action::Redo => replay.seek(at + 1),
            Action::Go(Dir::Up) | Action::Restart => replay.seek(0),
            Action::Go(Dir::Down) => replay.seek(usize::MAX),
            Action::Confirm | Action::Ask(Request::Play) if replay.due.is_some() => replay.due = None,
            Action::Confirm | Action::Ask(Request::Play) => {
                replay.seek(if at < replay.steps.len() { at } else { 0 });
                replay.due = Some(now + PACE);
            }
            Action::Zoom(_) | Action::Pan(_) | Action::Overview | Action::Read(_) | Action::CopyMoves => {
                return false;
            }
            _ => {
                self.replay = None;
                return action == Action::Replay;
            }
        }
        true
    }
}
