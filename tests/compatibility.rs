//! What was written against a release must work in every later one. The files of a release never change.
//! The database of each version is opened by the tests of the store.

use std::process::Command;

#[test]
fn the_mods_and_the_pack_of_release_1_play_as_they_did() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-1/pack.toml");
    let output = Command::new(env!("CARGO_BIN_EXE_gridmoon")).args(["check", pack]).output().unwrap();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(report, format!("{pack}: 10 levels, 2 solutions, 15 tests, 0 faults\n"));
}
