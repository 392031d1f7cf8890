//! Inserts, removes and swaps the text of whole levels.

use std::ops::Range;

use super::text::{line_at, line_end, spliced};

/// Whether a level is an inline table of TOML, and so an item of a list.
pub fn is_inline(text: &str, level: &Range<usize>) -> bool {
    text[level.clone()].starts_with('{')
        && text[..level.start].contains('=')
        && text[level.clone()].ends_with('}')
}

pub fn insert_after(text: &str, level: &Range<usize>, new: &str) -> String {
    let separator = if is_inline(text, level) { ", ".into() } else { line_end(text).repeat(2) };
    spliced(text, vec![(level.end..level.end, separator + new)])
}

pub fn swap(text: &str, one: Range<usize>, other: Range<usize>) -> String {
    spliced(text, vec![(one.clone(), text[other.clone()].into()), (other, text[one].into())])
}

/// Removes a level with the separator on one side of it.
pub fn remove(text: &str, level: Range<usize>) -> String {
    let (before, after) = (text[..level.start].trim_end(), text[level.end..].trim_start());
    if is_inline(text, &level) {
        let rest = after.strip_prefix(',').map_or(&text[level.end..], |rest| rest.trim_start_matches(' '));
        return [&text[..level.start], rest].concat();
    }
    let previous = line_at(text, before.len());
    let start = previous.end.min(level.start);
    let next = line_at(text, text.len() - after.len()).start.max(level.end);
    if after.is_empty() {
        return [&text[..start], &text[level.end..]].concat();
    }
    if before.is_empty() {
        return text[next..].into();
    }
    let breaks = |gap: &&str| gap.matches('\n').count();
    let wider = std::cmp::max_by_key(&text[start..level.start], &text[level.end..next], breaks);
    // A blank line keeps a comment that stays from becoming part of another level.
    let touches_comment =
        breaks(&wider) < 2 && (text[previous].trim_start().starts_with('#') || after.starts_with('#'));
    let gap = if touches_comment { &line_end(text).repeat(2) } else { wider };
    [&text[..start], gap, &text[next..]].concat()
}
