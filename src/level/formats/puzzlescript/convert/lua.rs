//! Lua literals.

/// A string literal for any text.
pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            _ if character.is_control() => literal.extend(character.escape_unicode()),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

/// A table constructor on one line.
pub fn table(entries: impl IntoIterator<Item = String>) -> String {
    format!("{{ {} }}", Vec::from_iter(entries).join(", "))
}

/// A list of string literals.
pub fn strings(texts: &[impl AsRef<str>]) -> String {
    table(texts.iter().map(|text| string(text.as_ref())))
}
