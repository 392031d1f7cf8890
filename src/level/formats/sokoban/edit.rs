//! The editor's changes to Sokoban text.

use std::ops::Range;

use super::keys::{comment_length, has_key, is_comment, plain, value_of};
use super::lines::Lines;
use super::records;
use super::write::{comment, field};
use crate::level::board::common_indent;
use crate::level::edit::arrange::{insert_after, remove, swap};
use crate::level::edit::text::{Splice, line_at, line_end, redraw, spliced};
use crate::level::edit::{Edit, Update};
use crate::level::{Level, Pack, Record};

/// Applies an edit to the text of a pack's file. `None` if the text cannot hold it.
pub fn apply(pack: &Pack, edit: &Edit) -> Option<String> {
    let (text, extent) = (pack.text(), |index| own_extent(pack, index));
    match *edit {
        Edit::Change(index, ref new) => change(pack, index, new),
        Edit::Store(ref updates) => store(pack, updates),
        Edit::Add(index, ref new) => {
            Some(insert_after(text, &extent(index)?, &new.glyph_rows().join(line_end(text))))
        }
        Edit::Duplicate(index) => extent(index).map(|it| insert_after(text, &it, &text[it.clone()])),
        Edit::Delete(index) => Some(remove(text, extent(index)?)),
        Edit::Swap(one, other) => Some(swap(text, extent(one)?, extent(other)?)),
    }
}

/// Where each level stands: from its heading to the last thing under it.
pub fn extents(pack: &Pack) -> Vec<Range<usize>> {
    let source = &pack.levels[0].origin.source;
    let starts = || pack.levels.iter().map(|level| source.start_of(level.origin.first_line));
    let ends = starts().skip(1).chain([source.text.trim_end_matches('\x1a').len()]);
    starts().zip(ends).map(|(start, end)| start..source.text[..end].trim_end().len()).collect()
}

/// A level's extent without the paragraphs of comments at its end, which stay in place when levels are rearranged.
fn own_extent(pack: &Pack, index: usize) -> Option<Range<usize>> {
    let (level, extent) = (pack.levels.get(index)?, extents(pack).swap_remove(index));
    let source = &level.origin.source;
    let lines = level.records.iter().map(|record| record.line).chain([level.origin.line]);
    let last_read = source.start_of(lines.max()?);
    let (mut end, mut start) = (extent.end, extent.end);
    for line in
        source.text[last_read..extent.end].split_inclusive('\n').skip(1).collect::<Vec<_>>().iter().rev()
    {
        start -= line.len();
        let line = line.trim();
        if line.is_empty() {
            end = source.text[..start].trim_end().len();
        } else if !line.starts_with("::") && (!is_comment(line) || has_key(line)) {
            break;
        }
    }
    Some(extent.start..end)
}

/// Rewrites the level at `index` with the board, title, notes and stored moves of `new`, and returns the text.
fn change(pack: &Pack, index: usize, new: &Level) -> Option<String> {
    let (old, extent) = (pack.levels.get(index)?, extents(pack).swap_remove(index));
    let (text, place) = (&old.origin.source.text, place_of_board(old)?);
    let line_end = line_end(text);
    let below =
        |lines: String| (place.end..place.end, format!("\n{}", lines.trim_end()).replace('\n', line_end));
    let mut splices = Vec::new();
    if old.glyph_rows() != new.glyph_rows() {
        splices.push((
            place.clone(),
            redrawn(&text[place.clone()], line_end, &old.glyph_rows(), &new.glyph_rows()),
        ));
    }
    let (was, now) = (&old.description, &new.description);
    if was.title != now.title {
        let title = place_of_title(text, extent.clone(), &was.title);
        splices.push(
            title.map_or_else(|| below(field("Title", &now.title)), |title| (title, now.title.clone())),
        );
    }
    if was.notes != now.notes {
        let block = comment(&now.notes);
        splices.push(match place_of_comment(text, extent) {
            Some(old) => (old, block.trim_end().replace('\n', line_end)),
            None => below(block),
        });
    }
    let mut lines = Lines::new(text);
    for (was, now) in old.records.iter().zip(&new.records).filter(|(was, now)| was.moves != now.moves) {
        while lines.peek()?.number < was.line {
            lines.next();
        }
        splices.extend(rewritten_record(text, lines.clone(), was, &now.moves)?);
    }
    Some(spliced(text, splices))
}

