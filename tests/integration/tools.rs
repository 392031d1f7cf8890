//! The modder's tools, run as a user would: tests in level files, `new` and `mods`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join("work").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        fs::create_dir_all(folder.path().join("work")).unwrap();
        Self(folder)
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join("work").join(name)).ok()
    }

    /// Runs a command line, expects its status and some of its words, and gives all that it prints.
    #[track_caller]
    fn check(&self, line: &str, status: i32, words: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
        command.args(line.split(' ')).current_dir(self.0.path().join("work"));
        let output = command.env("XDG_DATA_HOME", self.0.path().join("data")).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(status) && said.contains(words), "wanted {words}: {said}");
        said
    }

    fn mods(&self) -> Vec<Value> {
        self.check("mods --json", 0, "").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn tests_in_a_level_pass_or_say_why_not() {
    for (test, status, words) in [
        ("moves = 'r'\nmap = '--@$.-'", 0, "1 test, 0 faults"),
        ("moves = 'r'\nmap = '''\r\n\r\n\t_ @$._  \r\n\t'''", 0, "1 test, 0 faults"),
        ("moves = 'r'\nmap = '  @$.-'", 0, "1 test, 0 faults"),
        ("moves = 'rrzy'\nstatus = 'won'", 0, "1 test, 0 faults"),
        ("map = '@$ .--'", 1, "a.toml:3: the test fails: the board differs"),
        ("map = \"-@$-.-\\n-\"", 1, "a.toml:3: the test fails: the board differs"),
        ("name = 'A'\nstatus = 'won'", 1, "a.toml:2: the test `A` fails: the status is `playing`, not `won`"),
        ("moves = 'q'\nstatus = 'won'", 1, "a.toml:2: the test fails: `q` at position 1"),
        ("moves = 'r'", 1, "a.toml:2: this test expects nothing"),
        ("map = ' '", 1, "a.toml:3: the test's `map` has no rows"),
        ("status = 'win'", 1, "a.toml:3: `status` must be \"playing\""),
        ("move = 'r'", 1, "did you mean `moves`?"),
        ("solution = 'r'", 1, "move `solution` above the test's heading"),
    ] {
        let text = format!("map = '-@$-.-'\n[[test]]\n{test}");
        Folder::with(&[("a.toml", &text)]).check("check a.toml", status, words);
    }
    for (text, words) in [
        ("map = '@$.'\n[[level.test]]\nstatus = 'won'", "a.toml:2: in a file with one level"),
        ("[[level]]\nmap = '@$.'\n[[test]]\nstatus = 'won'", "write [[level.test]]"),
    ] {
        Folder::with(&[("a.toml", text)]).check("check a.toml", 2, words);
    }
}

/// A mod that keeps every sort of value.
const KEEPER: &str = "on('action', function()
  local box, goal = find('box'), find('goal')
  vars.score, vars.half, vars.name, vars.on, vars.way = 3, 0.5, 'Al', false, UP
  vars.home, vars.load, vars.lost, vars.none = box.cell, box, goal, {}
  vars.all = { 1, LEFT, box.cell, goal, box }
  box.worth, box.owner, box.pushable = 2.0, find('player'), false
  goal:remove()
end)";

fn keeper(test: &str) -> Folder {
    let level = format!("rules = ['sokoban', 'm']\nmap = '@$$..'\n[[test]]\nmoves = 'x'\n{test}");
    Folder::with(&[("m.lua", KEEPER), ("a.toml", &level)])
}

#[test]
fn a_test_states_every_sort_of_value_and_convert_keeps_them() {
    let folder = keeper(
        "things = [{ kind = 'box', at = [1, 0], worth = 2, owner = { kind = 'player' }, pushable = false },
                   { kind = 'box', worth = { unset = true }, solid = true }]
         [test.vars]
         score = 3.0
         half = 0.5
         name = 'Al'
         on = false
         way = 'up'
         home = [1, 0]
         load = { kind = 'box', at = [1, 0] }
         lost.unset = true
         'never set' = { unset = true }
         none = []
         all = [1, 'left', [1, 0], { kind = 'box' }]",
    );
    folder.check("check a.toml", 0, "1 test, 0 faults");
    folder.check("convert a.toml -o b.toml", 0, "");
    folder.check("check b.toml", 0, "1 test, 0 faults");
    let written = folder.read("b.toml").unwrap();
    let stated = r#"vars = { score = 3.0, half = 0.5, name = "Al", on = false, way = "up", home = [1, 0], load = { kind = "box", at = [1, 0] }, lost = { unset = true }, "never set" = { unset = true }, none = [], all = [1, "left", [1, 0], { kind = "box" }] }
