//! Writes Sokoban text.

use super::bare;
use crate::level::{Level, Pack, ThingSpec};
use crate::problem::Problem;

/// Each glyph with its kinds, in name order.
const GLYPHS: [(char, &[&str]); 7] = [
    ('-', &[]),
    ('#', &["wall"]),
    ('@', &["player"]),
    ('$', &["box"]),
    ('.', &["goal"]),
    ('*', &["box", "goal"]),
    ('+', &["goal", "player"]),
];

/// The same level in Sokoban's own glyphs, with what has no key of its own added to the notes.
pub fn fit(level: &Level) -> Result<Level, Problem> {
    let refuse = |line: Option<usize>, what: String| {
        let problem =
            level.source.problem(line.unwrap_or(level.line), format!("Sokoban text cannot hold {what}"));
        problem.advise("convert to `.toml`, or choose another level with `--level N`")
    };
    if let Some(rule) = level.rules.iter().find(|rule| rule.name != "sokoban") {
        return Err(refuse(rule.line, format!("the mod `{}`", rule.name)));
    }
    if level.rules.is_empty() {
        return Err(refuse(None, "a level without the `sokoban` rules".into()));
    }
    if let Some(setting) = level.options.first() {
        return Err(refuse(setting.line, format!("the option `{}.{}`", setting.mod_name, setting.key)));
    }
    if !level.thin_walls.is_empty() {
        return Err(refuse(None, "thin walls".into()));
    }
    if let Some(test) = level.tests.first() {
        return Err(refuse(Some(test.line), "tests".into()));
    }
    let mut fitted = level.clone();
    for row in &mut fitted.rows {
        let usual = row.glyphs.chars().map(|glyph| match level.legend.get(&glyph) {
            Some(things) => glyph_of(things).ok_or_else(|| {
                refuse(
                    things.first().map(|thing| thing.line),
                    format!("what the legend's `{glyph}` stands for"),
                )
            }),
            None => Ok(glyph),
        });
        row.glyphs = usual.collect::<Result<_, _>>()?;
    }
    let par = fitted.par.take().map(|par| par.to_string()).unwrap_or_default();
    let (footnote, spoiler) = (std::mem::take(&mut fitted.footnote), std::mem::take(&mut fitted.spoiler));
    let extras = [("Par", par), ("Footnote", footnote), ("Spoiler", spoiler)];
    let extras = extras.iter().filter(|(_, text)| !text.is_empty());
    fitted.notes.extend(extras.map(|(key, text)| format!("\n{key}: {text}")));
    Ok(fitted)
}

fn glyph_of(things: &[ThingSpec]) -> Option<char> {
    let plain = things.iter().map(|thing| (thing.fields.iter().len() == 0).then_some(thing.kind.as_str()));
    let mut kinds = plain.collect::<Option<Vec<_>>>()?;
    kinds.sort_unstable();
    GLYPHS.into_iter().find(|(_, known)| *known == kinds).map(|(glyph, _)| glyph)
}

pub fn text(pack: &Pack) -> String {
    let mut blocks =
        vec![field("Collection", &pack.title) + &field("Author", &pack.author) + &comment(&pack.notes)];
    for level in &pack.levels {
        let board: String = level.rows.iter().flat_map(|row| [&row.glyphs, "\n"]).collect();
        let author = if level.author == pack.author { "" } else { &level.author };
        blocks
            .push(board + &field("Title", &level.title) + &field("Author", author) + &comment(&level.notes));
        blocks.extend(level.records.iter().map(|record| {
            format!("{}\n{}\n", if record.must_win { "Solution" } else { "Saved game" }, bare(&record.moves))
        }));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn field(key: &str, value: &str) -> String {
    match value.chars().next() {
        None => String::new(),
        // Reading takes one pair of quotes off.
        Some('"' | '\'' | '“' | '‘') => format!("{key}: \"{value}\"\n"),
        Some(_) => format!("{key}: {value}\n"),
    }
}

/// Notes in a block, where nothing is taken for a board or for moves.
fn comment(notes: &str) -> String {
    let line = |line: &str| {
        let start = line.trim_start().to_lowercase();
        let marks_block = start.strip_prefix("comment").is_some_and(|rest| rest.starts_with([':', '-', '_']));
        // These lines keep their meaning inside a block, so they step out of it.
        match marks_block || start.starts_with("::") {
            true => format!("Comment-End:\n; {line}\nComment:\n"),
            false => format!("{line}\n"),
        }
    };
    let lines: String = notes.trim().lines().map(line).collect();
    if lines.is_empty() { lines } else { format!("Comment:\n{lines}Comment-End:\n") }
}
