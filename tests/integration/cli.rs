//! The commands, run as a user would.

use std::fs;
use std::process::Command;

const HALL: &str = "######\n#@$ .#\n######\n";

/// Runs a command line among some files, and checks its exit status and a part of what it prints.
#[track_caller]
fn check(files: &[(&str, &str)], line: &str, status: i32, words: &str) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
    command.args(line.split(' ')).current_dir(folder.path()).env("XDG_DATA_HOME", folder.path().join("data"));
    let output = command.output().unwrap();
    let (got, text) =
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap());
    assert!(got == Some(status) && text.contains(words), "`{line}` ended with {got:?} and said:\n{text}");
}

#[test]
fn run_prints_the_position() {
    let files = [("a.xsb", HALL), ("moves.txt", "\u{feff}r\r\nR\r\n")];
    check(&files, "run a.xsb --moves r", 0, "######\n# @$.#\n######\nplaying after 1 move and 1 push\n");
    check(&files, "run a.xsb --moves-file moves.txt --json", 0, r#"{"level":1,"status":"won""#);
    check(&files, "run a.xsb --moves r --mod ice --option ice.everywhere=true", 0, "won after 1 move");
    check(&files, "run a.xsb --mod ice --option ice.everywere=true", 2, "did you mean `everywhere`?");
    check(&files, "run a.xsb --mod ice --option ice.everywhere=yes", 2, "true or false");
    check(&files, "run a.xsb --option ice.everywhere=true", 2, "not among the rules");
    check(&files, "run a.xsb --level 2", 2, "a.xsb: there is no level 2");
    check(&files, "run a.xsb --moves [0]", 2, "nothing to select");
    check(&files, "run b.xsb", 2, "b.xsb");
}

#[test]
fn list_keeps_the_place_of_a_broken_level() {
    let pack = format!("One\u{1b}[2J\n{HALL}\n####\n#$.#\n####\n");
    check(&[("a.sok", &pack)], "list a.sok", 0, "One\u{fffd}[2J");
    check(&[("a.sok", &pack)], "list a.sok --json", 0, r#""error":"a.sok:6: the level has no player""#);
    check(&[("a.sok", &pack)], "list a.sok --level 2", 2, "cannot be played");
}

#[test]
fn list_gives_the_id_of_a_level_that_has_one() {
    let files = [("a.toml", "level = [{ id = 'first', map = '@$.' }, { map = '@$.' }]")];
    check(&files, "list a.toml --json", 0, r#"{"level":1,"id":"first","title""#);
    check(&files, "list a.toml --json", 0, r#"{"level":2,"title""#);
}

#[test]
fn sound_refuses_what_it_cannot_make() {
    check(&[], "sound pikup", 2, "pickup");
    check(&[], "sound pickup 4294967296", 2, "4294967295");
    check(&[], "sound pickup -o a.ogg", 2, "only WAV files");
}

#[test]
fn sound_writes_one_seed_a_second() {
    let folder = tempfile::tempdir().unwrap();
    let samples = |name: &str, seeds: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
        command.args(["sound", "jump", "-o", name]).args(seeds).current_dir(folder.path());
        assert!(command.status().unwrap().success());
        let reader = hound::WavReader::open(folder.path().join(name)).unwrap();
        reader.into_samples::<i16>().map(Result::unwrap).collect::<Vec<_>>()
    };
    let (both, second) = (samples("both.wav", &["1", "2"]), samples("second.wav", &["2"]));
    assert!(both[44_100..] == second && both[..second.len()] != second);
}

#[test]
fn completions_know_the_commands() {
    check(&[], "completions bash", 0, "--moves-file");
    check(&[], "completions fish", 0, "solve");
}

#[test]
fn check_replays_solutions() {
    let level = |solution| format!("solution = '{solution}'\nmap = '#@$ .#'\n");
    check(&[("a/a.toml", &level("RR"))], "check a", 0, "1 level, 1 solution, 0 faults");
    check(&[("a.toml", &level("R"))], "check a.toml", 1, "a.toml:1: the solution does not win");
    check(&[("a.toml", &level("RzRR"))], "check a.toml", 1, "cannot hold `z`");
    check(&[("a.toml", &level("Rq"))], "check a.toml", 1, "a.toml:1:");
}

#[test]
fn mods_are_found_where_the_manual_says() {
    let (level, loud) =
        ("rules = ['sokoban', 'mine']\nmap = '@$.'\n", "on('start', function() win('found') end)");
    // Only on Linux can a test move the user's own folder.
    let own = cfg!(target_os = "linux").then_some("data/gridmoon/mods/mine.lua");
    for place in ["pack/mine.lua", "pack/scripts/mine.lua", "scripts/mine.lua"].into_iter().chain(own) {
        check(&[("pack/a.toml", level), (place, loud)], "run pack/a.toml", 0, "found");
    }
    let escaping = level.replace("mine", "../mine.lua");
    check(
        &[("pack/a.toml", &escaping), ("mine.lua", loud)],
        "run pack/a.toml",
        2,
        "a.toml:1: `../mine.lua` is outside",
    );
    check(
        &[("a.xsb", HALL), ("m.lua", "require('lib.loud')"), ("lib/loud.lua", loud)],
        "run a.xsb --mod m.lua",
        0,
        "found",
    );
}

#[test]
fn a_copy_of_a_bundled_mod_stands_in_for_it() {
    let copy = include_str!("../../scripts/ice.lua").replace("\"~\"", "\"%\"");
    let files = [("a.toml", "rules = ['sokoban', 'ice']\nmap = '@$%%.'"), ("b.lua", &copy)];
    check(&files, "run a.toml --mod b.lua --moves r", 0, "won after 1 move");
}

#[test]
fn run_traces_turns_and_passes_on_print() {
    let lua = "on('moved', { thing = 'box' }, function() print('one\\27') end)
        on('action', function() vars.n = 1 error('boom') end)";
    let files = [("a.xsb", HALL), ("m.lua", lua)];
    for (options, status, words) in [
        ("r", 0, "1 push\nm.lua:1: one\u{fffd}\n"),
        ("r --trace", 0, "    print: one\u{fffd}  [m.lua:1]\n######"),
        ("rzz --trace", 0, "undo\nundo: no effect\n"),
        ("rrr --trace", 0, "right: no effect\n"),
        ("r --trace --json", 0, "}\nright: move 1\n"),
        ("x --trace", 2, "    vars: n = 1  [m.lua:2]\nerror: m.lua:2: boom"),
    ] {
        check(&files, &format!("run a.xsb --mod m.lua --moves {options}"), status, words);
    }
}

#[test]
fn every_command_that_plays_reports_hidden_state() {
    let files = [("a.xsb", HALL), ("m.lua", "local n = 0\non('input', function() n = n + 1 end)")];
    for (command, status) in [
        ("run a.xsb --moves r", 2),
        ("run a.xsb --moves r --trace", 2),
        ("render a.xsb --moves r -o a.png", 2),
        ("render a.xsb --moves r -o a.gif --size 64x64", 2),
        ("solve a.xsb", 2),
        ("check a.xsb", 1),
    ] {
        check(&files, &format!("{command} --mod m.lua"), status, "m.lua:2: `n` changes during play");
    }
    for lua in ["estimate(function() n = n + 1 end)", "interchangeable('box', function() n = n + 1 end)"] {
        let lua = format!("local n = 0 on('action', function() end)\n{lua}");
        check(&[("a.xsb", HALL), ("m.lua", &lua)], "solve a.xsb --mod m.lua", 2, "m.lua:2: `n` changes");
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let problem = gridmoon::Pack::load(file.path()).unwrap_err();
    assert_eq!(problem.message(), "the file is larger than the limit of 64 MiB");
}
