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
fn the_board_alone_has_only_its_games_background_around_it() {
    let folder = folder();
    fs::write(folder.path().join("b.xsb"), "#######\n#@$--.#\n#######\n").unwrap();
    let manifest =
        "id = 'xy'\n[[pack]]\nfile = 'a.xsb'\n[[pack]]\nfile = 'b.xsb'\ntheme.background = '#ff0000'";
    fs::write(folder.path().join("game.toml"), manifest).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
    let args = "render . --level 3 --board --size 400x400 -o out.png";
    let output = command.current_dir(&folder).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let picture = Pixmap::load_png(folder.path().join("out.png")).unwrap();
    for (y, row) in picture.data().chunks(4 * 400).enumerate() {
        let is_background = row.chunks(4).all(|pixel| pixel == [255, 0, 0, 255]);
        match y {
            ..100 | 300.. => assert!(is_background, "row {y}"),
            130..270 => assert!(!is_background, "row {y}"),
            _ => {}
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_changes_no_file() {
    let cases = [
        ("-o a.xsb", "only PNG and GIF"),
        ("-o taken.png", "taken.png: cannot be written"),
        ("-o missing/out.png", "out.png: cannot be written"),
        ("-o new.gif --moves 2001r", "limited to 2000 inputs"),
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

#[test]
fn a_gif_moves_from_the_start_to_the_last_position() {
    let folder = folder();
    assert!(render(&folder, "-o out.gif --size 640x360 --moves rr").status.success());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(fs::File::open(folder.path().join("out.gif")).unwrap()).unwrap();
    let (mut screen, mut shown) = (vec![[0; 4]; 640 * 360], Vec::new());
    for frame in frames.into_iter().map(Result::unwrap) {
        let (left, top, width) = (frame.left as usize, frame.top as usize, frame.width as usize);
        for (at, pixel) in
            frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0)
        {
            screen[(top + at / width) * 640 + left + at % width] = *pixel;
        }
        shown.push(screen.concat());
    }
    // The share of channels that differ by more than the choice of a palette explains.
    let unlike = |frame: &[u8], moves: &str| {
        let still = picture(&format!("--size 640x360 --moves {moves}"));
        frame.iter().zip(still.data()).filter(|(a, b)| a.abs_diff(**b) > 40).count() as f32
            / frame.len() as f32
    };
    let (first, last) = (&shown[0], &shown[shown.len() - 1]);
    assert!(shown.len() > 6 && unlike(first, "rr") > 0.01);
    assert!(unlike(first, "z") < 0.001 && unlike(last, "rr") < 0.001);
}
