//! What PuzzleScript refuses in a rule, although a mod's rule may have it.

use crate::level::formats::puzzlescript::syntax::lines::words;

/// The words that give a thing a movement, but for `randomdir`, which PuzzleScript lets pass in a late rule.
const MOVEMENTS: &str = "> < ^ v up down left right stationary action moving horizontal vertical orthogonal parallel perpendicular";

/// Why PuzzleScript refuses a rule, which is given without its message.
pub fn refusal(text: &str, is_name: impl Fn(&str) -> bool) -> Option<String> {
    let text = text.to_lowercase();
    let (prefixes, brackets) = text.split_once('[')?;
    let joined = prefixes.trim_start().strip_prefix('+');
    let has = |prefix: &str| words(joined.unwrap_or(prefixes)).any(|word| word == prefix);
    if has("+") {
        return Some("a `+` must be the rule's first word".to_owned());
    }
    if joined.is_some() && has("random") {
        return Some("only the first rule of a group can be `random`".to_owned());
    }
    if has("late") && has("rigid") {
        return Some("a `late` rule cannot be `rigid`".to_owned());
    }
    let insides = brackets.split('[').filter_map(|part| part.split(']').next());
    for cell in insides.flat_map(|inside| inside.split('|')) {
        let (mut named, mut previous) = (Vec::new(), "");
        for word in words(cell) {
            if MOVEMENTS.split(' ').any(|it| it == word) {
                if has("late") {
                    return Some(format!("a `late` rule cannot have a movement such as `{word}`"));
                }
            } else if is_name(word) {
                let is_barred = previous == "no";
                if named.iter().any(|&(name, was_barred)| name == word && !(is_barred && was_barred)) {
                    return Some(format!("`{word}` is named twice in one cell"));
                }
                named.push((word, is_barred));
            }
            previous = word;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_refused_as_in_puzzlescript() {
        for (text, words) in [
            ("right + [a] -> [b]", "first word"),
            ("+ random [a] -> [b]", "`random`"),
            ("Late rigid [a] -> [b]", "`rigid`"),
            ("+late [a] -> [> a]", "movement"),
            ("[a no A] -> [b]", "twice"),
            ("[a] -> [random b random b]", "twice"),
            ("+ late right [no a no a | a] [a] -> [ | randomdir a] [a]", ""),
            ("random rigid [> a > b] -> [a]", ""),
        ] {
            let found = refusal(text, |word| ["a", "b"].contains(&word)).unwrap_or_default();
            assert!(found.contains(words) && found.is_empty() == words.is_empty(), "{text}: {found}");
        }
    }
}
