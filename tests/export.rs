//! What `gridmoon export` packs, and what it refuses. The pages themselves are tested in `web/tests/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const LEVEL: &str = "rules = ['sokoban', 'near', 'above', 'mine']\nsolution = 'R'\nmap = '@$.'";

fn workshop() -> TempDir {
    let folder = tempfile::Builder::new().prefix("secret").tempdir().unwrap();
    for (name, text) in [
        ("g/game.toml", "id = 'test'\ntranslations.es = 'es/texts.toml'\n[[pack]]\nfile = 'a.toml'"),
        ("g/a.toml", LEVEL),
        ("g/draft.toml", "[[level]]\nmap = '@$.'\n[[level]]\nmap = '@$-.'\nsolution = 'l'"),
        ("g/es/texts.toml", "a = 'b'"),
        ("g/near.lua", "require('helper')"),
        ("g/helper.lua", "return 1"),
        ("g/unused.lua", ""),
        ("scripts/above.lua", ""),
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
fn only_what_is_used_is_packed_and_no_path_of_the_author() {
    let folder = workshop();
    let mods = "game/helper.lua game/near.lua scripts/above.lua user/mods/mine.lua";
    for (what, expected) in [
        ("g", format!("game/a.toml game/es/texts.toml game/game.toml {mods}")),
        (
            folder.path().join("g/game.toml").to_str().unwrap(),
            format!("game/a.toml game/es/texts.toml game/game.toml {mods}"),
        ),
        ("g/a.toml", format!("game/a.toml game/game.toml {mods}")),
        ("g/draft.toml --level 1", "game/game.toml game/level.toml".into()),
    ] {
        let (status, said) = gridmoon(folder.path(), &format!("export {what} -o out/a.html"));
        assert_eq!(status, 0, "{said}");
        assert_eq!(
            packed_in(&folder.path().join("out/a.html")).into_keys().collect::<Vec<_>>().join(" "),
            expected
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
    assert_eq!(gridmoon(folder.path(), "export g/draft.toml --level 1 -o one.exe").0, 0);
    assert_eq!(gridmoon(folder.path(), "export b.toml -o two.exe --player one.exe").0, 0);
    let [one, two] = ["one.exe", "two.exe"].map(|name| folder.path().join(name));
    assert!(fs::metadata(&one).unwrap().len().abs_diff(fs::metadata(&two).unwrap().len()) < 50);
    let (status, help) = run(&two, folder.path(), "--help");
    assert!(
        status == 0 && help.starts_with("Second") && help.contains("--level") && !help.contains("solve"),
        "{help}"
    );
    assert!(run(&two, folder.path(), "--level 2").1.contains("no level 2"));
}
