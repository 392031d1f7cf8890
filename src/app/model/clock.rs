//! When a level's clock sends its ticks.

use std::time::{Duration, Instant};

/// A tick that is later than this follows a stall, and those that were missed are dropped. Up to this they are made up
/// for, so that a clock that is faster than the frames keeps its rate.
const MAX_LATENESS: Duration = Duration::from_millis(40);
/// The clock stops after so long without input, since a forgotten window would add to its history for ever.
const MAX_UNATTENDED: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClockMode {
    /// It ticks, unless something such as a menu is in the way.
    #[default]
    Started,
    /// It waits for the player's next input.
    Stopped,
    /// The inspector is stepping, and ticks are played only on request.
    Stepping,
}

#[derive(Debug, Default)]
pub struct LevelClock {
    pub mode: ClockMode,
    /// When the next tick is. `None` until the clock has been seen to run.
    due: Option<Instant>,
    /// How long it has run since the player's last input.
    unattended: Duration,
}

impl LevelClock {
    pub fn start(&mut self) {
        self.set_mode(ClockMode::Started);
    }

    pub fn stop(&mut self) {
        self.set_mode(ClockMode::Stopped);
    }

    /// Only closing the inspector ends its stepping.
    fn set_mode(&mut self, mode: ClockMode) {
        self.unattended = Duration::ZERO;
        if self.mode != ClockMode::Stepping {
            self.mode = mode;
        }
    }

    /// Makes the next tick come a whole interval after the clock runs again.
    pub fn reset(&mut self) {
        self.due = None;
    }

    /// For a clock that runs: when to call `take_tick`.
    pub fn deadline(&self, now: Instant) -> Instant {
        self.due.unwrap_or(now)
    }

    /// For a clock that runs: says whether a tick is due, and if so schedules the next.
    pub fn take_tick(&mut self, interval: Duration, now: Instant) -> bool {
        let due = *self.due.get_or_insert(now + interval);
        if now < due {
            return false;
        }
        self.due = Some(if now - due > MAX_LATENESS { now } else { due } + interval);
        self.unattended += interval;
        if self.unattended >= MAX_UNATTENDED {
            self.stop();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_clock_keeps_its_rate_between_frames_but_drops_a_stall_and_stops_unattended() {
        let (mut clock, start) = (LevelClock::default(), Instant::now());
        let mut ticks_at = |millis| {
            let (interval, now) = (Duration::from_millis(10), start + Duration::from_millis(millis));
            (0..).take_while(|_| clock.mode == ClockMode::Started && clock.take_tick(interval, now)).count()
        };
        assert_eq!((0..=1_600).step_by(16).map(&mut ticks_at).sum::<usize>(), 160);
        assert_eq!([5_000, 5_009, 5_010].map(&mut ticks_at), [1, 0, 1]);
        assert_eq!((5_020..900_000).step_by(10).map(&mut ticks_at).sum::<usize>(), 60_000 - 162);
    }
}
