//! The gamepads of Windows and macOS.

use gilrs::Axis::{LeftStickX, LeftStickY};
use gilrs::{EventType, Gilrs};

use super::{Axis, Button, HORIZONTAL, VERTICAL};

/// In the standard order.
const BUTTONS: [gilrs::Button; 16] = {
    use gilrs::Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

pub fn listen(handle_event: impl Fn(Button)) -> Option<()> {
    let (mut pads, mut across, mut downwards) = (Gilrs::new().ok()?, Axis::default(), Axis::default());
    let press = |button, is_down| {
        if let Some(number) = BUTTONS.iter().position(|&known| known == button) {
            handle_event(Button { number, is_down });
        }
    };
    loop {
        let Some(event) = pads.next_event_blocking(None) else {
            // It may have been an event of no use, or the end of them all, which must not spin.
            std::thread::sleep(std::time::Duration::from_millis(100));
            continue;
        };
        match event.event {
            EventType::ButtonPressed(button, _) => press(button, true),
            EventType::ButtonReleased(button, _) => press(button, false),
            EventType::AxisChanged(LeftStickX, lean, _) => across.lean(lean, HORIZONTAL, &handle_event),
            EventType::AxisChanged(LeftStickY, lean, _) => downwards.lean(-lean, VERTICAL, &handle_event),
            EventType::Disconnected => {
                for button in BUTTONS {
                    press(button, false);
                }
            }
            _ => {}
        }
    }
}
