//! Recognises the features of PuzzleScript's forks, so that they are refused by name.

use super::lines::{Line, split_name, words};
use super::reader::Reader;
use crate::problem::Problem;

const PLUS: &str = "PuzzleScript Plus";
const NEXT: &str = "PuzzleScript Next";
const PATTERN: &str = "Pattern:Script";
const PATTERN_AND_NEXT: &str = "Pattern:Script and PuzzleScript Next";

/// Words by the fork that they come from. Next has those of Plus too.
type Keywords = &'static [(&'static str, &'static str)];

const SETTINGS: Keywords = &[
    (
        PLUS,
        "case_sensitive continue_is_level_select custom_font font_size keyhint_color level_select level_select_lock \
         level_select_solve_symbol level_select_unlocked_ahead level_select_unlocked_rollover local_radius \
         message_text_align mouse_drag mouse_left mouse_rdrag mouse_right mouse_rup mouse_up nokeyboard \
         runtime_metadata_twiddling runtime_metadata_twiddling_debug sitelock_hostname_whitelist \
         sitelock_origin_whitelist skip_title_screen smoothscreen smoothscreen_debug sprite_size text_controls \
         text_message_continue tween_easing tween_length tween_snap",
    ),
    (
        NEXT,
        "allow_undo_level animate_interval debug_switch enable_pause export_options load_images mouse_clicks status_line",
    ),
    (PATTERN, "auto_level_titles hide_level_titles_in_menu level_title_style show_level_title_in_menu"),
    (PATTERN_AND_NEXT, "author_color title_color"),
];
const HEADINGS: Keywords = &[(PATTERN_AND_NEXT, "mappings tags")];
const SPRITE_OPERATIONS: Keywords =
    &[(PLUS, "copy"), (PATTERN_AND_NEXT, "flip rot shift translate"), (NEXT, "canvas scale text")];
const RULE_WORDS: Keywords =
    &[(PLUS, "global goto nosave quit undo"), (NEXT, "border gosub link log once status subroutine")];
const LEVEL_COMMANDS: Keywords =
    &[(PLUS, "goto section"), (PATTERN_AND_NEXT, "level title"), (NEXT, "input link")];

fn refuse(reader: &Reader, line: usize, feature: &str, fork: &str) -> Result<(), Problem> {
    let problem = reader.problem(line, format!("{feature} is a feature of {fork}, which is not supported"));
    Err(problem.advise("Gridmoon opens games of PuzzleScript itself, not those of its forks"))
}

fn check(reader: &Reader, line: usize, word: &str, keywords: Keywords) -> Result<(), Problem> {
    match keywords.iter().find(|(_, known)| known.split(' ').any(|known| word.eq_ignore_ascii_case(known))) {
        Some((fork, _)) => refuse(reader, line, &format!("`{word}`"), fork),
        None => Ok(()),
    }
}

fn check_first_word(reader: &Reader, line: &Line, keywords: Keywords) -> Result<(), Problem> {
    if line.first().starts_with("//") {
        return refuse(reader, line.origin.line, "a `//` comment", NEXT);
    }
    check(reader, line.origin.line, split_name(line.first()).0, keywords)
}

/// Checks a line of the prelude that is no setting of PuzzleScript.
pub fn check_setting(reader: &Reader, line: &Line) -> Result<(), Problem> {
    check_heading(reader, line)?;
    check_first_word(reader, line, SETTINGS)
}

/// Checks a line that makes no sense in its section.
pub fn check_heading(reader: &Reader, line: &Line) -> Result<(), Problem> {
    check_first_word(reader, line, HEADINGS)
}

/// Checks a line of OBJECTS for words such as `copy:Wall`, which PuzzleScript would take for names.
pub fn check_object(reader: &Reader, line: &Line) -> Result<(), Problem> {
    for (operation, _) in words(&line.joined()).filter_map(|word| word.split_once(':')) {
        check(reader, line.origin.line, operation, SPRITE_OPERATIONS)?;
    }
    let (name, rest) = split_name(line.first());
    if rest.strip_prefix(':').is_some_and(|tag| !split_name(tag).0.is_empty()) {
        return refuse(reader, line.origin.line, &format!("the tag after `{name}`"), PATTERN_AND_NEXT);
    }
    Ok(())
}

/// Checks the first line of an object that has no colors after it.
pub fn check_failed_object(reader: &Reader, line: &Line) -> Result<(), Problem> {
    if line.first().contains(';') {
        return refuse(reader, line.origin.line, "`;` as the end of a line", NEXT);
    }
    check_heading(reader, line)
}

pub fn check_layer(reader: &Reader, line: &Line) -> Result<(), Problem> {
    match line.first().starts_with("--") {
        true => refuse(reader, line.origin.line, "a group of layers, with `--`,", PATTERN_AND_NEXT),
        false => Ok(()),
    }
}

/// Checks a prefix or a command of a rule.
pub fn check_rule_word(reader: &Reader, line: usize, word: &str) -> Result<(), Problem> {
    check(reader, line, word, RULE_WORDS)
}

/// Checks a line of LEVELS that is no row of a map.
pub fn check_level_command(reader: &Reader, line: &Line) -> Result<(), Problem> {
    check_first_word(reader, line, LEVEL_COMMANDS)
}
