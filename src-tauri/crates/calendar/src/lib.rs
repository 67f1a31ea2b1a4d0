//! Reading and writing iCalendar, by the rules in `docs/calendars.md`. No I/O, and no clock.

mod content;
mod entries;
pub mod export;
pub mod following;
mod lms;
mod moments;
pub mod parts;
mod repeats;
mod zones;

use std::collections::HashSet;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use lectern_course::dates::{Dated, Dates};
use lectern_course::terms::DateKind;
use lectern_course::when::When;
use lectern_types::{Code, Error, Result};
use serde::{Deserialize, Serialize};

pub use self::content::with_whole_characters;
pub use self::entries::read;
pub use self::lms::Lms;
pub use self::moments::Start;

/// Raised whenever the same text may give other [`dates`].
pub const VERSION: u32 = 1;
/// In bytes.
pub const LARGEST: usize = 16 << 20;
/// Deadlines and exams, with each time of a series counted.
const MOST_ENTRIES: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Calendar {
    pub lms: Option<Lms>,
    /// Its LMS's, or else its own.
    pub name: String,
    /// Its deadlines and exams, earliest first. One that repeats is there once for each time.
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
    /// Of all that it holds, the skipped and the cancelled too.
    pub uids: HashSet<String>,
}

/// A deadline or an exam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The same from one fetch to the next. The times of one series share it.
    pub uid: String,
    /// Which time of its series it is: when the series has it begin, wherever it has been moved to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recurrence: Option<DateTime>,
    pub kind: DateKind,
    pub title: String,
    /// The course that it is of, as the calendar names that.
    pub part: Option<String>,
    pub start: Start,
    /// Its page, over HTTP or HTTPS.
    pub url: Option<String>,
    /// The line of its title in the file. It is not stored: a feed's lines shift at every fetch.
    #[serde(skip)]
    pub line: usize,
    /// The other times that earlier fetches gave it, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moved_from: Vec<Start>,
}

/// An entry that gives no deadline or exam.
#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub title: String,
    pub part: Option<String>,
    /// It is one, but its date or its rule of repeats could not be read.
    pub unreadable: bool,
}

/// The deadlines and exams of an .ics file among a course's documents. Instants are put on the clock of `zone`, or with
/// none are left in the zone that the file gives.
pub fn dates(path: &str, text: &str, zone: Option<&TimeZone>) -> Result<Dates> {
    let mut dates = Dates::default();
    // The student may keep the export in a course's folder, and it must not come back as a source.
    let entries = read(text)?.entries.into_iter().filter(|entry| !entry.uid.ends_with(export::OWN_UID));
    for Entry { kind, title, start, line, .. } in entries {
        let When { date, time, zone } = zone.map_or_else(|| start.as_written(), |zone| start.on_clock(zone));
        let path = path.to_owned();
        let dated = Dated {
            path,
            line,
            title,
            date,
            time,
            zone,
            moved: false,
            inferred: false,
            derived: false,
            said: None,
            unnamed: false,
        };
        if kind == DateKind::Exam { &mut dates.exams } else { &mut dates.deadlines }.push(dated);
    }
    Ok(dates)
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > LARGEST { Err(too_large(&format!("{} MiB", LARGEST >> 20))) } else { Ok(()) }
}

fn too_large(limit: &str) -> Error {
    Error::new(Code::TooLarge, format!("The calendar is over the limit of {limit}."))
        .hint("Export one term or one course of it.")
}
