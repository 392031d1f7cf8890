//! Storage in SQLite: opening the database, and what to do when it is damaged, too new or out of reach.

mod exported;
mod tables;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use crate::app::Library;
use crate::app::ports::storage::{Access, Failure, Storage, StorageNotice, Tables, Wait, Work};
use crate::app::ports::{MemoryStorage, migration};
use tables::SqlTables;

const FILE: &str = "progress.sqlite";

/// The steps from an empty database to the present schema. Its version is the number of steps taken.
const MIGRATIONS: [&str; 3] =
    [include_str!("schema.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")];
/// How long to wait for another window's write: during play, and before or after it.
const BRIEFLY: Duration = Duration::from_millis(3);
const PATIENTLY: Duration = Duration::from_secs(2);

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Damaged,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// The storage in the platform's data folder.
pub fn of_user() -> Box<dyn Storage> {
    in_data_folder(Database::in_folder)
}

/// An exported game's own storage in that folder.
pub fn of_export(game: &Library) -> Box<dyn Storage> {
    in_data_folder(|folder| exported::open(folder, game))
}

fn in_data_folder(open: impl FnOnce(&Path) -> Database) -> Box<dyn Storage> {
    match super::folders::data() {
        Some(folder) => Box::new(open(&folder)),
        None => {
            Box::new(MemoryStorage::with_notice(StorageNotice::Unusable("there is no home folder".into())))
        }
    }
}

/// A database file. Until it has been opened, each use tries to open it.
#[derive(Debug)]
struct Database {
    path: PathBuf,
    opened: Option<Opened>,
    /// Any notice from opening the file.
    notice: Option<StorageNotice>,
}

#[derive(Debug)]
enum Opened {
    File(Connection),
    /// In place of a newer version's file, which is left alone.
    Memory(MemoryStorage),
}

impl Database {
    fn in_folder(folder: &Path) -> Self {
        Self::at(folder.join(FILE))
    }

    fn at(path: PathBuf) -> Self {
        Self { path, opened: None, notice: None }
    }

    fn open(&mut self, patience: Duration) -> Result<Opened, Failure> {
        let path = self.path.clone();
        fs::create_dir_all(path.with_file_name(""))?;
        match connect(&path, patience) {
            Err(Failure::Damaged) => {
                self.notice = Some(StorageNotice::SetAside(set_aside(&path)?));
                connect(&path, patience).map(Opened::File)
            }
            Err(Failure::Newer) => {
                self.notice = Some(StorageNotice::Newer);
                Ok(Opened::Memory(MemoryStorage::default()))
            }
            other => other.map(Opened::File),
        }
    }
}

impl Storage for Database {
    fn transact(&mut self, access: Access, wait: Wait, work: &mut Work) -> Result<(), Failure> {
        let patience = if wait == Wait::Patiently { PATIENTLY } else { BRIEFLY };
        let opened = self.opened.take().map_or_else(|| self.open(patience), Ok)?;
        let connection = match self.opened.insert(opened) {
            Opened::File(connection) => connection,
            Opened::Memory(memory) => return memory.transact(access, wait, work),
        };
        connection.busy_timeout(patience)?;
        let transaction = connection.transaction_with_behavior(match access {
            Access::Read => TransactionBehavior::Deferred,
            Access::Write => TransactionBehavior::Immediate,
        })?;
        work(&SqlTables(&transaction))?;
        Ok(transaction.commit()?)
    }

    fn is_open(&self) -> bool {
        self.opened.is_some()
    }

    fn take_notice(&mut self) -> Option<StorageNotice> {
        self.notice.take()
    }
}

fn connect(path: &Path, patience: Duration) -> Result<Connection, Failure> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(patience)?;
    let version = version(&connection)?;
    if connection.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0))? != "ok" {
        return Err(Failure::Damaged);
    }
    if version < MIGRATIONS.len() {
        migrate(&mut connection)?;
    }
    // With a write-ahead log a save waits for no disk, and still survives a kill.
    connection.pragma_update(None, "synchronous", "normal")?;
    Ok(connection)
}

fn version(connection: &Connection) -> Result<usize, Failure> {
    let mut version: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version == 2 && connection.table_exists(None::<&str>, "format")? {
        version = connection.query_row("SELECT version FROM format", [], |row| row.get(0))?;
    }
    usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len()).ok_or(Failure::Newer)
}

fn migrate(connection: &mut Connection) -> Result<(), Failure> {
    connection.pragma_update(None, "journal_mode", "wal")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another window may have got here first.
    let version = version(&transaction)?;
    transaction.execute_batch(&MIGRATIONS[version..].concat())?;
    if version < 3 {
        transaction.pragma_update(None, "user_version", 2)?;
        convert_version_2(&transaction, &SqlTables(&transaction))?;
    }
    Ok(transaction.commit()?)
}

/// Copies the records in a database's tables of version 2 to present tables.
fn convert_version_2(connection: &Connection, into: &dyn Tables) -> Result<(), Failure> {
    let json: String = connection.query_row(include_str!("version-2-as-json.sql"), [], |row| row.get(0))?;
    // The file is not damaged if this fails, and must not be set aside.
    let unconvertible = || Failure::Other("the progress of an earlier release cannot be converted".into());
    match migration::from_release_2(serde_json::from_str(&json).map_err(|_| unconvertible())?, into) {
        Err(Failure::Damaged) => Err(unconvertible()),
        other => other,
    }
}

/// Renames a database, with its log, to a name that is free.
fn set_aside(path: &Path) -> Result<PathBuf, Failure> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.sqlite")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &aside)?;
    for ending in ["sqlite-wal", "sqlite-shm"] {
        if path.with_extension(ending).exists() {
            fs::rename(path.with_extension(ending), aside.with_extension(ending))?;
        }
    }
    Ok(aside)
}
