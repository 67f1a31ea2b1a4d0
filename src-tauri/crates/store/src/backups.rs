//! Copies of the database: the last few days', in `backups/`, and one from before each upgrade of its format.
//!
//! A copy gets its final name only once it is complete. `Backups` is the lock for making, changing or reading one.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use lectern_types::{Code, Error, Result};
use rusqlite::Connection;

use crate::damage::{check, diagnose};
use crate::open::{FORMATS, connect, format_of, lock};
use crate::{Store, failure};

const KEPT: usize = 3;
/// Less than a day, so that each evening's work gets a backup even if it begins earlier than the last one's.
const BETWEEN_BACKUPS: SignedDuration = SignedDuration::from_hours(20);
const AFTER_A_FAILURE: SignedDuration = SignedDuration::from_hours(1);
/// How a time is written in a file's name.
pub(crate) const TIME_IN_NAME: &str = "%Y-%m-%dT%H%M%S%z";

const HOLDS_WORK: &str = "
    SELECT 1 FROM nodes UNION ALL SELECT 1 FROM repos UNION ALL SELECT 1 FROM courses
    UNION ALL SELECT 1 FROM secrets UNION ALL SELECT 1 FROM learner_nodes";

#[derive(Clone, Debug)]
pub struct Backup {
    pub path: PathBuf,
    pub made_at: Timestamp,
}

impl Store {
    pub fn backups(&self) -> Vec<Backup> {
        all_backups(&self.path)
    }

    /// This costs one `stat`, unless a backup is due.
    pub fn is_backup_due(&self, now: Timestamp) -> bool {
        let ahead = modified(&due_file(&self.path)).map(|due| due.duration_since(now));
        // A time that is further ahead was set by a clock that has been put back since.
        !ahead.is_some_and(|ahead| ahead.is_positive() && ahead <= BETWEEN_BACKUPS) && self.holds_work() != Ok(false)
    }

    pub fn back_up_if_due(&self, now: Timestamp) -> Result<()> {
        if self.is_backup_due(now) {
            let backups = Backups::lock(&self.path)?;
            // Another process may have held the lock to make it.
            if self.is_backup_due(now) {
                self.add_backup(&backups, now)?;
            }
        }
        Ok(())
    }

    /// A database that holds no work gets no backup, which would only displace a useful one.
    pub fn back_up(&self, now: Timestamp) -> Result<Option<Backup>> {
        let backups = Backups::lock(&self.path)?;
        self.holds_work()?.then(|| self.add_backup(&backups, now)).transpose()
    }

    /// Runs SQLite's full check on each backup, newest first, until one passes.
    pub fn newest_sound_backup(database: &Path) -> Result<Option<Backup>> {
        let _lock = Backups::lock(database)?;
        let is_sound = |backup: &Backup| {
            let format = connect(&backup.path).and_then(|connection| format_of(&connection));
            format.is_ok_and(|format| FORMATS.contains(&format)) && check(&backup.path).is_ok()
        };
        let daily = daily(database).into_iter().map(|(_, backup)| backup).find(is_sound);
        Ok(upgrades(database).find(is_sound).into_iter().chain(daily).max_by_key(|backup| backup.made_at))
    }

    fn holds_work(&self) -> Result<bool> {
        self.read(|tx| Ok(tx.first(HOLDS_WORK, [], |_| Ok(()))?.is_some()))
    }

    fn add_backup(&self, backups: &Backups<'_>, now: Timestamp) -> Result<Backup> {
        let made = backups.add_daily(now).map_err(|error| diagnose(&self.path, error));
        let is_temporary = made.as_ref().is_err_and(|error| error.code != Code::DataDamaged);
        let due = now + if is_temporary { AFTER_A_FAILURE } else { BETWEEN_BACKUPS };
        // An empty file can be made on a full disk. Without it, the next try only comes sooner.
        _ = File::create(due_file(&self.path)).and_then(|file| set_modified(&file, due));
        made
    }
}

pub(crate) struct Backups<'a> {
    database: &'a Path,
    _lock: File,
}

impl<'a> Backups<'a> {
    pub fn lock(database: &'a Path) -> Result<Self> {
        let backups = Self { database, _lock: lock(&database.with_extension("backup.lock"), File::lock)? };
        backups.remove_unfinished();
        Ok(backups)
    }

    pub fn add_for_upgrade(&self, connection: &Connection, format: u32) -> Result<()> {
        rename(&self.copy(connection)?, &upgrade_path(self.database, format))
    }

