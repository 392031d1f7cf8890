//! The desktop's clipboard.

use winit::event_loop::OwnedDisplayHandle;

use crate::app::ports::Clipboard;

pub fn of_display(display: &OwnedDisplayHandle) -> Box<dyn Clipboard> {
    #[cfg(target_os = "linux")]
    if let Some(clipboard) = wayland::WaylandClipboard::new(display) {
        return Box::new(clipboard);
    }
    _ = display;
    Box::new(SystemClipboard::default())
}

/// Opened when first needed, then kept: under X11 what was copied lasts only as long as its owner.
#[derive(Default)]
struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}

impl Clipboard for SystemClipboard {
    fn copy(&mut self, text: String) -> Result<(), String> {
        self.open().and_then(|clipboard| clipboard.set_text(text)).map_err(|error| error.to_string())
    }

    fn paste(&mut self) -> Result<String, String> {
        self.open().and_then(arboard::Clipboard::get_text).map_err(|error| error.to_string())
    }
}

/// Under Wayland only the connection that has the keyboard may use the clipboard.
#[cfg(target_os = "linux")]
mod wayland {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    use super::{Clipboard, OwnedDisplayHandle};

    pub struct WaylandClipboard {
        clipboard: smithay_clipboard::Clipboard,
        /// Last, so that the connection outlives the clipboard.
        _display: OwnedDisplayHandle,
    }

    impl WaylandClipboard {
        pub fn new(display: &OwnedDisplayHandle) -> Option<Self> {
            let RawDisplayHandle::Wayland(handle) = display.display_handle().ok()?.as_raw() else {
                return None;
            };
            // SAFETY: the pointer is to the connection that `_display` keeps open.
            let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
            Some(Self { clipboard, _display: display.clone() })
        }
    }

    impl Clipboard for WaylandClipboard {
        fn copy(&mut self, text: String) -> Result<(), String> {
            self.clipboard.store(text);
            Ok(())
        }

        fn paste(&mut self) -> Result<String, String> {
            self.clipboard.load().map_err(|error| error.to_string())
        }
    }
}
