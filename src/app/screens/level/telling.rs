//! Notices for the player, and events for the outside.

use std::mem;

use super::LevelScreen;
use crate::app::event::{Event, Kind};
use crate::problem::Problem;
use crate::solve;

impl LevelScreen {
    /// Leaves the position out of events from now on. On a large board it takes time to report.
    pub fn omit_positions(&mut self) {
        self.reports_positions = false;
    }

    /// Sets or clears the warning.
    pub(in crate::app) fn warn(&mut self, warning: Option<Problem>) {
        if warning.is_some() && warning != self.warning {
            self.record(Kind::Error, warning.clone());
        }
        self.warning = warning;
    }

    pub(in crate::app::screens) fn tell(&mut self, notice: String) {
        self.replay = None;
        self.play.tell(notice);
    }

    /// Reports a problem that is not the level's.
    pub(in crate::app::screens) fn complain(&mut self, problem: Problem) {
        let advice = problem.advice().map(|advice| format!(" ({advice})")).unwrap_or_default();
        self.tell(problem.headline() + &advice);
        self.record(Kind::Error, Some(problem));
    }

    pub(in crate::app::screens) fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    pub(super) fn record(&mut self, kind: Kind, problem: Option<Problem>) {
        self.note_progress(kind);
        self.events.push(self.event(kind, problem));
    }

    pub(super) fn event(&self, kind: Kind, problem: Option<Problem>) -> Event {
        let report = self.play.game().filter(|_| self.reports_positions).map(solve::report);
        let hinted = self.is_won().then_some(self.play.hinted);
        Event { report, hinted, problem, ..self.bare_event(kind) }
    }

    /// An event without the position.
    pub(in crate::app::screens) fn bare_event(&self, kind: Kind) -> Event {
        Event {
            kind,
            level: self.current + 1,
            title: self.levels[self.current].description.title.clone(),
            screen: None,
            report: None,
            hinted: None,
            finding: None,
            problem: None,
        }
    }
}
