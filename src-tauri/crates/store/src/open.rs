//! Opening the database and migrating it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lectern_types::{Code, Error, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use crate::backups::Backups;
use crate::damage::{check_if_marked, damaged, has_bytes};
use crate::failure;

/// Append only: a released migration is never edited. The format's version is the number applied.
pub(crate) const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/0001-first.sql")),
    M::up(include_str!("../migrations/0002-credentials-and-auto-pull.sql")),
    M::up(include_str!("../migrations/0003-courses.sql")),
    M::up(include_str!("../migrations/0004-chat-versions.sql")),
    M::up(include_str!("../migrations/0005-canvases.sql")),
    M::up(include_str!("../migrations/0006-learner.sql")),
    M::up(include_str!("../migrations/0007-safe-defaults.sql")),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    /// It may be new.
    Any,
    Used,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Locking {
    Shared,
    /// SQLite then keeps its log's index in memory, and not in a file that needs room on the disk.
    Exclusive,
}

pub(crate) fn open(path: &Path, expected: Expected, locking: Locking) -> Result<Connection> {
    open_with(path, expected, locking, MIGRATIONS)
}

/// Opens a database that exists, and changes nothing in it.
pub(crate) fn connect(path: &Path) -> Result<Connection> {
    with_flags(path, OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_CREATE))
}

/// Gives an empty file its tables.
pub(crate) fn create(path: &Path) -> Result<()> {
    migrate(&mut connect(path)?, path, MIGRATIONS)
}

pub(crate) fn format_of(connection: &Connection) -> Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(failure)
}

/// The lock ends with the file that is returned.
pub(crate) fn lock(path: &Path, take: fn(&File) -> io::Result<()>) -> Result<File> {
    // Reading is opened too, since a shared lock needs that on some systems.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.and_then(|file| take(&file).map(|()| file)).map_err(|cause| Error::io("lock", path, cause))
}

/// Two processes that start together must not both upgrade.
pub(crate) fn upgrade_lock(database: &Path) -> Result<File> {
    lock(&database.with_extension("lock"), File::lock)
}

pub(crate) fn users_lock(database: &Path) -> PathBuf {
    database.with_extension("open.lock")
}

fn with_flags(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, flags).map_err(failure)?;
    connection.busy_timeout(Duration::from_secs(10)).map_err(failure)?;
    Ok(connection)
}

fn migrate(connection: &mut Connection, path: &Path, migrations: &[M<'_>]) -> Result<()> {
    Migrations::from_slice(migrations).to_latest(connection).map_err(|cause| match cause {
        rusqlite_migration::Error::RusqliteError { err, .. }
            if err.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) =>
        {
            failure(err)
        }
        cause => {
            Error::io("upgrade", path, cause).or_hint("The data is as it was, and the previous Lectern still opens it.")
        }
    })
}

/// A database that has been used always has one, if only a deleted one.
fn has_a_canvas(connection: &Connection) -> Result<bool> {
    connection.query_row("SELECT EXISTS (SELECT 1 FROM canvases)", [], |row| row.get(0)).map_err(failure)
}

fn open_with(path: &Path, expected: Expected, locking: Locking, migrations: &[M<'_>]) -> Result<Connection> {
    let _lock = upgrade_lock(path)?;

    let lost = || damaged("it is missing or empty, although this data folder has been used");
    if expected == Expected::Used && !has_bytes(path) {
        return Err(lost());
    }
    let mut connection = with_flags(path, OpenFlags::default())?;
    if locking == Locking::Exclusive {
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE").map_err(failure)?;
    }
    let version = format_of(&connection)?;
    let known = migrations.len();
    if version as usize > known {
        let message = format!("{} is in format {version}, and this Lectern knows up to {known}.", path.display());
        return Err(Error::new(Code::DataTooNew, message).hint("Update Lectern. Your data has not been touched."));
    }
    if expected == Expected::Used && (version == 0 || !has_a_canvas(&connection)?) {
        return Err(lost());
    }
    check_if_marked(path)?;
    connection.pragma_update(None, "journal_mode", "WAL").map_err(failure)?;
    if (version as usize) < known {
        tracing::info!(from = version, to = known, "migrating the database");
        if version > 0 {
            Backups::lock(path)?.add_for_upgrade(&connection, version)?;
        }
        migrate(&mut connection, path, migrations)?;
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

    fn open(path: &Path) -> Result<Connection> {
        open_with(path, MIGRATIONS)
    }

    fn open_with(path: &Path, migrations: &[M<'_>]) -> Result<Connection> {
        super::open_with(path, Expected::Any, Locking::Shared, migrations)
    }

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
        assert_eq!(open(&path).unwrap_err().code, Code::DataDamaged);
        assert_eq!(fs::read_to_string(&path).unwrap(), noise);
    }
}
