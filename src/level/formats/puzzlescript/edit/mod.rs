//! The editor's changes to a game's maps. Nothing else changes, but for lines that are added to the legend.

mod glyphs;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::model::{Game, Map};
use super::syntax;
use crate::level::drawing::is_same_pile;
use crate::level::edit::Edit;
use crate::level::edit::arrange::swap;
use crate::level::edit::text::{Splice, common_ends, line_at, line_end, spliced};
use crate::level::formats::Editor;
use crate::level::{Level, Pack, Row};
use glyphs::Glyphs;

pub const EDITOR: Editor = Editor { extents, apply, reads_as, has_loose_comments: false };

fn parse(pack: &Pack) -> Option<Game> {
    syntax::parse(&pack.levels[0].origin.source).ok()
}

fn extents(pack: &Pack) -> Option<Vec<Range<usize>>> {
    Some(parse(pack)?.maps().map(|map| extent(pack.text(), map)).collect())
}

fn apply(pack: &Pack, edit: &Edit) -> Option<String> {
    let (game, text) = (parse(pack)?, pack.text());
    let (map, eol) = (game.maps().nth(edit.levels().0)?, line_end(text));
    let (own, mut glyphs) = (extent(text, map), Glyphs::new(&game));
    let below = |new: &str| (own.end..own.end, [eol, eol, new].concat());
    let mut splices = match edit {
        Edit::Change(_, level) => {
            let rows = glyphs.rows(level, map)?;
            redraw(text, map, &rows, &glyphs)
        }
        Edit::Add(_, level) => {
            let indent = indent(text, map.row_bytes[0].start);
            let rows = glyphs.rows(level, map)?;
            let rows = Vec::from_iter(rows.iter().map(|row| format!("{indent}{}", glyphs.spell(row))));
            vec![below(&rows.join(eol))]
        }
        Edit::Duplicate(_) => vec![below(&text[own.clone()])],
        Edit::Delete(_) => vec![(with_gap(text, own), String::new())],
        Edit::Swap(_, other) => {
            let other = extent(text, game.maps().nth(*other)?);
            return Some(swap(text, with_caption(text, own), with_caption(text, other)));
        }
        Edit::Store(_) => return None,
    };
    splices.extend(glyphs.legend_lines()?);
    Some(spliced(text, splices))
}

/// Whether a level that has been read back is the one that was written. Its glyphs and its number may be others.
fn reads_as(read: &Level, written: &Level) -> bool {
    let (a, b) = (&read.puzzle, &written.puzzle);
    let is_same_cell = |(one, other)| {
        a.legend.get(&one).zip(b.legend.get(&other)).is_some_and(|(one, other)| is_same_pile(one, other))
    };
    let is_same_row = |(one, other): (&Row, &Row)| {
        one.glyphs.chars().count() == other.glyphs.chars().count()
            && one.glyphs.chars().zip(other.glyphs.chars()).all(is_same_cell)
    };
    let (x, y) = (&read.description, &written.description);
    a.rows.len() == b.rows.len()
        && a.rows.iter().zip(&b.rows).all(is_same_row)
        && a.rules.iter().map(|rule| &rule.name).eq(b.rules.iter().map(|rule| &rule.name))
        && (&a.options, a.seed, &a.thin_walls) == (&b.options, b.seed, &b.thin_walls)
        && (&x.title, &x.notes) == (&y.title, &y.notes)
        && (&read.id, &read.intent) == (&written.id, &written.intent)
        && (read.par, &read.records, &read.tests) == (written.par, &written.records, &written.tests)
}

/// Where a map stands, with the indentation of its first row and the comments after its last.
fn extent(text: &str, map: &Map) -> Range<usize> {
    let (start, end) = (map.row_bytes[0].start, map.row_bytes[map.row_bytes.len() - 1].end);
    start - indent(text, start).len()..end_of_comments(text, end)
}

