//! The copies of the database that are made before an upgrade, one for each format that it has had.

use std::fs::File;
use std::path::{Path, PathBuf};

use lectern_types::{Error, Result};
use rusqlite::{Connection, OpenFlags};

use crate::columns::Encoded;
use crate::open::MIGRATIONS;
use crate::{Store, failure};

impl Store {
    /// Takes out of the backups each secret that has since been removed, and a vault's lock that has been replaced.
    pub fn erase_removed_secrets_from_backups(&self) -> Result<()> {
        let (kept, lock) = self.read(|tx| {
            let kept: Vec<_> = tx.secrets()?.iter().map(|secret| secret.id).collect();
            let lock: Option<String> =
                tx.first("SELECT value FROM settings WHERE key = 'vault'", [], |row| row.get(0))?;
            Ok((kept, lock))
        })?;
        let erase = |backup: PathBuf| -> rusqlite::Result<usize> {
            let backup = Connection::open_with_flags(backup, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            backup.pragma_update(None, "secure_delete", true)?;
            backup.execute("DELETE FROM secrets WHERE id NOT IN (SELECT value FROM json_each(?))", [Encoded(&kept)])?;
            backup.execute("DELETE FROM settings WHERE key = 'vault' AND value IS NOT ?", [&lock])
        };
        // Few formats have a backup, the first had no secrets, and a damaged backup must not fail every removal.
        (1..MIGRATIONS.len() as u32).for_each(|format| _ = erase(backup_path(&self.path, format)));
        Ok(())
    }
}

/// The copy gets the database's own permissions before it holds anything: their folder may be open to other users.
pub(crate) fn back_up(connection: &Connection, database: &Path, format: u32) -> Result<()> {
    let path = backup_path(database, format);
    // An earlier try at the same upgrade may have left one, and SQLite only fills an empty file.
    let copy = File::create(&path).map_err(|cause| Error::io("create", &path, cause))?;
    // A drive that knows no permissions refuses this, and protects the database no better.
    _ = database.metadata().and_then(|original| copy.set_permissions(original.permissions()));
    drop(copy);
    connection.execute("VACUUM INTO ?", [path.to_string_lossy()]).map(drop).map_err(failure)
}

fn backup_path(database: &Path, format: u32) -> PathBuf {
    database.with_extension(format!("format-{format}.backup.db"))
}
