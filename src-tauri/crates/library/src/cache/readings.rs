//! The dates that a Markdown blob may state, before its course gives them their year.

use lectern_course::dates::Reading;
use lectern_types::BlobId;
use rusqlite::{TransactionBehavior, params};

use super::Cache;

/// Of the code that reads a course's documents.
pub const VERSION: u32 = lectern_text::VERSION * 1000 + lectern_course::VERSION;

impl Cache {
    pub fn reading(&self, blob: BlobId) -> Option<Reading> {
        let json: String = self.with(TransactionBehavior::Deferred, |cache| {
            let query = "SELECT json FROM readings WHERE (blob, version) = (?, ?)";
            cache.query_row(query, params![blob.0, VERSION], |row| row.get(0))
        })?;
        serde_json::from_str(&json).ok()
    }

    pub fn keep_reading(&self, blob: BlobId, reading: &Reading) {
        let Ok(json) = serde_json::to_string(reading) else { return };
        self.with(TransactionBehavior::Immediate, |cache| {
            cache.execute("INSERT OR REPLACE INTO readings VALUES (?, 0, ?, ?)", params![blob.0, VERSION, json])
        });
    }
}