/// The white space just before an offset, on its line.
fn indent(text: &str, offset: usize) -> &str {
    &text[text[..offset].trim_end_matches([' ', '\t']).len()..offset]
}

/// The first end of a line after an offset that is not inside a comment.
fn end_of_comments(text: &str, offset: usize) -> usize {
    let mut depth = 0_usize;
    for (at, sign) in text[offset..].char_indices() {
        match sign {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '\r' | '\n' if depth == 0 => return offset + at,
            _ => {}
        }
    }
    text.len()
}

/// A map's extent with the comments of one line each that stand directly above it.
fn with_caption(text: &str, mut extent: Range<usize>) -> Range<usize> {
    while let Some(above) = text[..extent.start].strip_suffix('\n') {
        let line = line_at(text, above.strip_suffix('\r').unwrap_or(above).len());
        let inside = text[line.clone()].trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        if inside.is_none_or(|inside| inside.contains(['(', ')'])) {
            break;
        }
        extent.start = line.start;
    }
    extent
}

/// A map's extent with the smaller of the gaps around it, or with the one above if nothing follows.
fn with_gap(text: &str, extent: Range<usize>) -> Range<usize> {
    let (before, after) = (text[..extent.start].trim_end(), text[extent.end..].trim_start());
    let above = line_at(text, before.len()).end.min(extent.start)..extent.start;
    let below = extent.end..line_at(text, text.len() - after.len()).start.max(extent.end);
    let breaks = |gap: &Range<usize>| text[gap.clone()].matches('\n').count();
    if after.is_empty() || breaks(&above) <= breaks(&below) {
        above.start..extent.end
    } else {
        extent.start..below.end
    }
}

/// The splices that give a map new rows. Comments between and beside the rows stay.
fn redraw(text: &str, map: &Map, rows: &[Vec<char>], glyphs: &Glyphs) -> Vec<Splice> {
    let (first, last) = common_ends(&map.rows, rows);
    let (old, new) = (first..map.rows.len() - last, &rows[first..rows.len() - last]);
    let (eol, mut splices) = (line_end(text), Vec::new());
    for (y, row) in old.clone().zip(new) {
        let place = map.row_bytes[y].clone();
        splices.push((place.clone(), overlay(&text[place], &map.rows[y], row, glyphs)));
    }
    let paired = first + old.len().min(new.len());
    for place in &map.row_bytes[paired..old.end] {
        let line = place.start - indent(text, place.start).len()..end_of_comments(text, place.end);
        let is_alone = line == line_at(text, place.start) && text[place.end..line.end].trim().is_empty();
        let above = text[..line.start].strip_suffix('\n').map(|it| it.strip_suffix('\r').unwrap_or(it));
        let start = above.filter(|_| is_alone).map(str::len);
        splices.push((start.map_or(place.clone(), |start| start..line.end), String::new()));
    }
    for row in new.iter().skip(old.len()) {
        let (neighbour, row) = (&map.row_bytes[paired.saturating_sub(1)], glyphs.spell(row));
        let indent = indent(text, neighbour.start);
        splices.push(match paired {
            0 => (neighbour.start..neighbour.start, [&row, eol, indent].concat()),
            _ => {
                let end = end_of_comments(text, neighbour.end);
                (end..end, [eol, indent, &row].concat())
            }
        });
    }
    splices
}

/// A new row, with the written characters of the old one wherever the two agree.
fn overlay(written: &str, old: &[char], new: &[char], glyphs: &Glyphs) -> String {
    if old == new {
        return written.into();
    }
    let (written, (_, last)) = (Vec::from_iter(written.chars()), common_ends(old, new));
    let spell = |(x, &glyph): (usize, &char)| {
        let from = if x + last >= new.len() { x + old.len() - new.len() } else { x };
        let kept = written.get(from).filter(|_| old.get(from) == Some(&glyph));
        kept.copied().unwrap_or_else(|| glyphs.spelling(glyph))
    };
    new.iter().enumerate().map(spell).collect()
}
