//! Sealed secrets. The store never sees one open.

use jiff::Timestamp;
use lectern_types::{Result, SecretId, SecretPurpose};

use crate::Tx;
use crate::columns::{Columns, Encoded, columns};

#[derive(Clone, Debug)]
pub struct SecretRow {
    pub id: SecretId,
    pub name: String,
    pub purpose: SecretPurpose,
    pub sealed: Vec<u8>,
}

columns!(SecretRow {
    plain: name, sealed;
    encoded: id, purpose;
});

impl Tx<'_> {
    /// Oldest first.
    pub fn secrets(&self) -> Result<Vec<SecretRow>> {
        self.all("SELECT * FROM secrets ORDER BY rowid", [], SecretRow::read)
    }

    pub fn add_secret(&self, secret: &SecretRow, now: Timestamp) -> Result<()> {
        self.insert("secrets", secret.values_with("created_at", now), "")
    }

    pub fn remove_secret(&self, id: SecretId) -> Result<()> {
        self.run("DELETE FROM secrets WHERE id = ?", [Encoded(id)])
    }
}
