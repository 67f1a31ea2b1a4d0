//! The blob ids of local files, so that an unchanged one is not hashed again.

use lectern_types::BlobId;
use rusqlite::OptionalExtension;

use super::Cache;

/// A local file's path, and its size and times as text. While the stamp holds, so does the file's blob id.
type Stamped<'a> = (&'a str, &'a str);

impl Cache {
    pub fn blobs(&self, files: &[Stamped<'_>]) -> Vec<Option<BlobId>> {
        self.ask_each("SELECT blob FROM stamps WHERE path = ? AND stamp = ?", files, |query, &file| {
            query.query_row(file, |row| row.get(0).map(BlobId)).optional()
        })
    }

    pub fn keep_blobs<'a>(&self, hashed: impl Iterator<Item = (Stamped<'a>, BlobId)>) {
        let rows = hashed.map(|((path, stamp), blob)| (path, stamp, blob.0));
        self.write_each("INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)", rows);
    }

    pub fn forget_blob(&self, path: &str) {
        self.write_each("DELETE FROM stamps WHERE path = ?", [(path,)]);
    }
}