    /// Copies through its own connection, so no query waits. The oldest backup goes only once the new one is checked.
    fn add_daily(&self, now: Timestamp) -> Result<Backup> {
        let folder = daily_folder(self.database);
        let earlier = daily(self.database);
        fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
        // Damage can make a copy fail with another error, such as a broken constraint.
        let copy = self.copy(&connect(self.database)?).or_else(|error| check(self.database).and(Err(error)))?;
        check(&copy)?;
        // The number gives the order, which a clock that was set back would not.
        let number = earlier.first().map_or(1, |(newest, _)| newest + 1);
        let path = folder.join(format!("{number}_{}.db", now.strftime(TIME_IN_NAME)));
        rename(&copy, &path)?;
        earlier.iter().skip(KEPT - 1).for_each(|(_, old)| _ = fs::remove_file(&old.path));
        Ok(Backup { path, made_at: now })
    }

    /// Runs `change` on each backup. One that proves damaged can neither be changed nor put back, and is deleted.
    pub fn change_each(&self, change: impl Fn(&Path) -> Result<()>) -> Result<()> {
        all_backups(self.database).iter().try_for_each(|Backup { path, made_at }| match change(path) {
            Ok(()) => {
                // The age of an upgrade's backup is its file's.
                _ = File::options().write(true).open(path).and_then(|file| set_modified(&file, *made_at));
                Ok(())
            }
            Err(error) if error.code == Code::DataDamaged => {
                fs::remove_file(path).map_err(|cause| Error::io("remove the damaged backup", path, cause))
            }
            Err(error) => Err(error),
        })
    }

    /// Copies a database to a file that the caller is to rename.
    pub fn copy(&self, from: &Connection) -> Result<PathBuf> {
        let path = self.empty_file()?;
        from.execute("VACUUM INTO ?", [path.to_string_lossy()]).map_err(failure)?;
        Ok(path)
    }

    /// The file gets the database's permissions before it holds anything, since other users may read their folder.
    pub fn empty_file(&self) -> Result<PathBuf> {
        let path = self.unfinished();
        let file = File::create(&path).map_err(|cause| Error::io("create", &path, cause))?;
        // A drive that knows no permissions refuses this, and protects the database no better.
        _ = self.database.metadata().and_then(|original| file.set_permissions(original.permissions()));
        Ok(path)
    }

    fn unfinished(&self) -> PathBuf {
        self.database.with_extension("unfinished")
    }

    fn remove_unfinished(&self) {
        _ = fs::remove_file(self.unfinished());
        _ = fs::remove_file(self.database.with_extension("unfinished-journal"));
    }
}

impl Drop for Backups<'_> {
    fn drop(&mut self) {
        self.remove_unfinished();
    }
}

/// The daily ones and then the upgrades', each newest first.
pub(crate) fn all_backups(database: &Path) -> Vec<Backup> {
    daily(database).into_iter().map(|(_, backup)| backup).chain(upgrades(database)).collect()
}

/// With their numbers, newest first.
fn daily(database: &Path) -> Vec<(u64, Backup)> {
    let read = |entry: fs::DirEntry| {
        let name = entry.file_name();
        let (number, time) = name.to_str()?.strip_suffix(".db")?.split_once('_')?;
        let made_at = Timestamp::strptime(TIME_IN_NAME, time).ok()?;
        Some((number.parse().ok()?, Backup { path: entry.path(), made_at }))
    };
    let mut all: Vec<_> =
        fs::read_dir(daily_folder(database)).into_iter().flatten().flatten().filter_map(read).collect();
    all.sort_by_key(|(number, _)| Reverse(*number));
    all
}

fn upgrades(database: &Path) -> impl Iterator<Item = Backup> {
    let paths = FORMATS.rev().map(|format| upgrade_path(database, format));
    paths.filter_map(|path| Some(Backup { made_at: modified(&path)?, path }))
}

pub(crate) fn daily_folder(database: &Path) -> PathBuf {
    database.with_file_name("backups")
}

/// An empty file whose modification time is when the next backup is due.
fn due_file(database: &Path) -> PathBuf {
    daily_folder(database).join("due")
}

fn upgrade_path(database: &Path, format: u32) -> PathBuf {
    database.with_extension(format!("format-{format}.backup.db"))
}

fn modified(path: &Path) -> Option<Timestamp> {
    Timestamp::try_from(path.metadata().ok()?.modified().ok()?).ok()
}

fn set_modified(file: &File, time: Timestamp) -> io::Result<()> {
    file.set_modified(time.try_into().map_err(io::Error::other)?)
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|cause| Error::io("write", to, cause))
}