/// Returns the text with solutions added. The format has no par, and its old records are the player's to remove.
fn store(pack: &Pack, updates: &[Update]) -> Option<String> {
    let (text, extents) = (pack.text(), extents(pack));
    let record = |update: &Update| -> Option<Splice> {
        let end = extents.get(update.index)?.end;
        Some((end..end, format!("\n\nSolution\n{}", update.solution.as_ref()?).replace('\n', line_end(text))))
    };
    Some(spliced(text, updates.iter().filter_map(record).collect()))
}

/// The splices that give other moves to the record that `lines` begins with. Its layout stays if they are as long.
fn rewritten_record(text: &str, lines: Lines, old: &Record, moves: &str) -> Option<Vec<Splice>> {
    let first = lines.peek()?.text;
    let parts: Vec<_> = match records::on_one_line(first) {
        Some(_) => vec![first.split_once(':')?.1],
        None => lines.clone().take(records::take(&mut lines.clone()).1).map(|line| line.text).collect(),
    };
    let mut signs = Vec::new();
    for part in parts {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let own = part.char_indices().filter(|&(_, sign)| records::is_sign(sign));
        signs.extend(own.map(|(at, sign)| (start + at..start + at + sign.len_utf8(), sign)));
    }
    // Reverse play is read as the moves of a solution, and so is replaced by those.
    if !signs.iter().map(|&(_, sign)| sign).eq(old.moves.chars()) || signs.len() != moves.chars().count() {
        return Some(vec![(signs.first()?.0.start..signs.last()?.0.end, moves.into())]);
    }
    Some(signs.into_iter().zip(moves.chars()).map(|((place, _), sign)| (place, sign.into())).collect())
}

fn place_of_board(level: &Level) -> Option<Range<usize>> {
    let (source, rows) = (&level.origin.source, &level.puzzle.rows);
    Some(source.start_of(rows.first()?.line)..line_at(&source.text, source.start_of(rows.last()?.line)).end)
}

fn redrawn(written: &str, line_end: &str, old: &[&str], new: &[&str]) -> String {
    let first = written.lines().next().unwrap_or_default().trim_end();
    // This keeps the marks of a mail too.
    let lead = first.strip_suffix(old[0]).filter(|lead| !lead.contains(|c: char| c.is_ascii_digit()));
    let indent = lead.unwrap_or(&written[..common_indent(written.lines())]);
    if written.lines().count() == old.len() {
        return redraw(written, indent, line_end, old, new);
    }
    indent.to_owned() + &new.iter().map(|row| packed(row)).collect::<Vec<_>>().join("|")
}

/// Compresses a row with run lengths.
fn packed(row: &str) -> String {
    let glyphs: Vec<_> = row.replace(' ', "-").chars().collect();
    let run =
        |run: &[char]| if run.len() > 2 { format!("{}{}", run.len(), run[0]) } else { run.iter().collect() };
    glyphs.chunk_by(|a, b| a == b).map(run).collect()
}

fn place_of_title(text: &str, extent: Range<usize>, title: &str) -> Option<Range<usize>> {
    if title.is_empty() {
        return None;
    }
    let mut lines = text[extent].lines();
    let is_keyed = |line: &&str| value_of("title", line).is_some_and(|value| value.contains(title));
    let line = lines.clone().find(is_keyed).or_else(|| lines.find(|line| plain(line) == title))?;
    let start = line.as_ptr().addr() - text.as_ptr().addr() + line.rfind(title)?;
    Some(start..start + title.len())
}

fn place_of_comment(text: &str, extent: Range<usize>) -> Option<Range<usize>> {
    let mut lines = Lines::new(&text[extent]);
    while comment_length(&lines).is_none() {
        lines.next()?;
    }
    let (first, last) = (lines.peek()?.text, lines.clone().nth(comment_length(&lines)? - 1)?.text);
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    Some(offset(first)..offset(last) + last.len())
}
