//! Turns Lua's errors into problems that name a mod's file and line.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use mlua::{Lua, Value};

use super::sandbox::MEMORY_LIMIT;
use super::script::SCRIPT;
use crate::problem::{IntoAdvice, Problem, Source};

/// Chunks are named by this and their number, since Lua cuts long file names short.
pub const CHUNK: &str = "mod#";

/// A line of a loaded Lua file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModLine {
    pub chunk: u32,
    pub line: u32,
}

impl ModLine {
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
    growing: Cell<Option<ModLine>>,
    /// The error that was last caught, by a mod or at the edge of a coroutine, with the text that stands for it.
    caught: RefCell<Option<(String, Problem)>>,
}

impl Sources {
    /// Registers a file. Returns its first line, and the name to give its chunk.
    pub fn add(&mut self, source: Arc<Source>) -> (ModLine, String) {
        let chunk = self.files.len() as u32;
        self.files.push(source);
        (ModLine { chunk, line: 1 }, format!("={CHUNK}{chunk}"))
    }

    pub fn source(&self, place: ModLine) -> &Arc<Source> {
        &self.files[place.chunk as usize]
    }

    pub fn problem(&self, place: ModLine, message: impl Into<String>) -> Problem {
        self.source(place).problem(place.line as usize, message)
    }

    pub fn note_growth(&self, place: ModLine) {
        self.growing.set(Some(place));
    }

    /// A place as the start of a message: `FILE:LINE:`, without the folder.
    pub fn position(&self, place: ModLine) -> String {
        format!("{}:{}:", self.source(place).path.file_name().unwrap_or_default().display(), place.line)
    }

    /// Turns an error that is being raised at a place into what a mod that catches it gets. As in Lua, one of
    /// the API's is text that begins with its position. If it is raised again, it is explained as it is now.
    pub fn catch(&self, lua: &Lua, error: Value, place: ModLine) -> mlua::Result<Value> {
        let raised = match &error {
            Value::Error(raised) => (**raised).clone(),
            // `to_string` would run the mod's `__tostring`.
            Value::Table(table) => mlua::Error::runtime(format!("table: {:p}", table.to_pointer())),
            Value::String(text) => mlua::Error::runtime(text.to_string_lossy()),
            other => mlua::Error::runtime(other.to_string()?),
        };
        let problem = self.explain(&raised, place);
        let seen = match &error {
            Value::Error(_) => {
                Value::String(lua.create_string(format!("{} {}", self.position(place), problem.message()))?)
            }
            Value::String(text) => Value::String(lua.create_string(self.relabel(&text.as_bytes(), place))?),
            _ => error,
        };
        let text = seen.as_string().map_or_else(|| cause(&raised), |text| text.to_string_lossy());
        self.caught.replace(Some((clipped(&text), problem)));
        Ok(seen)
    }

    /// A message with a file's name in place of its chunk's. The library's own lines count as `caller`.
    fn relabel(&self, message: &[u8], caller: ModLine) -> Vec<u8> {
        let text = message.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let (place, rest) = match (ModLine::parse(text), after_script(text)) {
            (Some((place, rest)), _) if self.has(place) => (place, rest),
            (_, Some(rest)) => (caller, rest),
            _ => return message.to_vec(),
        };
        [self.position(place).as_bytes(), &message[text.len() - rest.len()..]].concat()
    }

    fn has(&self, place: ModLine) -> bool {
        (place.chunk as usize) < self.files.len()
    }

    /// The error that was last caught, if this is it again. Raising it may have added a position.
    fn raised_again(&self, error: &mlua::Error) -> Option<Problem> {
        let ((caught, problem), text) = (self.caught.take()?, cause(error));
        let rest = ModLine::parse(&text).map(|(_, rest)| rest).or(after_script(&text));
        let is_it = |text: &str| clipped(text) == caught;
        (is_it(&text) || rest.is_some_and(|rest| is_it(rest.trim_start()))).then_some(problem)
    }

    /// Explains an error from code that was entered at `entry`.
    pub fn explain(&self, error: &mlua::Error, entry: ModLine) -> Problem {
        let raised = error.downcast_ref::<Problem>();
        if let Some(problem) = raised.filter(|problem| problem.file().is_some()) {
            return problem.clone();
        }
        if let Some(problem) = self.raised_again(error) {
            return problem;
        }
        let report = error.to_string();
        let places = report.match_indices(CHUNK).filter_map(|(at, _)| ModLine::parse(&report[at..]));
        let place = places.map(|(place, _)| place).find(|&place| self.has(place));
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

/// The innermost message of an error, without the traceback.
fn cause(error: &mlua::Error) -> String {
    let text = match error {
        mlua::Error::CallbackError { cause: inner, .. } | mlua::Error::WithContext { cause: inner, .. } => {
            return cause(inner);
        }
        mlua::Error::MemoryError(_) => NO_MEMORY,
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => message,
        other => &other.to_string(),
    };
    text.split("\nstack traceback:").next().unwrap_or_default().to_owned()
}

/// The rest of a message that begins with a line of the host's own Lua.
fn after_script(text: &str) -> Option<&str> {
    let (line, rest) = text.strip_prefix(SCRIPT)?.strip_prefix(':')?.split_once(':')?;
    line.parse::<u32>().ok().map(|_| rest)
}

/// The cause of an error without its position, and advice if there is any.
fn summarise(error: &mlua::Error) -> (String, Option<String>) {
    let text = cause(error);
    let text = ModLine::parse(&text).map_or(&*text, |(_, rest)| rest).trim();
    let text = after_script(text).unwrap_or(text).trim();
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
    let syntax =
        error.chain().any(|cause| matches!(cause.downcast_ref(), Some(mlua::Error::SyntaxError { .. })));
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
