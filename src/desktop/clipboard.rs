//! The desktop's clipboard.

use crate::app::ports::Clipboard;

/// Opened when first needed, then kept: under X11 what was copied lasts only as long as its owner.
#[derive(Default)]
pub struct SystemClipboard(Option<arboard::Clipboard>);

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
