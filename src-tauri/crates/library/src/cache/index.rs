//! The keywords of a blob's passages, and their vectors under each sentence model.

use lectern_search::{Keywords, TextKind, Vector};
use lectern_types::BlobId;
use rusqlite::params;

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
        let rows = made.iter().map(|((blob, shape), keywords)| ((*blob, shape.key()), keywords.to_bytes()));
        self.keep_rows(KEYWORDS, rows);
    }

    /// For each file, the passages that have a vector.
    pub fn vectors(&self, model: &str, files: &[Key]) -> Vec<Vec<(usize, Vector)>> {
        let sql = "SELECT passage, vector FROM vectors WHERE (blob, form, version, model) = (?, ?, ?, ?)";
        let read = |row: &rusqlite::Row<'_>| Ok((row.get::<_, u32>(0)? as usize, Vector(row.get(1)?)));
        self.ask_each(sql, files, |query, (blob, shape)| {
            query.query_map(params![blob.0, shape.key(), VERSION, model], read)?.collect()
        })
    }

    pub fn keep_vectors<'a>(&self, model: &str, made: impl IntoIterator<Item = (Key, usize, &'a Vector)>) {
        let rows =
            made.into_iter().map(|((blob, shape), at, it)| (blob.0, shape.key(), VERSION, model, at as u32, &it.0));
        self.write_each("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, ?, ?)", rows);
    }
}
