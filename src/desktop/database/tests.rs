//! Progress in real database files.

use std::sync::Arc;

use super::*;
use crate::app::ports::records::{Bookmark, CarriedOver, PlayEdit, Setup, SolvedLevel, TABLES};
use crate::app::profile::tests::{HALL, in_hall, save_play, text, win};
use crate::app::profile::{Bests, Store};
use crate::app::tests::progress::{check_release_1, check_saving_later};
use crate::app::tests::stored::{check_release_2, fixture, page_progress, release_2_game};
use crate::files::MemoryFiles;
use crate::level::{Level, puzzle_key};
use crate::rules::ModFiles;

fn open(folder: &Path) -> Store {
    Store::new(Box::new(Database::in_folder(folder)), Arc::new(MemoryFiles::default()))
}

/// A data folder with a database that a version wrote.
fn folder_with(version: u32) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), fixture(&format!("progress-{version}.sqlite"))).unwrap();
    folder
}

#[test]
fn a_folder_that_cannot_be_written_at_first_is_written_later() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    fs::write(&data, "in the way").unwrap();
    let mut store = open(&data);
    save_play(&mut store, "rl");
    fs::remove_file(&data).unwrap();
    store.retry();
    assert_eq!(store.take_notice(), Some(StorageNotice::Recovered));
    assert_eq!(text(&in_hall(&mut open(&data))).unwrap(), "rl||");
}

#[test]
fn a_damaged_database_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    for number in 1..=2 {
        fs::write(folder.path().join(FILE), format!("rubbish {number}").repeat(100)).unwrap();
        let mut store = open(folder.path());
        let Some(StorageNotice::SetAside(aside)) = store.take_notice() else { panic!("{store:?}") };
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
        assert_eq!(store.take_notice().map(|notice| notice == StorageNotice::Newer), Some(is_newer));
        save_play(&mut store, "r");
        assert_eq!(text(&in_hall(&mut store)).unwrap(), "r||");
    }
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_play_of_version_1_is_found_by_its_puzzle() {
    check_release_1(|| {
        let folder = folder_with(1);
        (Box::new(Database::in_folder(folder.path())), folder)
    });
}

#[test]
fn a_database_of_version_1_opens_whole() {
    let folder = folder_with(1);
    let mut store = open(folder.path());
    let saved = in_hall(&mut store);
    assert_eq!(text(&saved).unwrap(), "rr!r|r|");
    assert_eq!(saved.borrow().state().unwrap().0, Setup { seed: u64::MAX, ..Setup::default() });
    assert_eq!(store.get::<Bookmark>(&["a.toml"])[0].level, puzzle_key(&Level::bare(HALL, &["sokoban"])));
    let bests = store.bests(&Level::bare(HALL, &["sokoban"]), &ModFiles::bundled_only());
    assert_eq!(bests, Some(Bests { by_moves: win("rRR", false), by_pushes: win("rRR", false) }));
    assert_eq!((store.setting("language").as_deref(), store.take_notice()), (Some("de"), None));
}

#[test]
fn databases_of_versions_2_and_3_open_whole() {
    for version in [2, 3] {
        let folder = folder_with(version);
        check_release_2(Box::new(Database::in_folder(folder.path())));
    }
}

#[test]
fn version_2_has_its_keys_converted_and_its_settings_unpacked() {
    let folder = folder_with(2);
    // Two levels without ids have been edited to the same puzzle.
    let changes = "
        INSERT INTO levels VALUES ('g1:a', 0, 'A', 'p', NULL, 'A', 'new', '', 0), ('g1:a', 1, 'B', 'q', NULL, 'B', 'new', '', 0);
        INSERT INTO plays VALUES (8, 'g1:a', 'B', 'q', -1, 1, 'seed 7', 1, 8), (9, 'built-in:clipboard-1', '', 'r', 0, 0, '', 0, 9);
        INSERT INTO edits VALUES (8, 8, 0, 0, 'l||'), (9, 9, 0, 0, 'r||');
        INSERT INTO settings VALUES ('game:g1:solved:g1:a\nB\nq', 'true'), ('window_size', '800x600');";
    Connection::open(folder.path().join(FILE)).unwrap().execute_batch(changes).unwrap();
    let store = open(folder.path());
    let setup = store.get::<PlayEdit>(&["g1:a", "new#2", "seed 7"])[0].setup;
    assert_eq!(setup, Setup { seed: u64::MAX, reshuffled: true, hinted: true });
    assert_eq!(store.get::<PlayEdit>(&["pasted text:clipboard-1", "r"])[0].added, "r||");
    assert_eq!(store.get::<SolvedLevel>(&["g1"])[0].level, "new#2");
    assert_eq!(store.get::<SolvedLevel>(&["frozen-2"])[0].level, "id:first");
    assert_eq!(store.window_size(), Some((800, 600)));
}

