pub mod generated;
mod intent;
mod notes;
mod optimizing;
mod proofs;

use std::time::Duration;

use super::{Assumption, Limits, Metric, Progress, Start, Verdict, solve};
use crate::game::testing::with_mod;
use crate::level::Level;

pub const AMPLE: Limits = Limits { time: Duration::from_secs(600), threads: 1, memory: 1 << 30 };

fn puzzle(map: &str, rules: &str, lua: &str) -> Start {
    let level = Level::bare(map, &rules.split_whitespace().collect::<Vec<_>>());
    let (level, files) = with_mod(level, [("m.lua", lua)]);
    Start::new(level, &files)
}

/// The solution or the verdict, and how many positions it took.
fn outcome(map: &str, rules: &str, lua: &str, optimal: Option<Metric>, limits: &Limits) -> (String, u64) {
    let progress = Progress::default();
    let text = match solve(&puzzle(map, rules, lua), optimal, limits, &progress) {
        Ok(Verdict::Solved(solution)) => solution.text,
        Ok(Verdict::Unsolvable { .. }) => "Unsolvable".into(),
        Ok(Verdict::Unknown) => "Unknown".into(),
        Err(problem) => problem.to_string(),
    };
    (text, progress.states())
}

const ONE_AT_A_TIME: &str = r#"kind("robot", { glyph = "o", traits = { "solid", "controlled", "slides", "cargo" } }) selection("robot")"#;

#[test]
fn every_sort_of_input_and_state_is_searched() {
    for (map, rules, lua, expected) in [
        ("@$~~.", "sokoban ice", "", "R"),
        (
            "@-$.",
            "sokoban",
            r#"for i = 1, 300 do kind("k" .. i) end
            on("action", function() if count("k300") == 0 then spawn("k300", cell(0, 0)) end end)
            on("try", { thing = "player" }, function(move) if count("k300") == 0 then move:veto() end end)"#,
            "xrR",
        ),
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

#[test]
fn things_that_a_mod_can_tell_apart_are_kept_apart() {
    let throne = r#"kind("throne", { glyph = "T" })
        objective("crowned", { replaces = "goals", test = function() return royal().cell:has("throne") end })"#;
    for keeping in [
        r#"local kept on("start", function() kept = all("box")[1] end) local function royal() return kept end"#,
        r#"local set = {} on("start", function() set[all("box")[1]] = true end)
           local function royal() return (next(set)) end"#,
        r#"local royal on("start", function() local box = all("box")[1] royal = function() return box end end)"#,
        r#"local function royal()
             local set = {}
             for _, box in ipairs(all("box")) do set[box] = true end
             return (next(set))
           end"#,
    ] {
        let lua = format!("{keeping} {throne}");
        let found = outcome("#@###/#$###/#-#$#/#-###/#T###", "sokoban", &lua, Some(Metric::Moves), &AMPLE).0;
        assert_eq!(found, "DDD", "{keeping}");
    }
}

#[test]
fn state_hidden_for_one_turn_in_two_is_found() {
    let lua = "local odd = false on('input', function() odd = not odd end)";
    assert!(outcome("$@.", "sokoban", lua, None, &AMPLE).0.contains("`odd` changes during play"));
}

#[test]
fn waiting_is_a_move_where_rest_hooks_make_it_one() {
    let tide = r#"on("rest", function()
        if not turn.risen then turn.risen, vars.tide = true, ((vars.tide or 0) + 1) % 3 end
      end)
      on("input", function() if vars.tide ~= 0 then lose("drowned") end end)"#;
    assert_eq!(outcome("@$.", "sokoban", tide, Some(Metric::Moves), &AMPLE).0, "xxR");
}

#[test]
fn a_proof_says_which_word_of_a_mod_it_rests_on() {
    use Assumption::{Estimate, Hopeless, Interchangeable};
    let hopeless = "hopeless(function() return find('box').x == 2 end)";
    let estimate = "estimate(function() return 1 end)";
    let alike = r#"on("start", function() for n, box in ipairs(all("box")) do box.n = n end end)
        on("moved", function() end) interchangeable("box", function() return true end)"#;
    for (map, lua, optimal, expected) in [
        ("@$.~", "", Some(Metric::Moves), &[][..]),
        ("@$.~", estimate, Some(Metric::Moves), &[Estimate]),
        ("@$.~", estimate, Some(Metric::Pushes), &[]),
        ("$@.~", estimate, Some(Metric::Moves), &[]),
        (".$@$.~", alike, Some(Metric::Moves), &[Interchangeable]),
        ("$.@.$", alike, None, &[Interchangeable]),
        ("$.@~", alike, None, &[]),
        ("@$.~", hopeless, Some(Metric::Moves), &[Hopeless]),
        ("@$-.~", hopeless, None, &[Hopeless]),
    ] {
        let puzzle = puzzle(map, "sokoban ice", lua);
        let verdict = solve(&puzzle, optimal, &AMPLE, &Progress::default()).unwrap();
        assert_eq!(verdict.assumes(), expected, "{map} {lua}");
    }
}
