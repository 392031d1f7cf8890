//! The clock of the looks' idle frames. It runs down after the last input, so a waiting window draws nothing.

use std::time::{Duration, Instant};

use crate::game::Scene;

/// How long looks idle after an input.
const LIFE: Duration = Duration::from_secs(6);

/// When it started and when it stops.
#[derive(Default)]
pub struct IdleClock(Option<(Instant, Instant)>);

impl IdleClock {
    /// Starts it, or lets it run for longer.
    pub fn wake(&mut self, now: Instant) {
        let start = self.running(now).map_or(now, |(start, _)| start);
        self.0 = Some((start, now + LIFE));
    }

    /// How long it has run, unless it has stopped.
    pub fn time(&self, now: Instant) -> Option<Duration> {
        self.running(now).map(|(start, _)| now.saturating_duration_since(start))
    }

    /// When a scene next shows another frame, or comes to rest.
    pub fn next_change(&self, scene: &Scene, now: Instant) -> Option<Instant> {
        let (_, end) = self.running(now)?;
        Some(end.min(now + scene.idle_wait(self.time(now)?)?))
    }

    fn running(&self, now: Instant) -> Option<(Instant, Instant)> {
        self.0.filter(|&(_, end)| now < end)
    }
}
