//! What a string search will cost, found by a dry run, since the budget cannot stop Lua's own matcher.

use std::ops::Range;

/// How deep Lua's matcher nests before it gives up.
const MAX_DEPTH: usize = 200;
/// How many captures Lua allows.
const MAX_CAPTURES: usize = 32;
/// How many bytes are compared or copied in the time of one step.
const BYTES_A_STEP: usize = 16;

/// A call of `find`, `match`, `gmatch` or `gsub`.
pub struct Search<'a> {
    pub text: &'a [u8],
    pub pattern: &'a [u8],
    /// The offset at which it starts.
    pub from: usize,
    /// After how many matches it stops.
    pub matches: usize,
    /// Whether a leading `^` is an anchor, as it is everywhere but in `gmatch`.
    pub anchors: bool,
    /// The length of the text that replaces each match.
    pub replacement: usize,
}

impl Search<'_> {
    /// How many steps it takes, or some number above `limit`.
    pub fn steps(&self, limit: usize) -> usize {
        self.dry_run(limit, |_| {})
    }

    /// Counts the steps of the search, and calls `on_match` for each match.
    pub fn dry_run(&self, limit: usize, mut on_match: impl FnMut(Range<usize>)) -> usize {
        let anchored = self.anchors && self.pattern.starts_with(b"^");
        let pattern = &self.pattern[usize::from(anchored)..];
        let mut run = Run { text: self.text, pattern, captures: Vec::new(), steps: 0, limit };
        let (mut at, mut last_end, mut found) = (self.from, None, 0);
        while at <= self.text.len() && found < self.matches {
            run.captures.clear();
            match run.matches(at, 0, 0) {
                Err(Abort) => break,
                Ok(Some(end)) if Some(end) != last_end => {
                    on_match(at..end);
                    (at, last_end, found) = (end, Some(end), found + 1);
                    run.steps += self.replacement;
                }
                Ok(_) => at += 1,
            }
            if anchored {
                break;
            }
        }
        run.steps
    }

    /// Counts the steps of a search for plain text.
    pub fn plain_steps(&self, limit: usize) -> usize {
        let (text, mut steps) = (self.text.get(self.from..).unwrap_or_default(), 0);
        let Some(first) = self.pattern.first() else { return 0 };
        for window in text.windows(self.pattern.len()) {
            steps += 1;
            if window[0] == *first {
                let pieces = window.chunks(BYTES_A_STEP).zip(self.pattern.chunks(BYTES_A_STEP));
                steps += pieces.take_while(|(a, b)| a == b).count();
            }
            if steps > limit || window[0] == *first && window == self.pattern {
                break;
            }
        }
        steps
    }
}

/// Ends a dry run: the limit is passed, or the pattern has a fault at which Lua will stop too.
struct Abort;

#[derive(Clone, Copy)]
enum Capture {
    /// A capture that starts at this offset, and whose `)` is yet to come.
    Open(usize),
    Closed(usize, usize),
    /// The position capture `()`, which no text is equal to.
    Position,
}

struct Run<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<Capture>,
    steps: usize,
    limit: usize,
}

