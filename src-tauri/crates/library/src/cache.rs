//! `cache.db`. It only saves time, so no failure of it is ever the student's problem: the work is done again.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lectern_types::{BlobId, Facts, TextSize, Unsendable};
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, TransactionBehavior, params};

/// Facts are kept for one version of the code that finds them.
const FACTS_VERSION: u32 = lectern_text::VERSION * 1000 + lectern_prompt::MEASURE_VERSION;

const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS facts (
        blob BLOB, version INTEGER, kind TEXT NOT NULL, lines INTEGER, tokens INTEGER, block_tokens INTEGER,
        PRIMARY KEY (blob, version)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, blob BLOB NOT NULL) WITHOUT ROWID;";

pub(crate) struct Cache {
    path: PathBuf,
    connection: Mutex<Option<Connection>>,
}

/// A local file's path, and its size and times as text. While the stamp holds, so does the file's blob id.
pub(crate) type Stamped<'a> = (&'a str, &'a str);

impl Cache {
    /// The file is opened on first use.
    pub fn open(path: &Path) -> Self {
        Self { path: path.to_owned(), connection: Mutex::new(None) }
    }

    pub fn facts(&self, blobs: &[BlobId]) -> Vec<Option<Facts>> {
        let found = self.with(TransactionBehavior::Deferred, |cache| {
            let mut query =
                cache.prepare("SELECT kind, lines, tokens, block_tokens FROM facts WHERE blob = ? AND version = ?")?;
            let read = |row: &rusqlite::Row<'_>| {
                let number = |column| row.get::<_, u32>(column).map(|number| number as usize);
                Ok(match row.get_ref(0)?.as_str()? {
                    "binary" => Facts::Unsendable(Unsendable::Binary),
                    "key" => Facts::Unsendable(Unsendable::PrivateKey),
                    "lfs" => Facts::Unsendable(Unsendable::LfsPointer),
                    _ => Facts::Text(TextSize { lines: number(1)?, tokens: number(2)?, block_tokens: number(3)? }),
                })
            };
            blobs.iter().map(|blob| query.query_row(params![blob.0, FACTS_VERSION], read).optional()).collect()
        });
        found.unwrap_or_else(|| vec![None; blobs.len()])
    }

    pub fn keep_facts(&self, learned: &[(BlobId, Facts)]) {
        self.with(TransactionBehavior::Immediate, |cache| {
            let mut insert = cache.prepare("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?)")?;
            for &(blob, facts) in learned {
                let (kind, size) = match facts {
                    Facts::Text(size) => ("text", Some(size)),
                    Facts::Unsendable(Unsendable::Binary) => ("binary", None),
                    Facts::Unsendable(Unsendable::LfsPointer) => ("lfs", None),
                    Facts::Unsendable(Unsendable::PrivateKey) => ("key", None),
                    // The other reasons are not in the bytes.
                    Facts::Unsendable(_) => continue,
                };
                let number = |of: fn(TextSize) -> usize| size.map(|size| of(size) as i64);
                let (lines, tokens, block) = (number(|s| s.lines), number(|s| s.tokens), number(|s| s.block_tokens));
                insert.execute(params![blob.0, FACTS_VERSION, kind, lines, tokens, block])?;
            }
            Ok(())
        });
    }

    pub fn blobs(&self, files: &[Stamped<'_>]) -> Vec<Option<BlobId>> {
        let found = self.with(TransactionBehavior::Deferred, |cache| {
            let mut query = cache.prepare("SELECT blob FROM stamps WHERE path = ? AND stamp = ?")?;
            files.iter().map(|&file| query.query_row(file, |row| row.get(0).map(BlobId)).optional()).collect()
        });
        found.unwrap_or_else(|| vec![None; files.len()])
    }

    pub fn keep_blobs(&self, hashed: &[(Stamped<'_>, BlobId)]) {
        self.with(TransactionBehavior::Immediate, |cache| {
            let mut insert = cache.prepare("INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)")?;
            hashed.iter().try_for_each(|((path, stamp), blob)| insert.execute(params![path, stamp, blob.0]).map(drop))
        });
    }

    pub fn forget_blob(&self, path: &str) {
        self.with(TransactionBehavior::Immediate, |cache| cache.execute("DELETE FROM stamps WHERE path = ?", [path]));
    }

    /// Deletes the rows of every other blob, and of other versions of the facts, and gives the space back.
    pub fn keep_only(&self, used: &HashSet<BlobId>) {
        let deleted = self.with(TransactionBehavior::Immediate, |cache| {
            cache.execute_batch("DROP TABLE IF EXISTS temp.used; CREATE TEMP TABLE used (blob BLOB PRIMARY KEY)")?;
            let mut insert = cache.prepare("INSERT INTO used VALUES (?)")?;
            used.iter().try_for_each(|blob| insert.execute([blob.0]).map(drop))?;
            let facts = cache.execute("DELETE FROM facts WHERE version != ? OR blob NOT IN used", [FACTS_VERSION])?;
            Ok(facts + cache.execute("DELETE FROM stamps WHERE blob NOT IN used", [])?)
        });
        if let (Some(1..), Some(connection)) = (deleted, &*self.connection.lock()) {
            _ = connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }

    pub fn files(&self) -> [PathBuf; 3] {
        ["db", "db-wal", "db-shm"].map(|extension| self.path.with_extension(extension))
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
