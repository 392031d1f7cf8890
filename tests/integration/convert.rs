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
fn empty_rows_and_other_walls_convert() {
    check("map = '''\n##\n\n#@$.#'''", "a.sok", Ok("##\n-\n#@$.#\n"));
    check("map = '''\n@$\n\n.#'''", "a.sok", Err("in:3: Sokoban text cannot hold an empty row"));
    check("WWWWW\nW@$.W\nWWWWW", "a.sok", Ok("#####\n#@$.#\n#####\n"));
    check("W@$.W", "a.toml", Ok("map = '''\nW@$.W\n'''\n\n[legend]\nW = \"wall\"\n"));
}

#[test]
fn control_characters_are_never_written_raw() {
    let text = "A\u{1b}[2J\u{9b}\\\n@$.";
    check(text, "a.sok", Ok("@$.\nTitle: A\\u{1b}[2J\\u{9b}\\\n"));
    check(text, "a.toml", Ok("title = \"A\\u001B[2J\\u009B\\\\\"\nmap = '''\n@$.\n'''\n"));
}

#[test]
fn skip_leaves_out_and_names_what_cannot_be_converted() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "level = [{ map = '$.' }, { map = '@$.' }, { title = 'Icy', map = '@$~.', rules = ['sokoban', 'ice'] }]";
    fs::write(folder.path().join("a.toml"), pack).unwrap();
    let written = || fs::read_to_string(folder.path().join("b.sok")).ok();
    for (options, words) in
        [("", "leave out level 1 with --skip"), (" --skip --level 3", "nothing was written")]
    {
        let (status, said) = gridmoon(folder.path(), &format!("convert a.toml -o b.sok{options}"));
        assert!(status == Some(2) && said.contains(words) && written().is_none(), "{said}");
    }
    let (status, said) = gridmoon(folder.path(), "convert a.toml -o b.sok --skip");
    assert_eq!((status, written().as_deref()), (Some(0), Some("@$.\n")), "{said}");
    for words in
        ["level 1 is left out: a.toml:1", "level 3 (Icy) is left out", "1 level to b.sok, and left out 2"]
    {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn text_is_written_only_once_its_encoding_is_known() {
    let folder = tempfile::tempdir().unwrap();
    // The second byte of this character is a backslash.
    let old = b"title = \"\x95\x5c\"\r\nmap = '@$.'\r\n";
    fs::write(folder.path().join("a.toml"), old).unwrap();
    fs::write(folder.path().join("b.toml"), b"title = 'A\xf1o'\nmap = '@$.'").unwrap();
    for line in
        ["convert b.toml -o c.sok", "convert b.toml -o c.sok --skip", "solve b.toml --write", "list a.toml"]
    {
        let (status, said) = gridmoon(folder.path(), line);
        assert!(status == Some(2) && said.contains("--encoding"), "{line}: {said}");
    }
    assert!(!folder.path().join("c.sok").exists());
    for line in ["convert a.toml -o c.sok", "check a.toml", "run a.toml", "solve a.toml --write"] {
        let (status, said) = gridmoon(folder.path(), &format!("{line} --encoding sjis"));
        assert!(status == Some(0) && !said.contains("warning"), "{line}: {said}");
    }
    let bytes = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(bytes("c.sok"), "Collection: 表\n\n@$.\nTitle: 表\n".as_bytes());
    assert_eq!(bytes("a.toml"), [&old[..], b"solution = \"R\"\r\npar = 1\r\n"].concat());
    assert!(gridmoon(folder.path(), "list a.toml --encoding klingon").1.contains("WHATWG"));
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
