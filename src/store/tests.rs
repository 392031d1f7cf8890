use std::fs;
use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;

use super::database::FILE;
use super::*;
use crate::game::testing::{game, play, seeded};
use crate::game::{Game, Overrides};
use crate::level::{Level, Pack, moves};
use crate::rules::ModFiles;

const HALL: &str = "#@ $ .#";

fn hall(title: &str, map: &str) -> Rc<Level> {
    let mut level = Level::bare(map, &["sokoban"]);
    level.description.title = title.into();
    Rc::new(level)
}

/// The play of the only level of `a.toml`.
fn play_of(store: &mut Store, level: &Rc<Level>, overrides: &Overrides) -> SharedPlay {
    let keys = store.keys("a.toml", std::slice::from_ref(level));
    store.play(&keys[0], level, overrides)
}

fn in_hall(store: &mut Store) -> SharedPlay {
    play_of(store, &hall("Hall", HALL), &Overrides::default())
}

fn keep(store: &mut Store, inputs: &str) {
    let mut game = game(HALL, &["sokoban"]);
    play(&mut game, inputs).unwrap();
    in_hall(store).borrow_mut().follow(&game, None, Setup::default());
    store.flush();
}

fn text(play: &SharedPlay) -> Option<String> {
    play.borrow().left().map(|(_, log)| history::write(log))
}

/// The fixture is a file that version 1 wrote. It never changes.
fn version_1() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), include_bytes!("../../tests/fixtures/progress-1.sqlite")).unwrap();
    folder
}

fn win(solution: &str, hinted: bool) -> Best {
    Best { solution: solution.into(), moves: solution.len(), pushes: 2, seed: 0, hinted }
}

fn level(name: &str, text: &str) -> Level {
    Pack::parse(Path::new(name), text.as_bytes()).unwrap().levels.remove(0)
}

#[test]
fn a_history_survives_as_text() {
    let mut game =
        Game::new(&level("a.txt", "dim 3 3\nmovuna\nestudio\nfichas 0 0 1 1"), &ModFiles::bundled_only())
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

proptest! {
    #![proptest_config(seeded(24))]

    /// `g` is a group of moves, `s` a save and `n` a new game that resumes what was saved.
    #[test]
    fn edits_add_up_to_the_history(deeds in "[lllrrrzzzyy!gssn]{0,300}") {
        let (mut store, fresh) = (Store::in_memory(), || game("#--@------$.#", &["sokoban"]));
        let (mut game, mut since, saved) = (fresh(), None, in_hall(&mut store));
        for deed in deeds.chars() {
            match deed {
                'g' => _ = game.play_group(&moves::parse("rlr").unwrap()).unwrap(),
                's' | 'n' => {
                    saved.borrow_mut().follow(&game, since.replace(game.history().revision()), Setup::default());
                    store.flush();
                    prop_assert_eq!(text(&in_hall(&mut store)), Some(history::write(&game.log())));
                }
                input => play(&mut game, &input.to_string()).unwrap(),
            }
            if deed == 'n' {
                let log = game.log();
                (game, since) = (fresh(), Some(0));
                game.resume(&log).unwrap();
            }
        }
    }
}

#[test]
fn a_save_writes_only_what_has_changed_and_edits_do_not_pile_up() {
    let (mut store, mut game) = (Store::in_memory(), game(HALL, &["sokoban"]));
    let (saved, mut since) = (in_hall(&mut store), None);
    let mut edits_after = |inputs: &str| {
        play(&mut game, inputs).unwrap();
        saved.borrow_mut().follow(&game, since.replace(game.history().revision()), Setup::default());
        store.flush();
        let edits = store.read(|tables| tables.edits(tables.plays("a.toml")?[0].0)).unwrap();
        edits.into_iter().map(|edit| edit.added).collect::<Vec<_>>()
    };
    edits_after("500(rl)");
    for (inputs, added) in [("r", "r||"), ("zz", "|rl|"), ("y", "l||"), ("!", "!||")] {
        assert_eq!(edits_after(inputs).pop().unwrap(), added);
    }
    assert!((0..500).map(|turn| edits_after(["z", "y"][turn % 2]).len()).max() < Some(200));
}

#[test]
fn a_folder_that_cannot_be_written_at_first_is_written_later() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    fs::write(&data, "in the way").unwrap();
    let mut store = Store::open(&data);
    keep(&mut store, "rl");
    fs::remove_file(&data).unwrap();
    store.retry();
    assert_eq!(store.take_trouble(), Some(Trouble::Over));
    assert_eq!(text(&in_hall(&mut Store::open(&data))).unwrap(), "rl||");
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
        keep(&mut store, "r");
        assert_eq!(text(&in_hall(&mut store)).unwrap(), "r||");
    }
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_play_of_version_1_is_found_after_an_edit_or_a_move() {
    for (file, title, map, is_found) in [
        ("a.toml", "Hall", "#@  $ .#", true),
        ("a.toml", "Renamed", HALL, true),
        ("a.toml", "Other", "@$.", false),
        ("b.toml", "Hall", HALL, true),
    ] {
        let (folder, level) = (version_1(), hall(title, map));
        for _ in 0..2 {
            let mut store = Store::open(folder.path());
            let key = store.keys(file, &[hall("New", "@-$."), level.clone()]).remove(1);
            let found = text(&store.play(&key, &level, &Overrides::default()));
            assert_eq!(found.as_deref(), is_found.then_some("rr!r|r|"), "{file} {title}");
        }
    }
}

#[test]
fn a_database_of_version_1_opens_whole() {
    let folder = version_1();
    let mut store = Store::open(folder.path());
    let saved = in_hall(&mut store);
    assert_eq!(text(&saved).unwrap(), "rr!r|r|");
    assert_eq!(saved.borrow().left().unwrap().0, Setup { seed: u64::MAX, ..Setup::default() });
    assert_eq!(vec![store.bookmarks().remove(0).key], store.keys("a.toml", &[hall("Hall", HALL)]));
    let bests = store.bests(&Level::bare(HALL, &["sokoban"]), &ModFiles::bundled_only());
    assert_eq!(bests, Some(Bests { by_moves: win("rRR", false), by_pushes: win("rRR", false) }));
    assert_eq!((store.setting("language").as_deref(), store.take_trouble()), (Some("de"), None));
}
