//! What Lua may do, and what it sees, at each point where the host calls it.

use crate::game::Game;
use crate::game::testing::{modded, play, summary, with_mod};
use crate::level::{Level, Rule};
use crate::problem::Problem;

/// Each has the host call `body` at least once while `exercise` runs.
const PLACES: [&str; 21] = [
    "body()",
    "on('validate', body)",
    "on('start', body)",
    "on('input', body)",
    "on('action', body)",
    "on('click', body)",
    "on('step', body)",
    "on('try', body)",
    "on('moved', body)",
    "on('blocked', body)",
    "on('derive', body)",
    "on('rest', body)",
    "on('after', body)",
    "on('lose', body)",
    "objective('mine', { test = body, replaces = 'goals' })",
    "decorate('box', body)",
    "counter('Mine', body)",
    "caption(body)",
    "estimate(body)",
    "hopeless(body)",
    "interchangeable('box', body)",
];

const QUESTIONS: [&str; 7] = [
    "solved()",
    "has_objective('goals')",
    "selected()",
    "print(all('box')[1], count('box'), #cells(), vars.n, turn.n)",
    "cell(0, 0):neighbor(RIGHT):all()",
    "find('box').cell:step(UP)",
    "find('box'):can(UP)",
];

const DEEDS: [&str; 10] = [
    "find('box'):go(UP)",
    "find('goal'):teleport(cell(0, 0))",
    "find('goal'):swap(find('goal'))",
    "find('box').mark = 1",
    "vars.n = 1",
    "spawn('wall', find('box').cell)",
    "math.random(1)",
    "grant('box', 'hidden')",
    "pass() sound('eat')",
    "lose('Lost') win()",
];

fn exercise(place: &str, code: &str) -> Result<(), Problem> {
    // `running` keeps a call from setting off its own hook again.
    let lua = format!(
        "local function body() if not turn.running then turn.running = true\n{code}\n\
         turn.running = nil error('ran') end end\n{place}"
    );
    let mut game = modded("#@-$-.", &["sokoban"], &lua)?;
    game.scene()?;
    game.engine().estimate()?;
    game.engine().is_hopeless()?;
    game.engine().interchangeable()?;
    play(&mut game, "lx<2,0>r")
}

#[test]
fn any_call_in_any_place_works_or_is_refused_at_its_line() {
    for place in PLACES {
        for code in QUESTIONS.iter().chain(&DEEDS) {
            let problem = exercise(place, code).expect_err(place);
            let is_refused = problem.message() != "ran";
            assert_eq!(problem.line(), Some(if is_refused { 2 } else { 3 }), "{place}: {problem}");
            let may_refuse = !QUESTIONS.contains(code) || place == PLACES[0] || code.contains(":can");
            assert!(may_refuse || !is_refused, "{place}: {problem}");
        }
    }
}

#[test]
fn validate_knows_whether_the_level_is_solved() {
    let lua = "on('validate', function() return tostring(solved()) end)";
    for (map, answer) in [("@$.", "false"), ("@*", "true")] {
        assert_eq!(modded(map, &["sokoban"], lua).unwrap_err().message(), answer);
    }
}

#[test]
fn notes_end_with_their_turn() {
    let lua =
        "on('start', function() turn.note = 'start' end) on('input', function() turn.note = 'input' end)
        caption(function() return turn.note end)";
    let mut game = modded("@-$.", &["sokoban"], lua).unwrap();
    for moves in ["", "r"] {
        play(&mut game, moves).unwrap();
        assert_eq!(game.scene().unwrap().readouts, []);
    }
}

#[test]
fn granted_traits_follow_the_selection() {
    let lua = "kind('piece', { glyph = 'o' }) selection('piece') trait('lit')
        on('derive', function() grant(selected(), 'lit') end)
        caption(function() return find('lit').x end)";
    let mut game = modded("oo", &[], lua).unwrap();
    for (moves, column) in [("", "0"), ("[1]", "1")] {
        play(&mut game, moves).unwrap();
        assert_eq!(game.scene().unwrap().readouts, [(None, column.into())]);
    }
}

#[test]
fn derive_goes_by_what_start_has_kept() {
    for (start, derive) in [
        ("kept = all('door')", "for _, door in ipairs(kept or {}) do grant(door, 'solid') end"),
        ("kept = find('door')", "grant(kept, 'solid')"),
        ("vars.n = 1", "if vars.n > 0 then grant('door', 'solid') end"),
        ("kept = kept or 'late'", "kept = kept or 'early' if kept == 'late' then grant('door', 'solid') end"),
    ] {
        let lua = format!(
            "kind('door', {{ glyph = 'D' }}) local kept
            on('start', function() {start} end) on('derive', function() {derive} end)"
        );
        let mut game = modded("@$D.", &["sokoban"], &lua).unwrap();
        play(&mut game, "rr").unwrap();
        assert_eq!(summary(&game), "@$D. 0/0", "{lua}");
    }
}

#[test]
fn start_sees_other_mods_grants_and_may_set_up_what_they_need() {
    let start = |derive: &str| {
        let own = "on('start', function() vars.n = count('lit') end)";
        let other = format!("trait('lit') on('derive', function() grant('box', 'lit') end)\n{derive}");
        let (mut level, files) =
            with_mod(Level::bare("@$.", &["sokoban"]), [("m.lua", own), ("other.lua", &other)]);
        level.puzzle.rules.push(Rule { name: "mods/other.lua".into(), line: None });
        Game::new(&level, &files).map(drop).map_err(|problem| problem.line())
    };
    assert_eq!(start("on('derive', function() assert(vars.n == 1) end)"), Ok(()));
    assert_eq!(start("on('derive', function() assert(vars.n == 2) end)"), Err(Some(2)));
}

#[test]
fn targets_that_start_adds_must_be_covered() {
    for lua in [
        "trait('aim') on('start', function() kept = find('goal') end) on('derive', function() grant(kept, 'aim') end)",
        "kind('aim') on('start', function() spawn('aim', find('goal').cell) end)",
    ] {
        let lua =
            format!("local kept {lua} objective('o', {{ cover = 'aim', with = 'box', replaces = 'goals' }})");
        let mut game = modded("@$-.", &["sokoban"], &lua).unwrap();
        play(&mut game, "rr").unwrap();
        assert_eq!((game.moves(), game.is_won()), (2, true), "{lua}");
    }
}

#[test]
fn things_that_pile_up_can_cover_their_own_kind() {
    let lua = "kind('card', { glyph = 'c', traits = 'pushable' })
        on('action', function() find('card'):go(RIGHT) end) objective('pile', { cover = 'card', with = 'card' })";
    let mut game = modded("c-c", &[], lua).unwrap();
    play(&mut game, "xx").unwrap();
    assert_eq!((game.moves(), game.is_won()), (2, true));
}
