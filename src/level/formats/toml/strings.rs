//! Changes to a string in a TOML file that keep its quotes and layout.

use toml_edit::Value;

use super::file::span;
use super::write;
use crate::level::board::common_indent;
use crate::level::edit::text::{Splice, line_at, line_end, redraw};

/// The splice that gives a string another content.
pub fn rewritten(text: &str, value: &Value, new: &str) -> Option<Splice> {
    Some((span(value), requote(&text[span(value)], value.as_str()?, new, line_end(text))))
}

/// The splice that gives a string another board. Its indentation stays, as do the blank lines above and below it.
pub fn redrawn(text: &str, value: &Value, before: &str, after: &str) -> Option<Splice> {
    let content = value.as_str()?;
    let start = line_at(content, content.len() - content.trim_start().len()).start;
    let end = line_at(content, content.trim_end().len()).end;
    let written = content.get(start..end)?;
    let (before, after): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    if written.lines().count() != before.len() {
        return None;
    }
    let indent = &written[..common_indent(written.lines())];
    let raw = &text[span(value)];
    let is_long = raw.starts_with("'''") || raw.starts_with("\"\"\"");
    let drawn = redraw(written, indent, if is_long { line_end(text) } else { "\n" }, &before, &after);
    rewritten(text, value, &format!("{}{drawn}{}", &content[..start], &content[end..]))
}

/// Quotes the new content of a string, with its present quotes if they can hold that.
fn requote(raw: &str, old: &str, new: &str, line_end: &str) -> String {
    let quotes = &raw[..if raw.starts_with("'''") || raw.starts_with("\"\"\"") { 3 } else { 1 }];
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
    let spell = |text: &str| match quotes {
        "\"" => escaped(text).replace('\n', "\\n"),
        "\"\"\"" => escaped(text),
        _ => text.into(),
    };
    let opening = raw.strip_suffix(quotes).and_then(|rest| rest.strip_suffix(&spell(old)));
    let lines =
        format!("'''{line_end}{}{line_end}'''", new.trim_end().replace("\r\n", "\n").replace('\n', line_end));
    let reads = |text: &String| {
        text.parse::<Value>()
            .is_ok_and(|it| it.as_str().is_some_and(|it| it.trim_end().lines().eq(new.trim_end().lines())))
    };
    let ways = opening.map(|opening| format!("{opening}{}{quotes}", spell(new))).into_iter().chain([lines]);
    ways.into_iter().find(reads).unwrap_or_else(|| write::string(new).to_string())
}
