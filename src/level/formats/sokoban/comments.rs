//! Removes the comments of Sokoban text. A `;` line can also be a level's title or note, and then it stays.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;

use super::keys::{has_key, is_comment, is_numbered, plain, value_of};
use super::lines::Lines;
use super::parts::{Part, split};
use super::read;
use crate::problem::Source;

/// What replaces a comment. A blank line would change which board the lines around it belong to.
const PLACEHOLDER: &str = "; (removed)";

pub fn without_comments(source: &Arc<Source>) -> String {
    let shown = shown_texts(source);
    let shown_lines: HashSet<_> = shown.iter().flat_map(|text| text.lines()).map(plain).collect();
    let mut comments = Vec::new();
    let Ok(()) = split::<Infallible>(Lines::new(&source.text), |part| {
        match part {
            Part::Text(line) if is_comment(line) && !has_key(line) && !is_numbered(line) => {
                comments.push(line)
            }
            Part::Comment(lines) => {
                comments.extend(lines.skip(1).map(|line| line.text));
                comments.pop();
            }
            _ => {}
        }
        Ok(())
    });
    // Of a line such as `; Set: Name`, only the value is shown.
    let is_shown = |text: &str| shown_lines.contains(plain(text));
    comments.retain(|line| {
        !plain(line).is_empty() && !is_shown(line) && !value_of("set", line).is_some_and(is_shown)
    });

    let (mut text, mut end) = (String::new(), 0);
    for comment in comments {
        let start = comment.as_ptr().addr() - source.text.as_ptr().addr();
        text.extend([&source.text[end..start], PLACEHOLDER]);
        end = start + comment.len();
    }
    let stripped = Source::new(&source.path, text + &source.text[end..]);
    // The wording of a comment can decide which other line is a title. Then it is part of the levels.
    let source = if shown_texts(&stripped) == shown { &stripped } else { source };
    without_ignored_lines(&source.text)
}

/// The texts of a file that a player can come to see.
fn shown_texts(source: &Arc<Source>) -> Vec<String> {
    let pack = read(source).unwrap_or_default();
    let mut texts = vec![pack.title, pack.author];
    for level in pack.levels {
        texts.extend([level.description.title, level.description.author, level.description.notes]);
        texts.extend(level.records.into_iter().map(|record| record.label));
    }
    texts
}

/// Cuts each line that the reader skips down to its `::`.
fn without_ignored_lines(text: &str) -> String {
    let read: HashSet<_> = Lines::new(text).map(|line| line.number).collect();
    let lines = text.split('\n').zip(1..).map(|(line, number)| match line.find("::") {
        Some(start) if !read.contains(&number) => &line[..start + "::".len()],
        _ => line,
    });
    lines.collect::<Vec<_>>().join("\n")
}
