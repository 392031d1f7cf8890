//! What a release has stored opens whole. The fixtures never change.

use include_dir::{Dir as Folder, include_dir};

use super::*;
use crate::app::ports::MemoryStorage;
use crate::app::ports::storage::Storage;
use crate::app::profile::shelf;
use crate::level::Standing;

static GAME: Folder = include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/release-2/game");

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
    assert_eq!(app.dispatcher.model.playlist.journey().standing(1), Standing::Solved);
    assert_eq!(best_of(&mut app, 1).unwrap().solution, "rR");
    assert!(app.dispatcher.model.profile.settings().muted);
    let (store, level) = (&mut app.dispatcher.model.profile.store, app.dispatcher.model.playlist.level());
    let snapshot = shelf::snapshots(store, level).remove(0);
    assert_eq!((&*snapshot.name, &*snapshot.moves), ("Move 2", "rR"));
    let recent = shelf::recent(store).remove(0);
    assert_eq!((&*recent.name, recent.solved, recent.count), ("Frozen", 2, 2));
    app.at(Instant::now()).dispatch(Command::TurnTo(0));
    assert_eq!((app.screen(), &*notation(&app)), (ScreenName::Level, "r"));
}

#[test]
fn a_pages_progress_of_release_2_opens_whole() {
    let storage = MemoryStorage::parse(include_str!("../../../tests/fixtures/page-progress-1.json")).unwrap();
    let mut carried = MemoryStorage::default();
    let sources: &mut [Box<dyn Storage>] = &mut [Box::new(storage.clone())];
    assert_eq!(carry_over::CarryOver::to(&release_2_game()).run(sources, &mut carried), Ok(true));
    check_release_2(Box::new(carried));
    check_release_2(Box::new(storage));
}
