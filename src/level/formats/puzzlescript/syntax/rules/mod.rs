//! The RULES section. A rule is kept as text, for the parser of pattern rules.

mod refusals;
mod repair;

use super::super::model::Rule;
use super::forks;
use super::lines::{Section, is_space, words};
use super::reader::Reader;
use crate::problem::Problem;
use refusals::refusal;
use repair::{Repair, repair, split_message};

pub fn read(reader: &mut Reader, section: &Section) -> Result<(), Problem> {
    for line in section.code() {
        let (number, text) = (line.origin.line, line.first().replace(is_space, " "));
        for word in outer_words(&text).take_while(|word| !word.eq_ignore_ascii_case("message")) {
            forks::check_rule_word(reader, number, word)?;
        }
        if text.contains('[') && !text.contains("->") {
            let advice =
                "a rule looks like `[ > Player | Crate ] -> [ > Player | > Crate ]`, and a comment ends it";
            return Err(reader.problem(number, "this rule has no `->`").advise(advice));
        }
        if line.pieces.len() > 1 {
            reader.warn(number, "a comment ends the rule, so the text after it is ignored");
        }
        let text = match repair(&text, |word| reader.line_of(word).is_some()) {
            None => text,
            Some(Repair::Rewritten { text, reason }) => {
                reader.warn(number, format!("{reason}, so this rule is read as `{text}`"));
                text
            }
            Some(Repair::Dropped { reason }) => {
                reader.warn(number, format!("{reason}, so this rule is ignored"));
                continue;
            }
        };
        if let Some(message) = refusal(split_message(&text).0, |word| reader.line_of(word).is_some()) {
            return Err(reader.problem(number, message));
        }
        reader.game.rules.push(Rule { origin: line.origin.clone(), text });
    }
    Ok(())
}

/// Whether the start of a rule includes the command `message`.
pub fn has_message(text: &str) -> bool {
    outer_words(text).any(|word| word.eq_ignore_ascii_case("message"))
}

/// The words outside a rule's brackets: its prefixes and its commands.
fn outer_words(text: &str) -> impl Iterator<Item = &str> {
    let outside = text.split(']').filter_map(|part| part.split('[').next());
    outside.flat_map(|part| part.split("->")).flat_map(words)
}
