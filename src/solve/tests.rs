use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Limits, Metric, Progress, Puzzle, Verdict, solve};
use crate::game::Status;
use crate::game::testing::{game, play, seeded};
use crate::level::{Level, Rule};
use crate::rules::ModFiles;

pub const AMPLE: Limits = Limits { time: Duration::from_secs(600), threads: 1, memory: 1 << 30 };

fn puzzle(map: &str, rules: &str, lua: &str, folder: &std::path::Path) -> Puzzle {
    let mut level = Level::bare(map, &rules.split_whitespace().collect::<Vec<_>>());
    std::fs::write(folder.join("m.lua"), lua).unwrap();
    level.rules.push(Rule { name: folder.join("m.lua").display().to_string(), line: None });
    Puzzle::new(level, &ModFiles::bundled_only())
}

/// The solution or the verdict, and how many positions it took.
fn outcome(map: &str, rules: &str, lua: &str, optimal: Option<Metric>, limits: &Limits) -> (String, u64) {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let text = match solve(&puzzle(map, rules, lua, folder.path()), optimal, limits, &progress) {
        Ok(Verdict::Solved(solution)) => solution.text,
        Ok(verdict) => format!("{verdict:?}"),
        Err(problem) => problem.to_string(),
    };
    (text, progress.states())
}

const ONE_AT_A_TIME: &str = r#"kind("robot", { glyph = "o", traits = { "solid", "controlled", "slides", "cargo" } }) selection("robot")"#;

#[test]
fn every_sort_of_input_and_state_is_searched() {
    for (map, rules, lua, expected) in [
        ("@$~~.", "sokoban ice", "", "R"),
        ("@$.~~", "sokoban ice edible", "", "R"),
        ("$@.", "sokoban borderless", "", "Unsolvable"),
        ("@*", "sokoban edible", "", ""),
        ("o-.-/#--#", "goals", ONE_AT_A_TIME, "Unsolvable"),
        ("o#o/#-.", "goals", ONE_AT_A_TIME, "[1]d"),
        ("@$#.", "sokoban", r#"on("action", function() all("box")[1]:teleport(cell(3, 0)) end)"#, "x"),
        (
            "@$#.",
            "sokoban",
            r#"on("click", { onto = "wall" }, function(c) c:find("wall"):remove() end)"#,
            "<2,0>RR",
        ),
        (
            "@$.",
            "sokoban",
            r#"on("action", function() vars.n = ((vars.n or 0) + 1) % 4 end) on("try", function(m) if vars.n ~= 3 then m:veto() end end)"#,
            "xxxR",
        ),
        (
            "@$.",
            "sokoban",
            r#"on("action", function() local p = all("player")[1] p.n = ((p.n or 0) + 1) % 3 end) on("try", { thing = "player" }, function(m) if m.thing.n ~= 2 then m:veto() end end)"#,
            "xxR",
        ),
        ("@-.$", "sokoban", r#"on("action", function() spawn("box", cell(1, 0)) end)"#, "xR"),
        (
            "$$./@##",
            "sokoban",
            r#"on("action", function() local a, b = table.unpack(all("box")) a:swap(b) vars.odd = not vars.odd or nil end)
           on("input", function() local b = all("box")[2] if b.index == 0 then b:go(RIGHT) end end)"#,
            "xu",
        ),
    ] {
        assert_eq!(outcome(map, rules, lua, Some(Metric::Moves), &AMPLE).0, expected, "{map} {rules} {lua}");
    }
}

#[test]
fn a_search_that_runs_out_says_so() {
    let endless = r#"on("action", function() vars.n = (vars.n or 0) + 1 end)"#;
    assert_eq!(outcome("$@.", "sokoban", endless, None, &Limits { memory: 100_000, ..AMPLE }).0, "Unknown");
    assert_eq!(
        outcome("$@.", "sokoban", endless, None, &Limits { time: Duration::ZERO, ..AMPLE }).0,
        "Unknown"
    );
}

#[test]
fn a_mods_mistakes_are_errors_not_verdicts() {
    let hidden = "local n = 0 on('input', function() n = n + 1 end)";
    assert!(outcome("$@.", "sokoban", hidden, None, &AMPLE).0.contains("m.lua:1"));
    assert!(
        outcome("@$.", "sokoban", "on('moved', function() error('boom') end)", None, &AMPLE)
            .0
            .contains("boom")
    );
}

#[test]
fn things_that_cannot_be_told_apart_count_once() {
    let states = |lua: &str| {
        let numbered =
            r#"on("start", function() for n, piece in ipairs(all("robot")) do piece.n = n end end)"#;
        outcome(
            "ooo-/----/-#--",
            "study",
            &format!("trait('cargo') {ONE_AT_A_TIME} {numbered} {lua}"),
            None,
            &AMPLE,
        )
        .1
    };
    let reading = r#"on("moved", function(m) assert(m.thing.n) end)"#;
    assert!(states(reading) > 3 * states(""));
    assert!(
        states(&format!("{reading} interchangeable('robot', function() return true end)")) < 2 * states("")
    );
}

#[test]
fn an_estimate_saves_work_and_threads_change_nothing() {
    let map = "@-------/-$--$---/--------/~------./-------.";
    let estimate = "estimate(function() local far = 0 for _, b in ipairs(all('box')) do far = far + 7 - b.x end return far end)";
    let blind = outcome(map, "sokoban ice", "", Some(Metric::Moves), &AMPLE);
    let guided = outcome(map, "sokoban ice", estimate, Some(Metric::Moves), &AMPLE);
    assert!(guided.0.len() == blind.0.len() && guided.1 < blind.1, "{guided:?} {blind:?}");
    assert_eq!(outcome(map, "sokoban ice", "", Some(Metric::Moves), &Limits { threads: 3, ..AMPLE }), blind);
}

/// The fewest moves, by plain breadth-first search over boards.
fn fewest_by_hand(map: &str, rules: &[&str]) -> Option<usize> {
    let (mut game, mut seen, mut queue) = (game(map, rules), HashSet::new(), VecDeque::from([String::new()]));
    while let Some(path) = queue.pop_front() {
        play(&mut game, &format!("!{path}")).unwrap();
        match game.status() {
            Status::Won(_) => return Some(path.len()),
            Status::Playing if seen.insert(game.engine().world().hash()) => {
                queue.extend("udlr".chars().map(|dir| format!("{path}{dir}")))
            }
            _ => {}
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_search_agrees_with_a_plain_one(
        (cells, rules) in select(vec![
            ("@$$..#~~--------", &["sokoban", "ice"][..]),
            ("@$..#~----------", &["sokoban", "ice", "edible", "borderless"]),
            ("oo..XXX---------", &["tilt"]),
            ("ooo.XXO---------", &["tilt", "holes"]),
        ]).prop_flat_map(|(cells, rules)| (Just(cells.chars().collect::<Vec<_>>()).prop_shuffle(), Just(rules))),
    ) {
        let map = cells.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("/");
        let puzzle = Puzzle::new(Level::bare(&map, rules), &ModFiles::bundled_only());
        let fewest = match solve(&puzzle, Some(Metric::Moves), &AMPLE, &Progress::default()).unwrap() {
            Verdict::Solved(solution) => Some(solution.moves),
            verdict => { prop_assert_eq!(verdict, Verdict::Unsolvable); None }
        };
        prop_assert_eq!(fewest, fewest_by_hand(&map, rules));
    }
}
