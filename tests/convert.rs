//! `gridmoon convert`, run as a user would.

use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The exit status of a command line, and all that it prints.
fn gridmoon(folder: &Path, line: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
    command.args(line.split(' ')).current_dir(folder).env("XDG_DATA_HOME", folder.join("data"));
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Converts a text over an older file. Expects that file's new text, or words of a refusal that spares it.
#[track_caller]
fn check(text: &str, target: &str, expected: Result<&str, &str>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), text).unwrap();
    fs::write(folder.path().join(target), "old").unwrap();
    let (status, said) = gridmoon(folder.path(), &format!("convert in -o {target}"));
    let written = fs::read_to_string(folder.path().join(target)).unwrap();
    match expected {
        Ok(text) => assert_eq!((status, written.as_str()), (Some(0), text), "{said}"),
        Err(words) => assert!(status == Some(2) && said.contains(words) && written == "old", "{said}"),
    }
}

#[test]
fn titles_notes_and_records_survive() {
    let board = "######\n#@$ .#\n######\n";
    let toml = format!(
        "title = \"Hall\"\nnotes = \"rrr\"\nmap = '''\n{board}'''\nsolution = \"RR\"\nsaved = \"R\"\n"
    );
    let sok = format!(
        "Collection: Hall\n\n{board}Title: Hall\nComment:\nrrr\nComment-End:\n\nSolution\nRR\n\nSaved game\nR\n"
    );
    check(&toml, "a.sok", Ok(&sok));
    check(&sok.replace("Solution", "Best"), "a.toml", Ok(&toml));
    let maze = "maze = '''\n+-+#+-+\n|@ $|.|\n+-+-+-+\n'''\n";
    check(maze, "a.toml", Ok(maze));
    check("map = '#@c.#'\nlegend.c = 'box'", "a.xsb", Ok("#@$.#\n"));
}

#[test]
fn refusals_say_why_and_where() {
    for (text, words) in [
        ("map = '@$.'\nrules = ['sokoban', 'ice']", "in:2: Sokoban text cannot hold the mod `ice`"),
        ("maze = '''\n+-+-+-+\n|@ $|.|\n+-+-+-+'''", "in:3: Sokoban text cannot hold thin walls"),
        ("map = '@c.'\nlegend.c = { kind = 'box', worth = 2 }", "in:2: Sokoban text cannot hold what"),
        ("map = \"@$.\\n---\"", "in:1: this format cannot hold this level's board"),
        ("map = '@$.'\ntitle = \"a\\nb\"", "this level's title"),
        ("map = '@$.'\n[[test]]\nstatus = 'playing'", "in:2: Sokoban text cannot hold tests"),
        ("map = '@$.?'", "in:1: unknown glyph"),
    ] {
        check(text, "a.sok", Err(words));
    }
    check("map = '@$.'", "a.slc", Err("a.slc: this format cannot be written"));
}

#[test]
fn a_gravedad_puzzle_plays_the_same_as_toml() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = "nombre Two ways\ndim 4 3\nfichas 0 0 3 0\ndestinos 1 1 3 2\nbloque 2 2\nagujero 0 2\n\
                  paredv 0 1\nparedh 1 1\n";
    fs::write(folder.path().join("a.txt"), puzzle).unwrap();
    for line in ["convert a.txt -o b.toml", "convert b.toml -o c.toml"] {
        let (status, said) = gridmoon(folder.path(), line);
        assert_eq!(status, Some(0), "{said}");
    }
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(text("b.toml"), text("c.toml"));
    for moves in ["u", "rd", "d", "lrurd"] {
        let answer = |file| {
            let said = gridmoon(folder.path(), &format!("run {file} --json --moves {moves}")).1;
            let mut report: serde_json::Value = serde_json::from_str(&said).unwrap();
            report["things"].as_array_mut().unwrap().sort_by_key(ToString::to_string);
            report
        };
        assert_eq!(answer("a.txt"), answer("b.toml"), "{moves}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_round_trip_lists_and_plays_the_same(
        title in "[a'\"\\\\#;é]{0,6}",
        notes in "((#####|#@\\$\\.#|rrUU|'''|\"\"\"|Title: x|Solution|Comment: y|:: z)\n){0,5}",
        row in "[ #]{4}",
        moves in "[udlr]{1,12}",
    ) {
        let folder = tempfile::tempdir().unwrap();
        let level = format!("[[level]]\ntitle = {title:?}\nnotes = {notes:?}\nmap = '''\n#{row}#\n#@$ .#'''\n");
        fs::write(folder.path().join("a.toml"), level.repeat(2)).unwrap();
        for line in ["convert a.toml -o b.sok", "convert b.sok -o c.toml"] {
            let (status, said) = gridmoon(folder.path(), line);
            prop_assert_eq!(status, Some(0), "{}", said);
        }
        for line in ["list --json".to_owned(), format!("run --json --level 2 --moves {moves}")] {
            let answer = |file| gridmoon(folder.path(), &format!("{line} {file}"));
            prop_assert_eq!(answer("a.toml"), answer("c.toml"));
        }
    }
}
