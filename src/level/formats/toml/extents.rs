//! Which bytes of a TOML level file belong to each level.

use std::ops::Range;

use toml_edit::{Item, Table, Value};

use super::file::{ParsedFile, span};
use crate::level::edit::text::line_at;

/// The range of each level, which holds every change that an edit makes to that level.
///
/// An inline table's range is its braces. Any other level has whole lines, with the comment lines that touch its
/// first or last line. A comment that touches two levels belongs to the second.
pub fn extents(text: &str) -> Option<Vec<Range<usize>>> {
    Some(level_ranges(text)?.into_iter().map(|level| level.with_comments).collect())
}

/// What a deletion takes of a level's range. A comment that opens the file stays, as do the comment lines below.
pub fn deleted_range(text: &str, index: usize) -> Option<Range<usize>> {
    let LevelRange { bare, with_comments } = level_ranges(text)?.into_iter().nth(index)?;
    let opens_file = text[..with_comments.start].trim().is_empty();
    Some(if opens_file { bare.start } else { with_comments.start }..bare.end)
}

struct LevelRange {
    bare: Range<usize>,
    with_comments: Range<usize>,
}

fn level_ranges(text: &str) -> Option<Vec<LevelRange>> {
    let file = ParsedFile::new(text)?;
    let top = file.document.as_table();
    let inline = |value: &Value| LevelRange { bare: span(value), with_comments: span(value) };
    let tables = match top.get("level") {
        Some(Item::Value(Value::Array(list))) => return Some(list.iter().map(inline).collect()),
        Some(Item::Value(value)) => return Some(vec![inline(value)]),
        Some(Item::ArrayOfTables(tables)) => tables.iter().collect(),
        Some(item) => vec![item.as_table()?],
        None => vec![top],
    };
    let all = entries(text, top);
    let range = |table: &Table| {
        let own = entries(text, table);
        let (start, end) = (own.first()?.start, own.last()?.end);
        let previous = all[..all.partition_point(|entry| entry.start < start)].last();
        let next = all.get(all.partition_point(|entry| entry.start < end));
        let above = &text[previous.map_or(0, |entry| entry.end)..start];
        let mut below = &text[end..next.map_or(text.len(), |entry| entry.start)];
        if next.is_some() {
            below = &below[..below.len() - trailing_comment(below)];
        }
        let with_comments = start - trailing_comment(above)..end + leading_comment(below);
        Some(LevelRange { bare: start..end, with_comments })
    };
    tables.into_iter().map(range).collect()
}

/// The lines of each heading and each key with its value, in a table and the tables within it, in order.
fn entries(text: &str, table: &Table) -> Vec<Range<usize>> {
    let (mut found, mut open) = (Vec::new(), vec![table]);
    while let Some(table) = open.pop() {
        // The top table has a position but no heading.
        let heading = table.span().filter(|span| text[span.start..].starts_with('['));
        if let Some(heading) = heading
            && !table.is_implicit()
            && !table.is_dotted()
        {
            found.push(line_at(text, heading.start));
        }
        for (_, item) in table {
            match item {
                Item::Value(value) => {
                    found.push(line_at(text, span(value).start).start..line_at(text, span(value).end).end)
                }
                Item::ArrayOfTables(tables) => open.extend(tables),
                _ => open.extend(item.as_table()),
            }
        }
    }
    found.sort_by_key(|lines| lines.start);
    found
}

fn is_comment(line: &&str) -> bool {
    line.trim_start().starts_with('#')
}

/// The length of the comment lines at the end of the text between two entries.
fn trailing_comment(gap: &str) -> usize {
    gap.split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum()
}

/// The length of the comment lines that follow an entry, from the end of its line to the end of their last.
fn leading_comment(gap: &str) -> usize {
    let mut lines = gap.split_inclusive('\n');
    let length = lines.next().map_or(0, str::len) + lines.take_while(is_comment).map(str::len).sum::<usize>();
    gap[..length].trim_end_matches(['\r', '\n']).len()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_form_of_level_has_a_range() {
        let cases: [(&str, &[&str]); 8] = [
            ("# a//# b/map = '@' # c/# d//# e/", &["# b/map = '@' # c/# d"]),
            (
                "map = '@'/[[test]]/status = 'won'/[legend]  ",
                &["map = '@'/[[test]]/status = 'won'/[legend]  "],
            ),
            ("level = [ # a/{ map = '@' }, {map='$'}]", &["{ map = '@' }", "{map='$'}"]),
            ("level = { map = '@' }", &["{ map = '@' }"]),
            ("par = 1/level.map = '@'/level.par = 2/", &["level.map = '@'/level.par = 2"]),
            ("title = 'a'/[level]/map = '@'/[legend]", &["[level]/map = '@'"]),
            (
                "[[level]]/map = '''/#@#'''/[[level]]/map = '@'/# a/[[level]]/",
                &["[[level]]/map = '''/#@#'''", "[[level]]/map = '@'", "# a/[[level]]"],
            ),
            (
                "[[level]]/map = '@'//# a/[level.options.ice]/x = 1/# b//# c//[[level]]/map = '@'/# d/[legend]",
                &["[[level]]/map = '@'//# a/[level.options.ice]/x = 1/# b", "[[level]]/map = '@'"],
            ),
        ];
        for (text, levels) in cases {
            for line_end in ["\n", "\r\n"] {
                let text = text.replace('/', line_end);
                let ranges = super::extents(&text).unwrap();
                let found: Vec<_> =
                    ranges.into_iter().map(|range| text[range].replace(line_end, "/")).collect();
                assert_eq!(found, levels);
            }
        }
    }
}
