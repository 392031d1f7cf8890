//! Progress in real database files.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::app::ports::records::{Edit, Identity, LevelKey, Listed, Measure, PlayRow, Setup};
use crate::app::ports::storage::{self, Tables};
use crate::app::profile::tests::{HALL, hall, in_hall, keep, text, win};
use crate::app::profile::{Bests, Store};
use crate::app::tests::progress::check_saving_later;
use crate::app::tests::stored::{check_release_2, release_2_game};
use crate::files::MemoryFiles;
use crate::level::{Level, Overrides};
use crate::rules::ModFiles;

fn open(folder: &Path) -> Store {
    Store::new(Box::new(Database::in_folder(folder)), Arc::new(MemoryFiles::default()))
}

/// The fixture is a file that version 1 wrote. It never changes.
fn version_1() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), include_bytes!("../../../tests/fixtures/progress-1.sqlite")).unwrap();
    folder
}

#[test]
fn a_folder_that_cannot_be_written_at_first_is_written_later() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    fs::write(&data, "in the way").unwrap();
    let mut store = open(&data);
    keep(&mut store, "rl");
    fs::remove_file(&data).unwrap();
    store.retry();
    assert_eq!(store.take_trouble(), Some(Trouble::Over));
    assert_eq!(text(&in_hall(&mut open(&data))).unwrap(), "rl||");
}

#[test]
fn a_damaged_database_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    for number in 1..=2 {
        fs::write(folder.path().join(FILE), format!("rubbish {number}").repeat(100)).unwrap();
        let mut store = open(folder.path());
        let Some(Trouble::SetAside(aside)) = store.take_trouble() else { panic!("{store:?}") };
        assert_eq!(fs::read_to_string(aside).unwrap(), format!("rubbish {number}").repeat(100));
        store.set_setting("a", "b");
        assert_eq!(open(folder.path()).setting("a").as_deref(), Some("b"));
    }
}

#[test]
fn a_newer_database_or_no_disk_still_lets_one_play() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    for (place, is_newer) in [(folder.path(), true), (&path.join("under a file"), false)] {
        let mut store = open(place);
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
            let mut store = open(folder.path());
            let key = store.keys(file, &[hall("New", "@-$."), level.clone()]).remove(1);
            let found = text(&store.play(&key, &level, &Overrides::default()));
            assert_eq!(found.as_deref(), is_found.then_some("rr!r|r|"), "{file} {title}");
        }
    }
}

#[test]
fn a_database_of_version_1_opens_whole() {
    let folder = version_1();
    let mut store = open(folder.path());
    let saved = in_hall(&mut store);
    assert_eq!(text(&saved).unwrap(), "rr!r|r|");
    assert_eq!(saved.borrow().left().unwrap().0, Setup { seed: u64::MAX, ..Setup::default() });
    assert_eq!(vec![store.bookmarks().remove(0).key], store.keys("a.toml", &[hall("Hall", HALL)]));
    let bests = store.bests(&Level::bare(HALL, &["sokoban"]), &ModFiles::bundled_only());
    assert_eq!(bests, Some(Bests { by_moves: win("rRR", false), by_pushes: win("rRR", false) }));
    assert_eq!((store.setting("language").as_deref(), store.take_trouble()), (Some("de"), None));
}

#[test]
fn a_database_of_version_2_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), include_bytes!("../../../tests/fixtures/progress-2.sqlite")).unwrap();
    check_release_2(Box::new(Database::in_folder(folder.path())));
}

#[test]
fn an_exported_game_takes_its_progress_from_the_shared_database_once_and_leaves_that_alone() {
    let (folder, fixture) =
        (tempfile::tempdir().unwrap(), include_bytes!("../../../tests/fixtures/progress-2.sqlite"));
    let shared = folder.path().join(FILE);
    let open_own = || Box::new(exported::open(folder.path(), &release_2_game()));
    // A folder in the file's place cannot be read, and so does not count as having no progress.
    fs::create_dir(&shared).unwrap();
    assert!(matches!(open_own().take_trouble(), Some(Trouble::NotCarriedOver(_))));
    fs::remove_dir(&shared).unwrap();
    fs::write(&shared, fixture).unwrap();
    check_release_2(open_own());
    assert!(fs::read(&shared).unwrap() == fixture);

    Connection::open(&shared).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let open_store = || Store::new(open_own(), Arc::new(MemoryFiles::default()));
    open_store().set_setting("muted", "false");
    let mut store = open_store();
    assert_eq!((store.setting("muted").as_deref(), store.take_trouble()), (Some("false"), None));
}

