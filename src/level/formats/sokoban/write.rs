//! Writes Sokoban text.

use crate::level::formats::strings::{bare, is_unsafe};
use crate::level::{Level, Pack, Row, ThingSpec};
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

/// Converts a pack so that Sokoban text can hold it.
pub fn fit(pack: &Pack) -> Result<Pack, Problem> {
    let mut pack =
        Pack { levels: pack.levels.iter().map(fit_level).collect::<Result<_, _>>()?, ..pack.clone() };
    let of_levels = pack.levels.iter_mut().flat_map(|level| {
        let moves = level.records.iter_mut().map(|record| &mut record.moves);
        [&mut level.description.title, &mut level.description.author, &mut level.description.notes]
            .into_iter()
            .chain(moves)
    });
    for text in [&mut pack.title, &mut pack.author, &mut pack.notes].into_iter().chain(of_levels) {
        spell_out_controls(text);
    }
    Ok(pack)
}

/// Replaces control characters with visible text: the format has no escapes, and raw ones would steer a terminal.
fn spell_out_controls(text: &mut String) {
    let spelled = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    if text.contains(is_unsafe) {
        *text = text.replace("\r\n", "\n").chars().map(spelled).collect();
    }
}

/// Converts a level to Sokoban's own glyphs, and adds what has no key of its own to the notes.
fn fit_level(level: &Level) -> Result<Level, Problem> {
    let refuse = |line: Option<usize>, what: String| {
        let problem = level
            .origin
            .source
            .problem(line.unwrap_or(level.origin.line), format!("Sokoban text cannot hold {what}"));
        problem.advise("convert to `.toml`")
    };
    if let Some(rule) = level.puzzle.rules.iter().find(|rule| rule.name != "sokoban") {
        return Err(refuse(rule.line, format!("the mod `{}`", rule.name)));
    }
    if level.puzzle.rules.is_empty() {
        return Err(refuse(None, "a level without the `sokoban` rules".into()));
    }
    if let Some(setting) = level.puzzle.options.first() {
        return Err(refuse(setting.line, format!("the option `{}.{}`", setting.mod_name, setting.key)));
    }
    if !level.puzzle.thin_walls.is_empty() {
        return Err(refuse(None, "thin walls".into()));
    }
    if let Some(test) = level.tests.first() {
        return Err(refuse(Some(test.line), "tests".into()));
    }
    if let Some(claim) = level.intent.first() {
        return Err(refuse(Some(claim.line), "an intent".into()));
    }
    let mut fitted = level.clone();
    for row in &mut fitted.puzzle.rows {
        let usual = row.glyphs.chars().map(|glyph| match level.puzzle.legend.get(&glyph) {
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
    if let Some(row) = empty_row_in_reach(&fitted) {
        return Err(refuse(Some(row.line), "an empty row that the player can walk up to".into()));
    }
    for row in fitted.puzzle.rows.iter_mut().filter(|row| row.glyphs.is_empty()) {
        row.glyphs.push('-');
    }
    let par = fitted.par.take().map(|par| par.to_string()).unwrap_or_default();
    let (footnote, spoiler) =
        (std::mem::take(&mut fitted.description.footnote), std::mem::take(&mut fitted.description.spoiler));
    let extras = [
        ("Id", fitted.id.take().unwrap_or_default()),
        ("Par", par),
        ("Footnote", footnote),
        ("Spoiler", spoiler),
    ];
    let extras = extras.iter().filter(|(_, text)| !text.is_empty());
    fitted.description.notes.extend(extras.map(|(key, text)| format!("\n{key}: {text}")));
    Ok(fitted)
}

/// Finds an empty row that would open a new path, since it is written as one cell of floor.
fn empty_row_in_reach(level: &Level) -> Option<&Row> {
    level.puzzle.rows.iter().find(|row| row.glyphs.is_empty())?;
    let mut cells: Vec<Vec<char>> =
        level.puzzle.rows.iter().map(|row| row.glyphs.chars().collect()).collect();
    let player = |(y, row): (usize, &Vec<char>)| Some((row.iter().position(|c| matches!(c, '@' | '+'))?, y));
    let mut open: Vec<_> = cells.iter().enumerate().filter_map(player).collect();
    while let Some((x, y)) = open.pop() {
        let Some(row) = cells.get_mut(y) else { continue };
        if row.is_empty() && x == 0 {
            return level.puzzle.rows.get(y);
        }
        if let Some(cell) = row.get_mut(x).filter(|cell| **cell != '#') {
            *cell = '#';
            open.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
        }
    }
    None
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
        let board: String = level.puzzle.rows.iter().flat_map(|row| [&row.glyphs, "\n"]).collect();
        let author = if level.description.author == pack.author { "" } else { &level.description.author };
        blocks.push(
            board
                + &field("Title", &level.description.title)
                + &field("Author", author)
                + &comment(&level.description.notes),
        );
        blocks.extend(level.records.iter().map(|record| {
            format!("{}\n{}\n", if record.must_win { "Solution" } else { "Saved game" }, bare(&record.moves))
        }));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

pub fn field(key: &str, value: &str) -> String {
    match value.chars().next() {
        None => String::new(),
        // Reading takes one pair of quotes off.
        Some('"' | '\'' | '“' | '‘') => format!("{key}: \"{value}\"\n"),
        Some(_) => format!("{key}: {value}\n"),
    }
}

/// Formats notes as a comment block, where nothing is taken for a board or for moves.
pub fn comment(notes: &str) -> String {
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
