//! Keeps a paragraph's direction of writing in each of its lines, which are shaped one by one.

use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

use crate::language;

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// A line that begins at an offset in a text. If its first letter would give it another direction than its
/// paragraph has, an invisible mark is put before it.
pub fn directed(line: &str, text: &str, offset: usize) -> String {
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let paragraph = text[start..].lines().next().unwrap_or_default();
    let is_right_to_left = |letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
    if paragraph.is_ascii() || !paragraph.chars().any(is_right_to_left) {
        return line.to_owned();
    }
    let starts_at_right = |text: &str| get_base_direction(text) == Direction::Rtl;
    // In a right-to-left language, a sentence may well begin with a Latin name.
    match (starts_at_right(paragraph) || language::in_use().is_right_to_left(), starts_at_right(line)) {
        (true, false) => format!("{RIGHT_TO_LEFT_MARK}{line}"),
        (false, true) => format!("{LEFT_TO_RIGHT_MARK}{line}"),
        _ => line.to_owned(),
    }
}
