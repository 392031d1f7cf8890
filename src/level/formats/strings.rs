//! String helpers that the writers share.

/// Whether a character must not be written raw.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
}

/// Moves without white space.
pub fn bare(moves: &str) -> String {
    moves.split_whitespace().collect()
}
