//! Errors that point at a line of a user's file.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::text::TextForm;

/// How much of a long source line an error quotes, in characters.
const EXCERPT_LENGTH: usize = 160;
/// How many valid names the advice for an unknown one lists.
const MAX_LISTED: usize = 40;

/// The text of a level file or a mod, under the name that errors give it.
#[derive(Debug, Default)]
pub struct Source {
    /// Where it was read from, as the user wrote it.
    pub path: PathBuf,
    /// All of it.
    pub text: String,
    /// The offset of each line, found when first needed.
    line_starts: OnceLock<Vec<usize>>,
    /// For a generated text: the user's file that it was made from, and the line there for each line here.
    original: Option<(Arc<Self>, Vec<usize>)>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into(), ..Self::default() })
    }

    /// A text that was made from another. `lines` has the original's line for each of its own.
    pub fn generated(path: PathBuf, text: String, original: &Arc<Self>, lines: Vec<usize>) -> Arc<Self> {
        Arc::new(Self { path, text, original: Some((original.clone(), lines)), ..Self::default() })
    }

    /// The file and the line that the user wrote for a line. They are the same unless this text was generated.
    pub fn written_at(&self, line: usize) -> (&Self, usize) {
        match &self.original {
            Some((original, lines)) => (original, lines.get(line.saturating_sub(1)).copied().unwrap_or(1)),
            None => (self, line),
        }
    }

    /// Decodes a file by its byte order mark, else as UTF-8. The flag says that bytes were replaced.
    pub fn decode(path: impl Into<PathBuf>, bytes: &[u8]) -> (Arc<Self>, bool) {
        let (text, form) = TextForm::decode(bytes, encoding_rs::UTF_8);
        (Self::new(path, text), form.is_damaged)
    }

    /// The line, from 1, that holds a byte offset.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The offset at which a line begins, counted from 1. After the last line, it is the end of the text.
    pub fn start_of(&self, line: usize) -> usize {
        self.line_starts().get(line.saturating_sub(1)).copied().unwrap_or(self.text.len())
    }

    /// A problem at a line, counted from 1.
    pub fn problem(&self, line: usize, message: impl Into<String>) -> Problem {
        let (source, line) = self.written_at(line);
        let start = line.checked_sub(1).and_then(|index| source.line_starts().get(index));
        let excerpt = start.map(|&start| {
            let line = source.text[start..].chars().take_while(|&c| c != '\n').take(EXCERPT_LENGTH);
            line.collect::<String>().trim_end().to_owned()
        });
        let mut problem = Problem::in_file(&source.path, message);
        problem.0.line = Some(line);
        problem.0.excerpt = excerpt.filter(|text| !text.is_empty());
        problem
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        })
    }
}

/// Something wrong with a file, a mod or an argument: what, where, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: Option<PathBuf>,
    line: Option<usize>,
    message: String,
    excerpt: Option<String>,
    /// The characters of the excerpt that are at fault.
    marked: Option<Range<usize>>,
    advice: Option<String>,
}

impl Problem {
    /// A problem that belongs to no file.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// A problem with a file as a whole.
    pub(crate) fn in_file(file: &Path, message: impl Into<String>) -> Self {
        let mut problem = Self::new(message);
        problem.0.file = Some(file.to_owned());
        problem
    }

    /// Adds what the user might do about it.
    pub(crate) fn advise(mut self, advice: impl IntoAdvice) -> Self {
        self.0.advice = advice.text().or(self.0.advice.take());
        self
    }

    /// Marks some bytes of a text that the line at fault has. If the line computes the text, the text is quoted in its place.
    pub(crate) fn mark(mut self, text: &str, bytes: Range<usize>) -> Self {
        let plain = |text: &str| text.replace(char::is_whitespace, " ");
        let (line, quoted) = (plain(self.excerpt().unwrap_or_default()), plain(text));
        let (before, length) = (text[..bytes.start].chars().count(), text[bytes].chars().count().max(1));
        let (excerpt, start) = match line.find(&quoted) {
            Some(at) => (line.clone(), line[..at].chars().count() + before),
            None => {
                let skipped = before.saturating_sub(EXCERPT_LENGTH / 2);
                (quoted.chars().skip(skipped).take(EXCERPT_LENGTH).collect(), before - skipped)
            }
        };
        (self.0.excerpt, self.0.marked) = (Some(excerpt), Some(start..(start + length).min(EXCERPT_LENGTH)));
        self
    }

