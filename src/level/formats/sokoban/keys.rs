//! What a single line of text is: a `Key: value` pair, a comment, a level's number or a quoted name.

use super::lines::{Line, Lines};

/// The words that may stand before a level's number.
const LEVEL_WORDS: [&str; 8] = ["level", "puzzle", "maze", "screen", "stage", "room", "nivel", "no"];

/// The number of lines from `Comment:` to its `Comment-End:`, if `lines` begins with such a block.
pub fn comment_length(lines: &Lines) -> Option<usize> {
    let opens = |line: &Line| value_of("comment", line.text).is_some();
    let ends = |line: &Line| {
        let text = line.text.trim().trim_end_matches(':');
        text.eq_ignore_ascii_case("comment-end") || text.eq_ignore_ascii_case("comment_end")
    };
    lines.peek().filter(opens)?;
    let inside = lines.clone().skip(1).take_while(|line| !opens(line)).position(|line| ends(&line))?;
    Some(inside + 2)
}

/// The value in a `Key: value` line with this key.
pub fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = uncommented(line).split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then(|| rest.trim_start().strip_prefix(':'))?.map(str::trim)
}

/// A title without its comment mark and quotes.
pub fn plain(line: &str) -> &str {
    let line = uncommented(line);
    unquoted(line).unwrap_or(line)
}

pub fn uncommented(line: &str) -> &str {
    line.trim().trim_start_matches(';').trim_start_matches("//").trim_start()
}

pub fn unquoted(text: &str) -> Option<&str> {
    let quotes = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];
    quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).map(str::trim)
}

/// Whether a line has one of the keys that mean something.
pub fn has_key(line: &str) -> bool {
    ["title", "author", "collection", "comment"].iter().any(|key| value_of(key, line).is_some())
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(';') || line.starts_with("//")
}

pub fn is_quoted(line: &str) -> bool {
    unquoted(uncommented(line)).is_some()
}

/// Whether a line is a level's number, such as `; 12`, or begins with one, such as `Level 3: Docks`.
pub fn is_numbered(line: &str) -> bool {
    let line = uncommented(line);
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let number = rest.trim_start_matches([' ', '#', '.', ':']);
    number.starts_with(|c: char| c.is_ascii_digit())
        && match word {
            "" => number.bytes().all(|byte| byte.is_ascii_digit()),
            _ => LEVEL_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)),
        }
}