things = [
  { kind = "box", at = [1, 0], worth = 2, owner = { kind = "player" }, pushable = false },
  { kind = "box", worth = { unset = true }, solid = true },
]
"#;
    assert!(written.ends_with(stated), "{written}");
}

#[test]
fn a_wrong_value_is_named_with_its_line() {
    for (test, words) in [
        ("vars.score = 4", "a.toml:5: the test fails: the variable `score` is `3`, not `4`"),
        ("vars.score = '3'", "is `3`, not `\"3\"`"),
        ("vars.half = 0", "is `0.5`, not `0`"),
        ("vars.scroe = 3", "did you mean `score`?"),
        ("vars.on.unset = true", "is `false`, not unset"),
        ("vars.lost.kind = 'goal'", "is unset, not `{ kind = \"goal\" }`"),
        ("vars.way = 'down'", "is `\"up\"`, not `\"down\"`"),
        ("vars.home = [0, 1]", "is `[1, 0]`, not `[0, 1]`"),
        ("vars.load = { kind = 'box', at = [2, 0] }", "is `{ kind = \"box\", at = [1, 0] }`, not"),
        ("vars.all = [1, 'left']", "is `[1, \"left\", [1, 0], { kind = \"box\", at = [1, 0] }]`, not"),
        (
            "things = [{ kind = 'player' },\n{ kind = 'bxo' }]",
            "a.toml:6: the test fails: there is no `bxo` on",
        ),
        ("things = { kind = 'box', at = [0, 0] }", "no `box` at [0, 0], only at [1, 0], [2, 0]"),
        ("things = { kind = 'box', at = [2, 0], worth = 2 }", "`worth` of the `box` at [2, 0] is unset"),
        (
            "[[test.things]]\nkind = 'box'\npushable = true\nworth.unset = true\nsolid = false",
            "a.toml:9: the test fails: `solid` of the `box` at [2, 0] is `true`, not `false`",
        ),
        ("vars = {}", "a.toml:3: this test expects nothing"),
        ("vars = 3", "a.toml:5: `vars` must be a table"),
        ("vars.none = {}", "[] for an empty list"),
        ("vars.lost.unset = false", "a.toml:5: `lost` cannot hold this table"),
        ("vars.load = { kind = 'box', worth = 2 }", "`load` cannot hold this table"),
        ("things = ['box']", "a.toml:5: a thing in `things` needs a `kind`"),
        ("things = { kind = 'box', at = [1] }", "`at` must be a column and a row"),
    ] {
        keeper(test).check("check a.toml", 1, words);
    }
}

#[test]
fn a_failing_test_shows_both_boards() {
    let text = "map = \"#####\\n#@$.#\"\n[[test]]\nmoves = 'r'\nmap = '''\n#####\n#@$.#\n'''";
    let diff = "expected   actual\n       #####      #####\n       #@$.#      #-@*#  <\n";
    assert!(Folder::with(&[("a.toml", text)]).check("check a.toml", 1, diff).contains("a.toml:6:"));
}

#[test]
fn a_test_fails_on_fields_that_fit_no_glyph() {
    let turning = "on('action', function() find('arrow').dir = UP end)\n\
                   kind('arrow', { glyph = '>', fields = { dir = RIGHT } })";
    let level = "rules = ['sokoban', 'm']\nlegend.'<' = { kind = 'arrow', dir = 'left' }\nmap = '@$.<'\n\
                 [[test]]\nmoves = 'x'\nmap = '@$.>'";
    Folder::with(&[("m.lua", turning), ("a.toml", level)]).check("check a.toml", 1, "fields fit no glyph");
}

