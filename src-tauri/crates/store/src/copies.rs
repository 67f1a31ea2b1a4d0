//! Which repository was copied from which.

use lectern_types::{RepoId, Result};

use crate::Tx;
use crate::columns::{Encoded, decoded};

impl Tx<'_> {
    pub fn mark_repo_copied(&self, original: RepoId, copy: RepoId) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO repo_copies SELECT ?2, ?1 UNION SELECT ?2, original_id FROM repo_copies WHERE copy_id = ?1",
            [Encoded(original), Encoded(copy)],
        )
    }

    /// The repository that this one was copied from, and so on back.
    pub fn repo_originals(&self, copy: RepoId) -> Result<Vec<RepoId>> {
        self.all("SELECT original_id FROM repo_copies WHERE copy_id = ?", [Encoded(copy)], |row| {
            decoded(row, "original_id")
        })
    }
}
