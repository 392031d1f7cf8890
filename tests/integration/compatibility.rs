//! What was written against a release must work in every later one. The files of a release never change.
//! The database of each version is opened by the tests of the store.

use std::process::Command;

fn check(fixture: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmoon"));
    command.args(["check", fixture]).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"));
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap().replace('\\', "/")
}

#[test]
fn the_mods_and_the_pack_of_release_1_play_as_they_did() {
    assert_eq!(
        check("release-1/pack.toml"),
        "release-1/pack.toml: 10 levels, 2 solutions, 15 tests, 0 faults\n"
    );
}

#[test]
fn the_mod_and_the_game_of_release_2_play_as_they_did() {
    assert_eq!(
        check("release-2/pack.toml"),
        "release-2/pack.toml: 8 levels, 0 solutions, 8 tests, 0 faults\n"
    );
    assert_eq!(
        check("release-2/game"),
        "release-2/game/map.toml: 1 level, 0 solutions, 0 faults\n\
         release-2/game/levels.toml: 2 levels, 2 solutions, 0 faults\n\
         release-2/game/game.toml: 2 packs, 0 faults\n"
    );
}
