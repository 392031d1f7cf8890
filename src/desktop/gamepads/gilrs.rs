//! The gamepads of Windows and macOS.

use gilrs::Axis::{LeftStickX, LeftStickY};
use gilrs::{EventType, Gilrs};

use super::{ACROSS, Axis, Button, DOWNWARDS};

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

pub fn listen(tell: impl Fn(Button)) -> Option<()> {
    let (mut pads, mut across, mut downwards) = (Gilrs::new().ok()?, Axis::default(), Axis::default());
    let press = |button, is_down| {
        if let Some(number) = BUTTONS.iter().position(|&known| known == button) {
            tell(Button { number, is_down });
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
            EventType::AxisChanged(LeftStickX, lean, _) => across.lean(lean, ACROSS, &tell),
            EventType::AxisChanged(LeftStickY, lean, _) => downwards.lean(-lean, DOWNWARDS, &tell),
            EventType::Disconnected => BUTTONS.into_iter().for_each(|button| press(button, false)),
            _ => {}
        }
    }
}
