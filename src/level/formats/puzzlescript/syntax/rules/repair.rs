//! Takes out of a rule the slips that PuzzleScript overlooks, and that the parser of pattern rules would refuse.

use crate::level::formats::puzzlescript::syntax::lines::words;

/// The words that PuzzleScript ignores outside a rule's brackets, besides the game's names.
const STRAY_WORDS: &str = "| ... no random randomdir stationary action moving > < ^ v up down left right \
    horizontal vertical orthogonal parallel perpendicular";
const COMMANDS: &str =
    "again cancel checkpoint restart win sfx0 sfx1 sfx2 sfx3 sfx4 sfx5 sfx6 sfx7 sfx8 sfx9 sfx10";

/// What PuzzleScript makes of a rule with a slip. The reason is the start of a warning.
#[derive(Debug, PartialEq)]
pub enum Repair {
    Rewritten { text: String, reason: &'static str },
    Dropped { reason: &'static str },
}

/// `None` if the rule has no such slip. It may still have a mistake that PuzzleScript refuses too.
pub fn repair(text: &str, is_name: impl Fn(&str) -> bool) -> Option<Repair> {
    let (prefixes, rest) = text.split_at(text.find('[')?);
    let is_late = words(prefixes).any(|word| word.trim_start_matches('+').eq_ignore_ascii_case("late"));
    let (rest, message) = split_message(rest);
    let spaced =
        ["[", "|", "]", "->"].iter().fold(rest.to_owned(), |it, sign| it.replace(sign, &format!(" {sign} ")));
    let (mut sides, mut side) = ([Vec::new(), Vec::new()], 0);
    let (mut open, mut commands, mut reason) = (None::<Vec<&str>>, Vec::new(), None);
    let starts_cell = |bracket: &[&str]| bracket.last().is_none_or(|&word| word == "|");
    for word in words(&spaced) {
        let is_among = |list: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
        match (word, &mut open) {
            ("[", None) => open = Some(Vec::new()),
            ("[", Some(bracket)) if starts_cell(bracket) => reason = Some("a `[` is written twice"),
            ("]", None) => return Some(Repair::Dropped { reason: "a `]` closes nothing" }),
            ("]", Some(bracket)) => {
                reason = reason.or(commands.first().map(|_| "commands belong at the end"));
                sides[side].push(format!("[ {} ]", bracket.join(" ")));
                open = None;
            }
            ("->", None) if side == 0 => side = 1,
            ("->", Some(bracket)) if side == 0 && starts_cell(bracket) => {
                return Some(Repair::Dropped { reason: "the arrow is inside a bracket" });
            }
            ("[" | "->", _) => return None,
            _ if side == 1 && is_among(COMMANDS) && !is_name(word) => commands.push(word),
            (_, Some(_)) if side == 0 && is_among("randomdir") => {
                return Some(Repair::Dropped { reason: "`randomdir` never matches" });
            }
            (_, Some(_)) if is_late && is_among("randomdir") => reason = Some("a `late` rule moves nothing"),
            (_, Some(bracket)) => bracket.push(word),
            _ if is_name(word) || is_among(STRAY_WORDS) => reason = Some("a word is outside the brackets"),
            _ => return None,
        }
    }
    commands.extend(message);
    let [left, right] = sides;
    if left.len() != right.len() && (!right.is_empty() || commands.is_empty()) {
        return Some(Repair::Dropped { reason: "the sides differ in their numbers of brackets" });
    }
    let reason = open.map(|_| "a `[` is never closed").or(reason)?;
    let parts = [prefixes.trim(), &left.join(" "), "->", &right.join(" "), &commands.join(" ")];
    let text = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ");
    Some(Repair::Rewritten { text, reason })
}

/// Splits off the command `message`, which takes the rest of the rule.
pub fn split_message(text: &str) -> (&str, Option<&str>) {
    let is_boundary = |sign: char| sign.is_whitespace() || "[|]>".contains(sign);
    for (at, word) in text.to_ascii_lowercase().match_indices("message") {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        if before.contains("->")
            && before.ends_with(is_boundary)
            && after.chars().next().is_none_or(is_boundary)
        {
            return (before, Some(&text[at..]));
        }
    }
    (text, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row was compared with PuzzleScript. An empty text is a rule that is dropped.
    #[test]
    fn slips_are_read_as_in_puzzlescript() {
        for (text, expected) in [
            ("late [a|b] -> [b|] again Message x ] -> [", None),
            ("[a] -> cancel", None),
            ("[a] -> [b] agian", None),
            ("[a -> [b]", None),
            ("[a] -> [b] -> [a]", None),
            ("startloop", None),
            ("up [a] Right [b|] -> [b] | [|a] a", Some("up [ a ] [ b | ] -> [ b ] [ | a ]")),
            ("[a] -> win [[b] message Hi  there", Some("[ a ] -> [ b ] win message Hi  there")),
            ("[a] -> [no win b]", Some("[ a ] -> [ no b ] win")),
            ("[a] -> [b win", Some("[ a ] -> win")),
            ("[a] -> [b message hi]", Some("[ a ] -> message hi]")),
            ("[a] -> [b] [a |", Some("[ a ] -> [ b ]")),
            ("late [a] -> [randomdir b]", Some("late [ a ] -> [ b ]")),
            ("[a] [ -> [b]", Some("")),
            ("[a | [b] -> [b | [a]", Some("[ a | b ] -> [ b | a ]")),
            ("[a] -> [b", Some("")),
            ("[a] ->", Some("")),
            ("[a] -> [b]]", Some("")),
            ("[a] [b] -> [b] win", Some("")),
            ("[randomdir a] -> [b]", Some("")),
        ] {
            let found = repair(text, |word| ["a", "b"].contains(&word)).map(|repair| match repair {
                Repair::Rewritten { text, .. } => text,
                Repair::Dropped { .. } => String::new(),
            });
            assert_eq!(found.as_deref(), expected, "{text}");
        }
    }
}
