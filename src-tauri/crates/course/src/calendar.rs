//! Deadlines as an iCalendar file.

use icalendar::{Calendar, Component, Event, Property};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::page::without_controls;
use crate::when::When;

const INSTANT: &str = "%Y%m%dT%H%M%SZ";

pub struct Entry {
    /// The same in every export, so that a calendar moves the entry instead of doubling it.
    pub uid: String,
    pub title: String,
    pub notes: String,
    pub url: Option<String>,
    pub when: When,
    pub zone: TimeZone,
}

/// An entry with no time of day takes its whole day.
pub fn calendar(entries: &[Entry], now: Timestamp) -> String {
    let mut calendar = Calendar::new();
    calendar.name("Lectern deadlines");
    for Entry { uid, title, notes, url, when, zone } in entries {
        let start = match when.time {
            Some(_) => Property::new("DTSTART", when.instant(zone).strftime(INSTANT).to_string()),
            None => {
                Property::new("DTSTART", when.date.strftime("%Y%m%d").to_string()).add_parameter("VALUE", "DATE").done()
            }
        };
        let mut event = Event::new();
        // RFC 5545 allows no control character in a text.
        event.uid(uid).summary(&without_controls(title)).description(&without_controls(notes));
        event.append_property(start);
        event.add_property("DTSTAMP", now.strftime(INSTANT).to_string()).add_property("TRANSP", "TRANSPARENT");
        // Calendars take a changed entry only if this has risen.
        event.add_property("SEQUENCE", (now.as_second() / 60).to_string());
        if let Some(url) = url {
            event.url(url);
        }
        calendar.push(event.done());
    }
    calendar.to_string()
}
