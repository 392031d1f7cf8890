//! PuzzleScript games on the command line, opened as they are and converted.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Has a player of two parts, two backgrounds, a short row, `wall` as a property, and `-` and `_` as glyphs.
const HATS: &str = include_str!("hats.txt");

/// A folder with a source in `game.txt`.
struct Folder(TempDir);

impl Folder {
    fn new(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.txt"), source).unwrap();
        Self(folder)
    }

    /// Runs a command line that must end with `status`. Returns its standard output and its standard error.
    #[track_caller]
    fn run(&self, status: i32, line: &str) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
        command.args(line.split(' ')).current_dir(&self.0).env("XDG_DATA_HOME", self.0.path().join("data"));
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {out}{errors}");
        (out, errors)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_converted_game_keeps_names_and_comments_and_passes_check() {
    let folder = Folder::new(HATS);
    folder.run(0, "convert game.txt -o out");
    assert_eq!(folder.read("out/levels.toml"), include_str!("levels.snapshot"));
    let rules = folder.read("out/rules.lua");
    assert_eq!(&rules[rules.find("-- LEGEND").unwrap()..], include_str!("rules.snapshot"));
    assert_eq!(folder.run(0, "check out").1, "");
}

#[test]
fn opened_and_converted_games_play_the_same() {
    let folder = Folder::new(HATS);
    folder.run(0, "convert game.txt -o out");
    folder.run(0, "convert game.txt -o pack.toml");
    for (options, expected) in [
        // The body without a hat stays where it is.
        ("--moves rr", "a..P#\nab...\nwon after 2 moves"),
        ("--moves l", "aP.f#\nab...\nplaying after 0 moves"),
        ("--level 2 --moves r", "ccPb#\nwon after 1 move"),
    ] {
        for file in ["game.txt", "out/levels.toml", "pack.toml"] {
            let (board, _) = folder.run(0, &format!("run {file} {options}"));
            assert!(board.starts_with(expected), "{file} {options}: {board}");
        }
    }
}

#[test]
fn errors_and_traces_name_the_lines_of_the_source() {
    let (trace, _) = Folder::new(HATS).run(0, "run game.txt --moves rr --trace");
    assert!(trace.contains("game.txt:51"), "{trace}");
    let folder = Folder::new(&HATS.replace("| Wall ]", "| Wal ]"));
    for line in ["run game.txt", "convert game.txt -o out"] {
        let (_, errors) = folder.run(2, line);
        assert!(errors.contains("game.txt:49: ") && errors.contains("49 | [ > Body | Wal ]"), "{errors}");
    }
    assert!(!folder.0.path().join("out").exists());
}

#[test]
fn a_folder_is_written_whole_or_not_at_all_and_with_backups() {
    let folder = Folder::new(HATS);
    let out = folder.0.path().join("out");
    fs::create_dir_all(out.join("game.toml")).unwrap();
    fs::write(out.join("rules.lua"), "-- Mine").unwrap();
    folder.run(2, "convert game.txt -o out");
    assert_eq!(folder.read("out/rules.lua"), "-- Mine");
    fs::remove_dir(out.join("game.toml")).unwrap();
    folder.run(2, "convert game.txt -o out --level 1");
    let (said, _) = folder.run(0, "convert game.txt -o out");
    let (_, backup) = said.lines().next().unwrap().split_once(" is kept as ").unwrap();
    assert_eq!(folder.read(backup), "-- Mine");
}

#[test]
fn more_rules_load_than_the_usual_budget_pays_for() {
    let rules = "RULES\n".to_owned() + &"up [ Rock Floor ] -> [ Rock ]\n".repeat(6000);
    let (board, _) = Folder::new(&HATS.replace("RULES\n", &rules)).run(0, "run game.txt --moves r");
    assert!(board.starts_with("a.Pf#"), "{board}");
}

#[test]
fn what_cannot_be_done_with_a_source_is_said() {
    let (_, errors) = Folder::new(HATS).run(2, "mods game.txt");
    assert!(errors.contains("a PuzzleScript game, not a mod"), "{errors}");
    let (start, _) = HATS.split_once("LEVELS").unwrap();
    let (_, errors) = Folder::new(&format!("{start}LEVELS\nmessage The end\n")).run(2, "list game.txt");
    assert!(errors.contains("the game has no map"), "{errors}");
}

#[test]
fn bundled_mods_act_on_a_converted_game_or_say_that_they_cannot() {
    let folder = Folder::new(
        "OBJECTS\nBackground\nblack\nPlayer P\nred\nCrate C\nbrown\nLEGEND\n. = Background\nSOUNDS\n\
         COLLISIONLAYERS\nBackground\nPlayer, Crate\nRULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\n\
         WINCONDITIONS\nno Crate\nLEVELS\nPC....\n",
    );
    folder.run(0, "convert game.txt -o out");
    let levels = folder.read("out/levels.toml").replace("PC....", "PC~~..");
    fs::write(folder.0.path().join("out/levels.toml"), levels).unwrap();
    let (board, _) = folder.run(0, "run out/levels.toml --mod ice --moves r");
    assert!(board.starts_with(".P~~C.\nplaying after 1 move and 1 push"), "{board}");
    let (_, warnings) = folder.run(0, "check out/levels.toml --mod ice --mod wrap");
    assert!(warnings.contains("`wrap` does not work") && !warnings.contains("`ice`"), "{warnings}");
}
