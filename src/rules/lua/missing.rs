//! Globals and library functions that do not exist.
//!
//! Lua libraries test for those, as in `unpack or table.unpack`, and must get nil. A misspelt name must get an
//! error with advice. So the error is raised at once where the source plainly uses the value. Elsewhere the
//! name reads as nil, and its error is kept in case that nil makes something fail.

use mlua::{Function, LuaString};

use crate::problem::{Problem, Source};
use crate::rules::host::{Host, MissingName, Sources};
use crate::rules::model::ModLine;

/// How many reads are kept.
const MAX_KEPT: usize = 256;
/// What finding advice for a name costs, in Lua instructions.
const ADVICE_COST: usize = 1000;

/// The words after which a value is tested.
const TESTS: [&str; 7] = ["if", "elseif", "while", "until", "not", "and", "or"];
/// The characters that begin an operator.
const OPERATORS: &str = "+-*/%^<>&|~#.";

/// Notes a read of a missing name at a line. `raise` raises its error. If `is_strict`, a plain use fails at once.
pub fn note_read(
    host: &Host,
    place: ModLine,
    (name, is_strict, raise): (LuaString, bool, Function),
) -> mlua::Result<()> {
    let (name, kept) = (name.to_string_lossy(), &host.sources.missing);
    if kept.borrow().iter().any(|read| read.place == place && read.name == name) {
        return Ok(());
    }
    let source = host.sources.source(place);
    host.spend(ADVICE_COST + line(&source, place.line as usize).len() / 4)?;
    let (Err(error), usage) = (raise.call::<()>(()), usage(&source, place.line as usize, &name)) else {
        return Ok(());
    };
    let fails = is_strict && usage == Usage::Used || host.budget.is_spent();
    let Some(cause) = error.downcast_ref::<Problem>().filter(|_| !fails) else { return Err(error) };
    let problem = host.sources.problem(place, cause.message()).advise_as(cause);
    let mut kept = kept.borrow_mut();
    if kept.len() == MAX_KEPT {
        kept.remove(0);
    }
    kept.push(MissingName { name, place, is_tested: usage == Usage::Tested, problem });
    Ok(())
}

/// The error of the missing name whose nil has caused another error, if one has.
pub fn cause_of(sources: &Sources, message: &str, place: ModLine) -> Option<Problem> {
    if !message.contains("nil") {
        return None;
    }
    // Lua names the variable if it can: "attempt to call a nil value (global 'name')".
    let variable = message.strip_suffix("')").and_then(|rest| rest.rsplit_once('(')?.1.split_once(" '"));
    let is_cause = |read: &&MissingName| match variable {
        Some(("global", name)) => name == read.name,
        Some(("local" | "upvalue", name)) => {
            let source = sources.source(read.place);
            let words = tokens(line(&source, read.place.line as usize));
            let is_copied = name == read.name || words.windows(3).any(|it| it == [name, "=", &read.name]);
            read.place.chunk == place.chunk && is_copied
        }
        Some((_, name)) => read.place == place && name == read.name,
        None => read.place == place && !read.is_tested,
    };
    sources.missing.borrow().iter().rfind(is_cause).map(|read| read.problem.clone())
}

/// What a line does with a global.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    Tested,
    /// It is copied to a local, or looked up in `_G`.
    Unknown,
    Used,
}

fn usage(source: &Source, number: usize, name: &str) -> Usage {
    // An expression may go on over several lines.
    let [before, own, after] =
        [number.saturating_sub(1), number, number + 1].map(|at| tokens(line(source, at)));
    let all = [&["", ""], &before[..], &own, &after, &["", ""]].concat();
    let mut usages = Vec::new();
    for at in (0..own.len()).filter(|&at| own[at] == name) {
        let around = &all[before.len() + at..][..5];
        let is_local = own[0] == "local" && own[..at].iter().all(|token| !["(", "{"].contains(token));
        if is_test(around) {
            usages.push(Usage::Tested);
        } else if is_local || [".", "'", "\""].contains(&around[1]) {
            usages.push(Usage::Unknown);
        } else {
            usages.push(Usage::Used);
        }
    }
    usages.into_iter().min().unwrap_or(Usage::Unknown)
}

/// Whether the middle one of five tokens is only tested.
fn is_test(tokens: &[&str]) -> bool {
    let &[earlier, last, _, next, later] = tokens else { return false };
    let is_comparison = |token: &str| ["==", "~="].contains(&token);
    let is_constant = |token: &str| ["nil", "true", "false"].contains(&token);
    if is_comparison(last) || is_comparison(next) {
        return is_comparison(last) && is_constant(earlier) || is_comparison(next) && is_constant(later);
    }
    let is_operand = last.starts_with(|c| OPERATORS.contains(c))
        || next.starts_with(|c| OPERATORS.contains(c) || "([{:'\"".contains(c));
    let is_bracketed = last == "(" && (TESTS.contains(&earlier) || ["type", "pcall"].contains(&earlier));
    !is_operand && (TESTS.contains(&last) || is_bracketed || ["and", "or"].contains(&next))
}

/// A line's code, without its comment.
fn line(source: &Source, number: usize) -> &str {
    let text =
        if number == 0 { "" } else { &source.text[source.start_of(number)..source.start_of(number + 1)] };
    text.split("--").next().unwrap_or_default()
}

/// Splits code into words, `==`, `~=` and single characters.
fn tokens(code: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), code.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            Some(0) if rest.starts_with("==") || rest.starts_with("~=") => 2,
            Some(0) => first.len_utf8(),
            end => end.unwrap_or(rest.len()),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}
