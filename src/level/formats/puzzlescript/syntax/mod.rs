//! Reads PuzzleScript source into a [`Game`]. What PuzzleScript tolerates means the same here.

mod colors;
mod forks;
mod layers;
mod legend;
mod levels;
mod lines;
mod objects;
mod page;
mod prelude;
mod reader;
mod rules;
mod sounds;
#[cfg(test)]
mod tests;
mod win_conditions;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::model::Game;
use crate::level::formats::comments::without_spans;
use crate::problem::{Problem, Source};
use lines::{Heading, Outline};
use reader::Reader;

/// The longest source, in bytes.
const MAX_SIZE: usize = 4 << 20;

/// Whether a text is PuzzleScript source, faults and all, or a page exported from it.
pub fn recognises(source: &Arc<Source>) -> bool {
    has_headings(&source.text) || page::embedded_source(&source.text).is_some()
}

/// Whether a text has section headings that cannot be the titles in a file of another format.
fn has_headings(text: &str) -> bool {
    let code = text.split(['\n', '\r']).filter_map(|line| line.split('(').next());
    let found: BTreeSet<_> = code.filter_map(Heading::parse).collect();
    let is_particular = found.contains(&Heading::CollisionLayers) || found.contains(&Heading::WinConditions);
    found.len() >= if is_particular { 2 } else { 4 }
}

/// Reads a game from its source or from an exported page.
pub fn parse(source: &Arc<Source>) -> Result<Game, Problem> {
    let Some(text) = page::embedded_source(&source.text) else { return parse_source(source) };
    parse_source(&Source::new(&source.path, text)).map_err(|problem| {
        let own = problem.advice().map(|advice| format!("{advice}. ")).unwrap_or_default();
        problem
            .advise(format!("{own}Lines are counted in the game's source, which is the page's `sourceCode`"))
    })
}

/// The source with its comments emptied. The parentheses stay, because a blank line would end a map or a sprite.
pub fn without_comments(source: &Arc<Source>) -> String {
    let source = page::embedded_source(&source.text).map_or(source.clone(), |text| Source::new("", text));
    without_spans(&source.text, Outline::of(&source).comment_bytes)
}

fn parse_source(source: &Arc<Source>) -> Result<Game, Problem> {
    if source.text.len() > MAX_SIZE {
        let message = format!("a PuzzleScript game can be at most {} MiB long", MAX_SIZE >> 20);
        return Err(Problem::in_file(&source.path, message));
    }
    let outline = Outline::of(source);
    let mut reader = Reader::new(source.clone());
    let order = "a game has the headings OBJECTS, LEGEND, SOUNDS, COLLISIONLAYERS, RULES, WINCONDITIONS and LEVELS, \
                 once each and in this order, even if a section is empty";
    // An unclosed comment hides the rest of the file, so it is the likely cause of whatever is missing.
    let missing = |what: &str| match outline.unclosed_comment {
        Some(line) => source.problem(line, "this comment is never closed").advise("add a `)`"),
        None => {
            source.problem(source.line_of(source.text.trim_end().len()), format!("the game has no {what}"))
        }
    };
    prelude::read(&mut reader, &outline.prelude)?;
    let mut sections = outline.sections.iter();
    for expected in Heading::ALL {
        let name = expected.name();
        let section = sections.next().ok_or_else(|| missing(&format!("{name} section")))?;
        if section.heading != expected {
            let message = format!("expected the heading {name} here, not {}", section.heading.name());
            return Err(source.problem(section.line, message).advise(order));
        }
        let read = match expected {
            Heading::Objects => objects::read,
            Heading::Legend => legend::read,
            Heading::Sounds => sounds::read,
            Heading::CollisionLayers => layers::read,
            Heading::Rules => rules::read,
            Heading::WinConditions => win_conditions::read,
            Heading::Levels => levels::read,
        };
        read(&mut reader, section)?;
    }
    let mut game = reader.game;
    if game.levels.is_empty() {
        return Err(missing("level"));
    }
    game.prelude.comments = outline.prelude_comments;
    let stray = outline.stray_parentheses.into_iter().map(|line| (line, "this `)` closes no comment".into()));
    game.warnings.extend(stray);
    game.warnings.sort();
    game.warnings.dedup();
    Ok(game)
}
