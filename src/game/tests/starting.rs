//! What `derive` hooks and objectives see of a level's start.

use crate::game::Game;
use crate::game::testing::{modded, play, summary, with_mod};
use crate::level::{Level, Rule};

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
