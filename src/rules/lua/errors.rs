//! Turns Lua's errors into problems that name a mod's file and line.

use mlua::{Lua, Value};

use super::missing;
use crate::problem::{IntoAdvice, Problem};
use crate::rules::host::{Sources, clipped};
use crate::rules::model::ModLine;

/// Chunks are named by this and their number, since Lua cuts long file names short.
pub const CHUNK: &str = "mod#";

/// The file name that Lua's messages give for a built-in script.
pub const SCRIPT: &str = "sandbox";
/// The most memory that one level's mods may hold, in bytes.
pub const MEMORY_LIMIT: usize = 256 << 20;

/// The innermost line of a mod that is running.
pub fn running_line(lua: &Lua) -> Option<ModLine> {
    let frame = |debug: &mlua::debug::Debug| {
        let chunk = debug.source().short_src?.strip_prefix(CHUNK)?.parse().ok()?;
        Some(ModLine { chunk, line: debug.current_line()? as u32 })
    };
    (0..).map_while(|level| lua.inspect_stack(level, frame)).flatten().next()
}

/// Parses `mod#N:LINE:` at the start of a text, and returns the line with the rest of the text.
fn parse_line(text: &str) -> Option<(ModLine, &str)> {
    let mut parts = text.strip_prefix(CHUNK)?.splitn(3, ':');
    Some((ModLine { chunk: parts.next()?.parse().ok()?, line: parts.next()?.parse().ok()? }, parts.next()?))
}

/// The error that the API raises when a mod misuses it.
pub fn mistake(message: impl Into<String>, advice: impl IntoAdvice) -> mlua::Error {
    Problem::new(clipped(&message.into())).advise(advice.text().as_deref().map(clipped)).into()
}

impl From<Problem> for mlua::Error {
    fn from(problem: Problem) -> Self {
        Self::external(problem)
    }
}

/// Turns an error that is being raised at a place into what a mod that catches it gets. As in Lua, one of
/// the API's is text that begins with its position. If it is raised again, it is explained as it is now.
pub fn catch(sources: &Sources, lua: &Lua, error: Value, place: ModLine) -> mlua::Result<Value> {
    let raised = match &error {
        Value::Error(raised) => (**raised).clone(),
        // `to_string` would run the mod's `__tostring`.
        Value::Table(table) => mlua::Error::runtime(format!("table: {:p}", table.to_pointer())),
        Value::String(text) => mlua::Error::runtime(text.to_string_lossy()),
        other => mlua::Error::runtime(other.to_string()?),
    };
    let problem = explain(sources, &raised, place);
    let seen = match &error {
        Value::Error(_) => {
            Value::String(lua.create_string(format!("{}: {}", sources.position(place), problem.message()))?)
        }
        Value::String(text) => Value::String(lua.create_string(relabel(sources, &text.as_bytes(), place))?),
        _ => error,
    };
    let text = seen.as_string().map_or_else(|| cause(&raised), |text| text.to_string_lossy());
    sources.caught.replace(Some((clipped(&text), problem)));
    Ok(seen)
}

/// Replaces the chunk name in a message with the file's name. Lines of the built-in library count as `caller`.
fn relabel(sources: &Sources, message: &[u8], caller: ModLine) -> Vec<u8> {
    let text = message.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let (place, rest) = match (parse_line(text), strip_script_position(text)) {
        (Some((place, rest)), _) if sources.has(place) => (place, rest),
        (_, Some(rest)) => (caller, rest),
        _ => return message.to_vec(),
    };
    [sources.position(place).as_bytes(), b":", &message[text.len() - rest.len()..]].concat()
}

/// The error that was last caught, if this is it again. Raising it may have added a position.
fn raised_again(sources: &Sources, error: &mlua::Error) -> Option<Problem> {
    let ((caught, problem), text) = (sources.caught.take()?, cause(error));
    let rest = parse_line(&text).map(|(_, rest)| rest).or(strip_script_position(&text));
    let is_it = |text: &str| clipped(text) == caught;
    (is_it(&text) || rest.is_some_and(|rest| is_it(rest.trim_start()))).then_some(problem)
}

/// Explains an error from code that was entered at `entry`.
pub fn explain(sources: &Sources, error: &mlua::Error, entry: ModLine) -> Problem {
    let raised = error.downcast_ref::<Problem>();
    if let Some(problem) = raised.filter(|problem| problem.file().is_some()) {
        return problem.clone();
    }
    if let Some(problem) = raised_again(sources, error) {
        return problem;
    }
    let report = error.to_string();
    let places = report.match_indices(CHUNK).filter_map(|(at, _)| parse_line(&report[at..]));
    let place = places.map(|(place, _)| place).find(|&place| sources.has(place));
    let (message, advice) = match raised {
        Some(problem) => (problem.message().to_owned(), Some(problem.advice().unwrap_or(MANUAL).to_owned())),
        None => summarise(error),
    };
    let place = match (place, sources.growing.take()) {
        (Some(place), _) => place,
        (None, Some(growing)) if report.contains(NO_MEMORY) => growing,
        _ => entry,
    };
    missing::cause_of(sources, &message, place)
        .unwrap_or_else(|| sources.problem(place, message).advise(advice))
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

/// Strips the leading `FILE:LINE:` from an error raised in a built-in Lua script. `None` for other errors.
fn strip_script_position(text: &str) -> Option<&str> {
    let (line, rest) = text.strip_prefix(SCRIPT)?.strip_prefix(':')?.split_once(':')?;
    line.parse::<u32>().ok().map(|_| rest)
}

/// The cause of an error without its position, and advice if there is any.
fn summarise(error: &mlua::Error) -> (String, Option<String>) {
    let text = cause(error);
    let text = parse_line(&text).map_or(&*text, |(_, rest)| rest).trim();
    let text = strip_script_position(text).unwrap_or(text).trim();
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

/// Lua's message when an allocation fails.
const NO_MEMORY: &str = "not enough memory";
/// The advice when there is none more exact.
const MANUAL: &str = "compare the call with its entry in the API reference, docs/reference/api.md";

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
