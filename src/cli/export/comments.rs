//! Removes the author's comments from the files of an export. Every line keeps its number.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::level::Pack;
use crate::level::comments::{without_comments, without_spans, without_toml_comments};
use crate::level::manifest::{Manifest, Name};
use crate::problem::Source;
use crate::rules::Listing;

/// How the pictures and sounds that a mod can load begin. Its other files are Lua, whatever their names.
const MEDIA_SIGNATURES: [&[u8]; 3] = [b"\x89PNG", b"RIFF", b"OggS"];

/// Whether a file that a mod loads is a picture or a sound.
pub fn is_media(path: &Path, bytes: &[u8]) -> bool {
    MEDIA_SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
        && path.extension() != Some("lua".as_ref())
}

/// A mod, or a file that a mod loads. If a level names it, the sentences that the help shows stay at its top.
pub fn strip_mod_file(path: &Path, bytes: &[u8], is_named_by_level: bool) -> Vec<u8> {
    let text = &Source::decode(path, bytes).0.text;
    if is_media(path, bytes) {
        return bytes.to_vec();
    }
    let code = without_spans(text, lua_comments(text));
    let rule = if is_named_by_level { Listing::rule_in(text) } else { String::new() };
    let header = match code.lines().next() {
        _ if rule.is_empty() => rule,
        Some(line) if !line.trim().is_empty() => format!("--[[ {rule} ]]"),
        _ => format!("-- {rule}"),
    };
    (header + &code).into_bytes()
}

/// The manifest, or a file that it names other than a pack.
pub fn strip_game_file(path: &Path, bytes: &[u8], manifest: &Manifest) -> Vec<u8> {
    let is_file = |name: &Name| manifest.folder().join(&name.text) == path;
    if path == manifest.source.path || manifest.translations.iter().flat_map(|it| &it.texts).any(is_file) {
        return without_toml_comments(&Source::decode(path, bytes).0.text).into_bytes();
    }
    if manifest.translations.iter().flat_map(|it| &it.interface).any(is_file) {
        let text = &Source::decode(path, bytes).0.text;
        let lines = text.split_inclusive('\n').map(|line| if line.starts_with('#') { "\n" } else { line });
        return lines.collect::<String>().into_bytes();
    }
    if manifest.showpiece.iter().any(is_file)
        && let Ok(pack) = Pack::parse(path, bytes)
    {
        return strip_level_file(&pack.levels[0].origin.source);
    }
    bytes.to_vec()
}

/// A level file, as UTF-8.
pub fn strip_level_file(source: &Arc<Source>) -> Vec<u8> {
    // A byte order mark outweighs any encoding that the file declares.
    let mark = if source.text.trim_start().starts_with("<?xml") { "\u{feff}" } else { "" };
    format!("{mark}{}", without_comments(source)).into_bytes()
}

/// The spans to remove from Lua source. A long comment leaves `--[[]]` only where it parts two tokens.
fn lua_comments(text: &str) -> Vec<Range<usize>> {
    let line_end = |from: usize| text[from..].find(['\r', '\n']).map_or(text.len(), |length| from + length);
    let bytes = text.as_bytes();
    // Lua skips a first line such as `#!/usr/bin/lua`.
    let mut at = if text.starts_with('#') { line_end(0) } else { 0 };
    let mut spans = Vec::from_iter((at > 0).then_some(0..at));
    while at < bytes.len() {
        let start = at;
        match bytes[at..] {
            [b'-', b'-', ..] => match long_bracket(text, start + 2) {
                Some((inside, end)) => {
                    let is_spaced = start == 0 || bytes[start - 1].is_ascii_whitespace();
                    spans.push(if is_spaced { start..end } else { inside });
                    at = end;
                }
                None => {
                    at = line_end(start);
                    spans.push(start..at);
                }
            },
            [quote @ (b'"' | b'\''), ..] => {
                at += 1;
                while at < bytes.len() && bytes[at] != quote {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
                at += 1;
            }
            [b'[', ..] => at = long_bracket(text, start).map_or(start + 1, |(_, end)| end),
            _ => at += 1,
        }
    }
    spans
}

/// The contents and the end of a long bracket such as `[==[ … ]==]`, if one begins at `start`.
fn long_bracket(text: &str, start: usize) -> Option<(Range<usize>, usize)> {
    let after_bracket = text[start..].strip_prefix('[')?;
    let after_signs = after_bracket.trim_start_matches('=');
    let closing = format!("]{}]", &after_bracket[..after_bracket.len() - after_signs.len()]);
    let length = after_signs.strip_prefix('[')?.find(&closing)?;
    let inside = start + closing.len();
    Some((inside..inside + length, inside + length + closing.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stripped(text: &str, is_named_by_level: bool) -> String {
        String::from_utf8(strip_mod_file("a.lua".as_ref(), text.as_bytes(), is_named_by_level)).unwrap()
    }

    #[test]
    fn lua_loses_its_comments_and_keeps_its_strings_and_lines() {
        for (text, expected) in [
            ("a = 1 -- it's secret\r\nb = 2 --", "a = 1 \r\nb = 2 "),
            ("--[==[ secret ]]\nsecret ]==] a = 1", "\n a = 1"),
            ("local--[[secret]]a = 1 ---[[ secret\nb = 2", "local--[[]]a = 1 \nb = 2"),
            ("a = '--\\'--' .. \"\\\\\" --[= secret", "a = '--\\'--' .. \"\\\\\" "),
            ("a = b[ [=[ --é]] --]=] ] -- secret", "a = b[ [=[ --é]] --]=] ] "),
            ("#!/home/secret/lua\na = #b - -1", "\na = #b - -1"),
        ] {
            assert_eq!(stripped(text, false), expected);
        }
    }

    #[test]
    fn a_mod_keeps_only_what_the_help_shows() {
        for (text, expected) in [
            ("-- Ice melts (secret).\n-- See `secret`.\n\n-- secret\na = 1", "-- Ice melts.\n\n\n\na = 1"),
            ("--[[ Ice melts. ]] a = 1 -- secret", "--[[ Ice melts. ]] a = 1 "),
        ] {
            assert_eq!(stripped(text, true), expected);
            assert_eq!(Listing::rule_in(expected), Listing::rule_in(text));
        }
    }
}
