//! What a release has stored opens whole. The fixtures never change.

use include_dir::{Dir as Folder, include_dir};

use super::*;
use crate::app::ports::MemoryStorage;
use crate::app::ports::storage::Storage;
use crate::level::Standing;

static GAME: Folder = include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/release-2/game");

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

pub fn page_progress(name: &str) -> MemoryStorage {
    MemoryStorage::parse(str::from_utf8(&fixture(name)).unwrap()).unwrap()
}

fn installed() -> MemoryPlatform {
    let platform = MemoryPlatform::default();
    for file in GAME.files().chain(GAME.dirs().flat_map(Folder::files)) {
        platform.files.write(&Path::new("game").join(file.path()), file.contents()).unwrap();
    }
    platform
}

/// The game that release 2's progress is of.
pub fn release_2_game() -> Library {
    launch(&installed(), "game").library
}

fn open(storage: Box<dyn Storage>) -> App {
    let platform = installed();
    App::new(launch(&platform, "game"), Ports { storage, ..platform.ports() })
}

/// Its player has read the story, won both levels, and undone the last move.
pub fn check_release_2(storage: Box<dyn Storage>) {
    let mut app = open(storage);
    let notation = |app: &App| app.dispatcher.model.game().unwrap().notation();
    assert_eq!((app.screen(), &*app.title(), &*notation(&app)), (ScreenName::Level, "Second", "rRR"));
    press(&mut app, "y", Instant::now());
    assert_eq!(notation(&app), "rRRR");
    assert_eq!(app.dispatcher.model.playlist.progress().standing(1), Standing::Solved);
    assert_eq!(best_of(&mut app, 1).unwrap().solution, "rR");
    assert!(app.dispatcher.model.profile.settings().muted);
    let (store, level) = (&app.dispatcher.model.profile.store, app.dispatcher.model.playlist.level());
    let snapshot = store.snapshots(level).remove(0);
    assert_eq!((&*snapshot.name, &*snapshot.moves), ("Move 2", "rR"));
    let recent = store.recent_collections().remove(0);
    assert_eq!((&*recent.name, recent.solved, recent.count), ("Frozen", 2, 2));
    app.at(Instant::now()).dispatch(Command::TurnTo(0));
    assert_eq!((app.screen(), &*notation(&app)), (ScreenName::Level, "r"));
}

#[test]
fn a_pages_progress_of_each_version_opens_whole() {
    for name in ["page-progress-1.json", "page-progress-2.json"] {
        let (storage, mut carried) = (page_progress(name), MemoryStorage::default());
        let sources: &mut [Box<dyn Storage>] = &mut [Box::new(storage.clone())];
        assert_eq!(carry_over::CarryOver::to(&release_2_game()).run(sources, &mut carried), Ok(true));
        check_release_2(Box::new(carried));
        check_release_2(Box::new(storage));
    }
}
