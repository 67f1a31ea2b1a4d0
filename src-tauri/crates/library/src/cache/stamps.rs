//! The blob ids of local files, so that an unchanged one is not hashed again.

use lectern_types::BlobId;
use rusqlite::{OptionalExtension, TransactionBehavior, params};

use super::Cache;

/// A local file's path, and its size and times as text. While the stamp holds, so does the file's blob id.
type Stamped<'a> = (&'a str, &'a str);

impl Cache {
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
}
