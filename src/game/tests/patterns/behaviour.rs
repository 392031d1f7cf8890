//! What rules do in a turn. Each row has rules, a map, inputs, and the board and number of moves after them.

use super::{game, script};
use crate::game::testing::{play, summary, with_mod};
use crate::game::{FieldValue, Game};
use crate::level::moves::Input;
use crate::rules::Outcome;
use crate::world::Dir;

const PULL: &str = "[ < player | box ] -> [ < player | < box ]";
const LAYERS: &str = "turns({ order = 'puzzlescript' }) collision_layer({ 'player', 'box', 'rock' }) \
    collision_layer({ 'gem', 'mat' })";

type Row = (&'static str, &'static str, &'static str, &'static str);

/// The summary, with `-` for floor and without the pushes.
fn outcome(game: &Game) -> String {
    let summary = summary(game);
    let (board, rest) = summary.rsplit_once(&format!(" {}/{}", game.moves(), game.pushes())).unwrap();
    format!("{} {}{rest}", board.replace(' ', "-"), game.moves())
}

/// Plays each row with and without a trace, and then undoes it. `before` is Lua for all rows.
fn check(mods: &str, before: &str, rows: &[Row]) {
    let mut faults = Vec::new();
    for &(lines, map, inputs, expected) in rows {
        for is_traced in [false, true] {
            let lines = if before.is_empty() { lines.to_owned() } else { format!("{before};{lines}") };
            let mut game = game(map, mods, &lines).unwrap_or_else(|problem| panic!("{problem}"));
            let start = outcome(&game);
            if is_traced {
                game.start_tracing();
            }
            let found = play(&mut game, inputs).map(|()| outcome(&game));
            play(&mut game, "20z").unwrap();
            if found.as_deref() != Ok(expected) || outcome(&game) != start {
                faults.push(format!("{lines} on {map} after {inputs}: {found:?}, not {expected}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn directions_and_movements() {
    let rows = [
        ("[ < player | box ] -> [ < player | < box ]", "$@--", "rr", "--$@ 2"),
        ("[ < player | box ] -> [ < player | < box ]", "-/@/$", "u", "@/$/- 1"),
        ("[ > player | rock ] -> [ > player | > rock ]", "@r-", "rr", "-@r 1"),
        ("[ ^ player | rock ] -> [ ^ player | ^ rock ]", "---/r@r", "u", "-@r/r-- 1"),
        ("[ v player | rock ] -> [ v player | v rock ]", "---/r@r", "u", "r@-/--r 1"),
        ("RIGHT [ player | rock ] -> [ player | gem ]", "r@r/-r-", "x", "r@g/-r- 1"),
        ("horizontal [ player | rock ] -> [ player | gem ]", "r@r/-r-", "x", "g@g/-r- 1"),
        ("vertical [ player | rock ] -> [ player | gem ]", "r@r/-r-", "x", "r@r/-g- 1"),
        ("left down [ player | rock ] -> [ player | gem ]", "r@r/-r-", "x", "g@r/-g- 1"),
        ("[ up player ] -> [ right player ]", "@-", "u", "-@ 1"),
        ("[ moving player | rock ] -> [ moving player | moving rock ]", "@r/--", "d", "--/@r 1"),
        ("[ perpendicular player | rock ] -> [ player | gem ]", "@r/r-", "r", "@r/g- 1"),
        ("[ parallel player | rock ] -> [ stationary player | gem ]", "@r/r-", "l", "@g/r- 1"),
        ("[ horizontal player ] -> [ player ]", "@-/--", "rd", "--/@- 1"),
        ("[ stationary rock ] -> [ left rock ]", "@--r", "x", "@-r- 1"),
        ("[ action player | rock ] -> [ player | ]", "@r", "r", "@r 0"),
        ("[ action player | rock ] -> [ player | ]", "@r", "x", "@- 1"),
        (
            "[ action player ] [ rock ] -> [ player ] [ action rock ]; [ action rock ] -> [ ]",
            "@-r",
            "x",
            "@-- 1",
        ),
    ];
    check("", "", &rows);
}

#[test]
fn names_cells_and_brackets() {
    let rows = [
        ("right [ rock | no solid ] -> [ | rock ]", "@r--$", "x", "@--r$ 1"),
        ("[ action player | ] -> [ action player | no gem ]", "g@g-g", "x", "-@--g 1"),
        ("[ action player | pushable ] -> [ action player | ]", "$@r", "x", "-@r 1"),
        ("[ action player | loot ] -> [ action player | ]", "$@g", "x", "-@- 1"),
        ("[ > player | loot ] -> [ loot | player ]", "@$#", "r", "$@# 1"),
        ("[ > player | solid ] -> [ solid | player ]", "@r#", "r", "r@# 1"),
        ("[ rock ] -> [ pair ]; late [ pair ] -> [ box ]", "@r", "x", "@$ 1"),
        ("[ > player | ... | rock ] -> [ player | ... | gem ]", "r@--r-r", "r", "r@--g-r 1"),
        ("[ > player | ... | rock ] -> [ player | ... | gem ]", "@r", "r", "@g 1"),
        ("[ rock | ... | player | ... | rock ] -> [ | ... | player | ... | ]", "r-@--r", "x", "--@--- 1"),
        ("[ > player ] [ rock ] -> [ > player ] [ > rock ]", "@--/r--/-r-", "r", "-@-/-r-/--r 1"),
        ("[ gem ] [ rock ] -> [ gem ] [ ]", "@r", "x", "@r 0"),
        ("right [ gem | ] -> [ gem | rock ]", "@g$", "x", "@g$ 0"),
        ("right [ rock | ] -> [ | rock ]", "@r--", "x", "@--r 1"),
        ("right [ gem | ] -> [ gem | mat ]; [ mat ] -> [ rock ]", "@g/--", "x", "@g/-- 0"),
    ];
    check("", "", &rows);
}

#[test]
fn stages_groups_and_loops() {
    let rows = [
        ("late [ box | box | box ] -> [ | | ]", "@$-$$", "r", "-@--- 1"),
        ("[ box | box | box ] -> [ | | ]", "@$-$$", "r", "-@$$$ 1"),
        ("late [ rock ] -> [ gem ]", "@r", "r", "@r 0"),
        ("late [ player | rock ] -> [ player | > rock ]", "@-r-", "r", "-@-r 1"),
        ("[ gem ] -> [ mat ]; [ rock ] -> [ gem ]", "@r", "x", "@g 1"),
        ("[ gem ] -> [ mat ]; + [ rock ] -> [ gem ]", "@r", "x", "@m 1"),
        ("startloop; [ gem ] -> [ mat ]; [ rock ] -> [ gem ]; endloop", "@r", "x", "@m 1"),
        ("[ gem ] -> [ mat ]; startloop; [ rock ] -> [ gem ]; endloop", "@r", "x", "@g 1"),
        ("[ > player ] [ rock ] -> [ > player ] [ > rock ]", "@-/r#/r-", "r", "-@/r#/-r 1"),
        ("rigid [ > player ] [ rock ] -> [ > player ] [ > rock ]", "@-/r#/r-", "r", "-@/r#/r- 1"),
        ("rigid [ > player ] [ rock ] -> [ > player ] [ > rock ]", "@-/r-/r-", "r", "-@/-r/-r 1"),
        ("random [ rock ] -> [ gem ]", "@rrr", "xxxx", "@ggg 3"),
        ("[ rock ] -> [ random gem ]", "@r", "x", "@g 1"),
    ];
    check("", "", &rows);
}

#[test]
fn commands() {
    let rows = [
        ("[ > player | gem ] -> cancel", "@-g", "rr", "-@g 1"),
        ("[ rock ] -> [ ]; late [ player gem ] -> cancel", "r@g", "r", "r@g 0"),
        ("[ > player | rock ] -> win", "@r", "r", "@r 1 won"),
        ("[ > player | rock ] -> win cancel", "@r", "r", "@r 0"),
        ("[ stationary rock ] -> [ right rock ] again", "@r---", "x", "@---r 1"),
        ("[ rock ] -> again", "@-r", "r", "-@r 1"),
        ("[ gem ] -> [ box ]; [ mat ] -> [ gem ] again; [ box ] -> [ mat ] again", "@m", "x", "@m 0"),
        ("[ gem ] -> cancel; [ rock ] -> [ gem ] again", "@r", "x", "@g 1"),
        ("late [ player gem ] -> restart", "@-g", "rr", "@-g 2"),
        (
            "late [ player mat ] -> [ player ] checkpoint; late [ player gem ] -> restart",
            "@m-g",
            "rrr",
            "-@-g 3",
        ),
        ("[ > player | rock ] -> sfx0 sfx10 message Too heavy", "@r", "r", "@r 0"),
        ("[ rock ] -> [ ]", "@-r", "r!", "@-r 0"),
        ("[ rock ] -> [ ]", "@-r", "r!r", "-@- 1"),
        ("[ > player | rock ] -> [ player | gem ]", "@r", "rzy", "@g 1"),
    ];
    check("", "", &rows);
}

#[test]
fn rules_compose_with_other_mods() {
    let push = "[ > player | rock ] -> [ > player | > rock ]";
    check(
        "ice",
        "",
        &[("extend('rock', { traits = 'pushable' }); [ rock ] -> [ right rock ]", "@r~~--", "x", "@-~~r- 1")],
    );
    check(
        "portals",
        "",
        &[("[ rock ] -> [ right rock ]", "@r1#1-", "x", "@-1#1r 1"), (push, "@1#1r-", "r", "@1#1r- 0")],
    );
    check("sticky", "", &[("[ player | sticky ] -> [ player | > sticky ]", "@S-/-S-", "x", "@-S/--S 1")]);
    check("gravity", "", &[("[ rock ] -> [ box ]", "-r/--/@-", "x", "--/--/@$ 1")]);
    check(
        "borderless",
        "",
        &[(push, "@r", "r", "-@ 1 lost"), ("right [ rock | ] -> [ | rock ]", "@r-", "x", "@-r 1")],
    );
    let rows = [
        ("[ rock ] -> [ right rock ]; extend('rock', { traits = 'pushes' })", "@r$-", "x", "@-r$ 1"),
        ("tick(1); [ rock ] -> [ right rock ]", "@r---", "..", "@--r- 2"),
        ("tick(1); [ moving player ] -> cancel; late [ rock ] -> [ gem ]", "@r", ".", "@g 1"),
        ("[ rock ] -> [ right rock ]", "@r-", ".<0,0>", "@r- 0"),
        ("on('click', function(c) spawn('rock', c) end); [ rock ] -> [ gem ]", "@-", "<1,0>", "@g 1"),
        (
            "trait('hot') on('derive', function() grant(find('player').cell:step(RIGHT), 'hot') end); \
             late [ hot rock ] -> [ hot gem ]",
            "@-rr",
            "r",
            "-@gr 1",
        ),
        (
            "extend('rock', { traits = 'controlled' }) selection('rock'); [ action rock ] -> [ gem ]",
            "@rr",
            "[1]x",
            "@rg 1",
        ),
        (
            "heights('z') extend('rock', { fields = { z = 1 } }) extend('box', { fields = { z = 0 } }); \
             right [ rock | ] -> [ | rock ]",
            "@r$-",
            "x",
            "@-$r 1",
        ),
    ];
    check("", "", &rows);
}

#[test]
fn a_pattern_does_not_reach_across_a_thin_wall() {
    let text = "rules = ['sokoban']\nmaze = '''\n+-+-+-+-+\n|r @|r r|\n+-+-+-+-+\n'''";
    let pack = crate::Pack::parse("a.toml".as_ref(), text.as_bytes()).unwrap();
    for rule in ["[ player | rock ] -> [ player | gem ]", "[ player | ... | rock ] -> [ player | ... | gem ]"]
    {
        let level = crate::level::Level::clone(&pack.levels()[0]);
        let (level, files) = with_mod(level, [("m.lua", script(rule))]);
        let mut game = Game::new(&level, &files).unwrap();
        play(&mut game, "x").unwrap();
        assert_eq!(outcome(&game), "g@rr 1", "{rule}");
    }
}

#[test]
fn functions_get_the_things_that_matched() {
    let rows = [
        (
            "rule('[ rock ] -> [ gem ]', { when = function(rock) return rock.x == 2 end })",
            "@rrr",
            "x",
            "@rgr 1",
        ),
        (
            "rule('[ rock | rock ] -> [ rock | gem ]', { when = function(a, b) return a.x > b.x end })",
            "@rr",
            "x",
            "@gr 1",
        ),
        ("rule('[ > player | no gem rock ]', function(_, rock) rock:remove() end)", "@r", "r", "-@ 1"),
        (
            "rule('[ rock | floor no solid ]', function(_, at) spawn('gem', at) end); [ rock ] -> [ ]",
            "@r-",
            "x",
            "@-g 1",
        ),
        (
            "rule('[ rock ] -> [ gem ]', function() vars.n = (vars.n or 0) + 1 if vars.n == 2 then win() end end)",
            "@rr",
            "x",
            "@gg 1 won",
        ),
        ("rule('[ rock ]', function() vars.n = 1 end); [ rock ] -> cancel", "@r", "x", "@r 0"),
    ];
    check("", "", &rows);
}

#[test]
fn a_thing_that_a_rule_moves_keeps_its_fields() {
    let label = "on('start', function() for n, rock in ipairs(all('rock')) do rock.n = n end end)";
    for rule in ["right [ rock | no solid ] -> [ | rock ]", "[ rock ] -> [ right rock ]"] {
        for order in ["tick(1)", LAYERS] {
            let mut game = game("@r-r-", "", &format!("{order}; {label}; {rule}")).unwrap();
            play(&mut game, "x").unwrap();
            let rocks = game.things().into_iter().filter(|thing| thing.kind() == "rock");
            let rocks: Vec<_> = rocks.map(|rock| (rock.position().0, rock.field("n"))).collect();
            let first = if rule.starts_with("right") { 3 } else { 2 };
            assert_eq!(
                rocks,
                [(first, Some(FieldValue::Int(1))), (4, Some(FieldValue::Int(2)))],
                "{order} {rule}"
            );
        }
    }
}

#[test]
fn puzzlescripts_order() {
    let rows = [
        ("[ gem ] -> [ gem ]", "@$-", "r", "@$- 0"),
        ("[ > player | box ] -> [ > player | > box ]", "@$-#", "rr", "-@$# 1"),
        (
            "[ > player | box ] -> [ > player | > box ]; + [ > box | box ] -> [ > box | > box ]",
            "@$$-",
            "rr",
            "-@$$ 1",
        ),
        ("[ rock ] -> [ right rock ]; [ box ] -> [ left box ]", "@r-$", "x", "@-r$ 1"),
        ("[ rock ] -> [ right rock ]; [ box ] -> [ left box ]", "@r$", "x", "@r$ 0"),
        ("[ rock ] -> [ right rock ]; [ > rock ] -> [ > box ]", "@r-", "x", "@-$ 1"),
        ("right [ player | ] -> [ player | box ]", "@r", "x", "@$ 1"),
        ("late [ rock ] -> [ gem ]", "@r", "r", "@g 1"),
        ("objective('o', { replaces = 'end', no = 'gem' })", "@", "", "@ 0"),
        ("objective('o', { replaces = 'end', no = 'gem' })", "@", "l", "@ 1 won"),
        ("on('moved', function(move) spawn('gem', move.from) end)", "@-", "r", "g@ 1"),
        ("on('blocked', function() find('rock'):remove() end)", "@r", "r", "@- 1"),
        ("on('after', function() find('rock'):go(RIGHT) end)", "@r-", "l", "@-r 1"),
    ];
    check("", LAYERS, &rows);
    let rows = [
        ("turns({ rules_at_start = true }); [ rock ] -> [ gem ]", "@r", "", "@g 0"),
        ("turns({ must_move = true }); [ rock ] -> [ gem ]", "@-r", "lx", "@-r 0"),
        ("turns({ must_move = true }); [ rock ] -> [ gem ]", "@-r", "r", "-@g 1"),
        ("turns({ action_key = false }); [ rock ] -> [ gem ]", "@r", "x", "@r 0"),
    ];
    check("", "", &rows);
}

/// Each board here was compared with PuzzleScript's.
#[test]
fn puzzlescripts_corner_cases() {
    let rows = [
        ("[ player ] -> [ player mat ]; [ mat ] -> [ player ]", "@-", "r", "@- 0"),
        ("[ player ] -> [ player mat ]; [ mat no rock ] -> [ player ]", "@-", "r", "-@ 1"),
        ("[ mat ] -> [ mat player ]; late [ player ] -> [ player mat ]", "@--", "rr", "-@- 1"),
        ("[ gem no loot ] -> [ gem mat ]", "@-", "r", "-@ 1"),
        (
            "alias('other', { any = { 'loot' } }); right [ action player | loot | other ] -> [ player | other | loot ]",
            "@g$",
            "x",
            "@$g 1",
        ),
        ("startloop; [ gem ] -> [ mat ]; [ mat ] -> [ gem ]; endloop; [ rock ] -> [ ]", "@gr", "x", "@gr 0"),
        ("[ gem ] -> [ mat ]; + [ mat ] -> [ gem ]; [ rock ] -> [ ]", "@gr", "x", "@g- 1"),
        ("[ > player | ] -> restart; [ box ] -> checkpoint; [ rock ] -> [ box ] again", "@r", "xr", "@$ 1"),
    ];
    check("", LAYERS, &rows);
    let rows = [
        ("objective('o', { replaces = 'end', no = 'gem' }); [ gem ] -> [ ] again", "@g", "", "@- 0"),
        (
            "late [ player gem ] -> [ player rock ] checkpoint; [ action player ] -> restart; \
             [ stationary player rock ] -> [ player ] win",
            "@g",
            "rx",
            "-@ 2",
        ),
    ];
    check("", "turns({ order = 'puzzlescript', rules_at_start = true }) collision_layer({ 'rock' })", &rows);
}

#[test]
fn things_that_share_a_cell_move_alike_whichever_came_first() {
    let before = "turns({ order = 'puzzlescript' }) collision_layer({ 'gem' })";
    let rows = [
        ("[ > player gem ] -> [ > player > gem ]", "@g-", "rr", "--@ 2"),
        ("[ > player ] -> [ > player > gem ]; late [ gem no player ] -> [ mat ]", "@--", "r", "-@- 1"),
    ];
    check("", before, &rows);
}

#[test]
fn a_reload_replays_under_the_changed_rule() {
    let (mut old, mut new) = (game("$@--", "", "tick(1)").unwrap(), game("$@--", "", PULL).unwrap());
    play(&mut old, "rr").unwrap();
    new.resume(&old.log()).unwrap();
    assert_eq!([outcome(&old), outcome(&new)], ["$--@ 2", "--$@ 2"]);
}

#[test]
fn a_warm_turn_allocates_nothing() {
    let rules =
        format!("{PULL}; late [ player | gem ] -> [ player | mat ]; [ > player | ... | rock ] -> sfx0");
    for order in ["tick(1)", LAYERS] {
        let mut game = game("$@--g-r", "", &format!("{order}; {rules}")).unwrap();
        let mut walk = || {
            let start = game.engine.world_mut().mark();
            for dir in [Dir::Right, Dir::Right, Dir::Right] {
                assert!(matches!(game.engine.turn(Input::Go(dir)), Ok(Outcome::Moved { .. })));
            }
            game.engine.rewind(start);
        };
        (0..100).for_each(|_| walk());
        assert_eq!(allocation_counter::measure(walk).count_total, 0, "{order}");
    }
}
