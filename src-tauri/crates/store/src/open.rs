//! Opening the database and migrating it.

use std::fs::File;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lectern_types::{Code, Error, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::backups::Backups;
use crate::damage::{check_if_marked, damaged, has_bytes};
use crate::failure;

/// Each script with the format that it leads to. Append only: a released one is never edited.
const MIGRATIONS: &[(u32, &str)] =
    &[(6, include_str!("../migrations/0006-schema.sql")), (7, include_str!("../migrations/0007-safe-defaults.sql"))];

/// The formats that can be opened. SQLite's `user_version` holds a database's format, and is 0 in a new one.
pub(crate) const FORMATS: RangeInclusive<u32> = MIGRATIONS[0].0..=MIGRATIONS[MIGRATIONS.len() - 1].0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    MayBeNew,
    Used,
    /// A used database, locked exclusively. SQLite then keeps its log's index in memory, and needs no room on the disk.
    Alone,
}

pub(crate) fn open(path: &Path, opening: Opening) -> Result<Connection> {
    let _lock = upgrade_lock(path)?;

    let lost = || damaged("it is missing or empty, although this data folder has been used");
    if opening != Opening::MayBeNew && !has_bytes(path) {
        return Err(lost());
    }
    let mut connection = with_flags(path, OpenFlags::default())?;
    if opening == Opening::Alone {
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE").map_err(failure)?;
    }
    let format = format_of(&connection)?;
    ensure_supported(path, format)?;
    if opening != Opening::MayBeNew && (format == 0 || !has_a_canvas(&connection)?) {
        return Err(lost());
    }
    check_if_marked(path)?;
    connection.pragma_update(None, "journal_mode", "WAL").map_err(failure)?;
    if format < *FORMATS.end() {
        tracing::info!(from = format, to = FORMATS.end(), "migrating the database");
        if format > 0 {
            Backups::lock(path)?.add_for_upgrade(&connection, format)?;
        }
        migrate(&mut connection, path, format)?;
    }
    configure_for_writing(&connection)?;
    Ok(connection)
}

pub(crate) fn configure_for_writing(connection: &Connection) -> Result<()> {
    // Without `secure_delete`, a removed secret would stay in the free pages, although encrypted.
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON").map_err(failure)
}

/// Opens a database that exists, and changes nothing in it.
pub(crate) fn connect(path: &Path) -> Result<Connection> {
    with_flags(path, OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_CREATE))
}

/// Gives an empty file its tables.
pub(crate) fn create(path: &Path) -> Result<()> {
    migrate(&mut connect(path)?, path, 0)
}

pub(crate) fn format_of(connection: &Connection) -> Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(failure)
}

/// The lock is held until the returned file is dropped.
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
    // Without this, SQLite plans some queries again whenever their parameters change.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(failure)?;
    Ok(connection)
}

fn ensure_supported(path: &Path, format: u32) -> Result<()> {
    let refuse = |code, known: String, hint| {
        let message = format!("{} is in format {format}, and this Lectern knows {known}.", path.display());
        Err(Error::new(code, message).hint(format!("{hint} Your data has not been touched.")))
    };
    let (oldest, newest) = FORMATS.into_inner();
    if format > newest {
        refuse(Code::DataTooNew, format!("up to {newest}"), "Update Lectern.")
    } else if (1..oldest).contains(&format) {
        refuse(Code::Storage, format!("none before {oldest}"), "Move the data folder away to start a new one.")
    } else {
        Ok(())
    }
}

/// Runs all migrations after the format `from` in one transaction.
fn migrate(connection: &mut Connection, path: &Path, from: u32) -> Result<()> {
    let migrated = connection.transaction().and_then(|transaction| {
        for (format, script) in MIGRATIONS.iter().filter(|(format, _)| *format > from) {
            transaction.execute_batch(script)?;
            transaction.pragma_update(None, "user_version", format)?;
        }
        transaction.commit()
    });
    let hint = "The data is as it was, and the previous Lectern still opens it.";
    migrated.map_err(|cause| match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt) => failure(cause),
        _ => Error::io("upgrade", path, cause).or_hint(hint),
    })
}

/// A database that has been used always has a canvas, if only a deleted one.
fn has_a_canvas(connection: &Connection) -> Result<bool> {
    connection.query_row("SELECT EXISTS (SELECT 1 FROM canvases)", [], |row| row.get(0)).map_err(failure)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn open(path: &Path) -> Result<Connection> {
        super::open(path, Opening::MayBeNew)
    }

    /// A database of format 6 with one trusted host, after `sql` has run on it.
    fn format_6(folder: &Path, sql: &str) -> PathBuf {
        let path = folder.join("lectern.db");
        let host = "PRAGMA user_version = 6; INSERT INTO trusted_hosts VALUES ('git.example.org');";
        Connection::open(&path).unwrap().execute_batch(&[MIGRATIONS[0].1, host, sql].concat()).unwrap();
        path
    }

    /// Its format, its number of hosts, and whether it has the first table that format 7 adds.
    fn state(path: &Path) -> (u32, u32, bool) {
        let sql = "SELECT user_version, (SELECT count(*) FROM trusted_hosts),
                          EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'shared_nodes') FROM pragma_user_version";
        connect(path).unwrap().query_row(sql, [], |row| row.try_into()).unwrap()
    }

    #[test]
    fn a_newer_or_an_unreleased_format_is_refused_untouched() {
        for (format, code) in [(FORMATS.end() + 1, Code::DataTooNew), (1, Code::Storage), (5, Code::Storage)] {
            let folder = tempfile::tempdir().unwrap();
            let path = format_6(folder.path(), &format!("PRAGMA user_version = {format}"));
            let before = fs::read(&path).unwrap();
            let error = open(&path).unwrap_err();
            assert!(error.code == code && error.message.contains(&format!("is in format {format},")), "{error:?}");
            assert_eq!(fs::read(&path).unwrap(), before);
        }
    }

    #[test]
    fn an_upgrade_leaves_a_backup_in_the_older_format() {
        let folder = tempfile::tempdir().unwrap();
        let path = format_6(folder.path(), "");
        open(&path).unwrap();
        assert_eq!(state(&path), (*FORMATS.end(), 1, true));
        assert_eq!(state(&path.with_extension("format-6.backup.db")), (6, 1, false));
    }

    #[cfg(unix)]
    #[test]
    fn a_backup_is_as_closed_to_other_users_as_the_database() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = format_6(folder.path(), "");
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        open(&path).unwrap();
        let backup = path.with_extension("format-6.backup.db");
        assert_eq!(backup.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_failed_upgrade_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        // The last statement of the migration to format 7 makes an index of this name.
        let path = format_6(folder.path(), "CREATE TABLE turns_awaiting_answer (x)");
        assert_eq!(open(&path).unwrap_err().code, Code::Storage);
        assert_eq!(state(&path), (6, 1, false));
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
