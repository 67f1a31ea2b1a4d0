//! `cache.db`. It only saves time, so its failures are never reported: the work is done again.

mod index;
mod rows;
mod stamps;
mod texts;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lectern_types::BlobId;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, Params, Statement, Transaction, TransactionBehavior};

pub use self::rows::RowKind;

/// `form` is how a blob was read, and `version` is that of the code that read it. The dropped tables are an older Lectern's.
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, blob BLOB NOT NULL) WITHOUT ROWID;
    DROP TABLE IF EXISTS measures; DROP TABLE IF EXISTS texts;
    DROP TABLE IF EXISTS readings; DROP TABLE IF EXISTS passages;
    CREATE TABLE IF NOT EXISTS facts (
        blob BLOB, form INTEGER, kind TEXT, version INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (blob, form, kind)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS results (
        blob BLOB, form INTEGER, kind TEXT, version INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (blob, form, kind)
    );
    CREATE TABLE IF NOT EXISTS vectors (
        blob BLOB, form INTEGER, version INTEGER, model TEXT, passage INTEGER, vector BLOB NOT NULL,
        PRIMARY KEY (blob, form, version, model, passage)
    );";

pub(crate) struct Cache {
    path: PathBuf,
    connection: Mutex<Option<Connection>>,
}

impl Cache {
    /// The file is opened on first use.
    pub fn open(path: &Path) -> Self {
        Self { path: path.to_owned(), connection: Mutex::new(None) }
    }

    /// Deletes the rows of every other blob, and outdated vectors, and gives the space back.
    pub fn keep_only(&self, used: &HashSet<BlobId>) {
        let deleted = self.with(TransactionBehavior::Immediate, |cache| {
            cache.execute_batch("DROP TABLE IF EXISTS temp.used; CREATE TEMP TABLE used (blob BLOB PRIMARY KEY)")?;
            let mut insert = cache.prepare("INSERT INTO used VALUES (?)")?;
            used.iter().try_for_each(|blob| insert.execute([blob.0]).map(drop))?;
            let mut deleted = cache.execute("DELETE FROM vectors WHERE version != ?", [index::VERSION])?;
            for table in ["stamps", "facts", "results", "vectors"] {
                deleted += cache.execute(&format!("DELETE FROM {table} WHERE blob NOT IN used"), [])?;
            }
            Ok(deleted)
        });
        if let (Some(1..), Some(connection)) = (deleted, &*self.connection.lock()) {
            _ = connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }

    pub fn files(&self) -> [PathBuf; 3] {
        ["db", "db-wal", "db-shm"].map(|extension| self.path.with_extension(extension))
    }

    /// Calls `ask` for each key, with the prepared query. If the cache fails, every answer is the default.
    fn ask_each<K, T: Default>(
        &self,
        sql: &str,
        keys: &[K],
        ask: impl Fn(&mut Statement<'_>, &K) -> rusqlite::Result<T>,
    ) -> Vec<T> {
        let ask_all = |cache: &Transaction<'_>| {
            let mut query = cache.prepare_cached(sql)?;
            keys.iter().map(|key| ask(&mut query, key)).collect()
        };
        let found = if keys.is_empty() { None } else { self.with(TransactionBehavior::Deferred, ask_all) };
        found.unwrap_or_else(|| keys.iter().map(|_| T::default()).collect())
    }

    /// Runs a statement for each row, in one transaction. With no rows it takes no lock.
    fn write_each(&self, sql: &str, rows: impl IntoIterator<Item: Params>) {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_some() {
            self.with(TransactionBehavior::Immediate, |cache| {
                let mut statement = cache.prepare_cached(sql)?;
                rows.try_for_each(|row| statement.execute(row).map(drop))
            });
        }
    }

    /// Runs a transaction, or gives nothing. A damaged file is deleted, and the next use makes a new one.
    fn with<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Option<T> {
        let mut slot = self.connection.lock();
        let attempt = || {
            let connection = match slot.take() {
                Some(open) => slot.insert(open),
                None => slot.insert(self.connect()?),
            };
            let transaction = connection.transaction_with_behavior(behavior)?;
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        };
        let result = attempt();
        let code = result.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
        if matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) {
            *slot = None;
            self.files().iter().for_each(|file| drop(fs::remove_file(file)));
        }
        result.ok()
    }

    fn connect(&self) -> rusqlite::Result<Connection> {
        let connection = Connection::open(&self.path)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        connection.execute_batch(SCHEMA)?;
        Ok(connection)
    }
}
