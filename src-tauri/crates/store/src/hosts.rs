//! The git hosts that the student trusts, and the SSH host keys that they have confirmed.

use lectern_types::Result;

use crate::Tx;

impl Tx<'_> {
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

    /// Each host, and the fingerprint of the SSH key that the student confirmed for it.
    pub fn host_keys(&self) -> Result<Vec<(String, String)>> {
        self.all("SELECT host, fingerprint FROM host_keys ORDER BY host", [], |row| row.try_into())
    }

    pub fn set_host_key(&self, host: &str, fingerprint: Option<&str>) -> Result<()> {
        match fingerprint {
            Some(fingerprint) => self.run("INSERT OR REPLACE INTO host_keys VALUES (?, ?)", [host, fingerprint]),
            None => self.run("DELETE FROM host_keys WHERE host = ?", [host]),
        }
    }
}