impl Run<'_> {
    fn step(&mut self, count: usize) -> Result<(), Abort> {
        self.steps += count;
        if self.steps > self.limit { Err(Abort) } else { Ok(()) }
    }

    /// Where the pattern from `item` on ends, if it matches the text at `at`.
    fn matches(&mut self, mut at: usize, mut item: usize, depth: usize) -> Result<Option<usize>, Abort> {
        if depth > MAX_DEPTH || self.captures.len() > MAX_CAPTURES {
            return Err(Abort);
        }
        loop {
            self.step(1)?;
            let (end, length) = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position, at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', open, close, ..] => (self.balanced(at, open, close)?, 4),
                [b'%', b'f', b'[', ..] => {
                    let set = self.class(item + 2)?;
                    let byte = |at: Option<usize>| at.and_then(|at| self.text.get(at)).copied().unwrap_or(0);
                    let set_holds = |at| holds(&self.pattern[item + 2..][..set], byte(at));
                    ((!set_holds(at.checked_sub(1)) && set_holds(Some(at))).then_some(at), 2 + set)
                }
                [b'%', b'b' | b'f' | b'0', ..] => return Err(Abort),
                [b'%', digit @ b'1'..=b'9', ..] => (self.repeated(at, usize::from(digit - b'1'))?, 2),
                _ => {
                    let length = self.class(item)?;
                    let (class, rest) = (item..item + length, item + length + 1);
                    let fits = self.fits(at, &class)?;
                    match self.pattern.get(class.end) {
                        Some(b'*' | b'?' | b'-') if !fits => (Some(at), length + 1),
                        _ if !fits => return Ok(None),
                        Some(b'?') => match self.matches(at + 1, rest, depth + 1)? {
                            None => (Some(at), length + 1),
                            end => return Ok(end),
                        },
                        Some(b'*') => return self.longest(at, &class, depth),
                        Some(b'+') => return self.longest(at + 1, &class, depth),
                        Some(b'-') => return self.shortest(at, &class, depth),
                        _ => (Some(at + 1), length),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            (at, item) = (end, item + length);
        }
    }

    fn longest(&mut self, from: usize, class: &Class, depth: usize) -> Result<Option<usize>, Abort> {
        let mut last = from;
        while self.fits(last, class)? {
            last += 1;
        }
        let ends = (from..=last).rev().map(|at| self.matches(at, class.end + 1, depth + 1));
        ends.filter_map(Result::transpose).next().transpose()
    }

    fn shortest(&mut self, mut at: usize, class: &Class, depth: usize) -> Result<Option<usize>, Abort> {
        loop {
            let end = self.matches(at, class.end + 1, depth + 1)?;
            if end.is_some() || !self.fits(at, class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(
        &mut self,
        capture: Capture,
        at: usize,
        item: usize,
        depth: usize,
    ) -> Result<Option<usize>, Abort> {
        self.captures.push(capture);
        let end = self.matches(at, item, depth + 1);
        self.captures.pop();
        end
    }

    fn close(&mut self, at: usize, item: usize, depth: usize) -> Result<Option<usize>, Abort> {
        let open = self.captures.iter().enumerate().rev().find_map(|(index, capture)| match *capture {
            Capture::Open(start) => Some((index, start)),
            _ => None,
        });
        let (index, start) = open.ok_or(Abort)?;
        self.captures[index] = Capture::Closed(start, at);
        let end = self.matches(at, item, depth + 1);
        self.captures[index] = Capture::Open(start);
        end
    }

    fn repeated(&mut self, at: usize, index: usize) -> Result<Option<usize>, Abort> {
        match self.captures.get(index) {
            Some(&Capture::Closed(start, end)) => {
                self.step((end - start) / BYTES_A_STEP)?;
                Ok(self.text[at..].starts_with(&self.text[start..end]).then_some(at + end - start))
            }
            Some(Capture::Position) => Ok(None),
            Some(Capture::Open(_)) | None => Err(Abort),
        }
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Result<Option<usize>, Abort> {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for at in at + 1..self.text.len() {
            self.step(1)?;
            match self.text[at] {
                byte if byte == close && unclosed == 1 => return Ok(Some(at + 1)),
                byte if byte == close => unclosed -= 1,
                byte if byte == open => unclosed += 1,
                _ => {}
            }
        }
        Ok(None)
    }

    /// The length of the character, escape or set at `item`.
    fn class(&mut self, item: usize) -> Result<usize, Abort> {
        let length = match &self.pattern[item..] {
            [b'%'] => return Err(Abort),
            [b'%', ..] => 2,
            set @ [b'[', ..] => {
                let mut at = if set.get(1) == Some(&b'^') { 2 } else { 1 };
                loop {
                    at += if *set.get(at).ok_or(Abort)? == b'%' { 2 } else { 1 };
                    if set.get(at) == Some(&b']') {
                        break at + 1;
                    }
                }
            }
            _ => 1,
        };
        self.step(length - 1).map(|()| length)
    }

    fn fits(&mut self, at: usize, class: &Class) -> Result<bool, Abort> {
        self.step(class.len())?;
        Ok(self.text.get(at).is_some_and(|&byte| holds(&self.pattern[class.clone()], byte)))
    }
}

/// The part of a pattern that stands for one character.
type Class = Range<usize>;

fn holds(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => escape_holds(*letter, byte),
        [b'[', b'^', set @ ..] => !set_holds(set, byte),
        [b'[', set @ ..] => set_holds(set, byte),
        _ => class == [byte],
    }
}

/// Whether a set matches a byte. It includes its closing bracket, which a `%` may escape, as in `[+-%%]`.
fn set_holds(mut set: &[u8], byte: u8) -> bool {
    loop {
        let (found, rest) = match set {
            [] | [_] => return false,
            [b'%', letter, rest @ ..] => (escape_holds(*letter, byte), rest),
            [low, b'-', high, rest @ ..] if !rest.is_empty() => ((*low..=*high).contains(&byte), rest),
            [one, rest @ ..] => (*one == byte, rest),
        };
        if found {
            return true;
        }
        set = rest;
    }
}

fn escape_holds(letter: u8, byte: u8) -> bool {
    let found = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    found != letter.is_ascii_uppercase()
}
