//! Writes a pack in the format of a file name, and checks that it reads back the same.

use std::path::Path;

use super::strings::bare;
use super::{FORMATS, Writer, has_extension, toml};
use crate::level::{Level, Pack, is_floor};
use crate::problem::Problem;

/// Refuses a name that does not end in a format that can be written.
pub fn check_writable(path: &Path) -> Result<(), Problem> {
    writer(path).map(drop)
}

fn writer(path: &Path) -> Result<&'static Writer, Problem> {
    let writers = || FORMATS.iter().filter_map(|format| format.writer.as_ref());
    writers().find(|writer| has_extension(path, writer.extensions)).ok_or_else(|| {
        let mut names: Vec<_> = writers().flat_map(|it| it.extensions).map(|it| format!("`.{it}`")).collect();
        let last = names.pop().unwrap_or_default();
        let advice = format!("end the name in {} or {last}", names.join(", "));
        Problem::in_file(path, "this format cannot be written").advise(advice)
    })
}

/// Writes a pack in the format of `path`'s extension. Returns the text, and the pack that it reads back as.
pub fn write(pack: &Pack, path: &Path) -> Result<(String, Pack), Problem> {
    let Writer { fit, text, .. } = writer(path)?;
    let pack = fit(pack)?;
    let text = text(&pack);
    if pack.form.is_damaged && text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(pack.form.damage(
            &pack.levels[0].origin.source.path,
            "its text would be written with characters missing",
        ));
    }
    let read = Pack::parse(path, text.as_bytes()).map_err(|problem| {
        Problem::in_file(path, format!("it would not read back: {}", problem.message()))
    })?;
    let changed = |what: &str| format!("this format cannot hold {what}: it would read back differently");
    for (at, level) in pack.levels.iter().enumerate() {
        let copy = read.levels.get(at).filter(|copy| copy.origin.fault.is_none());
        if let Some(what) = copy.map_or(Some("board"), |copy| difference(level, copy)) {
            return Err(level.problem_at_start(changed(&format!("this level's {what}"))));
        }
    }
    let keeps_title = pack.title.is_empty() || is_same_text(&pack.title, &read.title);
    if read.levels.len() != pack.levels.len() || !keeps_title || !is_same_text(&pack.notes, &read.notes) {
        return Err(Problem::in_file(path, changed("the collection's heading")));
    }
    Ok((text, read))
}

/// The first part in which two levels differ, of those that a format might not keep.
pub fn difference(a: &Level, b: &Level) -> Option<&'static str> {
    let rows = |level: &Level| -> Vec<_> {
        level.puzzle.rows.iter().map(|row| row.glyphs.replace(is_floor, " ")).collect()
    };
    let records = |level: &Level| {
        let mut records: Vec<_> =
            level.records.iter().map(|record| (record.must_win, bare(&record.moves))).collect();
        records.sort();
        records
    };
    let parts = [
        ("board", rows(a) == rows(b)),
        ("thin walls", toml::write::edges(a) == toml::write::edges(b)),
        ("id", a.id == b.id),
        ("title", is_same_text(&a.description.title, &b.description.title)),
        ("author", is_same_text(&a.description.author, &b.description.author)),
        ("stored moves", records(a) == records(b)),
        ("tests", a.tests.len() == b.tests.len()),
        ("intent", a.intent.len() == b.intent.len()),
        ("notes", is_same_text(&a.description.notes, &b.description.notes)),
        ("footnote", is_same_text(&a.description.footnote, &b.description.footnote)),
        ("spoiler", is_same_text(&a.description.spoiler, &b.description.spoiler)),
    ];
    parts.into_iter().find(|(_, same)| !same).map(|(what, _)| what)
}

/// Whether two texts are equal but for the white space around lines.
fn is_same_text(a: &str, b: &str) -> bool {
    a.trim().lines().map(str::trim).eq(b.trim().lines().map(str::trim))
}