#[test]
fn whatever_fails_to_save_is_saved_later() {
    let refuse = "CREATE TRIGGER full BEFORE INSERT ON edits BEGIN SELECT raise(ABORT, 'full'); END";
    for (fault, cure) in [("BEGIN IMMEDIATE", "ROLLBACK"), (refuse, "DROP TRIGGER full")] {
        let folder = tempfile::tempdir().unwrap();
        let other = std::cell::LazyCell::new(|| Connection::open(folder.path().join(FILE)).unwrap());
        let run = |sql| other.execute_batch(sql).unwrap();
        check_saving_later(|| Box::new(Database::in_folder(folder.path())), || run(fault), || run(cure));
    }
}

/// Makes one of the writes, with values made of three small numbers, and gives all that can then be read.
fn write_and_read(tables: &dyn Tables, (write, [a, b, c]): (u8, [usize; 3])) -> storage::Result<String> {
    let name = |number: usize| number.to_string();
    let key = LevelKey { file: name(a), level: name(b), puzzle: name(c) };
    let stamp = tables.plays(&key.file)?.get(b).map(|&(stamp, _)| stamp);
    match write {
        0 => tables.put_setting(&name(a), &name(b))?,
        1 => tables.put_win(
            &name(a),
            [Measure::Moves, Measure::Pushes][b % 2],
            &win(&"r".repeat(b), c == 0),
        )?,
        2 => tables.put_bookmark(&key)?,
        3 => tables.delete_bookmark(&key.file)?,
        4 => {
            let (file, id) = (name(a), (b > 0).then(|| name(c)));
            let identity =
                Identity { id, file, title: name(c), puzzle: name(b), board: name(a), is_gone: c == 1 };
            tables.put_roster(&name(a), &[Listed { key, identity }])?;
        }
        5 => stamp.map_or(Ok(()), |stamp| tables.delete_play(stamp))?,
        _ => {
            let setup = Setup { seed: u64::MAX - a as u64, reshuffled: b == 0, hinted: c == 0 };
            let row = PlayRow { key, variant: (c > 0).then(|| name(b)), setup };
            tables.put_play(stamp, &row, &Edit { kept: [b, c], added: name(a) })?;
        }
    }
    let mut read = format!("{:?} {}", tables.bookmarks()?, tables.has_play(c as i64)?);
    for name in (0..3).map(name) {
        let (mut wins, plays) = (tables.wins(&name)?, tables.plays(&name)?);
        wins.sort_by_key(|(measure, win)| (win.hinted, *measure));
        let edits =
            plays.iter().map(|&(stamp, _)| tables.edits(stamp)).collect::<storage::Result<Vec<_>>>()?;
        let rest =
            (tables.settings()?, tables.setting(&name)?, tables.roster(&name)?, tables.files_with(&name)?);
        read += &format!("{wins:?} {plays:?} {edits:?} {rest:?}");
    }
    Ok(read)
}

proptest! {
    #![proptest_config(crate::game::testing::seeded(12))]

    #[test]
    fn sqlite_and_memory_keep_the_same_records(
        writes in prop::collection::vec((0..8_u8, [0..3_usize, 0..3, 0..3]), 0..80),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let mut both: [Box<dyn Storage>; 2] =
            [Box::new(Database::in_folder(folder.path())), Box::new(MemoryStorage::default())];
        for write in writes {
            let [sqlite, memory] = both.each_mut().map(|storage| {
                storage.run(Access::Write, Wait::Briefly, |tables| write_and_read(tables, write)).unwrap()
            });
            prop_assert_eq!(sqlite, memory);
        }
    }
}
