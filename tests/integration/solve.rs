//! `solve` and `check --solve`, run as a user would.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

/// A mod with a kind, a rule or a hook on each line.
const OWN_MOD: &str = "kind('bell', { glyph = 'b' })
kind('mud', { glyph = 'm' })
rule('[ < player | box ] -> [ < player | < box ]')
rule('+ [ > player | bell ] -> [ > player | ]', { event = 'rang' })
forbid({ onto = 'mud' })";

/// What a command printed, and the level file after it.
struct Run {
    stdout: String,
    file: Vec<u8>,
}

/// Runs a command line on a level file, which is its second word, and expects its status and some words.
#[track_caller]
fn check(line: &str, content: impl AsRef<[u8]>, status: i32, words: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(line.split(' ').nth(1).unwrap());
    fs::write(&path, content).unwrap();
    fs::write(folder.path().join("crates.lua"), "kind('crate', { glyph = 'c', traits = 'solid' })").unwrap();
    fs::write(folder.path().join("own.lua"), OWN_MOD).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
    command.args(line.split(' ')).current_dir(&folder).env("XDG_DATA_HOME", folder.path());
    let output = command.output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let said = stdout.clone() + &String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(status) && said.contains(words), "{line}: wanted {words}: {said}");
    Run { stdout, file: fs::read(path).unwrap() }
}

fn objects(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

const ONE: &str = "map = '@-$.'\n";

#[test]
fn every_level_gets_a_line() {
    let pack = "level = [{ map = '@-$.' }, { map = '@?$.' }, { map = '@.$' }]";
    let answers = objects(&check("solve a.toml --json --optimal moves", pack, 1, "a.toml:1"));
    let keys = ["level", "verdict", "solution", "moves", "pushes", "optimal"];
    let rows: Vec<_> = answers.iter().map(|answer| keys.map(|key| &answer[key])).collect();
    let expected = json!([
        [1, "solved", "rR", 2, 1, "moves"],
        [2, "unknown", null, null, null, null],
        [3, "unsolvable", null, null, null, null]
    ]);
    assert_eq!(json!(rows), expected);
    assert_eq!(
        answers.iter().map(|answer| answer["error"].is_string()).collect::<Vec<_>>(),
        [false, true, false]
    );
    check(
        "solve a.toml --level 1 --optimal moves",
        pack,
        0,
        "level 1: solved in 2 moves (the fewest), 1 push",
    );
    check("solve a.toml --level 2", pack, 2, "cannot be played");
}

#[test]
fn absurd_limits_are_refused() {
    for flag in ["--time", "--threads", "--memory"] {
        for value in ["0", "-1", "nan", "inf", "1e300", "99999999999999999999", "soon"] {
            check(&format!("solve a.toml {flag} {value}"), ONE, 2, flag);
        }
    }
    check("solve a.toml --time 30.5 --threads 3 --memory 64", ONE, 0, "solved");
    check("check a.toml --time 1", ONE, 2, "--solve");
}

#[test]
fn writing_changes_only_what_it_must() {
    for (before, after) in [
        ("# a\nmap = '@-$.' # b", "# a\nmap = '@-$.' # b\nsolution = \"rR\"\npar = 2"),
        (
            "[[level]]\r\n  map = '''\r\n@-$.\r\n'''\r\n[level.legend]\r\n",
            "[[level]]\r\n  map = '''\r\n@-$.\r\n'''\r\n  solution = \"rR\"\r\n  par = 2\r\n[level.legend]\r\n",
        ),
        ("\u{feff}map = '@-$.'\r", "\u{feff}map = '@-$.'\rsolution = \"rR\"\rpar = 2\r"),
        ("level = [{ map = '@$.' }]", "level = [{ map = '@$.', solution = \"R\", par = 1 }]"),
        ("level.map = '@$.'", "level.map = '@$.'\nlevel.solution = \"R\"\nlevel.par = 1"),
        ("par=1 # p\nsolution='l' # s\nmap='@-$.'", "par=2 # p\nsolution=\"rR\" # s\nmap='@-$.'"),
        ("par=2\nsolution='2r'\nmap='@-$.'", "par=2\nsolution='2r'\nmap='@-$.'"),
        ("par=4\nsolution='rlrr'\nmap='@-$.'", "par=2\nsolution=[\"rR\", 'rlrr']\nmap='@-$.'"),
        ("par=2\nsolution=[]\nmap='@-$.'", "par=2\nsolution=\"rR\"\nmap='@-$.'"),
        (
            "par=2\nsolution=['l' # x, y\n,'rr','?']\nmap='@-$.'",
            "par=2\nsolution=[ # x, y\n'rr',]\nmap='@-$.'",
        ),
        (
            "par=2\nsolution=[\n 'rlrr',\n]\nmap='@-$.'",
            "par=2\nsolution=[\n \"rR\",\n 'rlrr',\n]\nmap='@-$.'",
        ),
    ] {
        let file = check("solve a.toml --write --optimal moves", before, 0, "updated").file;
        assert_eq!(str::from_utf8(&file), Ok(after));
        check("check a.toml", &file, 0, "0 faults");
        assert_eq!(check("solve a.toml --write", &file, 0, "updated 0 levels").file, file);
    }
}

#[test]
fn writing_keeps_utf16() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode = |text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let file =
            check("solve a.toml --write", encode("\u{feff}# ☾\nmap = '@$.'\n"), 0, "updated 1 level").file;
        assert_eq!(file, encode("\u{feff}# ☾\nmap = '@$.'\nsolution = \"R\"\npar = 1\n"));
    }
}

