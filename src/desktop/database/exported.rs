//! The database of an exported program. Each game has its own, so that no game's version can lock another out.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rusqlite::{Connection, OpenFlags};

use super::{Database, FILE, Opened, PATIENTLY, convert_version_2, migrate, version};
use crate::app::Library;
use crate::app::carry_over::{CarryOver, is_pack_id};
use crate::app::ports::MemoryStorage;
use crate::app::ports::storage::{Failure, Storage, StorageNotice};

const FOLDER: &str = "games";
/// Without it, an id such as `con` would name a device under Windows.
const PREFIX: &str = "game-";

/// Opens a game's database in the data folder, and the first time fills it with the game's earlier progress.
pub fn open(data: &Path, game: &Library) -> Database {
    let id = &game.campaign().manifest.id;
    let mut own = Database::at(data.join(FOLDER).join(format!("{PREFIX}{id}.sqlite")));
    // A failure of the game's own database is reported once play uses it.
    if CarryOver::is_done(id, &mut own) == Ok(false)
        && let Err(failure) = carry_over(data, game, &mut own)
    {
        // The next run tries again.
        own.notice.get_or_insert(StorageNotice::NotCarriedOver(failure.to_string()));
    }
    own
}

fn carry_over(data: &Path, game: &Library, own: &mut Database) -> Result<(), Failure> {
    let mut paths = vec![data.join(FILE)];
    if is_pack_id(&game.campaign().manifest.id) {
        paths.extend(databases_of_packs(&data.join(FOLDER))?);
    }
    let mut sources: Vec<Box<dyn Storage>> = Vec::new();
    for path in paths.into_iter().filter(|path| *path != own.path && path.exists()) {
        match copy_in_memory(&path) {
            Ok(copy) => {
                // A game that release 2 exported goes on saving in the tables of version 2.
                let of_release_2 = MemoryStorage::default();
                convert_version_2(&copy, &of_release_2)?;
                sources.push(Box::new(Database { opened: Some(Opened::File(copy)), ..Database::at(path) }));
                sources.push(Box::new(of_release_2));
            }
            // This program will never be able to read it.
            Err(Failure::Damaged | Failure::Newer) => {}
            Err(failure) => return Err(failure),
        }
    }
    CarryOver::to(game).run(&mut sources, own).map(drop)
}

fn databases_of_packs(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(".sqlite")).is_some_and(is_pack_id) {
            paths.push(folder.join(name));
        }
    }
    Ok(paths)
}

/// A copy of a database in the present schema. The file itself is only read.
fn copy_in_memory(path: &Path) -> Result<Connection, Failure> {
    static COPIES: AtomicUsize = AtomicUsize::new(0);
    let address = format!("file:/copy-{}?vfs=memdb", COPIES.fetch_add(1, Ordering::Relaxed));
    let mut copy = Connection::open(&address)?;
    let original = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
    original.busy_timeout(PATIENTLY)?;
    version(&original)?;
    original.execute("VACUUM INTO ?", [&address])?;
    migrate(&mut copy)?;
    Ok(copy)
}
