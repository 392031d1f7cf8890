//! Commands that write a file never replace an input, and back up what they do replace.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const ROOM: &str = "#######\n#@ $ .#\n#     #\n#######\n\nSolution\nrRR\n";
const GENERATE: &str = "generate a.sok --work 200 --count 1 --threads 1";

/// A folder to run commands in, which holds the data folder too.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [("a.sok", ROOM)].iter().chain(files) {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Expects a command's status, and gives all that it printed.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
        command.args(line.split(' ')).current_dir(&self.0).env("XDG_DATA_HOME", self.path("data"));
        let output = command.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {said}");
        said
    }

    /// Expects a command to refuse an output, with some words, and to leave a file as it is.
    #[track_caller]
    fn refuses(&self, command: &str, output: &str, file: &str, words: &str) {
        let before = self.read(file);
        let said = self.run(&format!("{command} -o {output}"), 2);
        assert!(said.contains(words) && self.read(file) == before, "{command} -o {output}: {said}");
    }
}

/// The content of the backup that a command has named.
#[track_caller]
fn backup(said: &str) -> String {
    let path = said.lines().find_map(|line| line.split_once(" is kept as ")).expect(said).1;
    assert!(path.contains("backups"), "{said}");
    fs::read_to_string(path).unwrap()
}

/// Each command that takes `-o`, and a name that it accepts.
const WRITERS: [(&str, &str); 5] = [
    ("convert a.sok", "out.toml"),
    (GENERATE, "out.toml"),
    ("render a.sok --size 64x64", "out.png"),
    ("export a.sok", "out.html"),
    ("solutions export", "out.sok"),
];

#[test]
fn what_is_replaced_is_backed_up_and_a_read_only_file_is_refused() {
    for (command, output) in WRITERS {
        let folder = Folder::with(&[(output, "a week of work")]);
        folder.run("solutions import a.sok", 0);
        let line = format!("{command} -o {output}");
        assert_eq!(backup(&folder.run(&line, 0)), "a week of work", "{line}");

        let mut permissions = fs::metadata(folder.path(output)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(output), permissions).unwrap();
        folder.refuses(command, output, output, "read-only");
    }
}

#[test]
fn an_earlier_export_or_the_same_content_is_not_backed_up() {
    let folder = Folder::with(&[("b.sok", "#@$.#")]);
    for line in [
        "export a.sok -o a.html",
        "export b.sok -o a.html",
        "convert a.sok -o a.toml",
        "convert a.sok -o a.toml",
    ] {
        assert!(!folder.run(line, 0).contains("kept"), "{line}");
    }
}

#[test]
fn no_input_is_replaced_under_any_name() {
    let folder = Folder::with(&[
        ("g/game.toml", "id = 'test'\ntranslations.es = 'es.toml'\n[[pack]]\nfile = 'p.toml'"),
        ("g/es.toml", "Hall = 'Sala'"),
        ("g/p.toml", "rules = ['sokoban', 'm.lua']\nmap = '#@$.#'"),
        ("g/m.lua", "require('kit')"),
        ("g/kit.lua", "return {}"),
        ("room", ROOM),
        ("moves.txt", "r"),
        ("player", "a binary"),
    ]);
    folder.run("solutions import a.sok", 0);
    let mods = ["g/p.toml", "g/m.lua", "g/kit.lua"];
    let cases: [(_, _, &[&str]); 8] = [
        ("convert g/p.toml", "toml", &mods),
        ("generate g/p.toml --time 600", "toml", &mods),
        ("render g/p.toml", "gif", &mods),
        ("render a.sok --moves-file moves.txt", "png", &["moves.txt"]),
        ("export g", "html", &mods),
        ("export g --level 1", "html", &["g/game.toml", "g/es.toml"]),
        ("export g --player player", "bin", &["player"]),
        ("solutions export", "sok", &["data/gridmoon/progress.sqlite"]),
    ];
    for (command, extension, inputs) in cases {
        for input in inputs {
            let link = format!("g/link.{extension}");
            fs::hard_link(folder.path(input), folder.path(&link)).unwrap();
            folder.refuses(command, &link, input, "made from this file");
            fs::remove_file(folder.path(&link)).unwrap();
            #[cfg(unix)]
            {
                std::os::unix::fs::symlink(folder.path(input), folder.path(&link)).unwrap();
                folder.refuses(command, &link, input, "made from this file");
                fs::remove_file(folder.path(&link)).unwrap();
            }
        }
    }
    folder.refuses("export room", "new/../room", "room", "made from this file");
}

#[test]
fn nothing_is_replaced_if_the_backup_fails() {
    let folder = Folder::with(&[("out.toml", "mine"), ("data/gridmoon/backups", "not a folder")]);
    folder.refuses("convert a.sok", "out.toml", "out.toml", "cannot be backed up");
}

#[test]
fn storing_solutions_backs_up_the_file_and_names_those_that_it_removes() {
    let level = "map = '#@-$-.#'\nsolution = ['rlrR', 'rlrRR']\n";
    for line in ["solve a.toml --write", "solve a.toml --write --json", "optimize a.toml --write"] {
        let folder = Folder::with(&[("a.toml", level)]);
        let said = folder.run(line, 0);
        assert!(said.contains("a.toml:2: this solution no longer wins"), "{said}");
        assert_eq!(backup(&said), level);
    }
}

#[test]
fn a_par_that_holds_for_one_seed_is_stored_with_it() {
    let gust = "kind('vent', { glyph = 'm' })\n\
        on('moved', { thing = 'box', onto = 'vent' }, function(move) move.to:find('vent'):remove() math.random(4) end)";
    let windy = "rules = ['sokoban', 'gust.lua']\nmap = '#@$m.#'\n";
    for (level, seeds) in [
        (windy, &["seed = 0"][..]),
        (&format!("seed = 7\n{windy}"), &["seed = 7"]),
        ("rules = ['sokoban', 'shuffle']\nmap = '''\n@----\n-$-$-\n-----\n-.-.-\n'''", &["seed = 0"]),
        ("map = '#@$-.#'", &[]),
    ] {
        let folder = Folder::with(&[("a.toml", level), ("gust.lua", gust)]);
        folder.run("solve a.toml --write", 0);
        let text = String::from_utf8(folder.read("a.toml")).unwrap();
        assert_eq!(text.lines().filter(|line| line.starts_with("seed")).collect::<Vec<_>>(), seeds, "{text}");
    }
}

#[test]
fn an_import_into_a_locked_database_fails() {
    let folder = Folder::with(&[("b.sok", "#@$.#\nSolution\nR")]);
    folder.run("solutions import a.sok", 0);
    let other = rusqlite::Connection::open(folder.path("data/gridmoon/progress.sqlite")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let said = folder.run("solutions import b.sok", 2);
    assert!(said.contains("locked") && !said.contains("took"), "{said}");
}
