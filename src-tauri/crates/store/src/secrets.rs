//! Sealed secrets. The store never sees one open.

use jiff::Timestamp;
use lectern_types::{Result, SecretId, SecretPurpose};
use rusqlite::params;

use crate::Tx;
use crate::columns::{Encoded, decoded};

#[derive(Clone, Debug)]
pub struct SecretRow {
    pub id: SecretId,
    pub name: String,
    pub purpose: SecretPurpose,
    pub sealed: Vec<u8>,
}

impl Tx<'_> {
    /// Oldest first.
    pub fn secrets(&self) -> Result<Vec<SecretRow>> {
        self.all("SELECT * FROM secrets ORDER BY rowid", [], |row| {
            Ok(SecretRow {
                id: decoded(row, "id")?,
                name: row.get("name")?,
                purpose: decoded(row, "purpose")?,
                sealed: row.get("sealed")?,
            })
        })
    }

    pub fn add_secret(&self, secret: &SecretRow, now: Timestamp) -> Result<()> {
        self.run(
            "INSERT INTO secrets VALUES (?, ?, ?, ?, ?)",
            params![Encoded(secret.id), secret.name, Encoded(&secret.purpose), secret.sealed, Encoded(now)],
        )
    }

    pub fn remove_secret(&self, id: SecretId) -> Result<()> {
        self.run("DELETE FROM secrets WHERE id = ?", [Encoded(id)])
    }
}
