//! Where the advisor meets the play on show.

use std::time::Instant;

use super::LevelScreen;
use crate::app::advisor::Advice;
use crate::app::advisor::Cue;
use crate::app::event::{Event, Kind};
use crate::app::settings::Settings;
use crate::controls::Request;
use crate::language::t;
use crate::level::moves::Input;
use crate::problem::Problem;

impl LevelScreen {
    /// Lets the advisor search. Its thread calls `wake` when `tick` has news to take in.
    pub(in crate::app) fn start_advisor(&mut self, wake: impl Fn() + Send + 'static) -> Result<(), Problem> {
        self.advisor.start(wake).map_err(|error| Problem::new(format!("cannot start a thread: {error}")))
    }

    pub(super) fn ask(&mut self, request: Request, now: Instant) {
        if self.is_study() {
            return self.play.tell(t!("nothing-to-solve"));
        }
        self.advisor.ask(request, now);
        self.play.hush();
        self.play.hinted |= self.advisor.is_revealing();
    }

    pub(super) fn toggle_warnings(&mut self) {
        let warnings = !self.settings.warnings;
        self.change_settings(Settings { warnings, ..self.settings });
        self.play.tell(if warnings { t!("warnings-on") } else { t!("warnings-off") });
    }

    /// Steps through the last turn in the inspector, or else through a playback.
    pub(super) fn step(&mut self, steps: isize, now: Instant) {
        if self.inspecting {
            self.inspect(steps);
        } else if let Some(cue) = self.advisor.step(steps > 0) {
            self.obey(cue, now);
        }
    }

    /// Takes in the advisor's news and does what is due. It says whether the picture may have changed.
    pub(super) fn consult(&mut self, now: Instant) -> bool {
        let mut changed = self.advisor.poll();
        if let Some(cue) = self.advisor.cue(now) {
            self.obey(cue, now);
            self.advisor.poll();
            changed = true;
        }
        self.play.hinted |= self.advisor.is_revealing();
        if let Some((finding, problem)) = self.advisor.take_verdict() {
            self.events.push(Event { finding: Some(finding), ..self.event(Kind::Verdict, problem) });
        }
        changed
    }

    pub(super) fn advice(&self) -> Advice {
        let game = self.play.game().filter(|_| !self.is_study());
        let mut advice = game.map(|game| self.advisor.advice(game)).unwrap_or_default();
        // There it would only repeat the par.
        advice.badge.take_if(|_| self.library.is_built_in() && self.overrides.is_empty());
        if self.play.shows_present() { advice } else { Advice { badge: advice.badge, ..Advice::default() } }
    }

    pub(super) fn show_advisor(&mut self) {
        if let Some(game) = self.play.game() {
            self.advisor.follow(game);
        }
    }

    /// Whether the level is not meant to be won, so that "unsolvable" would be no news.
    fn is_study(&self) -> bool {
        self.play.game().is_some_and(|game| game.engine().is_never_won())
    }

    fn obey(&mut self, cue: Cue, now: Instant) {
        match cue {
            Cue::Play(step) => {
                self.play.hinted = true;
                step.inputs().into_iter().for_each(|input| _ = self.apply(input, now));
                // Whoever watches a solution wants to see how it ends.
                self.move_on_at = None;
            }
            Cue::UndoTo(moves) => {
                self.aiming.put_down();
                while self.play.game().is_some_and(|game| game.moves() > moves)
                    && self.play.input(Input::Undo) == Ok(true)
                {}
                self.record(Kind::Undo, None);
            }
        }
        self.show_advisor();
    }
}
