//! The edit that stores solutions, pars and seeds in a TOML level file.

use toml_edit::{Item, Value};

use super::file::{ParsedFile, span};
use crate::level::edit::Update;
use crate::level::edit::text::{Splice, line_at, line_end, spliced};

/// Applies the updates to a file's text. `None` if the text cannot hold them.
pub fn store(text: &str, updates: &[Update]) -> Option<String> {
    let (file, mut splices) = (ParsedFile::new(text)?, Vec::new());
    for update in updates {
        let level = file.level(update.index)?;
        let solution = update.solution.as_ref().map(|moves| format!("\"{moves}\""));
        match level.get("solution").and_then(Item::as_value) {
            Some(Value::Array(list)) if !list.is_empty() => {
                splices.extend(edit_list(text, list, solution, &update.dropped))
            }
            Some(old) if old.is_str() && update.dropped.is_empty() => {
                splices.extend(solution.map(|new| (span(old), format!("[{new}, {}]", &text[span(old)]))));
            }
            _ => splices.extend(solution.and_then(|new| file.set(level, &["solution"], &new))),
        }
        splices.extend(update.par.and_then(|par| file.set(level, &["par"], &par.to_string())));
        splices.extend(update.seed.and_then(|seed| file.set(level, &["seed"], &seed.to_string())));
    }
    Some(spliced(text, splices))
}

/// The splices that add and drop items of a list. The new item replaces a dropped one, or else comes first.
fn edit_list(text: &str, list: &toml_edit::Array, mut new: Option<String>, dropped: &[usize]) -> Vec<Splice> {
    let items: Vec<_> = list.iter().map(span).collect();
    let mut splices = Vec::new();
    for item in dropped.iter().filter_map(|&place| items.get(place).cloned()) {
        match new.take() {
            Some(new) => splices.push((item, new)),
            None => {
                let comma = comma_after(text, item.end);
                splices.push((item, String::new()));
                splices.extend(comma.map(|at| (at..at + 1, String::new())));
            }
        }
    }
    let first = items[0].start;
    let lead = &text[line_at(text, first).start..first];
    let gap = if lead.trim().is_empty() { format!("{}{lead}", line_end(text)) } else { " ".into() };
    splices.extend(new.map(|new| (first..first, format!("{new},{gap}"))));
    splices
}

/// The offset of the comma that follows an item of a list, past any comments.
fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let mut rest = text[offset..].trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}
