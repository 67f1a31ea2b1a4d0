//! The keywords of a blob's passages, and their vectors under each sentence model.

use lectern_search::{Keywords, TextKind, Vector};
use lectern_types::BlobId;
use rusqlite::{TransactionBehavior, params};

use super::{Cache, RowKind};

pub(super) const VERSION: u32 = lectern_text::VERSION * 1000 + lectern_search::VERSION;
const KEYWORDS: RowKind = RowKind { name: "keywords", version: VERSION };

type Key = (BlobId, TextKind);

impl Cache {
    pub fn keywords(&self, files: &[Key]) -> Vec<Option<Keywords>> {
        let keys: Vec<_> = files.iter().map(|(blob, shape)| (*blob, shape.key())).collect();
        self.rows(KEYWORDS, &keys, Keywords::from_bytes)
    }

    pub fn keep_keywords(&self, made: &[(Key, &Keywords)]) {
        self.keep_rows(
            KEYWORDS,
            made.iter().map(|((blob, shape), keywords)| ((*blob, shape.key()), keywords.to_bytes())),
        );
    }

    /// For each file, the passages that have a vector.
    pub fn vectors(&self, model: &str, files: &[Key]) -> Vec<Vec<(usize, Vector)>> {
        let found = self.with(TransactionBehavior::Deferred, |cache| {
            let mut query = cache.prepare_cached(
                "SELECT passage, vector FROM vectors WHERE (blob, form, version, model) = (?, ?, ?, ?)",
            )?;
            let read = |row: &rusqlite::Row<'_>| Ok((row.get::<_, u32>(0)? as usize, Vector(row.get(1)?)));
            let one =
                |(blob, shape): &Key| query.query_map(params![blob.0, shape.key(), VERSION, model], read)?.collect();
            files.iter().map(one).collect()
        });
        found.unwrap_or_else(|| vec![Vec::new(); files.len()])
    }

    pub fn keep_vectors<'a>(&self, model: &str, made: impl IntoIterator<Item = (Key, usize, &'a Vector)>) {
        self.with(TransactionBehavior::Immediate, |cache| {
            let mut insert = cache.prepare_cached("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, ?, ?)")?;
            made.into_iter().try_for_each(|((blob, shape), passage, vector)| {
                insert.execute(params![blob.0, shape.key(), VERSION, model, passage as u32, vector.0]).map(drop)
            })
        });
    }
}
