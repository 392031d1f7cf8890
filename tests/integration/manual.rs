//! The examples of the manual work as written.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The fenced blocks of a page, each with its language.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(language, code)| (language.to_owned(), code.to_owned())).collect()
}

fn gridmoon(folder: &Path, line: &str, example: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_gridmoon"))
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{example}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Whether `check --json` has run any of a file's `solutions` or `tests`.
fn has_run(report: &str, what: &str) -> bool {
    report.lines().any(|line| serde_json::from_str::<Value>(line).unwrap()[what].as_u64() > Some(0))
}

/// A block of the tutorial names its file in its first line.
fn file_name(code: &str) -> &str {
    code.lines().next().unwrap().trim_start_matches(['#', '-', ' '])
}

/// The blocks are saved in turn, as a reader would. The first is a mod, which runs once the level is there.
#[test]
fn the_tutorial_works_at_every_step() {
    let (folder, mut report) = (tempfile::tempdir().unwrap(), String::new());
    for (_, code) in blocks("docs/tutorial.md") {
        fs::write(folder.path().join(file_name(&code)), &code).unwrap();
        if !folder.path().join("springs.toml").exists() {
            continue;
        }
        gridmoon(folder.path(), "render springs.toml --moves rrr -o step.png --size 320x180", &code);
        report = gridmoon(folder.path(), "check springs.toml --json", &code);
    }
    assert!(report.contains(r#""solutions":1"#) && report.contains(r#""tests":1"#), "{report}");
}

/// The first step is won in four pushes. The second has the reader push once, and each save replays that.
#[test]
fn the_tutorial_is_won_only_when_its_reader_pushes_on() {
    let (folder, mut won) = (tempfile::tempdir().unwrap(), Vec::new());
    for (_, code) in blocks("docs/tutorial.md") {
        fs::write(folder.path().join(file_name(&code)), &code).unwrap();
        if !folder.path().join("springs.toml").exists() {
            continue;
        }
        won.push(["r", "rrr", "rrrr"].map(|moves| {
            gridmoon(folder.path(), &format!("run springs.toml --json --moves {moves}"), &code)
                .contains(r#""won""#)
        }));
    }
    assert_eq!(won, [[[false, false, true], [false; 3]].as_slice(), &[[false, true, true]; 5]].concat());
}

#[test]
fn every_recipe_passes_its_own_check() {
    let folder = tempfile::tempdir().unwrap();
    let blocks = ["docs/cookbook.md", "docs/reference/patterns.md"].map(blocks).concat();
    assert!(blocks.iter().filter(|(_, code)| code.contains("\nrule(")).count() >= 12);
    for pair in blocks.chunks(2) {
        pair.iter().for_each(|(_, code)| fs::write(folder.path().join(file_name(code)), code).unwrap());
        let (lua, level) = (&pair[0].1, file_name(&pair[1].1));
        let report = gridmoon(folder.path(), &format!("check {level} --json"), lua);
        assert!(report.lines().all(|level| level.contains(r#""warnings":[]"#)), "{report}");
        assert!(has_run(&report, "solutions") || has_run(&report, "tests"), "{report}");
    }
}

#[test]
fn the_commands_of_the_guide_for_authors_end_in_a_page() {
    let home = tempfile::tempdir().unwrap();
    let mut folder = home.path().to_owned();
    for (language, code) in blocks("docs/authors.md") {
        if language == "toml" {
            let pack = folder.join("levels.toml");
            fs::write(&pack, fs::read_to_string(&pack).unwrap() + &code).unwrap();
            continue;
        }
        for line in code.lines() {
            match line.split_once(' ').unwrap() {
                ("cd", name) => folder.push(name),
                // It opens the window.
                (_, "levels.toml") => {}
                (_, line) => {
                    drop(gridmoon(&folder, &line.replace("--time 20", "--work 3000 --seed 1"), line))
                }
            }
        }
    }
    assert!(folder.join("hop.html").exists());
}

#[test]
fn every_link_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["", "benches", "docs", "docs/reference"]
        .into_iter()
        .flat_map(|folder| root.join(folder).read_dir().unwrap());
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|sign: char| !sign.is_alphanumeric() && sign != '-', "")
    };
    for page in
        files.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref()))
    {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = fs::read(target).is_ok_and(|bytes| {
                let text = String::from_utf8_lossy(&bytes);
                wanted.is_empty() || text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            });
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_demo_passes_its_check() {
    let demos = Path::new(env!("CARGO_MANIFEST_DIR")).join("demos");
    for entry in fs::read_dir(&demos).unwrap() {
        // A mod here is checked through the level file of its name.
        let path = entry.unwrap().path();
        let levels = if path.extension().is_some_and(|it| it == "lua") {
            path.with_extension("toml")
        } else {
            path.clone()
        };
        assert!(levels.exists(), "{} has no levels", path.display());
        if path == levels {
            let name = path.file_name().unwrap().to_str().unwrap();
            gridmoon(&demos, &format!("check {name}"), name);
        }
    }
}

#[test]
fn every_lua_example_loads_plays_and_draws() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.xsb"), "#######\n#@$  .#\n#######\n").unwrap();
    let examples: Vec<_> = ["README.md", "docs/reference/api.md", "docs/reference/solver.md"]
        .iter()
        .flat_map(|page| blocks(page))
        .filter(|(language, _)| language == "lua")
        .collect();
    assert!(examples.len() >= 4);
    for (_, code) in examples {
        fs::write(folder.path().join("example.lua"), &code).unwrap();
        gridmoon(folder.path(), "render a.xsb --mod example.lua --moves rrlx -o a.png --size 320x180", &code);
    }
}

#[test]
fn every_bundled_mod_has_a_passing_demo_and_a_line_in_the_manual() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/reference/mods.md")).unwrap();
    for entry in fs::read_dir(root.join("scripts")).unwrap() {
        let Some(name) = entry.unwrap().file_name().to_str().unwrap().strip_suffix(".lua").map(str::to_owned)
        else {
            continue;
        };
        let report = gridmoon(root, &format!("check demos/{name}.toml --json"), &name);
        assert!(has_run(&report, "tests"), "{name} has no tests");
        let overview = page.split("\n## ").next().unwrap();
        assert!(overview.contains(&format!("| `{name}` |")), "{name} is not in docs/reference/mods.md");
    }
}

#[test]
fn the_second_tutorial_ends_in_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("hop");
    gridmoon(folder.path(), "new --game hop", "");
    for (_, code) in blocks("docs/first-game.md").iter().filter(|(language, _)| language == "toml") {
        fs::write(game.join(file_name(code)), code).unwrap();
        gridmoon(&game, "check .", code);
    }
    gridmoon(&game, "solve attic.toml --write", "");
    assert!(gridmoon(&game, "export . -o hop.html", "").contains("4 levels"));
}
