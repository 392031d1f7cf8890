//! Notes in the trace that name the running line of a mod.

use mlua::Lua;

use super::errors::running_line;
use crate::rules::host::Host;
use crate::rules::model::trace::{Happening, Note};

/// Adds to the trace, if one is being made.
#[inline]
pub fn note(host: &Host, lua: &Lua, describe: impl FnOnce() -> (Happening, String)) {
    host.recorder.note(|| {
        let (what, text) = describe();
        Note { what, text, origin: origin(host, lua) }
    });
}

/// Keeps a line of `print`.
pub fn print(host: &Host, lua: &Lua, line: &str) {
    note(host, lua, || (Happening::Unseen, format!("print: {line}")));
    host.recorder.print(format!("{}: {line}", origin(host, lua).unwrap_or_default()));
}

fn origin(host: &Host, lua: &Lua) -> Option<String> {
    running_line(lua).or(host.calls.last()).map(|place| host.sources.position(place))
}
