//! Run lengths, as moves and Sokoban boards write them: `3r`, `2(u3(lr))`.

use std::str::Chars;

/// How deep groups may nest.
pub const MAX_DEPTH: usize = 64;

/// What a run-length text is made of.
pub trait Alphabet {
    type Symbol: Copy;

    /// Whether a character is skipped, even within a count.
    fn skips(_: char) -> bool {
        false
    }

    /// Reads the symbol that begins with `first`, or says what is wrong with `first`.
    fn read(first: char, rest: &mut Chars) -> Result<Self::Symbol, String>;
}

/// A mistake in a run-length text.
#[derive(Debug)]
pub struct Mistake {
    /// The byte offset of the character at fault.
    pub offset: usize,
    /// What is wrong with that character, to be written after it.
    pub complaint: String,
}

enum Token<T> {
    Symbol(T),
    Open,
    Close,
}

/// How many symbols a text stands for, without expanding it. Saturates.
pub fn measure<A: Alphabet>(text: &str) -> Result<usize, Mistake> {
    let mut length = 0_usize;
    // For each open group: the length before it, its count and its offset.
    let mut open = Vec::new();
    scan::<A>(text, |token, count, offset| {
        match token {
            Token::Symbol(_) => length = length.saturating_add(count),
            Token::Open if open.len() == MAX_DEPTH => {
                return Err(format!("nests deeper than the limit of {MAX_DEPTH} groups"));
            }
            Token::Open => open.push((std::mem::take(&mut length), count, offset)),
            Token::Close => {
                let (before, count, _) = open.pop().ok_or("closes no group")?;
                length = length.saturating_mul(count).saturating_add(before);
            }
        }
        Ok(())
    })?;
    match open.pop() {
        Some((.., offset)) => Err(Mistake { offset, complaint: "is never closed".into() }),
        None => Ok(length),
    }
}

/// Expands a text to its symbols. `None` if there are more than `limit`.
pub fn expand<A: Alphabet>(text: &str, limit: usize) -> Result<Option<Vec<A::Symbol>>, Mistake> {
    let length = measure::<A>(text)?;
    if length > limit {
        return Ok(None);
    }
    let mut symbols = Vec::with_capacity(length);
    // For each open group: where it starts and its count, which is 0 anywhere inside a group of 0.
    let mut open: Vec<(usize, usize)> = Vec::new();
    scan::<A>(text, |token, count, _| {
        let count = if matches!(open.last(), Some((_, 0))) { 0 } else { count };
        match token {
            Token::Symbol(symbol) if count == 1 => symbols.push(symbol),
            Token::Symbol(symbol) => symbols.resize(symbols.len() + count, symbol),
            Token::Open => open.push((symbols.len(), count)),
            Token::Close => {
                let (start, count) = open.pop().unwrap_or_default();
                let end = start + (symbols.len() - start) * count;
                while symbols.len() < end {
                    let more = (end - symbols.len()).min(symbols.len() - start);
                    symbols.extend_from_within(start..start + more);
                }
            }
        }
        Ok(())
    })?;
    Ok(Some(symbols))
}

/// Hands each token to `visit`, with its count and its offset.
fn scan<A: Alphabet>(
    text: &str,
    mut visit: impl FnMut(Token<A::Symbol>, usize, usize) -> Result<(), String>,
) -> Result<(), Mistake> {
    let stray_count = |offset| Mistake { offset, complaint: "begins a count with nothing to repeat".into() };
    let mut rest = text.chars();
    // The count being read, and its offset.
    let mut count: Option<(usize, usize)> = None;
    while let Some(first) = rest.next() {
        let offset = text.len() - rest.as_str().len() - first.len_utf8();
        let token = match (first, count) {
            ('0'..='9', _) => {
                let (value, _) = count.get_or_insert((0, offset));
                *value = value.saturating_mul(10).saturating_add(first as usize - '0' as usize);
                continue;
            }
            _ if A::skips(first) => continue,
            ('(', _) => Ok(Token::Open),
            (')', None) => Ok(Token::Close),
            (')', Some((_, offset))) => return Err(stray_count(offset)),
            _ => A::read(first, &mut rest).map(Token::Symbol),
        };
        let times = count.take().map_or(1, |(value, _)| value);
        token
            .and_then(|token| visit(token, times, offset))
            .map_err(|complaint| Mistake { offset, complaint })?;
    }
    count.map_or(Ok(()), |(_, offset)| Err(stray_count(offset)))
}
