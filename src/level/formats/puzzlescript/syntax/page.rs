//! Finds the source inside a page that PuzzleScript has exported.

use serde::Deserialize;

use super::lines::trim;

/// The game's source, if the text is such a page. Every version assigns it to `sourceCode` as a JSON string.
pub fn embedded_source(text: &str) -> Option<String> {
    if !trim(text).starts_with('<') {
        return None;
    }
    text.rmatch_indices("sourceCode").find_map(|(at, name)| {
        let value = text[at + name.len()..].trim_start().strip_prefix('=')?;
        let source = String::deserialize(&mut serde_json::Deserializer::from_str(value)).ok()?;
        super::has_headings(&source).then_some(source)
    })
}
