use std::fs;
use std::path::Path;

use super::database::FILE;
use super::*;
use crate::game::testing::{game, play};
use crate::level::{Level, Pack, moves};
use crate::rules::ModFiles;

const HALL: &str = "#@ $ .#";

fn hall(title: &str, map: &str) -> LevelKey {
    LevelKey::new("a.toml".into(), &Level { title: title.into(), ..Level::bare(map, &["sokoban"]) }, 0)
}

fn saved(inputs: &str) -> SavedPlay {
    let mut game = game(HALL, &["sokoban"]);
    play(&mut game, inputs).unwrap();
    SavedPlay { seed: u64::MAX, hinted: false, log: game.log() }
}

fn win(solution: &str, hinted: bool) -> Best {
    Best { solution: solution.into(), moves: solution.len(), pushes: 2, seed: 0, hinted }
}

fn level(name: &str, text: &str) -> Level {
    Pack::parse(Path::new(name), text.as_bytes()).unwrap().levels.remove(0)
}

#[test]
fn a_history_survives_as_text() {
    let mut game = crate::game::Game::new(
        &level("a.txt", "dim 3 3\nmovuna\nestudio\nfichas 0 0 1 1"),
        &ModFiles::bundled_only(),
    )
    .unwrap();
    play(&mut game, "r[1]d!").unwrap();
    game.play_group(&moves::parse("d[1]ul").unwrap()).unwrap();
    game.play_group(&moves::parse("r[0]r").unwrap()).unwrap();
    play(&mut game, "z").unwrap();
    let text = history::write(&game.log());
    assert_eq!(text, "[0]r[1]d![0]d+[1]u+l|+[0]r[1]r|[1]");
    assert_eq!(history::read(&text), Some(game.log()));
    assert_eq!([history::read("r|"), history::read("q||"), history::read("z||")], [None, None, None]);
}

#[test]
fn a_play_is_found_again_after_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    Store::open(folder.path()).keep_play(&hall("Hall", HALL), &saved("rrz"));
    for (key, found) in [
        (hall("Hall", HALL), true),
        (hall("Hall", "#@  $ .#"), true),
        (hall("Renamed", HALL), true),
        (LevelKey { has_twin: true, ..hall("Twin", HALL) }, false),
        (hall("Other", "@$."), false),
    ] {
        assert_eq!(Store::open(folder.path()).play(&key), found.then(|| saved("rrz")), "{key:?}");
    }
}

#[test]
fn two_windows_keep_both_their_plays() {
    let (folder, key) = (tempfile::tempdir().unwrap(), hall("Hall", HALL));
    let (mut one, mut other) = (Store::open(folder.path()), Store::open(folder.path()));
    one.keep_play(&key, &saved("r"));
    one.keep_play(&key, &saved("rr"));
    other.keep_play(&key, &saved("rl"));
    for _ in 0..2 {
        let mut third = Store::open(folder.path());
        let both = third.play(&key).unwrap();
        assert_eq!(history::write(&both.log), "rr!rl||");
        third.keep_play(&key, &both);
    }
}

#[test]
fn bests_only_improve_and_must_replay() {
    let folder = tempfile::tempdir().unwrap();
    let (mut store, files, level) =
        (Store::open(folder.path()), ModFiles::bundled_only(), Level::bare(HALL, &["sokoban"]));
    let mut after = |win: Best| {
        store.keep_win(&level, &files, &win);
        store.bests(&level, &files).map(|bests| bests.by_moves)
    };
    assert_eq!(after(win("rR", false)), None);
    assert_eq!(after(win("rRR", true)), Some(win("rRR", true)));
    assert_eq!(after(win("rlrlrRR", false)), Some(win("rlrlrRR", false)));
    assert_eq!(after(win("rlrRR", false)), Some(win("rlrRR", false)));
    assert_eq!(after(win("rlrlrRR", false)), Some(win("rlrRR", false)));
}

#[test]
fn a_puzzle_has_one_key_in_any_format() {
    let key = |name, text| puzzle_key(&level(name, text));
    let classic = key("a.xsb", "  ####\n  #@$.#\n   ####\n");
    assert_eq!(key("b.sok", "Title\n_4#_|_#pb.#|--4#"), classic);
    assert_eq!(key("c.toml", "title = 'x'\nlegend.I = 'box'\nmap = '''\n####\n#@$.#\n-####'''"), classic);
    assert_ne!(key("a.xsb", "####\n#@$.#\n#####\n"), classic);
    let with = |rules: &str| puzzle_key(&level("a.toml", &format!("{rules}\nmap = '@$.'")));
    assert_eq!(with("rules = ['ice', 'sokoban']"), with("rules = ['sokoban', 'scripts/ice.lua']"));
    assert_ne!(with("rules = ['ice', 'sokoban']"), with(""));
    assert_ne!(with("options.ice.everywhere = true"), with(""));
}

#[test]
fn a_damaged_database_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    for number in 1..=2 {
        fs::write(folder.path().join(FILE), format!("rubbish {number}").repeat(100)).unwrap();
        let mut store = Store::open(folder.path());
        let Some(Trouble::SetAside(aside)) = store.take_trouble() else { panic!("{store:?}") };
        assert_eq!(fs::read_to_string(aside).unwrap(), format!("rubbish {number}").repeat(100));
        store.set_setting("a", "b");
        assert_eq!(Store::open(folder.path()).setting("a").as_deref(), Some("b"));
    }
}

#[test]
fn a_newer_database_or_no_disk_still_lets_one_play() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    for (place, is_newer) in [(folder.path(), true), (&path.join("under a file"), false)] {
        let mut store = Store::open(place);
        assert_eq!(store.take_trouble().map(|trouble| trouble == Trouble::Newer), Some(is_newer));
        store.keep_play(&hall("Hall", HALL), &saved("r"));
        assert_eq!(store.play(&hall("Hall", HALL)), Some(saved("r")));
    }
    assert_eq!(fs::read(&path).unwrap(), before);
}

/// The fixture is a file that version 1 wrote. It never changes.
#[test]
fn a_database_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), include_bytes!("../../tests/fixtures/progress-1.sqlite")).unwrap();
    let (mut store, key) = (Store::open(folder.path()), hall("Hall", HALL));
    assert_eq!(store.play(&key), Some(saved("rr!rrz")));
    assert_eq!(store.bookmark(&["b.toml".into(), "a.toml".into()]), Some(key));
    let bests = store.bests(&Level::bare(HALL, &["sokoban"]), &ModFiles::bundled_only());
    assert_eq!(bests, Some(Bests { by_moves: win("rRR", false), by_pushes: win("rRR", false) }));
    assert_eq!((store.setting("language").as_deref(), store.take_trouble()), (Some("de"), None));
}