#[test]
fn writing_is_refused_where_it_would_do_harm() {
    for (line, content, words) in [
        ("solve a.xsb --write", &b"#####\n#@$.#\n#####\n"[..], "gridmoon convert"),
        ("solve a.toml --write", b"# caf\xe9\nmap = '@$.'", "would change"),
        ("solve a.toml --write --mod wrap", b"map = '$.-@'", "own rules"),
    ] {
        assert_eq!(check(line, content, 2, words).file, content);
    }
}

#[test]
fn check_judges_the_design() {
    for (line, level, status, words) in [
        (
            "check a.toml",
            "solution = 'rrll'\nmap = '@-$.'",
            0,
            "a.toml:1: the solution wins at move 2, with 2 left",
        ),
        ("check a.toml --mod edible", "map = '@*'", 0, "won at its start"),
        ("check a.toml --solve", "map = '@.$'", 1, "a.toml:1: the level cannot be won"),
        ("check a.toml --solve --mod study", ONE, 0, "0 faults"),
        ("check a.toml --solve", "map = '@?$.'", 1, "1 fault"),
    ] {
        check(line, level, status, words);
    }
}

#[test]
fn each_level_has_a_health() {
    for (keys, map, status, health, words) in [
        ("solution = 'RR'\npar = 2", "@$-.", 0, "intact", "0 faults"),
        (
            "solution = 'rlRR'\npar = 3",
            "@-$.",
            0,
            "shortcut",
            "the par is 3, but the level can be won in 2 moves: rR",
        ),
        ("solution = 'RR'\npar = 9", "@$-.", 0, "shortcut", "won in 2 moves, by a stored solution"),
        ("solution = 'R'", "@$-.", 1, "changed", "1 fault"),
        ("", "@$-.", 0, "changed", "0 faults"),
        ("solution = 'R'", ".@$", 1, "unsolvable", "cannot be won"),
    ] {
        let level = format!("{keys}\nmap = '{map}'");
        check("check a.toml --solve", &level, status, words);
        let answers = objects(&check("check a.toml --solve --json", &level, status, health));
        assert_eq!(answers[0]["health"], health, "{level}");
    }
}

#[test]
fn intent_is_proved_refuted_or_refused() {
    for (claim, status, words) in [
        (
            "thing = 'box', onto = 'ice', at_least = 2",
            0,
            "in every win `box` moves onto `ice` at least 2 times",
        ),
        (
            "thing = 'box', onto = 'ice', at_least = 3",
            1,
            "a.toml:2: the intent is that `box` moves onto `ice` at least 3 times, but this wins without: R",
        ),
        ("thing = ['box', 'player'], off = 'ice'", 0, "in every win `box` or `player` moves off `ice`"),
        ("event = 'rang'", 1, "the event `rang` happens, but this wins without"),
        ("thing = 'bxo'", 1, "a.toml:2: unknown kind or trait `bxo`"),
        ("thing = 'box', event = 'rang'", 1, "a.toml:2: a claim is either about moves or about an event"),
        ("thing = 'box', at_least = 0", 1, "`at_least` must be a whole number from 1"),
        ("thing = []", 1, "`thing` must be a name"),
        ("ont = 'ice'", 1, "did you mean `onto`?"),
    ] {
        let level = format!("rules = ['sokoban', 'ice']\nintent = [{{ {claim} }}]\nmap = '@$~~.'");
        check("check a.toml --solve", &level, status, words);
    }
}

