use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::files::MemoryFiles;
use crate::game::{Sketch, verify};
use crate::level::Pack;
use crate::level::edit::Edit;
use crate::rules::ModFiles;
use crate::world::Dir;

#[derive(Clone, Copy, Debug)]
enum Change {
    Turn(Transform),
    Grow(Dir),
    Shrink(Dir),
}

const MIRROR: Change = Change::Turn(Transform::Mirror);
const FLIP: Change = Change::Turn(Transform::Flip);
const ROTATE: Change = Change::Turn(Transform::Rotate);

/// The pack that its file reads as, after a change to the board of one level.
fn changed(pack: &Pack, index: usize, change: Change, mods: &ModFiles) -> Pack {
    let level = &pack.levels[index];
    let before = Drawing::new(level, Sketch::new(level, mods).glyph_table);
    let mut after = before.clone();
    let relocation = match change {
        Change::Turn(transform) => {
            after = before.transformed(transform);
            Relocation::Turned { transform, last: before.bounds().last() }
        }
        Change::Grow(side) => after.grow(side).unwrap(),
        Change::Shrink(side) => after.shrink(side).unwrap(),
    };
    let edit = Edit::Change(index, Box::new(relocate::level(level, &before, &after, relocation, mods)));
    pack.edited(&edit).unwrap()
}

/// Checks what a change makes of some files, with either line end. In them, `/` ends a line.
#[track_caller]
fn check(name: &str, cases: &[(Change, &str, &str)]) {
    for &(change, before, after) in cases {
        for line_end in ["\n", "\r\n"] {
            let pack = Pack::parse(name.as_ref(), before.replace('/', line_end).as_bytes()).unwrap();
            let new = changed(&pack, 0, change, &ModFiles::bundled_only());
            assert_eq!(new.text(), after.replace('/', line_end));
        }
    }
}

#[test]
fn stored_moves_turn_and_keep_their_spelling() {
    check(
        "a.toml",
        &[
            (
                MIRROR,
                "map = '@-$.'/solution = ['r R', \"2(rl) 2R\"] # a/saved = 'rz!x'",
                "map = '.$-@'/solution = ['l L', \"2(lr) 2L\"] # a/saved = 'lz!x'",
            ),
            (MIRROR, "map = '@-$.'/saved = 'r?'", "map = '.$-@'/saved = 'r?'"),
            (
                MIRROR,
                "level = [{ map = '@-$.', saved = '<0,0><1,0*><2,0r>' }]",
                "level = [{ map = '.$-@', saved = '<3,0><2,0*><1,0l>' }]",
            ),
            (Change::Grow(Dir::Left), "map = '@$.'/saved = '<0,0>r'", "map = '-@$.'/saved = '<1,0>r'"),
            (Change::Shrink(Dir::Left), "map = '-@$.'/saved = '<1,0>r'", "map = '@$.'/saved = '<0,0>r'"),
        ],
    );
    check(
        "a.sok",
        &[
            (
                MIRROR,
                "######/#@ $.#/######//Solution/r */:: r/ R/Solution: 1r R/",
                "######/#.$ @#/######//Solution/l */:: r/ L/Solution: 1l L/",
            ),
            (MIRROR, "######/#@ $.#/######//Solution/[rr]L/", "######/#.$ @#/######//Solution/lL/"),
        ],
    );
}

#[test]
fn pieces_keep_their_moves_under_new_numbers() {
    let file =
        |map, moves| format!("rules = ['tilt']/options.tilt.moves = 'one'/map = '{map}'/saved = '{moves}'");
    let (before, after) = (file("o-o.", "r[1]l"), file(".o-o", "[1]l[0]r"));
    let (restart, restarted) = (file("o-o.", "r!r"), file(".o-o", "[1]l![1]l"));
    check("a.toml", &[(MIRROR, &before, &after), (MIRROR, &after, &before), (MIRROR, &restart, &restarted)]);
}

#[test]
fn tests_and_the_direction_of_gravity_turn() {
    check(
        "a.toml",
        &[
            (
                MIRROR,
                "map = '@$-.'/[[test]]/moves = 'R'/map = ' @$.' # a/things = [{kind='box', at=[ 2,0 ]}]/vars.a = ['left', [0, 0]]",
                "map = '.-$@'/[[test]]/moves = 'L'/map = ' .$@-' # a/things = [{kind='box', at=[ 1,0 ]}]/vars.a = ['right', [3, 0]]",
            ),
            (
                FLIP,
                "rules = ['sokoban', 'gravity']/map = '@$.'",
                "rules = ['sokoban', 'gravity']/map = '@$.'/options.gravity.towards = \"up\"",
            ),
        ],
    );
}

/// Checks that the solutions and tests of a demo's first level hold after some changes to its board.
fn check_demo(name: &str, changes: &[Change]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("demos").join(name).with_extension("toml");
    let own_mod = path.with_extension("lua");
    let mods =
        ModFiles::new(Arc::new(MemoryFiles::of(std::fs::read(&own_mod).map(|bytes| (&own_mod, bytes)))));
    let mut pack = Pack::parse(&path, &std::fs::read(&path).unwrap()).unwrap();
    let stored = (pack.levels[0].records.len(), pack.levels[0].tests.len());
    assert_ne!(stored, (0, 0));
    for &change in changes {
        pack = changed(&pack, 0, change, &mods);
        let findings = verify(&pack.levels[0], &mods);
        assert_eq!(findings.faults, [], "{name} after {change:?}");
        assert_eq!((findings.solutions, findings.tests), stored, "{name} after {change:?}");
    }
}

#[test]
fn demos_with_pieces_clicks_and_directions_hold_after_turns() {
    for name in ["cars", "klotski", "lasers", "gravity", "conveyors", "links"] {
        check_demo(name, &[ROTATE, MIRROR]);
    }
}

#[test]
fn lists_and_texts_are_not_taken_for_cells_and_directions() {
    let lua = "on('start', function()
        vars.pair, vars.home, vars.word, vars.way = { 0, 0 }, all('player')[1].cell, 'left', LEFT
    end)";
    let mods = ModFiles::new(Arc::new(MemoryFiles::of([("/a.lua", lua)])));
    let file = |map, home, way| {
        let vars = format!("pair = [0, 0], home = {home}, word = 'left', way = '{way}'");
        format!("rules = ['sokoban', 'a.lua']\nmap = '{map}'\ntest = [{{ vars = {{ {vars} }} }}]")
    };
    let pack = Pack::parse("/a.toml".as_ref(), file("@$.", "[0, 0]", "left").as_bytes()).unwrap();
    assert_eq!(changed(&pack, 0, MIRROR, &mods).text(), file(".$@", "[2, 0]", "right"));
}

#[test]
fn expected_maps_follow_a_new_line() {
    check_demo("sokoban", &[Change::Grow(Dir::Left), Change::Grow(Dir::Up), Change::Shrink(Dir::Left)]);
}
