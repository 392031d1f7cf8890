//! Gravedad's tilt puzzles: one directive a line, one puzzle or a set to a file.

mod draft;
mod families;
mod html;
mod looks;
mod puzzle;
mod syntax;
#[cfg(test)]
mod tests;

use std::iter;
use std::sync::Arc;

use super::{Format, sokoban};
use crate::level::board::Collector;
use crate::level::{Level, Pack};
use crate::problem::{Problem, Source};
use draft::Draft;
use html::{one_line, readable};
use puzzle::TiltPuzzle;
use syntax::{Directive, Fault, Keyword, directives};

pub static FORMAT: Format = Format {
    extensions: &[],
    recognises,
    declared_encoding: |_| None,
    read,
    without_comments: |source| {
        let lines = source.text.split('\n').map(|line| line.split_once('$').map_or(line, |(code, _)| code));
        lines.collect::<Vec<_>>().join("\n")
    },
    writer: None,
    editor: None,
};

/// Whether a text is in this format, faults and all.
///
/// Prose can open with a keyword, so beside a Sokoban board it takes two different directives that lay out a puzzle.
fn recognises(source: &Arc<Source>) -> bool {
    use Keyword::{Many, One, PiecesAsFamily, Size, Wall, Walls};
    let text = &source.text;
    let mut known = directives(text).filter(|directive| directive.keyword.is_some()).peekable();
    let only_comments = directives(text).next().is_none() && text.contains('$');
    let is_candidate = known.peek().is_some() || only_comments;
    let mut layout = known.filter(|directive| {
        matches!(directive.keyword, Some(Size | One(_) | Many(_) | PiecesAsFamily | Wall(_) | Walls(_)))
            && directive.list("numbers").is_ok()
    });
    let is_certain = layout.next().is_some_and(|first| layout.any(|other| other.keyword != first.keyword));
    is_certain || is_candidate && sokoban::read(source).is_ok_and(|pack| pack.levels.is_empty())
}

pub fn read(source: &Arc<Source>) -> Result<Pack, Problem> {
    let mut collector = Collector::default();
    let mut rest = directives(&source.text).peekable();
    if !is_set(rest.clone()) {
        add(source, rest, &mut collector)?;
        return Ok(collector.pack);
    }
    let in_same_part = |directive: &Directive| directive.keyword != Some(Keyword::Title);
    let header =
        header(iter::from_fn(|| rest.next_if(in_same_part))).map_err(|fault| problem(source, fault))?;
    while let Some(title) = rest.next() {
        add(source, iter::once(title).chain(iter::from_fn(|| rest.next_if(in_same_part))), &mut collector)?;
    }
    // The header comes last, since the puzzles of a set inherit nothing from it.
    let notes = [readable(header.notes), readable(header.footnote)].join("\n");
    Ok(Pack { author: one_line(header.author), notes: notes.trim().into(), ..collector.pack })
}

/// Whether two or more of the parts that open with `nombre` have a `dim`.
fn is_set<'a>(directives: impl Iterator<Item = Directive<'a>>) -> bool {
    let mut keywords = directives.filter_map(|directive| directive.keyword);
    (0..2).all(|_| keywords.any(|word| word == Keyword::Title) && keywords.any(|word| word == Keyword::Size))
}

/// The last text of each kind.
#[derive(Default)]
struct Texts<'a> {
    title: &'a str,
    author: &'a str,
    notes: &'a str,
    footnote: &'a str,
    solution: &'a str,
}

impl<'a> Texts<'a> {
    fn take(&mut self, directive: &Directive<'a>) {
        match directive.keyword {
            Some(Keyword::Title) => self.title = directive.text,
            Some(Keyword::Author) => self.author = directive.text,
            Some(Keyword::Notes) => self.notes = directive.text,
            Some(Keyword::Footnote) => self.footnote = directive.text,
            Some(Keyword::Solution) => self.solution = directive.text,
            _ => {}
        }
    }
}

/// What a set says about itself.
fn header<'a>(directives: impl Iterator<Item = Directive<'a>>) -> Result<Texts<'a>, Fault> {
    let mut texts = Texts::default();
    for directive in directives {
        if !matches!(directive.known_keyword()?, Keyword::Author | Keyword::Notes | Keyword::Footnote) {
            return Err(Fault {
                advice: Some("open each puzzle with `nombre`: they inherit nothing from above".into()),
                ..directive
                    .fault(format!("`{}` cannot come before the first `nombre` of a set", directive.word))
            });
        }
        texts.take(&directive);
    }
    Ok(texts)
}

/// Reads one puzzle. A faulty one keeps its place and its texts.
fn add<'a>(
    source: &Arc<Source>,
    directives: impl Iterator<Item = Directive<'a>>,
    collector: &mut Collector,
) -> Result<(), Problem> {
    let mut directives = directives.peekable();
    let line = directives.peek().map_or(1, |directive| directive.line);
    let mut texts = Texts::default();
    let mut draft = Ok(Draft { line, ..Draft::default() });
    for directive in directives {
        texts.take(&directive);
        if let Ok(Err(fault)) = draft.as_mut().map(|draft| draft.take(&directive)) {
            draft = Err(fault);
        }
    }
    let mut level = Level::new(source.clone(), line, Vec::new());
    level.description = crate::level::Description {
        title: one_line(texts.title),
        author: one_line(texts.author),
        notes: readable(texts.notes),
        footnote: readable(texts.footnote),
        spoiler: readable(texts.solution),
    };
    match draft.and_then(TiltPuzzle::new) {
        Ok(puzzle) => {
            collector.spend(puzzle.cells(), &level)?;
            puzzle.lay(&mut level);
        }
        Err(fault) => level.origin.fault = Some(problem(source, fault)),
    }
    collector.add(level)
}

fn problem(source: &Source, fault: Fault) -> Problem {
    source.problem(fault.line, fault.message).advise(fault.advice)
}
