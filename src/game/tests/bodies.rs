//! Bodies, chains, jumps and heights.

use std::sync::Arc;

use crate::game::testing::{game, modded, play, reference, summary};
use crate::level::Level;
use crate::level::moves::Input;
use crate::rules::ModFiles;
use crate::world::Pos;

/// Slabs that touch are one. The player is `P`, and on the action key every slab goes right.
const SLABS: &str = r#"
trait("cargo")
kind("plank", { glyph = "=", traits = { "solid", "pushable", "cargo" }, body = "touching" })
kind("pusher", { glyph = "P", traits = { "solid", "controlled", "pushes" } })
on("action", function() for _, plank in ipairs(all("plank")) do plank:go(RIGHT) end end)
"#;

fn check(lua: &str, cases: &[(&str, &str, &str, &str)]) {
    for (rules, map, inputs, expected) in cases {
        let mut game = modded(map, &rules.split_whitespace().collect::<Vec<_>>(), lua).unwrap();
        let start = summary(&game);
        play(&mut game, inputs).unwrap();
        assert_eq!(summary(&game), *expected, "{rules} {map} {inputs}");
        play(&mut game, &"z".repeat(inputs.len())).unwrap();
        assert_eq!(summary(&game), start, "{rules} {map} {inputs}, undone");
    }
}

#[test]
fn a_body_moves_whole_or_not_at_all_under_the_bundled_mods() {
    check(
        SLABS,
        &[
            ("", "P=-/-=-", "r", " P=/  = 1/1"),
            ("", "P=-/-=#", "r", "P=-/ =# 0/0"),
            ("", "P==-", "r", " P== 1/1"),
            ("ice", "P=~~--/-=----", "r", " P~~=-/    =- 1/1"),
            ("gravity", "==-/=--/---/-#-", "", "  -/  -/==-/=#- 0/0"),
            ("gravity", "==/--/-#", "", " -/==/ # 0/0"),
            ("conveyors", "P=>-/-=--", "r", " P>=/   = 1/1"),
            ("wrap", "-==", "x", "= = 1/0"),
            ("wrap", "-==", "xx", "==- 2/0"),
            ("wrap", "-=/-=", "x", "=-/=- 1/0"),
            ("portals", "=1-1-/=----", "x", " 1 1=/    = 1/0"),
            ("portals", "=1-1-/=---#", "x", "=1 1-/=   # 0/0"),
            ("portals", "=1-1--/=2--2-", "x", "=1 1 -/=2  2- 0/0"),
            ("portals", "==1-1--", "x", "  1 ==- 1/0"),
            ("holes study", "==O--", "xxx", "  O== 3/0"),
            ("holes study", "==OO", "xx", "  OO 2/0"),
            ("pits", "==UU", "xx", "  ff 2/0"),
            ("borderless", "-=/==", "x", " -/ - 1/0 lost"),
            ("explosive", "==#", "x", "==# 0/0"),
            ("oneway", "=-/=l", "x", "=-/=l 0/0"),
            ("pull", "-=P-/-=--", "r", "  =P/  =- 1/0"),
            ("multipush", "P=-=-/-=---", "rr", "  P==/   =- 2/2"),
        ],
    );
}

#[test]
fn things_are_joined_and_parted_in_play() {
    let lua = r#"kind("bit", { glyph = "o", traits = { "solid", "pushable" } })
        kind("pusher", { glyph = "P", traits = { "solid", "controlled", "pushes" } })
        action("join", function() join(table.unpack(all("bit"))) end)
        action("part", function() detach(find("bit")) end)
        action("lift", function() find("bit"):teleport(cell(2, 0)) end)"#;
    check(
        lua,
        &[
            ("", "Po-/-o-/-o-", "r", " Po/ o-/ o- 1/1"),
            ("", "Po-/-o-/-o-", "{join}r", " Po/  o/  o 2/1"),
            ("", "Po-/-o-/-o-", "{join}{join}", "Po-/ o-/ o- 1/0"),
            ("", "Po-/-o-/-o-", "{join}zr", " Po/ o-/ o- 1/1"),
            ("", "Po-/-o-/-o-", "{join}{part}dr", " o-/ Po/  o 4/1"),
            ("", "Po-/-o-", "{join}{lift}", "P o/  o 2/0"),
            ("", "Po-/-o#", "{join}{lift}", "Po-/ o# 1/0"),
        ],
    );
}

#[test]
fn a_chain_follows_its_head_and_falls_as_one() {
    let lua = r#"trait("cargo")
        kind("head", { glyph = "H", traits = { "solid", "controlled", "cargo" }, leads = "tail" })
        kind("ring", { glyph = "o", traits = { "solid", "cargo" } })
        on("start", function()
          local head = find("head")
          head.tail = all("ring", RIGHT)
          join(head, table.unpack(head.tail))
        end)"#;
    check(
        lua,
        &[
            ("", "ooH/---", "dl", "  o/ Ho 2/0"),
            ("", "ooH/---", "l", "ooH/  - 0/0"),
            ("", "oooH/----", "dlu", "  Ho/  oo 3/0"),
            ("gravity", "ooH--/#----/-----", "r", "    -/#   -/ ooH- 1/0"),
            ("gravity", "----/ooH-/#---/----", "u", "   -/   -/# H-/ oo- 1/0"),
            ("portals", "oH1-1--", "rr", "  1 1oH 2/0"),
        ],
    );
}

