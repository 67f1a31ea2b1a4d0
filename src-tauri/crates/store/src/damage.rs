//! Detecting a damaged database or a full disk, and recovering from damage.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use lectern_types::{Code, Error, Result, is_full_disk};

use crate::backups::{Backup, Backups, TIME_IN_NAME, daily_folder, rename};
use crate::open::{connect, lock, users_lock};
use crate::{Store, failure};

/// How long another process gets to finish with the database, before it is replaced.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
/// More than SQLite needs to open a database.
const PROBE_BYTES: usize = 64 * 1024;

impl Store {
    /// Reads the whole database, and fails with `data-damaged` if any of it is.
    pub fn check(&self) -> Result<()> {
        check(&self.path).map_err(|error| diagnose(&self.path, error))
    }

    /// Whether the damage was found after opening, so that the rest of the database may still be usable.
    pub fn is_partly_readable(database: &Path) -> bool {
        let canvases = |connection: rusqlite::Connection| {
            connection.query_row("SELECT name FROM canvases", [], |_| Ok(())).map_err(failure)
        };
        damage_marker(database).exists() && has_bytes(database) && connect(database).and_then(canvases).is_ok()
    }

    /// Lets the database open again, until a query next runs into its damage.
    pub fn overlook_damage(database: &Path) {
        _ = fs::remove_file(damage_marker(database));
    }

    /// Replaces the database with a copy of `backup`, or else with a new one, and returns the folder that the old file
    /// moved to. With a new database the daily backups move there too, since its own backups would replace them.
    pub fn replace(database: &Path, backup: Option<&Backup>, now: Timestamp) -> Result<PathBuf> {
        let _lock = lock_exclusively(database)?;
        let backups = Backups::lock(database)?;
        let new = match backup {
            Some(backup) => backups.copy(&connect(&backup.path)?)?,
            None => backups.empty_file().and_then(|path| crate::open::create(&path).map(|()| path))?,
        };
        let folder = new_folder(&damaged_folder(database), now)?;
        let files = ["db", "db-wal", "db-shm", "db-journal"].map(|extension| database.with_extension(extension));
        for old in files.into_iter().chain(backup.is_none().then(|| daily_folder(database))).filter(|old| old.exists())
        {
            rename(&old, &folder.join(old.file_name().unwrap_or_default()))?;
        }
        rename(&new, database)?;
        Self::overlook_damage(database);
        Ok(folder)
    }

    /// Where damaged databases are kept, if any is.
    pub fn damaged_folder(&self) -> Option<PathBuf> {
        Some(damaged_folder(&self.path)).filter(|folder| fs::read_dir(folder).is_ok_and(|mut all| all.next().is_some()))
    }
}

pub(crate) fn damaged(how: impl std::fmt::Display) -> Error {
    Error::new(Code::DataDamaged, format!("lectern.db is damaged: {how}.")).hint("It has been left as it is.")
}

pub(crate) fn check(database: &Path) -> Result<()> {
    let verdict: String =
        connect(database)?.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(failure)?;
    if verdict == "ok" { Ok(()) } else { Err(damaged("a part of it cannot be read")) }
}

/// Damage that a query found stops the next start, which offers a backup. The file may have been repaired since.
pub(crate) fn check_if_marked(database: &Path) -> Result<()> {
    if damage_marker(database).exists() {
        check(database)?;
        Store::overlook_damage(database);
    }
    Ok(())
}

/// Marks damage for the next start, and names a full disk, which SQLite often reports as just an I/O error.
pub(crate) fn diagnose(database: &Path, error: Error) -> Error {
    match error.code {
        Code::DataDamaged => {
            _ = File::create(damage_marker(database));
            error.hint("Start Lectern again, and it will offer its newest sound backup.")
        }
        Code::Storage if !is_full_disk(&error.message) => {
            let probe = database.with_extension("probe");
            let written = File::create(&probe).and_then(|mut file| file.write_all(&[1; PROBE_BYTES]));
            _ = fs::remove_file(probe);
            written.err().filter(|cause| is_full_disk(cause)).map_or(error, |cause| Error::io("use", database, cause))
        }
        _ => error,
    }
}

/// Call this before opening the file: SQLite takes an empty one for a new database, and deletes its log.
pub(crate) fn has_bytes(database: &Path) -> bool {
    database.metadata().is_ok_and(|file| file.len() > 0)
}

fn damage_marker(database: &Path) -> PathBuf {
    database.with_extension("damaged")
}

fn damaged_folder(database: &Path) -> PathBuf {
    database.with_file_name("damaged")
}

/// Makes a folder that did not exist, so that no earlier file is overwritten.
fn new_folder(parent: &Path, now: Timestamp) -> Result<PathBuf> {
    let mut name = now.strftime(TIME_IN_NAME).to_string();
    while parent.join(&name).exists() {
        name.push('+');
    }
    let folder = parent.join(name);
    fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
    Ok(folder)
}

/// Waits until no other process has the database open, since it would keep writing to the file that was moved away.
fn lock_exclusively(database: &Path) -> Result<File> {
    let file = lock(&users_lock(database), |_| Ok(()))?;
    let began = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) if began.elapsed() < LOCK_TIMEOUT => thread::sleep(Duration::from_millis(50)),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::new(Code::Busy, "Another Lectern process has the database open.")
                    .hint("Quit Lectern's window, let its commands end, and try again."));
            }
            Err(TryLockError::Error(cause)) => return Err(Error::io("lock", database, cause)),
        }
    }
}
