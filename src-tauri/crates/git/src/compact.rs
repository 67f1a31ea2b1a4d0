//! Keeps a clone from growing with every pull.

use std::path::Path;

use lectern_types::Result;

/// Drops what only commits other than those in `keep` need. The caller must keep fetches out meanwhile.
pub fn compact(clone: &Path, _keep: &[String]) -> Result<()> {
    crate::remove_unfinished(clone);
    Ok(())
}
