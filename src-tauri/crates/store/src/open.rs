//! Opening the database and migrating it.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use lectern_types::{Code, Error, Result};
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use crate::backups::back_up;
use crate::failure;

/// Append only: a released migration is never edited. The format's version is the number applied.
pub(crate) const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/0001-first.sql")),
    M::up(include_str!("../migrations/0002-credentials-and-auto-pull.sql")),
    M::up(include_str!("../migrations/0003-courses.sql")),
    M::up(include_str!("../migrations/0004-chat-versions.sql")),
    M::up(include_str!("../migrations/0005-canvases.sql")),
    M::up(include_str!("../migrations/0006-learner.sql")),
    M::up(include_str!("../migrations/0007-restoring-and-awaited-answers.sql")),
];

pub(crate) fn open(path: &Path) -> Result<Connection> {
    open_with(path, MIGRATIONS)
}

fn open_with(path: &Path, migrations: &[M<'_>]) -> Result<Connection> {
    // Two processes that start together must not both migrate.
    let lock_path = path.with_extension("lock");
    let _lock = File::create(&lock_path)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(|cause| Error::io("lock", &lock_path, cause))?;

    let mut connection = Connection::open(path).map_err(failure)?;
    connection.busy_timeout(Duration::from_secs(10)).map_err(failure)?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(failure)?;
    let known = migrations.len();
    if version as usize > known {
        let message = format!("{} is in format {version}, and this Lectern knows up to {known}.", path.display());
        return Err(Error::new(Code::DataTooNew, message).hint("Update Lectern. Your data has not been touched."));
    }
    connection.pragma_update(None, "journal_mode", "WAL").map_err(failure)?;
    if (version as usize) < known {
        tracing::info!(from = version, to = known, "migrating the database");
        if version > 0 {
            back_up(&connection, path, version)?;
        }
        Migrations::from_slice(migrations).to_latest(&mut connection).map_err(|cause| {
            Error::io("upgrade", path, cause).hint("The data is as it was, and the previous Lectern still opens it.")
        })?;
    }
    connection.pragma_update(None, "foreign_keys", true).map_err(failure)?;
    // A secret that is removed should not linger in free pages, sealed though it is.
    connection.pragma_update(None, "secure_delete", true).map_err(failure)?;
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn with_a_second(sql: &'static str) -> Vec<M<'static>> {
        [MIGRATIONS, &[M::up(sql)]].concat()
    }

    fn hosts(connection: &Connection) -> i64 {
        connection.query_row("SELECT count(*) FROM trusted_hosts", [], |row| row.get(0)).unwrap()
    }

    fn database_with_a_host(folder: &Path) -> std::path::PathBuf {
        let path = folder.join("lectern.db");
        open(&path).unwrap().execute("INSERT INTO trusted_hosts VALUES ('git.example.org')", []).unwrap();
        path
    }

    #[test]
    fn a_newer_database_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = database_with_a_host(folder.path());
        open_with(&path, &with_a_second("CREATE TABLE later (x)")).unwrap();
        let before = fs::read(&path).unwrap();
        assert_eq!(open(&path).unwrap_err().code, Code::DataTooNew);
        assert_eq!(fs::read(&path).unwrap(), before);
    }

    #[test]
    fn an_upgrade_leaves_a_backup_that_the_older_version_opens() {
        let folder = tempfile::tempdir().unwrap();
        let path = database_with_a_host(folder.path());
        assert_eq!(hosts(&open_with(&path, &with_a_second("DELETE FROM trusted_hosts")).unwrap()), 0);
        let backup = path.with_extension(format!("format-{}.backup.db", MIGRATIONS.len()));
        assert_eq!(hosts(&open(&backup).unwrap()), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_backup_is_as_closed_to_other_users_as_the_database() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = database_with_a_host(folder.path());
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        open_with(&path, &with_a_second("CREATE TABLE later (x)")).unwrap();
        let backup = path.with_extension(format!("format-{}.backup.db", MIGRATIONS.len()));
        assert_eq!(backup.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_failed_upgrade_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = database_with_a_host(folder.path());
        assert!(open_with(&path, &with_a_second("DELETE FROM trusted_hosts; NOT SQL")).is_err());
        assert_eq!(hosts(&open(&path).unwrap()), 1);
    }

    #[test]
    fn a_damaged_database_is_named_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lectern.db");
        let noise = "not a database ".repeat(500);
        fs::write(&path, &noise).unwrap();
        assert!(open(&path).unwrap_err().hint.contains("damaged"));
        assert_eq!(fs::read_to_string(&path).unwrap(), noise);
    }
}
