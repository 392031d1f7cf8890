//! Gamepads, as the buttons of the W3C's standard layout. Where there are none to be had, nothing happens.

#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod source;

use std::thread;

/// How far a stick leans before it counts, and how far back it must come to count no more.
const THRESHOLDS: (f32, f32) = (0.6, 0.4);
/// The direction pad's buttons at the two ends of each axis.
const HORIZONTAL: [usize; 2] = [14, 15];
const VERTICAL: [usize; 2] = [12, 13];

/// A button that has gone down or come up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    pub number: usize,
    pub is_down: bool,
}

/// `handle_event` is called on other threads.
pub fn listen(handle_event: impl Fn(Button) + Clone + Send + 'static) {
    thread::Builder::new().spawn(move || source::listen(handle_event)).ok();
}

/// A stick's axis or a trigger, which presses a button by leaning far enough.
#[derive(Clone, Copy, Default)]
struct Axis {
    pressed: Option<usize>,
}

impl Axis {
    /// `lean` is from -1 to 1.
    fn lean(&mut self, lean: f32, ends: [usize; 2], handle_event: impl Fn(Button)) {
        let end = ends[usize::from(lean > 0.0)];
        let pressed =
            (lean.abs() > if self.pressed == Some(end) { THRESHOLDS.1 } else { THRESHOLDS.0 }).then_some(end);
        if pressed != self.pressed {
            for (number, is_down) in [(self.pressed, false), (pressed, true)] {
                if let Some(number) = number {
                    handle_event(Button { number, is_down });
                }
            }
            self.pressed = pressed;
        }
    }
}
