use crate::game::testing::{game, modded, play, summary, with_mod};
use crate::game::{Game, Notice, verify};
use crate::level::{Pack, builtin};
use crate::rules::ModFiles;

#[test]
fn the_first_rules() {
    for (rules, map, inputs, expected) in [
        ("", "#@$ .#", "r", "# @$.# 1/1"),
        ("", "#@$ .#", "rl", "#@ $.# 2/1"),
        ("", "#@$ .#", "lud", "#@$ .# 0/0"),
        ("", "#@$* .#", "r", "#@$* .# 0/0"),
        ("", "#@$ .#", "rrl", "#  @*# 2/2 won"),
        ("", "@$.-/--", "drr", " $.-/ @ 2/0"),
        ("", "$@$.", "r", "$ @* 1/1 won"),
        ("", "@$..", "r", " @*. 1/1 won"),
        ("", "-@*-", "lr", " @*- 2/0"),
        ("", "-----/-@*--/-----", "rurrdl", "    -/  *@-/    - 6/2 won"),
        ("ice", "#@$~~ .#", "r", "# @~~$.# 1/1"),
        ("ice", "#@~~$ .#", "r", "# ~@$ .# 1/0"),
        ("edible", "@$..-", "rr", "  @$- 2/2 won"),
        ("edible", "@ *", "", "@ $ 0/0 won"),
        ("edible", "@.$.", "r", " +$. 1/0"),
        ("borderless", ".@$", "r", ". @ 1/1 lost"),
        ("borderless", "@$./-", "dr", " $./- 2/0 lost"),
        ("ice edible borderless", "@$~.", "r", " @~$ 1/1 won"),
    ] {
        let rules: Vec<_> = ["sokoban"].into_iter().chain(rules.split_whitespace()).collect();
        let mut game = game(map, &rules);
        play(&mut game, inputs).unwrap();
        assert_eq!(summary(&game), expected, "{rules:?} {map} {inputs}");
    }
}

/// Solid things that go the way that their glyph points, on the action key.
const WALKERS: &str = r#"
for character, dir in pairs({ ["^"] = UP, [">"] = RIGHT, v = DOWN, ["<"] = LEFT }) do
  glyph(character, { kind = "walker", dir = dir })
end
kind("walker", { traits = "solid" })
on("action", function() for _, walker in ipairs(all("walker")) do walker:go(walker.dir) end end)
"#;

#[test]
fn things_move_together() {
    for (what, map, expected) in [
        ("a train", ">>>-", " >>> 1/0"),
        ("a jam", ">>#", ">># 0/0"),
        ("a ring", ">v/^<", "^>/<v 1/0"),
        ("a swap", "><", ">< 0/0"),
        ("a contested cell", ">>-<", ">> < 0/0"),
        ("a cell that is being left", ">v/--", " >/ v 1/0"),
    ] {
        let mut game = modded(map, &[], WALKERS).unwrap();
        play(&mut game, "x").unwrap();
        assert_eq!(summary(&game), expected, "{what}");
    }
}

