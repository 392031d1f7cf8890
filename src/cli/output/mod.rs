//! Writing to the terminal and to files.

mod file;
mod inputs;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::problem::Problem;
pub use file::{OutputFile, back_up};

/// Replaces the control characters that could steer a terminal.
pub fn plain(text: &impl Display) -> String {
    let harmless =
        |c: char| if c.is_control() && !matches!(c, '\n' | '\t') { char::REPLACEMENT_CHARACTER } else { c };
    text.to_string().chars().map(harmless).collect()
}

/// Prints a line on standard output. If the pipe is closed, as by `head`, the program ends quietly.
pub fn print_line(line: impl Display) -> Result<(), Problem> {
    match writeln!(io::stdout(), "{}", plain(&line)) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        result => result.map_err(|error| Problem::new(format!("cannot write the output: {error}"))),
    }
}

/// Prints an object as one line of JSON.
pub fn print_json(object: &impl Serialize) -> Result<(), Problem> {
    print_line(json_line(object)?)
}

/// Serialises an object as one line of JSON that is safe to print.
pub fn json_line(object: &impl Serialize) -> Result<String, Problem> {
    let json = serde_json::to_string(object).map_err(|error| Problem::new(error.to_string()))?;
    // JSON allows some control characters raw, but a terminal may obey them.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    Ok(if json.contains(char::is_control) { json.chars().map(escape).collect() } else { json })
}

/// Prints an error or a warning on standard error.
pub fn report(severity: &str, problem: &Problem) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{severity}: {}", plain(problem));
}

pub fn report_all(severity: &str, problems: &[Problem]) {
    for problem in problems {
        report(severity, problem);
    }
}

/// Formats a count with the singular or plural of its noun: `1 move`, `2 moves`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
