//! The rules by which progress is kept, on storage in memory.

use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::app::ports::records::{PlayEdit, Setup};
use crate::app::ports::testing::MemoryPlatform;
use crate::game::Game;
use crate::game::testing::{game, play, seeded};
use crate::level::{Level, Overrides, Pack, moves, puzzle_key};
use crate::rules::ModFiles;

pub const HALL: &str = "#@ $ .#";

fn in_memory() -> Store {
    let ports = MemoryPlatform::default().ports();
    Store::new(ports.storage, ports.files)
}

/// The play of the only level of `a.toml`.
pub fn in_hall(store: &mut Store) -> SharedPlay {
    let key = LevelKey { file: "a.toml".into(), level: puzzle_key(&Level::bare(HALL, &["sokoban"])) };
    store.play(&key, &Overrides::default())
}

pub fn save_play(store: &mut Store, inputs: &str) {
    let mut game = game(HALL, &["sokoban"]);
    play(&mut game, inputs).unwrap();
    in_hall(store).borrow_mut().update(&game, None, Setup::default());
    store.flush();
}

pub fn text(play: &SharedPlay) -> Option<String> {
    play.borrow().state().map(|(_, log)| history::write(log))
}

pub fn win(solution: &str, hinted: bool) -> Best {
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
    fn edits_add_up_to_the_history(steps in "[lllrrrzzzyy!gssn]{0,300}") {
        let platform = MemoryPlatform::default();
        let open = || Store::new(platform.ports().storage, platform.ports().files);
        let (mut store, fresh) = (open(), || game("#--@------$.#", &["sokoban"]));
        let (mut game, mut since, saved) = (fresh(), None, in_hall(&mut store));
        // A short history is always rewritten whole.
        play(&mut game, "100(lr)").unwrap();
        for step in steps.chars() {
            match step {
                'g' => _ = game.play_group(&moves::parse("rlr").unwrap()).unwrap(),
                's' | 'n' => {
                    saved.borrow_mut().update(&game, since.replace(game.history().revision()), Setup::default());
                    store.flush();
                    prop_assert_eq!(text(&in_hall(&mut open())), Some(history::write(&game.log())));
                }
                input => play(&mut game, &input.to_string()).unwrap(),
            }
            if step == 'n' {
                let log = game.log();
                (game, since) = (fresh(), Some(0));
                game.resume(&log).unwrap();
            }
        }
    }
}

#[test]
fn a_save_writes_only_what_has_changed_and_edits_do_not_pile_up() {
    let (mut store, mut game) = (in_memory(), game(HALL, &["sokoban"]));
    let (saved, mut since) = (in_hall(&mut store), None);
    let mut edits_after = |inputs: &str| {
        play(&mut game, inputs).unwrap();
        saved.borrow_mut().update(&game, since.replace(game.history().revision()), Setup::default());
        store.flush();
        store.get::<PlayEdit>(&[]).into_iter().map(|edit| edit.added).collect::<Vec<_>>()
    };
    edits_after("500(rl)");
    for (inputs, added) in [("r", "r||"), ("zz", "|rl|"), ("y", "l||"), ("!", "!||")] {
        assert_eq!(edits_after(inputs).pop().unwrap(), added);
    }
    assert!((0..500).map(|turn| edits_after(["z", "y"][turn % 2]).len()).max() < Some(20));
}

#[test]
fn bests_only_improve_and_must_replay() {
    let (mut store, files, level) = (in_memory(), ModFiles::bundled_only(), Level::bare(HALL, &["sokoban"]));
    let mut after = |win: Best| {
        store.save_win(&level, &win);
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
