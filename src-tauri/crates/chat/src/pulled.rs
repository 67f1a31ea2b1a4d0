//! A repository as its last pull left it: its version, its snapshot, and whether it may be out of date.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_library::{Freshness, Library, Snapshot, Version};
use lectern_store::RepoRow;
use lectern_types::{Code, Error, Result};

/// A clone that nobody has checked for this many days is called old.
const OLD_DAYS: i64 = 7;

/// The version of a repository's last good pull.
pub fn version(row: &RepoRow) -> Option<Version> {
    Version::of(&row.url, row.pulled.as_ref()?.commit.as_deref())
}

pub fn is_folder(row: &RepoRow) -> bool {
    matches!(version(row), Some(Version::Folder(_)))
}

/// Whether the repository has a snapshot to read.
pub fn is_held(row: &RepoRow, library: &Library) -> bool {
    version(row).is_some_and(|version| library.holds(row.id, &version))
}

/// Unfiltered, for counting, indexing and showing files. What goes to a model is read through a `Readable`.
pub fn snapshot(row: &RepoRow, library: &Library, freshness: Freshness) -> Result<Arc<Snapshot>> {
    match version(row).filter(|version| library.holds(row.id, version)) {
        Some(version) => library.snapshot(row.id, &version, freshness),
        None => Err(Error::new(Code::NotPulled, format!("{} has not been pulled.", row.alias)).hint("Pull it first.")),
    }
}

/// Why a clone's files may be behind its remote's, as a sentence. A folder and a permalink's commit never are.
pub fn staleness(row: &RepoRow, now: Timestamp) -> Option<String> {
    let (Some(Version::Commit(commit)), Some(pulled)) = (version(row), &row.pulled) else { return None };
    let days = now.duration_since(pulled.at).as_hours() / 24;
    let alias = &row.alias;
    let cause = match (&row.error, days) {
        (Some(_), ..OLD_DAYS) => format!("The last pull of {alias} failed, so its files are"),
        (Some(_), _) => format!("The last pull of {alias} failed, so its files are {days} days old:"),
        (None, OLD_DAYS..) if row.branch != Some(commit) => {
            format!("{alias} has not been checked for {days} days, so its files are")
        }
        (None, _) => return None,
    };
    let at = TimeZone::system().to_datetime(pulled.at).strftime("%-d %B %Y at %H:%M");
    Some(format!("{cause} as they were on {at}."))
}
