//! `gridmoon render`, from its arguments to the file that it writes.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;
use tiny_skia::Pixmap;

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.xsb"), "######\n#@$ .#\n######\n\n#####\n#.$@#\n#####\n").unwrap();
    folder
}

fn render(folder: &TempDir, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
    command.current_dir(folder).args(["render", "a.xsb"]).args(args.split_whitespace()).output().unwrap()
}

fn picture(args: &str) -> Pixmap {
    let folder = folder();
    let output = render(&folder, &format!("-o out.png {args}"));
    assert!(output.status.success(), "{args}: {output:?}");
    Pixmap::load_png(folder.path().join("out.png")).unwrap()
}

#[test]
fn the_picture_has_the_size_asked_for() {
    let cases = [
        ("", (1280, 720)),
        ("--scale 0.5", (640, 360)),
        ("--size 1x1", (1, 1)),
        ("--size 300X500 --scale 2", (300, 500)),
    ];
    for (args, size) in cases {
        let picture = picture(args);
        assert_eq!((picture.width(), picture.height()), size, "{args}");
    }
}

#[test]
fn the_board_follows_the_level_the_moves_and_the_mods() {
    let board = |args: &str| -> Vec<_> {
        let picture = picture(&format!("--size 640x360 {args}"));
        picture.pixels().chunks(640).flat_map(|row| row[320..].to_vec()).collect()
    };
    let start = board("");
    assert!(board("--moves rz") == start);
    for args in ["--moves r", "--level 2", "--mod edible"] {
        assert!(board(args) != start, "{args}");
    }
}

#[test]
fn a_refusal_names_its_cause_and_changes_no_file() {
    let cases = [
        ("-o a.xsb", "only PNG"),
        ("-o taken.png", "taken.png: cannot write"),
        ("-o missing/out.png", "out.png: cannot write"),
        ("-o old.png --level 3", "no level 3"),
        ("-o old.png --size 0x5", "from 1 to 10240"),
        ("-o old.png --size 99999x5", "from 1 to 10240"),
        ("-o old.png --scale NaN", "from 0.25 to 8"),
    ];
    let folder = folder();
    fs::create_dir(folder.path().join("taken.png")).unwrap();
    fs::write(folder.path().join("old.png"), "old").unwrap();
    for (args, cause) in cases {
        let output = render(&folder, args);
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{args}: {output:?}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "{args}");
        assert_eq!(fs::read(folder.path().join("old.png")).unwrap(), b"old", "{args}");
    }
}
