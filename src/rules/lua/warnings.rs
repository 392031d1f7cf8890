//! Tells a level's author of what is odd, but no reason to refuse the level.

use super::{ModLine, clipped};
use crate::rules::host::Host;

/// How many different warnings are kept.
const MAX_WARNINGS: usize = 64;

/// Notes a warning, once.
pub fn warn(host: &Host, text: &str) {
    let (text, mut warnings) = (clipped(text), host.warnings.borrow_mut());
    if warnings.len() < MAX_WARNINGS && !warnings.iter().any(|known| **known == text) {
        warnings.push(text.into());
    }
}

/// Notes a warning about a line of a mod.
pub fn warn_at(host: &Host, place: ModLine, text: &str) {
    let position = host.sources.borrow().position(place);
    warn(host, &format!("{position} {text}"));
}