    /// Takes over the advice of the problem that this one restates.
    pub(crate) fn advise_as(self, original: &Self) -> Self {
        self.advise(original.0.advice.clone())
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The text of the line at fault.
    pub fn excerpt(&self) -> Option<&str> {
        self.0.excerpt.as_deref()
    }

    /// The characters of the excerpt that are at fault.
    pub fn marked(&self) -> Option<Range<usize>> {
        self.0.marked.clone()
    }

    /// What to try.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// `FILE:LINE: message`, as far as those are known.
    pub fn headline(&self) -> String {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => format!("{}:{line}: {}", file.display(), self.message()),
            (Some(file), None) => format!("{}: {}", file.display(), self.message()),
            (None, _) => self.message().to_owned(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.headline())?;
        if let (Some(line), Some(excerpt)) = (self.line(), self.excerpt()) {
            write!(out, "\n{line:>5} | {excerpt}")?;
            if let Some(marked) = self.marked() {
                write!(out, "\n      | {}{}", " ".repeat(marked.start), "^".repeat(marked.len()))?;
            }
        }
        self.advice().map_or(Ok(()), |advice| write!(out, "\n help: {advice}"))
    }
}

impl std::error::Error for Problem {}

/// What to try, if anything.
pub trait IntoAdvice {
    fn text(self) -> Option<String>;
}

impl IntoAdvice for &str {
    fn text(self) -> Option<String> {
        Some(self.to_owned())
    }
}

impl IntoAdvice for String {
    fn text(self) -> Option<String> {
        Some(self)
    }
}

impl IntoAdvice for Option<String> {
    fn text(self) -> Option<String> {
        self
    }
}

/// Advice for a name that is not known: the one that was probably meant, or else those that there are.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let known: Vec<_> = known.into_iter().collect();
    let mut known: Vec<_> = known.iter().map(AsRef::as_ref).collect();
    if let Some(meant) = nearest(name, &known) {
        return Some(format!("did you mean `{meant}`?"));
    }
    known.sort_unstable();
    known.dedup();
    let listed: Vec<_> = known.iter().take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
    let more = match known.len() - listed.len() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    (!listed.is_empty()).then(|| format!("choose from {}{more}", listed.join(", ")))
}

/// The known name that another is a slip for: one with at most a third of its letters wrong, or with an
/// ending more or less.
pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    // Comparing is slow, and a huge name is near to nothing.
    let name = name[..name.floor_char_boundary(200)].to_lowercase();
    let near = known.into_iter().filter_map(|known| {
        let other = known.as_ref().to_lowercase();
        let (own, others) = (name.chars().count(), other.chars().count());
        let distance = strsim::damerau_levenshtein(&name, &other);
        let is_stem = (name.starts_with(&other) || other.starts_with(&name)) && distance <= own.min(others);
        (3 * distance <= own.max(others) || is_stem && own.min(others) >= 3).then_some((distance, known))
    });
    near.min_by(|(a, one), (b, other)| (a, one.as_ref()).cmp(&(b, other.as_ref()))).map(|(_, known)| known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        let known = ["try", "box", "color", "moved", "x"];
        for (name, meant) in [
            ("bxo", Some("box")),
            ("BOX", Some("box")),
            ("boxes", Some("box")),
            ("colour", Some("color")),
            ("move", Some("moved")),
            ("win", None),
            ("ice", None),
            ("y", None),
            ("boxing_ring", None),
            ("", None),
        ] {
            assert_eq!(nearest(name, known), meant, "{name}");
        }
        assert_eq!(did_you_mean("win", known).unwrap(), "choose from `box`, `color`, `moved`, `try`, `x`");
        assert!(did_you_mean("win", (0..50).map(|n| n.to_string())).unwrap().ends_with("` and 10 more"));
        assert_eq!(did_you_mean("win", [""; 0]), None);
    }
}
