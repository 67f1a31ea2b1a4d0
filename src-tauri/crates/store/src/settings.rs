//! Settings and trusted hosts.

use lectern_types::{ModelSettings, Result};

use crate::Tx;
use crate::columns::{Encoded, decoded};

impl Tx<'_> {
    pub fn model(&self) -> Result<Option<ModelSettings>> {
        self.first("SELECT value FROM settings WHERE key = 'model'", [], |row| decoded(row, "value"))
    }

    pub fn set_model(&self, model: Option<&ModelSettings>) -> Result<()> {
        match model {
            Some(model) => self.run("INSERT OR REPLACE INTO settings VALUES ('model', ?)", [Encoded(model)]),
            None => self.run("DELETE FROM settings WHERE key = 'model'", []),
        }
    }

    pub fn trusted_hosts(&self) -> Result<Vec<String>> {
        self.all("SELECT host FROM trusted_hosts ORDER BY host", [], |row| row.get(0))
    }

    pub fn set_trusted(&self, host: &str, trusted: bool) -> Result<()> {
        let sql = match trusted {
            true => "INSERT INTO trusted_hosts (host) VALUES (?) ON CONFLICT DO NOTHING",
            false => "DELETE FROM trusted_hosts WHERE host = ?",
        };
        self.run(sql, [host])
    }
}
