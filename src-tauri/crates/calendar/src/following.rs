//! What a course keeps of a calendar from one fetch to the next, and how that joins its documents.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use lectern_course::documents::{Document, DocumentType};
use lectern_course::schedule::{FeedEntry, Indexed, RepoPath, Statement};
use lectern_types::{Code, Error, RepoId, Result};
use serde::{Deserialize, Serialize};

use crate::{Calendar, Entry, Lms, MOST_ENTRIES};

/// How many titles are kept of the entries that could not be read.
const MOST_UNREADABLE: usize = 8;
/// How many of the times that an entry has moved from are kept.
const MOST_MOVES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Followed {
    pub lms: Option<Lms>,
    pub name: String,
    /// Absent for the whole calendar.
    pub part: Option<String>,
    /// Earliest first.
    pub entries: Vec<Entry>,
    /// The titles of the deadlines and exams whose date or repeats could not be read: the first few.
    pub unreadable: Vec<String>,
}

impl Followed {
    /// Before the first fetch.
    pub fn new(part: Option<String>) -> Self {
        Self { part, ..Self::default() }
    }

    /// As it is after a fetch. An LMS drops what is past, so that is kept. A coming entry that is gone is withdrawn.
    pub fn after(&self, calendar: &Calendar, now: Timestamp, zone: &TimeZone) -> Result<Self> {
        let part = self.part.as_deref().map(|part| self.renamed(part, calendar).to_owned());
        let is_own = |other: Option<&str>| part.is_none() || other == part.as_deref();
        let (coming, past): (Vec<&Entry>, Vec<&Entry>) =
            self.entries.iter().partition(|entry| entry.start.on_clock(zone).instant(zone) >= now);
        // As when staff hide a course for a while. They do not call off all its work at once.
        let is_gone = |entry: &&Entry| !calendar.uids.contains(&entry.uid);
        if coming.len() > 1 && coming.iter().all(is_gone) && !calendar.kinds().any(|(part, _)| is_own(part)) {
            let what = part.map_or_else(|| "is empty now".to_owned(), |part| format!("has nothing of {part} now"));
            return Err(Error::new(Code::NotFound, format!("The calendar {what}."))
                .hint("Check that the course is still open to you. If it is over, stop following its calendar."));
        }
        let before = alone(&self.entries);
        let own: Vec<Entry> = calendar.entries.iter().filter(|entry| is_own(entry.part.as_deref())).cloned().collect();
        let single = alone(&own);
        let fetched = own.iter().map(|entry| {
            let old = before.get(&id_of(entry)).filter(|_| single.contains_key(&id_of(entry)));
            let times = old.into_iter().flat_map(|old| old.moved_from.iter().chain([&old.start]));
            let moved_from = times.filter(|time| time.rank() != entry.start.rank()).tail(MOST_MOVES).cloned().collect();
            Entry { moved_from, line: 0, ..entry.clone() }
        });
        // Some servers make up new ids at each fetch.
        let stated: HashSet<_> = own.iter().map(|entry| (&entry.title, &entry.start)).collect();
        let dropped = past.into_iter().filter(|old| is_gone(old) && !stated.contains(&(&old.title, &old.start)));
        let entries = dropped.tail(MOST_ENTRIES).cloned().chain(fetched);
        let entries = entries.sorted_by_cached_key(|entry| (entry.start.rank(), entry.title.clone())).collect();
        let unreadable = calendar.skipped.iter().filter(|it| it.unreadable && is_own(it.part.as_deref()));
        let unreadable = unreadable.map(|it| it.title.clone()).unique().take(MOST_UNREADABLE).collect();
        Ok(Self { lms: calendar.lms, name: calendar.name.clone(), part, entries, unreadable })
    }

    /// Whether that is this calendar, at a new address or in a newer file.
    pub fn is_of(&self, calendar: &Calendar) -> bool {
        let known: HashSet<_> = self.entries.iter().map(|entry| (&entry.uid, &entry.title)).collect();
        let shares_an_entry = calendar.entries.iter().any(|entry| known.contains(&(&entry.uid, &entry.title)));
        shares_an_entry || (self.lms.is_some() && self.lms == calendar.lms)
    }

    /// Staff may rename a course, and its entries then keep their ids.
    fn renamed<'a>(&self, part: &'a str, calendar: &'a Calendar) -> &'a str {
        if calendar.kinds().any(|(other, _)| other == Some(part)) {
            return part;
        }
        let known: HashSet<&String> = self.entries.iter().map(|entry| &entry.uid).collect();
        let names = calendar.entries.iter().filter(|it| known.contains(&it.uid)).filter_map(|it| it.part.as_deref());
        names.unique().exactly_one().unwrap_or(part)
    }

    /// As one more document of the course, with a line for each entry. `id` stands in for a repository's.
    pub fn document(&self, id: RepoId, zone: &TimeZone) -> Indexed {
        // Its own name could be taken for that of an assignment or of an archive.
        let path = Lms::calendar_name(self.lms).to_owned();
        let single = alone(&self.entries);
        let dates = self.entries.iter().zip(1..).map(|(entry, line)| {
            let when = entry.start.on_clock(zone);
            // Where a server gives several entries one id, only their times tell them apart.
            let recurrence =
                if single.contains_key(&id_of(entry)) { entry.recurrence } else { Some(entry.start.rank()) };
            let moved_from = entry.moved_from.iter().map(|time| time.on_clock(zone)).collect();
            Statement {
                kind: entry.kind,
                place: RepoPath { repo: id, path: path.clone() },
                line,
                quote: format!("{}: {when}", entry.title),
                title: entry.title.clone(),
                when,
                moved: false,
                inferred: false,
                derived: false,
                said: None,
                unnamed: false,
                link: None,
                entry: Some(FeedEntry { uid: entry.uid.clone(), recurrence, moved_from }),
            }
        });
        let dates = dates.collect();
        let title = self.name.clone();
        let document =
            Document { path, title, r#type: DocumentType::Other, fields: Default::default(), summary: String::new() };
        Indexed {
            repo: id,
            blob: id.to_string(),
            document,
            dates,
            doubts: Vec::new(),
            announcements: Vec::new(),
            fingerprint: Default::default(),
            changed_at: None,
        }
    }
}

type Id<'a> = (&'a str, Option<DateTime>);

fn id_of(entry: &Entry) -> Id<'_> {
    (&entry.uid, entry.recurrence)
}

/// The entries that share their id with no other.
fn alone(entries: &[Entry]) -> HashMap<Id<'_>, &Entry> {
    let by_id = entries.iter().into_group_map_by(|&entry| id_of(entry));
    by_id.into_iter().filter_map(|(id, all)| Some((id, all.into_iter().exactly_one().ok()?))).collect()
}
