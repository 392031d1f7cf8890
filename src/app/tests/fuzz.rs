//! A whole game with random damage to its manifest, texts, pictures, sprite sheet, sounds or archive.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::write::GzEncoder;
use include_dir::{Dir as Folder, include_dir};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::level::archive::{Archive, ROOT};

static GAME: Folder = include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/release-2/game");

const SPLINTERS: [&[u8]; 12] = [
    b"",
    b"\0",
    b"\xff",
    b"\xff\xff\xff\x7f",
    b"0",
    b"-1",
    b"99999999999",
    b"\"",
    b"\n",
    b"../",
    b"[[pack]]\n",
    b"[]",
];

type Damage = Vec<(Index, bool, usize, &'static [u8])>;

/// Cuts and splinters, half of them near the start, where a file says how large it is.
fn damage() -> impl Strategy<Value = Damage> {
    prop::collection::vec((any::<Index>(), any::<bool>(), 0..5_usize, select(&SPLINTERS[..])), 1..3)
}

fn inflict(bytes: &mut Vec<u8>, damage: &Damage) {
    for &(at, is_early, cut, splinter) in damage {
        let at = at.index(bytes.len().min(if is_early { 100 } else { usize::MAX }));
        bytes.splice(at..bytes.len().min(at + cut), splinter.iter().copied());
    }
}

fn files() -> BTreeMap<String, Vec<u8>> {
    let files = GAME.dirs().flat_map(Folder::files).chain(GAME.files());
    files.map(|file| (format!("{ROOT}/{}", file.path().display()), file.contents().into())).collect()
}

/// Opens, checks and plays a game, and gives all that is found wrong with it.
fn faults(archive: Archive) -> Vec<Problem> {
    let platform = MemoryPlatform::default();
    let library = match Library::packed(platform.ports().files, archive) {
        Ok(library) => library,
        Err(problem) => return vec![problem],
    };
    let mut faults = library.audit(&library.mod_files());
    let mut player = Player::new(Launch { shows_title: true, ..Launch::new(library) }, &platform);
    player.size = (160, 120);
    player.keys("Enter Enter Enter Right Right Right L Enter Right");
    faults.extend(
        player
            .app
            .music()
            .and_then(|music| music.samples().err())
            .map(|why| Problem::in_file(Path::new("tone.ogg"), why)),
    );
    faults.extend(player.app.dispatcher.model.playlist.problem().cloned());
    faults
}

#[test]
fn the_game_is_sound_before_the_damage() {
    assert_eq!(faults(Archive(files())), []);
}

proptest! {
    #![proptest_config(crate::game::testing::seeded(120))]

    #[test]
    fn a_damaged_file_plays_or_is_named(which in any::<Index>(), damage in damage()) {
        let mut files = files();
        let count = files.len();
        inflict(files.values_mut().nth(which.index(count)).unwrap(), &damage);
        for fault in faults(Archive(files)) {
            prop_assert!(fault.file().is_some(), "{fault}");
        }
    }

    #[test]
    fn a_damaged_archive_plays_or_is_refused(damage in damage(), is_inside in any::<bool>()) {
        let (mut plain, mut packer) = (postcard::to_stdvec(&files()).unwrap(), GzEncoder::new(vec![1], Default::default()));
        if is_inside {
            inflict(&mut plain, &damage);
        }
        packer.write_all(&plain).unwrap();
        let mut packed = packer.finish().unwrap();
        if !is_inside {
            inflict(&mut packed, &damage);
        }
        match Archive::from_bytes(&packed) {
            Ok(archive) if is_inside => drop(faults(archive)),
            Ok(archive) => prop_assert!(archive.0 == files()),
            Err(problem) => prop_assert!(["damaged", "newer"].iter().any(|word| problem.message().contains(word))),
        }
    }
}
