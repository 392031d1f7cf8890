//! Changes to a text that leave the rest of it as it is.

use std::ops::Range;

/// A range of bytes in a text, and what to put in its place.
pub type Splice = (Range<usize>, String);

/// Applies splices, which must not overlap, to a text.
pub fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in splices {
        new.extend([&text[done..range.start], &replacement]);
        done = range.end;
    }
    new + &text[done..]
}

/// What a new line in a text should end in.
pub fn line_end(text: &str) -> &'static str {
    if text.split_inclusive('\n').next().is_some_and(|first| first.ends_with("\r\n")) { "\r\n" } else { "\n" }
}

/// The line that holds an offset, without its end.
pub fn line_at(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    start..text[offset..].find(['\r', '\n']).map_or(text.len(), |length| offset + length)
}

/// Rewrites the lines of a board, one for each `old` row, so that they hold the `new` rows. What is equal in
/// both keeps its spelling, as do indentation and line ends.
pub fn redraw(written: &str, indent: &str, line_end: &str, old: &[&str], new: &[&str]) -> String {
    let written = lines(written);
    let (first, last) = common_ends(old, new);
    let mut drawn = String::new();
    for (y, row) in new.iter().enumerate() {
        let from = if y + last >= new.len() {
            Some(y + old.len() - new.len())
        } else {
            Some(y).filter(|&y| y < first || y + last < old.len())
        };
        let (line, was) = from.map_or(("", ""), |y| (written[y], old[y]));
        let body = line.trim_end_matches(['\r', '\n']);
        match from.is_some() && was == *row {
            true => drawn += body,
            false => {
                drawn.extend([indent, &overlay(body.strip_prefix(indent).unwrap_or_default(), was, row)])
            }
        }
        if y + 1 < new.len() {
            drawn += if line.len() > body.len() { &line[body.len()..] } else { line_end };
        }
    }
    drawn
}

/// A new row, with the written characters of the old one wherever the two agree.
fn overlay(written: &str, old: &str, new: &str) -> String {
    let (glyphs, length) = (written.trim_end(), old.chars().count());
    if glyphs.chars().count() != length || glyphs != old && glyphs.contains(['(', ')']) {
        return new.into();
    }
    let mut before = glyphs.chars().zip(old.chars());
    // A digit that was read as something else is a run's length.
    let spell = |glyph| {
        before.next().filter(|&(spelt, was)| was == glyph && !spelt.is_ascii_digit()).map_or(glyph, |it| it.0)
    };
    let trail = if new.chars().count() == length { &written[glyphs.len()..] } else { "" };
    new.chars().map(spell).chain(trail.chars()).collect()
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// How many items two lists begin with alike, and how many more they end with alike.
pub fn common_ends<T: PartialEq>(a: &[T], b: &[T]) -> (usize, usize) {
    let first = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    (first, a[first..].iter().rev().zip(b[first..].iter().rev()).take_while(|(a, b)| a == b).count())
}
