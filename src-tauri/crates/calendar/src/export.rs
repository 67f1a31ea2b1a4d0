//! Deadlines as an iCalendar file, and what must be remembered from one export to the next.

use std::collections::HashMap;

use icalendar::{Alarm, Calendar, Component, Event, EventLike, Property};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use lectern_course::page::without_controls;
use lectern_course::terms::DateKind;
use lectern_types::CourseId;
use serde::{Deserialize, Serialize};

use crate::Start;

/// What the ids of its entries end in.
pub(crate) const OWN_UID: &str = ".lectern";
const OWN_NAME: &str = "Lectern deadlines";
const INSTANT: &str = "%Y%m%dT%H%M%SZ";
/// How long a cancellation stays in the file, after both it and its date.
const CANCELLED_FOR: SignedDuration = SignedDuration::from_hours(90 * 24);
/// When the alarms of a whole day go off.
const MORNING_HOUR: i32 = 9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// The same in every export, so that a calendar moves the entry instead of doubling it.
    pub uid: String,
    pub kind: DateKind,
    pub title: String,
    pub notes: String,
    pub url: Option<String>,
    pub start: Start,
    /// For each alarm, how many days before it that is.
    pub alarms: Vec<i32>,
}

/// An item as it was last exported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exported {
    pub item: Item,
    pub cancelled: bool,
    /// Calendars take a changed entry only if this has risen.
    pub sequence: i64,
    pub changed_at: Timestamp,
}

/// What to export now: the items, and a cancellation for each earlier one that is gone. What has not changed stays
/// exactly as it was.
pub fn revise(earlier: &[Exported], items: Vec<Item>, now: Timestamp) -> Vec<Exported> {
    let mut gone: HashMap<&str, &Exported> = earlier.iter().map(|old| (old.item.uid.as_str(), old)).collect();
    let revised = |old: Option<&Exported>, item: Item, cancelled: bool| match old {
        Some(old) if (&old.item, old.cancelled) == (&item, cancelled) => old.clone(),
        // By the clock, so that it also rises after a backup has been restored.
        _ => {
            let sequence = (now.as_second() / 60).max(old.map_or(0, |old| old.sequence + 1));
            Exported { item, cancelled, sequence, changed_at: now }
        }
    };
    let mut all: Vec<Exported> = items.into_iter().map(|item| revised(gone.remove(&*item.uid), item, false)).collect();
    let gone = earlier.iter().filter(|old| gone.contains_key(&*old.item.uid));
    let is_recent = |it: &Exported| now.duration_since(it.changed_at.max(it.item.instant())) < CANCELLED_FOR;
    all.extend(gone.map(|old| revised(Some(old), old.item.clone(), true)).filter(is_recent));
    all
}

/// The same entries always give the same text.
pub fn text(all: &[Exported]) -> String {
    let mut calendar = Calendar::new();
    calendar.name(OWN_NAME);
    for Exported { item, cancelled, sequence, changed_at } in all {
        let stamp = changed_at.strftime(INSTANT).to_string();
        // RFC 5545 allows no control character in a text.
        let title = without_controls(&item.title);
        let mut event = Event::new();
        event.uid(&item.uid).summary(&title).description(&without_controls(&item.notes));
        event.append_property(item.start_property());
        event.add_property("DTSTAMP", &stamp).add_property("TRANSP", "TRANSPARENT");
        event.add_property("SEQUENCE", sequence.to_string());
        event.add_property("STATUS", if *cancelled { "CANCELLED" } else { "CONFIRMED" });
        event.add_property("CATEGORIES", if item.kind == DateKind::Exam { "Exam" } else { "Deadline" });
        if let Some(url) = &item.url {
            event.url(url);
        }
        for days in item.alarms.iter().filter(|_| !cancelled) {
            let trigger = match item.start {
                Start::Day(_) => format!("-P{}DT{}H", days - 1, 24 - MORNING_HOUR),
                _ => format!("-P{days}D"),
            };
            let mut alarm = Alarm::display(&title, chrono::Duration::zero());
            // The library would make up an id, read the clock, and write the trigger in seconds.
            alarm.uid(&format!("{days}d-{}", item.uid)).add_property("DTSTAMP", &stamp);
            event.alarm(alarm.add_property("TRIGGER", trigger).done());
        }
        calendar.push(event.done());
    }
    calendar.to_string()
}

impl Item {
    pub fn uid(date: &str, course: CourseId) -> String {
        format!("{date}@{course}{OWN_UID}")
    }

    fn instant(&self) -> Timestamp {
        self.start.on_clock(&TimeZone::UTC).instant(&TimeZone::UTC)
    }

    fn start_property(&self) -> Property {
        let start = |value: &dyn ToString| Property::new("DTSTART", value.to_string());
        match &self.start {
            Start::Day(day) => start(&day.strftime("%Y%m%d")).add_parameter("VALUE", "DATE").done(),
            Start::Floating { time, .. } => start(&time.strftime("%Y%m%dT%H%M%S")),
            Start::Instant { at, .. } => start(&at.strftime(INSTANT)),
        }
    }
}

/// Whether Lectern wrote all of it. An export to which another program has added an entry is none.
pub fn is_export(text: &str) -> bool {
    let unfolded = text.replace("\r\n", "\n").replace("\n ", "");
    let count = |fits: fn(&str) -> bool| unfolded.lines().filter(|line| fits(line)).count();
    let entries =
        count(|line| ["BEGIN:VEVENT", "BEGIN:VTODO", "BEGIN:VJOURNAL"].iter().any(|it| line.eq_ignore_ascii_case(it)));
    let is_own = |entry: &&str| {
        let own_lines = entry.lines().take_while(|line| !line.starts_with("BEGIN:") && !line.starts_with("END:"));
        own_lines.filter_map(|line| line.strip_prefix("UID:")).any(|uid| uid.ends_with(OWN_UID))
    };
    let own = unfolded.split("\nBEGIN:VEVENT\n").skip(1).filter(is_own).count();
    own == entries && (own > 0 || count(|line| line.strip_prefix("X-WR-CALNAME:") == Some(OWN_NAME)) > 0)
}
