//! Opening the database, and what to do when it is damaged, too new or out of reach.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::Trouble;

pub const FILE: &str = "progress.sqlite";

/// The steps from an empty database to the present schema. `user_version` counts those taken.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];
/// How long to wait for another window's write.
const PATIENCE: Duration = Duration::from_secs(1);

enum Failure {
    Damaged,
    Other(Trouble),
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Damaged,
            _ => Self::Other(Trouble::Unusable(error.to_string())),
        }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Other(Trouble::Unusable(error.to_string()))
    }
}

/// The database in a folder, or one in memory if that cannot be used.
pub fn open(folder: &Path) -> (Connection, Option<Trouble>) {
    let path = folder.join(FILE);
    let opened = match fs::create_dir_all(folder).map_err(Failure::from).and_then(|()| connect(&path)) {
        Err(Failure::Damaged) => {
            set_aside(&path).and_then(|aside| Ok((connect(&path)?, Some(Trouble::SetAside(aside)))))
        }
        other => other.map(|connection| (connection, None)),
    };
    opened.unwrap_or_else(|failure| match failure {
        Failure::Damaged => (in_memory(), Some(Trouble::Unusable("the disk is failing".into()))),
        Failure::Other(trouble) => (in_memory(), Some(trouble)),
    })
}

pub fn in_memory() -> Connection {
    let connection = Connection::open_in_memory()
        .and_then(|connection| connection.execute_batch(&MIGRATIONS.concat()).map(|()| connection));
    connection.expect("the schema is tested")
}

fn connect(path: &Path) -> Result<Connection, Failure> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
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
    usize::try_from(version)
        .ok()
        .filter(|&version| version <= MIGRATIONS.len())
        .ok_or(Failure::Other(Trouble::Newer))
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