#[test]
fn needless_mods_are_named_with_a_proof() {
    for (rule, map, proof) in [
        ("ice", "~@$.", Some("R")),
        ("ice", "@$~~.", None),
        ("oneway", "@r$.", Some("rR")),
        ("oneway", "@l-$.\n---##", None),
        ("plates", "@$pG.", None),
        ("plates", "pG@$.", Some("R")),
        ("limit", "@$.", Some("R")),
        ("wrap", "$.-@", None),
        ("multipush", "@$$..", None),
        ("crates.lua", "c@$.", None),
    ] {
        let level = format!("rules = ['sokoban', '{rule}']\nmap = '''\n{map}'''");
        let answers = objects(&check("check a.toml --solve --json", level, 0, "solved"));
        let expected = Vec::from_iter(proof.map(|moves| json!({ "mod": rule, "solution": moves })));
        assert_eq!(answers[0]["needless"], json!(expected), "{rule} on {map}");
    }
}

fn own_level(map: &str) -> String {
    format!("rules = ['sokoban', 'own']\nmap = '''\n{map}'''")
}

#[test]
fn needless_rules_hooks_and_kinds_are_named_with_their_lines() {
    for (map, expected) in [
        ("@$.", &[3, 4, 5][..]),
        // The box has to be pulled.
        ("-+$", &[4, 5]),
        ("b@$.m", &[1, 2, 3, 4, 5]),
        // The mud bars the shortest way.
        ("@m-$.\n---##", &[3, 4]),
    ] {
        let answers = objects(&check("check a.toml --solve --json", own_level(map), 0, "solved"));
        let parts = answers[0]["needless_parts"].as_array().unwrap();
        let lines: Vec<_> = parts.iter().map(|part| part["line"].as_i64().unwrap()).collect();
        assert_eq!(lines, expected, "{map}");
        assert!(parts.iter().all(|part| part["proved"] == true) && answers[0]["undecided_parts"] == 0);
    }
    check("check a.toml --solve", own_level("@$."), 0, "without the hook `try` (own.lua:5): R");
}

#[test]
fn a_pattern_raises_an_event() {
    let level = |count| format!("intent = {{ event = 'rang', at_least = {count} }}\n{}", own_level("@bb$."));
    check("check a.toml --solve", level(2), 0, "in every win the event `rang` happens at least 2 times");
    check("check a.toml --solve", level(3), 1, "but this wins without: rrR");
}

#[test]
fn an_unsolvable_level_shows_the_nearest_play() {
    let level = "map = '#@$-.#$.#'";
    let expected = json!({
        "moves": "RR", "board": "#  @*#$.#\n", "missing": 1, "proved": true,
        "never_met": [{ "kind": "goal", "x": 7, "y": 0 }],
    });
    for command in ["solve a.toml", "check a.toml --solve"] {
        check(command, level, 1, "no move ever ends with the objective met for `goal` at (7,0)");
        assert_eq!(objects(&check(&format!("{command} --json"), level, 1, ""))[0]["nearest"], expected);
    }
    // The goal behind the wall is one too many, so it is not to blame.
    let answers = objects(&check("solve a.toml --json", "map = '#$@.#.#'", 1, "unsolvable"));
    assert_eq!(answers[0]["nearest"]["never_met"], json!([]));
    assert_eq!(answers[0]["nearest"]["moves"], "");
}

#[test]
fn the_generator_refuses_a_bad_claim_at_once() {
    for (claim, words) in [
        ("{thing='bax'}", "--intent: unknown kind or trait `bax`"),
        ("{think='box'}", "unknown key `think`"),
        ("box", "not valid TOML"),
    ] {
        check(&format!("generate a.toml -o b.toml --intent {claim}"), "map = '@$.'", 2, words);
    }
}

#[test]
fn generated_levels_have_the_intent_that_was_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let room = "rules = ['sokoban', 'ice']\nintent = { thing = 'player', onto = 'ice' }\nmap = '''\n@----\n-$~~.\n-----'''";
    fs::write(folder.path().join("a.toml"), room).unwrap();
    let run = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
        command.args(line.split(' ')).current_dir(&folder).env("XDG_DATA_HOME", folder.path());
        let output = command.output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        Run { stdout: String::from_utf8(output.stdout).unwrap(), file: Vec::new() }
    };
    run("generate a.toml -o b.toml --count 2 --work 900 --intent {thing='box',onto='ice',at_least=2}");
    let answers = objects(&run("check b.toml --solve --json"));
    assert_eq!(Vec::from_iter(answers.iter().map(|it| &it["intent"])), [&json!([true, true]); 2]);
}