#[test]
fn an_export_of_release_2_can_go_on_using_the_shared_database_and_its_successor_continues_from_there() {
    let folder = folder_with(2);
    open(folder.path()).set_setting("muted", "false");
    let old = Connection::open(folder.path().join(FILE)).unwrap();
    assert_eq!(old.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(2));
    old.execute_batch("INSERT INTO settings VALUES ('volume', '30')").unwrap();
    let open_own = || Box::new(exported::open(folder.path(), &release_2_game()));
    check_release_2(open_own());
    assert_eq!(Store::new(open_own(), Arc::new(MemoryFiles::default())).setting("volume").unwrap(), "30");

    old.execute_batch("UPDATE format SET version = 4").unwrap();
    assert_eq!(open(folder.path()).take_notice(), Some(StorageNotice::Newer));
}

#[test]
fn an_exported_game_takes_its_progress_from_the_shared_database_once_and_leaves_that_alone() {
    let (folder, fixture) = (tempfile::tempdir().unwrap(), fixture("progress-2.sqlite"));
    let shared = folder.path().join(FILE);
    let open_own = || Box::new(exported::open(folder.path(), &release_2_game()));
    // A folder in the file's place cannot be read, and so does not count as having no progress.
    fs::create_dir(&shared).unwrap();
    assert!(matches!(open_own().take_notice(), Some(StorageNotice::NotCarriedOver(_))));
    fs::remove_dir(&shared).unwrap();
    fs::write(&shared, &fixture).unwrap();
    check_release_2(open_own());
    assert!(fs::read(&shared).unwrap() == fixture);

    Connection::open(&shared).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let open_store = || Store::new(open_own(), Arc::new(MemoryFiles::default()));
    open_store().set_setting("muted", "false");
    let mut store = open_store();
    assert_eq!((store.setting("muted").as_deref(), store.take_notice()), (Some("false"), None));
}

#[test]
fn whatever_fails_to_save_is_saved_later() {
    let refuse = "CREATE TRIGGER full BEFORE INSERT ON play_edits BEGIN SELECT raise(ABORT, 'full'); END";
    for (fault, cure) in [("BEGIN IMMEDIATE", "ROLLBACK"), (refuse, "DROP TRIGGER full")] {
        let folder = tempfile::tempdir().unwrap();
        let other = std::cell::LazyCell::new(|| Connection::open(folder.path().join(FILE)).unwrap());
        let run = |sql| other.execute_batch(sql).unwrap();
        check_saving_later(|| Box::new(Database::in_folder(folder.path())), || run(fault), || run(cure));
    }
}

#[test]
fn sqlite_and_memory_hold_the_same_rows() {
    let memory = page_progress("page-progress-2.json");
    let (folder, memory): (_, &dyn Tables) = (tempfile::tempdir().unwrap(), &memory);
    memory.put(&CarriedOver { game: "frozen-2".into(), generation: 1 }).unwrap();
    let compare = |sqlite: &dyn Tables| {
        assert!(sqlite.add_missing(memory)? && !sqlite.add_missing(memory)?);
        for table in TABLES {
            let rows = memory.select(table, &[])?;
            assert_eq!(sqlite.select(table, &[])?, rows);
            let prefix = [rows[0][table.key[0]].as_str().unwrap()];
            sqlite.delete(table, &rows[0])?;
            memory.delete(table, &rows[0])?;
            assert_eq!(sqlite.select(table, &prefix)?, memory.select(table, &prefix)?);
        }
        Ok(())
    };
    let mut sqlite: Box<dyn Storage> = Box::new(Database::in_folder(folder.path()));
    sqlite.run(Access::Write, Wait::Briefly, compare).unwrap();
}