#[test]
fn a_jump_arrives_like_a_move() {
    let lua = r#"kind("spring", { glyph = "s" })
        on("moved", { onto = "spring" }, function(move) jump(move.thing, move.to:neighbor(move.dir, 2)) end)"#;
    check(
        &format!("{SLABS} {lua}"),
        &[
            ("", "Ps#--", "r", " s#P- 1/0"),
            ("", "Ps-=-", "r", " P =- 1/0"),
            ("ice", "Ps#~~-", "r", " s#~~P 1/0"),
            ("holes study", "Ps#O", "r", " s#O 1/0 lost"),
            ("portals", "Ps#1#1-", "r", " s#1#1P 1/0"),
            ("oneway", "Ps#l", "r", " P#l 1/0"),
            ("", "=s#-/=-#-", "x", " s#=/  #= 1/0"),
        ],
    );
}

#[test]
fn a_swing_moves_one_part_and_holds_the_others() {
    let lua = r#"kind("hub", { glyph = "P", traits = { "solid", "controlled" } })
        kind("arm", { glyph = "o", traits = "solid" })
        on("start", function() join(find("hub"), find("arm")) end)
        on("input", function(dir)
          if dir == DOWN then swing(find("arm"), find("hub").cell:neighbor(DOWN)) end
        end)"#;
    check(
        lua,
        &[
            ("", "Po-/---/---", "d", "P -/o -/  - 1/0"),
            ("", "Po-/---/---", "dr", " P-/ o-/  - 2/0"),
            ("", "Po-/#--/---", "d", "Po-/# -/  - 0/0"),
        ],
    );
}

#[test]
fn solids_meet_and_push_only_at_one_height() {
    let lua = r#"heights("z")
        kind("block", { glyph = "b", traits = { "solid", "pushable" }, fields = { z = 0 } })
        glyph("B", { kind = "block", z = 1 })
        kind("pusher", { glyph = "P", traits = { "solid", "controlled", "pushes" }, fields = { z = 0 }, layer = 11 })
        glyph("Q", { kind = "pusher", z = 1 })
        kind("ramp", { glyph = "r" })
        on("try", { off = "ramp" }, function(move) move.height = 1 end)"#;
    check(
        lua,
        &[
            ("", "Pb-", "r", " Pb 1/1"),
            ("", "PB-", "rr", " BP 2/0"),
            ("", "Qb#", "rr", " Q# 1/0"),
            ("", "PrB-", "rr", " rQB 2/1"),
            ("", "Prb-", "rrr", " rbQ 3/0"),
            ("", "PbB", "rl", "P B 2/1"),
        ],
    );
}

#[test]
fn a_body_is_numbered_by_its_first_cell_and_selected_by_any() {
    let mut game = modded("BAA/BCA/--.", &["klotski"], "").unwrap();
    let clicks = [(0, 1), (2, 1), (1, 1)].map(|(x, y)| game.pieces().click(Pos::new(x, y)));
    assert_eq!(clicks, [0, 1, 2].map(Input::Select));
    play(&mut game, "[2]").unwrap();
    assert_eq!(game.pieces().pick_next(), Some(Input::Select(0)));
}

#[test]
fn a_forbidden_move_fails_only_for_its_cause_and_direction() {
    let lua = format!(
        r#"{SLABS} extend("plank", {{ fields = {{ dir = UP }} }}) forbid({{ cause = "push", across = "dir" }})"#
    );
    check(&lua, &[("", "P=-", "r", "P=- 0/0"), ("", "P/=/-", "d", "-/P/= 1/1"), ("", "P=-", "x", "P = 1/0")]);
}

#[test]
fn a_selected_piece_is_stuck_exactly_where_beats_would_not_move_it() {
    for (map, rules) in [("-BB-/AAC=/--C#", "cars"), ("AA-/B-C/B..", "klotski")] {
        let (level, files) = (Arc::new(Level::bare(map, &[rules])), ModFiles::bundled_only());
        let (mut quick, mut slow) = (game(map, &[rules]), reference(&level, &files));
        for step in 0..120_usize {
            let inputs = format!("[{}]{}", step / 2 % 3, ["u", "l", "d", "r"][step * step / 7 % 4]);
            play(&mut quick, &inputs).unwrap();
            play(&mut slow, &inputs).unwrap();
            assert_eq!(summary(&quick), summary(&slow), "{rules}, step {step}");
        }
        assert!(quick.moves() > 0, "{rules}");
    }
}