#[test]
fn hooks_answer_their_questions() {
    for (lua, map, inputs, expected) in [
        (
            r#"extend("goal", { fields = { family = 1 } }) on("action", function() find("box").family = 1 end)"#,
            "@$.",
            "rx",
            " @* 2/1 won",
        ),
        (
            r#"on("action", function() find({ "box", "goal" }, { solid = false }):remove() end)"#,
            "@$..",
            "x",
            "@$ . 1/0",
        ),
        (
            r#"on("action", function() find("box"):teleport(cell(0, 0):neighbor(RIGHT, 3)) end)"#,
            "@$-.",
            "x",
            "@  * 1/0 won",
        ),
        (
            r#"on("lose", function() return find("box").x > 1 and not solved() and "short" end)"#,
            "@$.",
            "r",
            " @* 1/1 won",
        ),
        (r#"on("try", { onto = "goal" }, function(m) m:veto() end)"#, "@$.", "r", "@$. 0/0"),
        (
            r#"on("try", { thing = "player" }, function(m) m:want(all("box")[1]) end)"#,
            "$@-.",
            "r",
            " $@. 1/0",
        ),
        (
            r#"on("try", { thing = "player" }, function(m) m:want(all("box")[1]) end)"#,
            "$#@-.",
            "r",
            "$# @. 1/0",
        ),
        (
            r#"on("try", { thing = "player" }, function(m) m:need(all("box")[1]) end)"#,
            "$#@-.",
            "r",
            "$#@ . 0/0",
        ),
        (r#"extend("box", { traits = "pushes" })"#, "@$$-..", "r", " @$$.. 1/1"),
        (
            r#"on("step", { onto = "outside" }, function(c) return cell(c.x % board.width, 0) end)"#,
            "@.$",
            "l",
            " *@ 1/1 won",
        ),
        (
            r#"on("step", { onto = "outside" }, function(c) return cell(c.x % board.width, 0) end)"#,
            "@-.$",
            "ll",
            "  *@ 1/1 won",
        ),
        (r#"on("blocked", { by = "wall" }, function(m) m.by:remove() end)"#, "@#$.", "r", "@ $. 1/0"),
        (
            r#"on("derive", function() if all("player")[1].x > 0 then grant("goal", "solid") end end)"#,
            "@-.$",
            "rr",
            " @.$ 1/0",
        ),
        (r#"on("rest", function() all("box")[1]:go(DOWN) end)"#, "@$-/-#-/--.", "r", " @-/ #-/  * 1/1 won"),
        (r#"on("after", function() all("box")[1]:go(RIGHT) end)"#, "@--$--.", "lr", " @  $ . 1/0"),
        (
            r#"on("action", pass) on("after", function() all("box")[1]:go(RIGHT) end)"#,
            "@$-.",
            "xx",
            "@  * 2/0 won",
        ),
        (r#"on("click", function(c) spawn("wall", c) end)"#, "@$-.", "<2,0><1,0><9,9>", "@$#. 1/0"),
        (r#"on("start", function() all("player")[1]:teleport(cell(2, 0)) end)"#, "@$-.", "", " $@. 0/0"),
        (
            r#"on("lose", function() return count("box") > 0 and all("box")[1].x == 2 and "no" end)"#,
            "@$.",
            "r",
            " @* 1/1 lost",
        ),
        (
            r#"objective("home", { cover = "goal", with = "player", replaces = "goals" })"#,
            "@.",
            "r",
            " + 1/0 won",
        ),
        (
            r#"objective("far", { test = function() return all("player")[1].x == 0 end })"#,
            "@$.",
            "rl",
            "@ * 2/1 won",
        ),
        (
            r#"on("input", function() vars.n = (vars.n or 0) + 1 end) on("lose", function() return vars.n == 2 and "two" end)"#,
            "@$.",
            "lzl",
            "@$. 1/0",
        ),
        (
            r#"on("action", function() turn.seen = not turn.seen; if turn.seen then vars.n = math.random(99) end end)"#,
            "@$.",
            "xx",
            "@$. 2/0",
        ),
        (
            r#"on("action", { priority = -1 }, function() win() end) on("action", function() lose("first") end)"#,
            "@$.",
            "x",
            "@$. 1/0 lost",
        ),
    ] {
        let mut game = modded(map, &["sokoban"], lua).unwrap_or_else(|problem| panic!("{problem}"));
        play(&mut game, inputs).unwrap_or_else(|problem| panic!("{problem}"));
        assert_eq!(summary(&game), expected, "{lua}");
    }
}

#[test]
fn the_tilt_mods_mix_with_the_others() {
    for (rules, map, inputs, expected) in [
        ("tilt", "oo-X./-----", "r", " ooX./    - 1/0"),
        ("tilt", "o-.-", "r", "  .o 1/0"),
        ("tilt", "o--.", "rl", "   o 1/0 won"),
        ("tilt holes", "ooO-.", "r", "  O . 1/0"),
        ("tilt explosive", "o-o/..-", "r", " bb/..- 1/0 lost"),
        ("tilt explosive", "o-./o--", "r", "  o/  o 1/0 won"),
        ("tilt edible", "o..-", "r", "   o 1/0 won"),
        ("tilt borderless", "o-.", "r", "  . 1/0 lost"),
        ("tilt study", "o-.", "rl", "o . 2/0"),
        ("sokoban holes", "@$O.", "r", " @O. 1/1"),
        ("sokoban holes", "@$O.", "rr", "  O. 2/1 lost"),
        ("sokoban explosive", "@$$..", "r", "@bb.. 1/0 lost"),
    ] {
        let mut game = game(map, &rules.split(' ').collect::<Vec<_>>());
        play(&mut game, inputs).unwrap();
        assert_eq!(summary(&game), expected, "{rules} {map} {inputs}");
    }
}

#[test]
fn a_turn_that_repeats_itself_is_no_move() {
    let wrap = r#"on("step", { onto = "outside" }, function(c) return cell(c.x % board.width, c.y % board.height) end)"#;
    let mut circling =
        modded("@$./---", &["sokoban"], &format!("{wrap} extend('player', {{ traits = 'slides' }})"))
            .unwrap();
    play(&mut circling, "d").unwrap();
    assert_eq!((circling.moves(), circling.take_notice()), (0, Some(Notice::Endless)));
}

#[test]
fn every_built_in_level_has_a_solution_at_its_par() {
    for level in builtin().iter().flat_map(|pack| &pack.levels) {
        let findings = verify(level, &ModFiles::bundled_only());
        assert_eq!(findings.faults, [], "{}", level.description.title);
        let won = crate::game::won_by(level, &ModFiles::bundled_only(), &level.records[0].moves);
        assert_eq!(won.map(|game| game.moves()), Some(level.par.unwrap()), "{}", level.description.title);
    }
}

#[test]
fn what_leaves_a_cell_is_not_pushed_out_of_it() {
    let snake = r#"
      kind("head", { glyph = "H", traits = { "solid", "controlled", "pushable" } })
      kind("tail", { glyph = "t", traits = { "solid", "pushes" } })"#;
    let led = r#"on("try", { thing = "head" }, function(move)
        if move.cause == "go" then move:need(find("tail"), RIGHT) end
      end)"#;
    let apart = r#"on("input", function() find("tail"):go(RIGHT) end)"#;
    for (map, lua, expected) in [
        ("---/tH-", led, " H-/ t- 1/0"),
        ("---/tH#", led, " H-/ t# 1/0"),
        ("--/tH", led, " H/ t 1/0"),
        ("-#-/tH-", led, " #-/tH- 0/0"),
        ("---/tH-", apart, " H-/ t- 1/0"),
        ("-#-/tH-", apart, " #-/ tH 1/1"),
        ("-#-/tH#", apart, " #-/tH# 0/0"),
    ] {
        let mut game = modded(map, &[], &format!("{snake} {lua}")).unwrap();
        play(&mut game, "u").unwrap();
        assert_eq!(summary(&game), expected, "{map} {lua}");
    }
}

/// A traced turn takes none of them.
#[test]
fn short_cuts_play_as_the_plan_does() {
    let mut world = crate::world::World::default();
    for lua in [
        "",
        "rim({ open = true })",
        "extend('box', { traits = 'pushes' })",
        "extend('box', { traits = 'slides' })",
        "extend('box', { without = 'solid' })",
        "extend('player', { without = 'solid' })",
        "extend('player', { without = 'pushes' })",
        "extend('goal', { traits = 'pushable' })",
        "extend('goal', { traits = 'pushable' }) extend('player', { without = 'pushes' })",
        "extend('box', { traits = 'controlled' })",
        "objective('any', { cover = 'goal', with = 'player', replaces = 'goals' })",
    ] {
        let mut games = [(); 2].map(|()| modded("-.--#-/-$$-*-/-@-$.-/--#.", &["sokoban"], lua).unwrap());
        games[0].start_tracing();
        for _ in 0..3000 {
            let input = &"!uuuuuddddddlllllrrrrrr"[world.random() as usize % 23..][..1];
            let [traced, quick] = games.each_mut().map(|game| (play(game, input), summary(game)));
            assert_eq!(traced, quick, "{lua}");
        }
    }
}

#[test]
fn the_trace_gives_a_reason_for_every_failed_move() {
    for (map, lua, expected) in [
        (">", "", "the map ends there"),
        (">#", "", "wall (1,0) is there"),
        ("><", "", "walker (1,0) comes the other way"),
        (">-<", "", "walker (2,0) wants the same cell"),
        (">-", "on('try', function(move) move:veto() end)", "a `try` hook vetoed it"),
        (">-", "on('step', function() return false end)", "a `step` hook bars the way"),
        (">-", "on('derive', function() grant(cell(1, 0), 'solid') end)", "that cell is solid"),
        (">-/--", "on('action', function() find('walker'):go(DOWN) end)", "it is to go another way too"),
        (">-/-#", "on('try', function(move) move:need(find('wall')) end)", "it needs wall (1,1) to go right"),
    ] {
        let mut game = modded(map, &[], &format!("{WALKERS} {lua}")).unwrap();
        game.start_tracing();
        play(&mut game, "x").unwrap();
        let notes: Vec<_> = game.trace().beats.concat().into_iter().map(|note| note.text).collect();
        assert!(notes.contains(&format!("walker (0,0) cannot go right: {expected}")), "{notes:?}");
    }
}

#[test]
fn notes_and_what_was_derived_from_them_end_with_their_turn() {
    let by_derive = r#"on("derive", function() turn.tired = find("player").x >= 1 end)
        on("try", { thing = "box" }, function(move) if turn.tired then move:veto() end end)"#;
    let for_derive = r#"on("moved", function() turn.walked = true end)
        on("derive", function() if turn.walked then grant(cell(3, 0), "solid") end end)"#;
    for lua in [by_derive, for_derive] {
        for inputs in ["rr", "rlzr", "rzyr", "r!rr", "rur"] {
            let mut game = modded("@-$.", &["sokoban"], lua).unwrap();
            play(&mut game, inputs).unwrap();
            assert_eq!(summary(&game), "  @* 2/1 won", "{inputs} {lua}");
        }
    }
}

#[test]
fn a_chain_reaction_without_end_is_blamed_on_the_users_hook() {
    let fall = "\non('rest', function() find('box'):slide(DOWN) vars.fallen = vars.counting and vars.fallen + 1 end)";
    let counted = format!("on('start', function() vars.counting, vars.fallen = true, 0 end) {fall}");
    let late =
        "\non('moved', function(move) move.thing:slide(DOWN) vars.fallen = (vars.fallen or 0) + 1 end)";
    for lua in [fall, &counted, late] {
        let played = modded("@$./---", &["sokoban", "wrap"], lua).and_then(|mut game| play(&mut game, "d"));
        assert!(played.as_ref().unwrap_err().headline().contains("m.lua:2: "), "{played:?}");
    }
}

#[test]
fn a_landslide_is_no_endless_loop() {
    let (boxes, air) = (vec!["$".repeat(99) + "-"; 10].join("/"), vec!["-".repeat(100); 89].join("/"));
    let map = format!("{boxes}/{air}/{}@", ".".repeat(99));
    let game =
        modded(&map, &["sokoban", "gravity"], "on('moved', function() for _ = 1, 120 do end end)").unwrap();
    assert_eq!(game.board().lines().position(|row| row.contains('$')), Some(90));
}

#[test]
fn a_mods_own_w_beats_the_wall_of_a_sokoban_file() {
    let pack = Pack::parse("w.xsb".as_ref(), b"WWWWW\nW@$.W\nWWWWW").unwrap();
    for (lua, solids) in [("", 14), ("kind('water', { glyph = 'W' })", 2)] {
        let (level, files) = with_mod(pack.levels()[0].clone(), [("m.lua", lua)]);
        let game = Game::new(&level, &files).unwrap();
        assert_eq!(game.engine().world().count(crate::rules::traits::SOLID), solids, "{lua}");
    }
}
