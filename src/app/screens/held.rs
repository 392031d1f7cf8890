//! A key or a button that is held down, and repeats at the game's pace and not the desktop's.

use std::time::{Duration, Instant};

use crate::controls::Action;
use crate::rules::KeyRepeat;

const FIRST_WAIT: Duration = Duration::from_millis(260);
/// A tap or a click lasts longer than the press of a key.
const FIRST_WAIT_OF_POINTER: Duration = Duration::from_millis(500);
const PACE: Duration = Duration::from_millis(100);
/// Each undo or redo comes this share of the last wait later, down to the shortest wait.
const HASTE: (f32, Duration) = (0.9, Duration::from_millis(12));

pub struct Held {
    action: Action,
    pub due: Instant,
    wait: Duration,
}

impl Held {
    /// `None` for an action that nobody wants twice.
    pub fn new(action: Action, now: Instant) -> Option<Self> {
        use crate::controls::Editing::{Adjust, Extend, NextSwatch};
        use Action::*;
        let repeats =
            matches!(action, Go(_) | Undo | Redo | Step(_) | Zoom(_) | Pan(_) | PreviousLevel | NextLevel)
                || matches!(action, Editing(Adjust(_, 1 | -1) | Extend(_) | NextSwatch(_)));
        repeats.then_some(Self { action, due: now + FIRST_WAIT, wait: PACE })
    }

    /// For a direction in a level whose rules set the pace. `earlier` is the key that was held before. It also says
    /// whether the press counts now, or only when it is due.
    pub fn paced(action: Action, now: Instant, repeat: KeyRepeat, earlier: Option<Self>) -> (Self, bool) {
        match earlier {
            Some(earlier) if repeat.is_throttled && earlier.action == action && now < earlier.due => {
                (earlier, false)
            }
            _ => (Self { action, due: now + repeat.interval, wait: repeat.interval }, true),
        }
    }

    /// For a button on the screen.
    pub fn by_pointer(action: Action, now: Instant) -> Option<Self> {
        Some(Self { due: now + FIRST_WAIT_OF_POINTER, ..Self::new(action, now)? })
    }

    /// The action, if it is due. Repeats that were missed are not made up for.
    pub fn repeat(&mut self, now: Instant) -> Option<Action> {
        if now < self.due {
            return None;
        }
        if matches!(self.action, Action::Undo | Action::Redo | Action::Step(_)) {
            self.wait = self.wait.mul_f32(HASTE.0).max(HASTE.1);
        }
        self.due = if now < self.due + self.wait { self.due } else { now } + self.wait;
        Some(self.action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Dir;

    /// The milliseconds at which an action repeats while it is held for three seconds.
    fn repeats(action: Action) -> Vec<u64> {
        let start = Instant::now();
        let Some(mut held) = Held::new(action, start) else { return Vec::new() };
        (0..3000).filter(|&ms| held.repeat(start + Duration::from_millis(ms)).is_some()).collect()
    }

    #[test]
    fn moves_repeat_evenly_and_undo_speeds_up() {
        assert_eq!(repeats(Action::Go(Dir::Up)), (260..3000).step_by(100).collect::<Vec<_>>());
        let waits: Vec<_> = repeats(Action::Undo).windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert_eq!((waits[0], waits[waits.len() - 1]), (90, 12));
        assert!(repeats(Action::Confirm).is_empty());
    }
}
