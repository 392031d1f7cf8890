//! What `gridmoon export` packs, and what it refuses. The pages themselves are tested in `web/tests/`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use flate2::read::DeflateDecoder;
use tempfile::TempDir;

const LEVEL: &str = "rules = ['sokoban', 'near', 'above', 'mine']\nsolution = 'R'\nmap = '@$.' # secret";
const NOTICES: [&str; 5] =
    ["Lua.org", "Open Font License", "Bitstream", "tiny-skia", "Permission is hereby granted"];

fn workshop() -> TempDir {
    let folder = tempfile::Builder::new().prefix("secret").tempdir().unwrap();
    for (name, text) in [
        (
            "g/game.toml",
            "id = 'test' # secret\nshowpiece = 'show.sok'\ntranslations.es = 'es/texts.toml'\n[[pack]]\nfile = 'a.toml'",
        ),
        ("g/a.toml", LEVEL),
        ("g/draft.toml", "[[level]]\nmap = '@$.'\n[[level]]\nmap = '@$-.'\nsolution = 'l'"),
        ("g/es/texts.toml", "a = 'b' # secret"),
        ("g/show.sok", ":: secret\n#####\n#@$.#\n#####\nSolution\nR"),
        ("g/near.lua", "require('helper') -- secret"),
        ("g/helper.lua", "-- secret\nreturn 1"),
        ("g/unused.lua", ""),
        ("scripts/above.lua", "-- A rule.\n\n--[[ secret ]]"),
        ("data/gridmoon/mods/mine.lua", ""),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The exit status, and all that was printed.
fn run(program: &Path, folder: &Path, line: &str) -> (i32, String) {
    let mut command = Command::new(program);
    command.args(line.split(' ')).current_dir(folder).env("XDG_DATA_HOME", folder.join("data"));
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn gridmoon(folder: &Path, line: &str) -> (i32, String) {
    run(env!("CARGO_BIN_EXE_gridmoon").as_ref(), folder, line)
}

#[cfg(target_os = "linux")]
fn packed_in(page: &Path) -> std::collections::BTreeMap<String, Vec<u8>> {
    use base64::Engine;
    let page = fs::read_to_string(page).unwrap();
    assert!(!page.contains("secret"));
    let text = page.split("<script id=\"game\"").nth(1).unwrap().split(['<', '>']).nth(1).unwrap();
    let (packed, mut plain) = (base64::engine::general_purpose::STANDARD.decode(text).unwrap(), Vec::new());
    std::io::copy(&mut flate2::read::GzDecoder::new(&packed[1..]), &mut plain).unwrap();
    assert!(!String::from_utf8_lossy(&plain).contains("secret"));
    postcard::from_bytes(&plain).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn only_what_is_used_is_packed_and_no_path_or_comment_of_the_author() {
    let folder = workshop();
    let mods = "game/helper.lua game/near.lua scripts/above.lua user/mods/mine.lua";
    let whole_game = format!("game/a.toml game/es/texts.toml game/game.toml {mods}")
        .replace(" scripts/", " game/show.sok scripts/");
    for (what, expected) in [
        ("g", whole_game.clone()),
        (folder.path().join("g/game.toml").to_str().unwrap(), whole_game),
        ("g/a.toml", format!("game/a.toml game/game.toml {mods}")),
        ("g/draft.toml --level 1", "game/game.toml game/level.toml".into()),
    ] {
        let (status, said) = gridmoon(folder.path(), &format!("export {what} -o out/a.html"));
        assert_eq!(status, 0, "{said}");
        assert_eq!(
            packed_in(&folder.path().join("out/a.html")).into_keys().collect::<Vec<_>>().join(" "),
            format!("fallback.ttf {expected}")
        );
    }
}

#[test]
fn nothing_is_written_when_something_is_amiss() {
    let folder = workshop();
    for (line, status, cause) in [
        ("g/draft.toml -o out.html", 1, "draft.toml:5"),
        ("g/none.toml -o out.html", 2, "no such file"),
        ("g/draft.toml --level 3 -o out.html", 2, "no level 3"),
        ("g/draft.toml --level 1 -o out --player g/a.toml", 2, "not a Gridmoon binary"),
        ("g/draft.toml --level 1 -o out.html --player g/a.toml", 2, "a page needs none"),
        ("g/draft.toml --level 1 -o g/draft.toml", 2, "made from this file"),
    ] {
        let (got, said) = gridmoon(folder.path(), &format!("export {line}"));
        assert!(got == status && said.contains(cause), "{line}: {got} {said}");
        assert!(!folder.path().join("out").exists() && !folder.path().join("out.html").exists());
    }
}

#[test]
fn a_program_is_its_game_alone_even_when_made_from_another() {
    let folder = workshop();
    fs::write(folder.path().join("b.toml"), "title = 'Second'\nmap = '@$.'").unwrap();
    let [one, two] = ["one", "two"].map(|name| format!("{name}{EXE_SUFFIX}"));
    assert_eq!(gridmoon(folder.path(), &format!("export g/draft.toml --level 1 -o {one}")).0, 0);
    assert_eq!(gridmoon(folder.path(), &format!("export b.toml -o {two} --player {one}")).0, 0);
    let [one, two] = [one, two].map(|name| folder.path().join(name));
    assert!(fs::metadata(&one).unwrap().len().abs_diff(fs::metadata(&two).unwrap().len()) < 50);
    let (status, help) = run(&two, folder.path(), "--help");
    assert!(
        status == 0 && help.starts_with("Second") && help.contains("--level") && !help.contains("solve"),
        "{help}"
    );
    assert!(run(&two, folder.path(), "--level 2").1.contains("no level 2"));
}

#[test]
fn a_zip_file_holds_the_page_and_the_page_its_licences() {
    let folder = workshop();
    for name in ["a.html", "a.zip"] {
        assert_eq!(gridmoon(folder.path(), &format!("export g/draft.toml --level 1 -o {name}")).0, 0);
    }
    let zip = rawzip::ZipArchive::from_slice(fs::read(folder.path().join("a.zip")).unwrap()).unwrap();
    let listed = zip.entries().next_entry().unwrap().unwrap();
    assert_eq!(listed.file_path().as_ref(), b"index.html");
    let entry = zip.get_entry(listed.wayfinder()).unwrap();
    let page = io::read_to_string(entry.verifying_reader(DeflateDecoder::new(entry.data()))).unwrap();
    assert!(page == fs::read_to_string(folder.path().join("a.html")).unwrap());
    assert!(page.len() < 4_000_000, "{} bytes", page.len());
    assert_eq!(NOTICES.map(|notice| page.contains(notice)), [true; NOTICES.len()]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_promises_something_else_gets_no_linux_program() {
    let folder = workshop();
    for (name, cause) in [("a.exe", "not a Windows binary"), ("a.tar.gz", "cannot be a `.gz` file")] {
        let (status, said) = gridmoon(folder.path(), &format!("export g -o {name}"));
        assert!(status == 2 && said.contains(cause) && !folder.path().join(name).exists(), "{said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_changed_program_plays_its_game_or_says_that_it_is_gone() {
    let folder = workshop();
    assert_eq!(gridmoon(folder.path(), "export g -o game").0, 0);
    let path = folder.path().join("game");
    let (status, notices) = run(&path, folder.path(), "--licenses");
    assert_eq!((status, NOTICES.map(|notice| notices.contains(notice))), (0, [true; NOTICES.len()]));

    let (plain, whole) = (fs::read(env!("CARGO_BIN_EXE_gridmoon")).unwrap(), fs::read(&path).unwrap());
    let (mark, tail) = (24, 32);
    let mut damaged = whole.clone();
    damaged[whole.len() - tail - 40] ^= 0xff;
    let (plays, is_gone) =
        ((0, "Usage: game [OPTIONS]\n"), (2, "the game in this program is missing or damaged"));
    for (case, bytes, (status, words)) in [
        ("signed", [&whole[..], &[7; 5000]].concat(), plays),
        ("cut after the game", whole[..whole.len() - tail].to_vec(), plays),
        ("in the layout of release 2", [&plain, &whole[plain.len() + mark..]].concat(), plays),
        ("cut within the game", whole[..whole.len() - tail - 1].to_vec(), is_gone),
        ("cut after the first mark", whole[..plain.len() + mark].to_vec(), is_gone),
        ("stripped", whole[..plain.len()].to_vec(), is_gone),
        ("damaged", damaged, is_gone),
    ] {
        // Another process writes it, since a file that a test thread's child inherits open for writing cannot be run.
        fs::write(folder.path().join("changed"), bytes).unwrap();
        assert_eq!(run("cp".as_ref(), folder.path(), "changed game").0, 0);
        let (got, said) = run(&path, folder.path(), "--help");
        assert!(got == status && said.contains(words), "{case}: {got} {said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_built_in_game_and_the_demos_pass_their_checks_without_comments() {
    let folder = workshop();
    for game in ["levels", "demos/sidestep"] {
        let game = Path::new(env!("CARGO_MANIFEST_DIR")).join(game);
        assert_eq!(gridmoon(folder.path(), &format!("export {} -o a.html", game.display())).0, 0);
        let unpacked = TempDir::new().unwrap();
        for (name, bytes) in packed_in(&folder.path().join("a.html")) {
            let path = unpacked.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let check = |game: &Path| gridmoon(game, "check . --json");
        assert_eq!(check(&unpacked.path().join("game")), (0, check(&game).1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_page_has_the_used_glyphs_of_a_font_or_is_refused() {
    let folder = workshop();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join("g").join(name), bytes).unwrap();
    let manifest = "id = 'test'\nlanguage = 'ar'\ntitle = 'قمر'\ntranslations.ar = { interface = 'ar.ftl', font = 'a.ttf' }";
    write("game.toml", format!("{manifest}\n[[pack]]\nfile = 'a.toml'").as_bytes());
    write("a.ttf", dejavu::sans::bold());
    write("ar.ftl", "# secret 秘\nquit = خروج".as_bytes());
    assert_eq!(gridmoon(folder.path(), "export g -o a.html").0, 0);
    let packed = packed_in(&folder.path().join("a.html"));
    assert!(packed["game/a.ttf"].len() < dejavu::sans::bold().len() / 4);

    write("ar.ftl", "quit = خروج\non = 入".as_bytes());
    write("a.toml", format!("notes = \"\"\"\nA\n箱\"\"\"\n{LEVEL}").as_bytes());
    write("helper.lua", b"\nreturn '\\u{65e5}'");
    let (status, said) = gridmoon(folder.path(), "export g -o b.html");
    assert_eq!((status, folder.path().join("b.html").exists()), (2, false), "{said}");
    for place in
        ["ar.ftl:2: no font has 入", "a.toml:3: no font has 箱", "helper.lua:2: no font has 日 (U+65E5)"]
    {
        assert!(said.contains(place), "{said}");
    }
}

#[test]
fn the_listed_texts_are_a_valid_translation() {
    let folder = workshop();
    let write = |name: &str, text: &str| fs::write(folder.path().join("g").join(name), text).unwrap();
    write(
        "game.toml",
        "id = 'test'\ntranslations.fr = { interface = 'fr.ftl', texts = 'fr.toml' }\n[[pack]]\nfile = 'a.toml'",
    );
    let (messages, texts) = (gridmoon(folder.path(), "texts").1, gridmoon(folder.path(), "texts --mods").1);
    assert!(messages.contains("\nquit = Quit\n") && texts.contains("\"The player fell off the edge\" = "));
    write("fr.ftl", &messages);
    write("fr.toml", &texts);
    assert_eq!(gridmoon(folder.path(), "check g").0, 0);
    write("fr.ftl", "on = Oui\nqiut = Quitter");
    let (status, said) = gridmoon(folder.path(), "check g");
    assert!(status == 1 && said.contains("fr.ftl:2: the interface has no message `qiut`"), "{said}");
}
