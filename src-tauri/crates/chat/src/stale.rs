//! Saying that a clone may be out of date.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_library::Version;
use lectern_store::RepoRow;

use crate::version;

/// A clone that nobody has checked for this many days is called old.
const OLD_DAYS: i64 = 7;

/// Why a clone's files may be behind its remote's, as a sentence. A folder and a permalink's commit never are.
pub fn staleness(row: &RepoRow, now: Timestamp) -> Option<String> {
    let (Some(Version::Commit(commit)), Some(pulled)) = (version(row), &row.pulled) else { return None };
    let days = now.duration_since(pulled.at).as_hours() / 24;
    let (alias, at) =
        (&row.alias, || pulled.at.to_zoned_datetime(TimeZone::system()).strftime("%-d %B %Y at %H:%M").to_string());
    match (&row.error, days) {
        (Some(_), ..OLD_DAYS) => {
            Some(format!("The last pull of {alias} failed, so its files are as they were on {}.", at()))
        }
        (Some(_), _) => Some(format!(
            "The last pull of {alias} failed, so its files are {days} days old: as they were on {}.",
            at()
        )),
        (None, OLD_DAYS..) if row.branch != Some(commit) => {
            Some(format!("{alias} has not been checked for {days} days, so its files are as they were on {}.", at()))
        }
        (None, _) => None,
    }
}
