//! Turns Lua's errors into problems that name a mod's file and line.

use std::cell::Cell;
use std::sync::Arc;

use mlua::Lua;

use super::sandbox::MEMORY_LIMIT;
use super::script::SCRIPT;
use crate::problem::{IntoAdvice, Problem, Source};

/// Chunks are named by this and their number, since Lua cuts long file names short.
pub const CHUNK: &str = "mod#";

/// A line of a loaded Lua file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub chunk: u32,
    pub line: u32,
}

impl Place {
    /// The innermost line of a mod that is running.
    pub fn of_caller(lua: &Lua) -> Option<Self> {
        let frame = |debug: &mlua::debug::Debug| {
            let chunk = debug.source().short_src?.strip_prefix(CHUNK)?.parse().ok()?;
            Some(Self { chunk, line: debug.current_line()? as u32 })
        };
        (0..).map_while(|level| lua.inspect_stack(level, frame)).flatten().next()
    }

    /// Reads `mod#N:LINE:` at the start of a text, and returns the rest too.
    fn parse(text: &str) -> Option<(Self, &str)> {
        let mut parts = text.strip_prefix(CHUNK)?.splitn(3, ':');
        Some((Self { chunk: parts.next()?.parse().ok()?, line: parts.next()?.parse().ok()? }, parts.next()?))
    }
}

/// The error that the API raises when a mod misuses it.
pub fn mistake(message: impl Into<String>, advice: impl IntoAdvice) -> mlua::Error {
    Problem::new(clipped(&message.into())).advise(advice.text().as_deref().map(clipped)).into()
}

/// As much of a mod's text as is worth showing.
pub fn clipped(text: &str) -> String {
    text.chars().take(MAX_MESSAGE).collect()
}

impl From<Problem> for mlua::Error {
    fn from(problem: Problem) -> Self {
        Self::external(problem)
    }
}

/// The Lua files that have been loaded, by chunk number.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<Arc<Source>>,
    /// The line last seen running while much memory was in use.
    growing: Cell<Option<Place>>,
}

impl Sources {
    /// Registers a file. Returns its first line, and the name to give its chunk.
    pub fn add(&mut self, source: Arc<Source>) -> (Place, String) {
        let chunk = self.files.len() as u32;
        self.files.push(source);
        (Place { chunk, line: 1 }, format!("={CHUNK}{chunk}"))
    }

    pub fn source(&self, place: Place) -> &Arc<Source> {
        &self.files[place.chunk as usize]
    }

    pub fn problem(&self, place: Place, message: impl Into<String>) -> Problem {
        self.source(place).problem(place.line as usize, message)
    }

    pub fn note_growth(&self, place: Place) {
        self.growing.set(Some(place));
    }

    /// Explains an error from code that was entered at `entry`.
    pub fn explain(&self, error: &mlua::Error, entry: Place) -> Problem {
        let raised = error.downcast_ref::<Problem>();
        if let Some(problem) = raised.filter(|problem| problem.file().is_some()) {
            return problem.clone();
        }
        let report = error.to_string();
        let places = report.match_indices(CHUNK).filter_map(|(at, _)| Place::parse(&report[at..]));
        let place = places.map(|(place, _)| place).find(|place| (place.chunk as usize) < self.files.len());
        let (message, advice) = match raised {
            Some(problem) => {
                (problem.message().to_owned(), Some(problem.advice().unwrap_or(MANUAL).to_owned()))
            }
            None => summarise(error),
        };
        let place = place.or(self.growing.take().filter(|_| report.contains(NO_MEMORY)));
        self.problem(place.unwrap_or(entry), message).advise(advice)
    }
}

/// The cause of an error without its position and traceback, and advice if there is any.
fn summarise(error: &mlua::Error) -> (String, Option<String>) {
    let text = match error {
        mlua::Error::CallbackError { cause, .. } | mlua::Error::WithContext { cause, .. } => {
            return summarise(cause);
        }
        mlua::Error::MemoryError(_) => NO_MEMORY.to_owned(),
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => message.clone(),
        other => other.to_string(),
    };
    let text = text.split("\nstack traceback:").next().unwrap_or_default();
    let text = Place::parse(text).map_or(text, |(_, rest)| rest);
    let text = text
        .strip_prefix(&format!("{SCRIPT}:"))
        .and_then(|rest| rest.split_once(':'))
        .map_or(text, |(_, rest)| rest)
        .trim();
    if let Some((sort, _)) = text.split_once(": 0x").filter(|(sort, _)| !sort.contains(' ')) {
        let advice = "give `error` a message, as in `error(\"no room\")`";
        return (
            format!("an error was raised with a {} as its value", clipped(sort)),
            Some(advice.to_owned()),
        );
    }
    if text.ends_with(NO_MEMORY) || text == "resulting string too large" {
        let message = format!("the mods need more than the limit of {} MiB of memory", MEMORY_LIMIT >> 20);
        return (message, Some("look for a table or a text that grows without end".to_owned()));
    }
    let advice = ADVICE.iter().find(|(symptom, _)| text.contains(symptom)).map(|(_, advice)| *advice);
    let syntax = matches!(error, mlua::Error::SyntaxError { .. });
    let advice = advice.or(syntax
        .then_some("Lua cannot read this: look here and just above for a missing comma, bracket or `end`"));
    (clipped(text), advice.map(str::to_owned))
}

/// How much of a Lua message is kept, in characters.
const MAX_MESSAGE: usize = 500;

/// Lua's message when an allocation fails.
const NO_MEMORY: &str = "not enough memory";
/// The advice when there is none more exact.
const MANUAL: &str = "compare the call with its entry in the API reference, docs/api.md";

/// Parts of Lua's own messages, and what usually lies behind them.
const ADVICE: [(&str, &str); 13] = [
    ("bad argument", "check the order of the arguments, and that a method is called with `:`, not `.`"),
    ("error converting Lua", MANUAL),
    ("malformed pattern", "write `%` before a punctuation mark that stands for itself"),
    ("chain too long", "look for a metatable that leads back to itself"),
    ("error in error handling", "look for a function that calls itself without end"),
    ("stack overflow", "look for a function that calls itself without end"),
    (
        "attempt to index a nil",
        "test it with `if` first: `find`, `step` and `thing.cell` give nil when there is none",
    ),
    (
        "attempt to call a nil",
        "check the spelling, and that a local function is declared above its first use",
    ),
    (
        "arithmetic on a nil",
        "a field or variable is nil until it is set: give it a default, or write `(x or 0)`",
    ),
    ("attempt to compare", "a field or variable is nil until it is set, and text is not a number"),
    ("attempt to concatenate", "wrap the value in `tostring`"),
    ("binary chunk", "a mod is Lua source text, not compiled code"),
    ("'end' expected", "every `function`, `if`, `for` and `while` needs its own `end`"),
];
