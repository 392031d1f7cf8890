//! Linux's gamepads, read from the kernel's devices. Each has a thread that sleeps until it reports.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::{fs, io};

use evdev::{AbsoluteAxisCode as Abs, Device, EventSummary, InputEvent, KeyCode};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Axis, Button, HORIZONTAL, VERTICAL};

const DEVICES: &str = "/dev/input";

/// In the standard order.
const BUTTONS: [KeyCode; 16] = [
    KeyCode::BTN_SOUTH,
    KeyCode::BTN_EAST,
    KeyCode::BTN_WEST,
    KeyCode::BTN_NORTH,
    KeyCode::BTN_TL,
    KeyCode::BTN_TR,
    KeyCode::BTN_TL2,
    KeyCode::BTN_TR2,
    KeyCode::BTN_SELECT,
    KeyCode::BTN_START,
    KeyCode::BTN_THUMBL,
    KeyCode::BTN_THUMBR,
    KeyCode::BTN_DPAD_UP,
    KeyCode::BTN_DPAD_DOWN,
    KeyCode::BTN_DPAD_LEFT,
    KeyCode::BTN_DPAD_RIGHT,
];

/// Looks for new gamepads whenever a device comes, or is made readable.
pub fn listen(handle_event: impl Fn(Button) + Clone + Send + 'static) -> Option<()> {
    let ((changed, changes), mut readers) = (mpsc::channel(), HashMap::<PathBuf, JoinHandle<_>>::new());
    let kinds = EventKindMask::CREATE | EventKindMask::MODIFY_META;
    let mut watcher = RecommendedWatcher::new(changed, Config::default().with_event_kinds(kinds)).ok()?;
    watcher.watch(Path::new(DEVICES), RecursiveMode::NonRecursive).ok()?;
    loop {
        readers.retain(|_, reader| !reader.is_finished());
        for path in fs::read_dir(DEVICES).ok()?.flatten().map(|entry| entry.path()) {
            if !readers.contains_key(&path)
                && let Ok(device) = Device::open(&path)
                && device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH))
            {
                let handle_event = handle_event.clone();
                readers.insert(path, thread::Builder::new().spawn(move || read(device, handle_event)).ok()?);
            }
        }
        changes.recv().ok()?.ok();
    }
}

/// Until it is unplugged, which lets go of everything.
fn read(mut device: Device, handle_event: impl Fn(Button)) -> io::Result<()> {
    let axes =
        device.get_absinfo()?.map(|(code, info)| (code, info.minimum(), info.maximum(), Axis::default()));
    let has_trigger_buttons = device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_TL2));
    let mut pad = Pad::new(axes.collect(), has_trigger_buttons);
    while let Ok(events) = device.fetch_events() {
        for event in events {
            pad.translate(event, &handle_event);
        }
    }
    for number in 0..BUTTONS.len() {
        handle_event(Button { number, is_down: false });
    }
    Ok(())
}

struct Pad {
    /// Each with its least and greatest value.
    axes: Vec<(Abs, i32, i32, Axis)>,
    /// Its driver has north and west the other way round, and reports the triggers only as axes.
    is_xbox: bool,
}

impl Pad {
    /// Pads of many makes use the Xbox driver, so that is told by what it reports.
    fn new(axes: Vec<(Abs, i32, i32, Axis)>, has_trigger_buttons: bool) -> Self {
        let has = |code| axes.iter().any(|axis| axis.0 == code);
        // Without a right stick on RX, the Z axes are that stick.
        let is_xbox = !has_trigger_buttons && has(Abs::ABS_RX) && has(Abs::ABS_RZ);
        Self { axes, is_xbox }
    }

    fn translate(&mut self, event: InputEvent, handle_event: impl Fn(Button)) -> Option<()> {
        match event.destructure() {
            EventSummary::Key(_, key, state @ (0 | 1)) => {
                let number = BUTTONS.iter().position(|&button| button == key)?;
                let is_swapped = self.is_xbox && matches!(number, 2 | 3);
                handle_event(Button { number: number ^ usize::from(is_swapped), is_down: state == 1 });
            }
            EventSummary::AbsoluteAxis(_, code, value) => {
                let (_, least, most, axis) = self.axes.iter_mut().find(|axis| axis.0 == code)?;
                let share = (value as f32 - *least as f32) / (*most as f32 - *least as f32);
                match code {
                    Abs::ABS_X | Abs::ABS_HAT0X => axis.lean(2.0 * share - 1.0, HORIZONTAL, handle_event),
                    Abs::ABS_Y | Abs::ABS_HAT0Y => axis.lean(2.0 * share - 1.0, VERTICAL, handle_event),
                    Abs::ABS_Z if self.is_xbox => axis.lean(share, [6; 2], handle_event),
                    Abs::ABS_RZ if self.is_xbox => axis.lean(share, [7; 2], handle_event),
                    _ => {}
                }
            }
            _ => {}
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use evdev::EventType;

    use super::*;

    #[test]
    fn keys_sticks_and_triggers_become_standard_buttons() {
        let ranges =
            [(Abs::ABS_X, 0, 255), (Abs::ABS_HAT0Y, -1, 1), (Abs::ABS_RZ, 0, 1023), (Abs::ABS_RX, 0, 255)];
        let axes = || Vec::from(ranges.map(|(code, least, most)| (code, least, most, Axis::default())));
        assert!(!Pad::new(axes(), true).is_xbox);
        let mut pad = Pad::new(axes(), false);
        let key = |key: KeyCode, value| InputEvent::new(EventType::KEY.0, key.0, value);
        let axis = |axis: Abs, value| InputEvent::new(EventType::ABSOLUTE.0, axis.0, value);
        for (event, expected) in [
            (key(KeyCode::BTN_SOUTH, 1), &[(0, true)][..]),
            (key(KeyCode::BTN_SOUTH, 2), &[]),
            (key(KeyCode::BTN_NORTH, 0), &[(2, false)]),
            (axis(Abs::ABS_X, 190), &[]),
            (axis(Abs::ABS_X, 250), &[(15, true)]),
            (axis(Abs::ABS_X, 190), &[]),
            (axis(Abs::ABS_X, 0), &[(15, false), (14, true)]),
            (axis(Abs::ABS_HAT0Y, -1), &[(12, true)]),
            (axis(Abs::ABS_HAT0Y, 0), &[(12, false)]),
            (axis(Abs::ABS_RZ, 900), &[(7, true)]),
        ] {
            let told = RefCell::new(Vec::new());
            pad.translate(event, |button| told.borrow_mut().push((button.number, button.is_down)));
            assert_eq!(told.into_inner(), expected, "{event:?}");
        }
    }
}