#[test]
fn new_writes_a_working_pack_whose_tests_convert() {
    let folder = Folder::with(&[]);
    folder.check("new a/b", 0, "gridmoon check levels.toml");
    assert!(!folder.check("check a/b", 0, "2 levels, 2 solutions, 2 tests, 0 faults").contains("warning"));
    let pack = folder.read("a/b/levels.toml").unwrap();
    let schema = pack.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    let luarc: Value = serde_json::from_str(&folder.read("a/b/.luarc.json").unwrap()).unwrap();
    for linked in [schema, luarc["workspace.library"][0].as_str().unwrap()] {
        assert!(folder.read(&format!("a/b/{linked}")).is_some(), "{linked}");
    }
    folder.check("convert a/b/levels.toml -o a/b/copy.toml", 0, "");
    folder.check("check a/b/copy.toml --json", 0, "\"tests\":2");
}

#[test]
fn words_that_an_author_might_guess_in_a_rule_get_advice() {
    for (rule, advice) in [
        ("[ player | not box ] -> cancel", "as in `no box`"),
        ("[ box and goal ] -> cancel", "as in `box goal`"),
        ("[ box OR goal ] -> cancel", "declare an `alias`"),
        ("[ player | .. | box ] -> cancel", "three dots"),
        ("[ player goal ] -> lose", "call it from an action"),
    ] {
        let (lua, level) = (format!("rule('{rule}')"), "rules = ['sokoban', 'm']\nmap = '#@$.#'");
        Folder::with(&[("m.lua", &lua), ("a.toml", level)]).check("check a.toml", 1, advice);
    }
}

#[test]
fn new_overwrites_nothing() {
    for name in ["a/.luarc.json", "a/.gridmoon", "a"] {
        let folder = Folder::with(&[(name, "mine")]);
        folder.check("new a", 2, "nothing was written");
        assert_eq!((folder.read(name), folder.read("a/spring.lua")), (Some("mine".into()), None));
    }
}

#[test]
fn mods_lists_what_works_and_what_is_broken() {
    let mine = "-- Mine,\r\n-- all mine.\r\nmod('mine', { needs = 'ice', options = {\n\
                hue = { default = 'red', choices = { 'red', 'blue' }, about = 'Its colour.' } } })\n\
                kind('gem', { glyph = 'g' })";
    let folder = Folder::with(&[("mine.lua", mine), ("bad.lua", "-- Bad.\nkind(")]);
    let expected = json!({
        "name": "mine", "origin": "local", "file": "mine.lua", "about": "Mine, all mine.", "needs": ["ice"],
        "glyphs": [{ "glyph": "g", "kinds": ["gem"] }], "error": null,
        "options": [{ "name": "hue", "default": "red", "choices": ["red", "blue"], "about": "Its colour." }],
    });
    assert_eq!(folder.mods().into_iter().find(|listed| listed["name"] == "mine"), Some(expected));
    folder.check("mods", 0, "error: bad.lua:2:");
    folder.check("mods mine", 0, "hue = \"red\"  (one of: red, blue)\n      Its colour.");
    folder.check("mods bad.lua", 1, "bad.lua:2:");
    folder.check("mods mien", 2, "did you mean `mine`?");
}

#[test]
#[cfg(target_os = "linux")]
fn mods_finds_the_users_folder() {
    let folder = Folder::with(&[("../data/gridmoon/mods/own.lua", "--[[ My own. ]]")]);
    folder.check("mods", 0, "data/gridmoon/mods\n");
    folder.check("mods own --json", 0, "\"origin\":\"user\"");
    folder.check("mods own", 0, "\nMy own.\n");
}

#[test]
fn every_bundled_mod_is_described_and_can_be_copied_once() {
    let folder = Folder::with(&[]);
    for listed in folder.mods() {
        assert!(listed["about"] != "" && listed["error"].is_null(), "{listed}");
        folder.check(&format!("mods {} --copy", listed["name"].as_str().unwrap()), 0, "wrote");
    }
    for listed in folder.mods() {
        assert!(listed["origin"] == "local" && listed["error"].is_null(), "{listed}");
    }
    folder.check("mods ice --copy", 2, "exists already");
    folder.check("mods ice --copy other", 0, "wrote");
    assert_eq!(folder.read("other/ice.lua").as_deref(), Some(include_str!("../../scripts/ice.lua")));
}
