//! The tests inside a level file: running one, and making one from a play.

mod state;

use std::sync::Arc;

use super::{Game, Report};
use crate::level::{Level, Row, Test, is_floor, moves, test_table};
use crate::problem::Problem;
use crate::rules::EngineCache;
use state::{Mismatch, wrong_thing, wrong_variable};

/// The present attempt as a test, ready to paste below its level.
pub fn attempt_as_test(game: &Game) -> String {
    let test = Test {
        // The file may not fix the seed that this play has.
        seed: game.level.puzzle.seed,
        moves: game.notation(),
        status: Some(Report::of(game).status),
        rows: game.board().lines().map(|glyphs| Row { glyphs: glyphs.into(), line: 0 }).collect(),
        ..Test::default()
    };
    test_table(&test, if game.level.origin.is_in_pack { "level." } else { "" })
}

/// Plays a test's moves from the start, and compares the outcome with what it expects.
pub fn run(level: &Level, engines: &mut EngineCache, test: &Test) -> Result<(), Problem> {
    let mut seeded = Level { tests: Vec::new(), ..level.clone() };
    seeded.puzzle.seed = test.seed.or(level.puzzle.seed);
    Game::with_cached(engines, &Arc::new(seeded), |game| play(game, test))
}

fn play(game: &mut Game, test: &Test) -> Result<(), Problem> {
    let level = game.level().clone();
    let subject = if test.name.is_empty() { "the test".into() } else { format!("the test `{}`", test.name) };
    let fails = |line, why: &str| level.origin.source.problem(line, format!("{subject} fails: {why}"));
    let here = |problem: Problem| match problem.line() {
        Some(_) => problem,
        None => fails(test.line, problem.message()).advise_as(&problem),
    };
    game.audit_every_turn();
    moves::parse(&test.moves).and_then(|inputs| game.play_all(&inputs)).map_err(here)?;
    game.scene()?;

    let report = Report::of(game);
    let wrong_status = test.status.filter(|&status| status != report.status).map(|status| {
        let reason = report.reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
        format!("the status is `{}`{reason}, not `{status}`", report.status)
    });
    let actual: Vec<_> = game.board().lines().map(cells).collect();
    let expected = aligned(&test.rows, &actual);
    let wrong_row = (0..expected.len().max(actual.len())).find(|&y| expected.get(y) != actual.get(y));
    match wrong_row.zip(test.rows.last()) {
        Some((y, last)) => {
            let also = wrong_status.map(|why| format!(", and {why}")).unwrap_or_default();
            let line = test.rows.get(y).unwrap_or(last).line;
            Err(fails(line, &format!("the board differs{also}")).advise(side_by_side(&expected, &actual)))
        }
        None => {
            let wrong_status = wrong_status.map(|why| Mismatch { line: test.line, why, advice: None });
            let mismatch =
                wrong_status.or_else(|| wrong_variable(game, test)).or_else(|| wrong_thing(game, test));
            mismatch.map_or(Ok(()), |Mismatch { line, why, advice }| Err(fails(line, &why).advise(advice)))
        }
    }
}

/// A row with all its floor as `-`, which shows at the end of a row too.
fn cells(row: &str) -> String {
    row.replace(is_floor, "-")
}

fn width(rows: &[String]) -> usize {
    rows.iter().map(|row| row.chars().count()).max().unwrap_or(0)
}

/// The expected rows, with any columns of floor at the left that were taken for indentation.
fn aligned(expected: &[Row], actual: &[String]) -> Vec<String> {
    let expected: Vec<_> = expected.iter().map(|row| cells(&row.glyphs)).collect();
    let margin = actual.iter().filter_map(|row| row.find(|glyph| glyph != '-')).min().unwrap_or(usize::MAX);
    let lost = "-".repeat(width(actual).saturating_sub(width(&expected)).min(margin));
    expected.into_iter().map(|row| if row.is_empty() { row } else { lost.clone() + &row }).collect()
}

fn side_by_side(expected: &[String], actual: &[String]) -> String {
    let (left, right) = (width(expected).max("expected".len()), width(actual));
    let mut text = format!("the rows that differ are marked\n       {:left$}   actual", "expected");
    for y in 0..expected.len().max(actual.len()) {
        let [a, b] = [expected, actual].map(|rows| rows.get(y).map_or("", String::as_str));
        let mark = if expected.get(y) == actual.get(y) { "" } else { "<" };
        text += format!("\n       {a:left$}   {b:right$}  {mark}").trim_end();
    }
    if actual.iter().any(|row| row.contains('?')) {
        text += "\n       `?` is a thing whose fields fit no glyph: give it one in the legend";
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::{play, seeded};
    use crate::game::verify;
    use crate::level::Pack;
    use crate::rules::ModFiles;

    fn level(text: &str) -> Level {
        Pack::parse("a.toml".as_ref(), text.as_bytes()).unwrap().levels.remove(0)
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn a_pasted_play_passes(
            heading in prop::sample::select(&["", "[[level]]\n"]),
            rules in prop::sample::select(&["'study'", "'study', 'shuffle'", "'borderless'"]),
            seed: u64,
            inputs in r"([udlrudlrzy!]|\[[01]\]|\[-\]){0,12}",
        ) {
            let text = format!(
                "{heading}rules = ['tilt', {rules}]\noptions.tilt.moves = 'one'\n\
                 legend.p = 'piece'\nmap = \"-p#-\\n--p-\\n#-..\"\n"
            );
            let files = ModFiles::bundled_only();
            let mut game = Game::new(&level(&text).with_seed(seed), &files).unwrap();
            play(&mut game, &inputs).unwrap();
            let findings = verify(&level(&(text + &attempt_as_test(&game))), &files);
            prop_assert_eq!((findings.tests, findings.faults), (1, vec![]));
        }
    }
}
