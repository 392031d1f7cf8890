//! Opening the database, and what to do when it is damaged, too new or out of reach.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::Trouble;
use super::tables::{self, Tables};

pub const FILE: &str = "progress.sqlite";

/// The steps from an empty database to the present schema. `user_version` counts those taken.
const MIGRATIONS: [&str; 2] = [include_str!("schema.sql"), include_str!("schema-2.sql")];
/// How long to wait for another window's write: during play, and before or after it.
const BRIEFLY: Duration = Duration::from_millis(3);
const PATIENTLY: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Busy,
    Damaged,
    Newer,
    Other(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Busy => "another program has locked the database",
            Self::Damaged => "the database is damaged",
            Self::Newer => "a newer Gridmoon made the database",
            Self::Other(why) => why,
        })
    }
}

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

/// The database in a folder. Until it has been opened, each use tries to open it.
#[derive(Debug)]
pub struct Database {
    folder: PathBuf,
    connection: Option<Connection>,
    patience: Duration,
    /// What opening it has turned up.
    pub trouble: Option<Trouble>,
}

impl Database {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.into(), connection: None, patience: BRIEFLY, trouble: None }
    }

    pub fn in_memory() -> Self {
        Self { connection: Some(in_memory()), ..Self::in_folder(Path::new("")) }
    }

    pub fn is_open(&self) -> bool {
        self.connection.is_some()
    }

    pub fn read<T>(&mut self, work: impl FnOnce(&Tables) -> tables::Result<T>) -> Result<T, Failure> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    pub fn write<T>(&mut self, work: impl FnOnce(&Tables) -> tables::Result<T>) -> Result<T, Failure> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    /// Does something for which a wait is better than a failure.
    pub fn patiently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.patience = PATIENTLY;
        let result = work(self);
        self.patience = BRIEFLY;
        result
    }

    fn transact<T>(
        &mut self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Tables) -> tables::Result<T>,
    ) -> Result<T, Failure> {
        let connection = self.connection.take().map_or_else(|| self.open(), Ok)?;
        let connection = self.connection.insert(connection);
        connection.busy_timeout(self.patience)?;
        let transaction = connection.transaction_with_behavior(behavior)?;
        let value = work(&Tables(&transaction))?;
        transaction.commit()?;
        Ok(value)
    }

    fn open(&mut self) -> Result<Connection, Failure> {
        fs::create_dir_all(&self.folder)?;
        let path = self.folder.join(FILE);
        match connect(&path, self.patience) {
            Err(Failure::Damaged) => {
                self.trouble = Some(Trouble::SetAside(set_aside(&path)?));
                connect(&path, self.patience)
            }
            Err(Failure::Newer) => {
                self.trouble = Some(Trouble::Newer);
                Ok(in_memory())
            }
            other => other,
        }
    }
}

fn in_memory() -> Connection {
    let connection = Connection::open_in_memory()
        .and_then(|connection| connection.execute_batch(&MIGRATIONS.concat()).map(|()| connection));
    connection.expect("the schema is tested")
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
    let version: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len()).ok_or(Failure::Newer)
}

fn migrate(connection: &mut Connection) -> Result<(), Failure> {
    connection.pragma_update(None, "journal_mode", "wal")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another window may have got here first.
    transaction.execute_batch(&MIGRATIONS[version(&transaction)?..].concat())?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    Ok(transaction.commit()?)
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
