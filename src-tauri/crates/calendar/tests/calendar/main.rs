#![allow(clippy::unwrap_used)]

mod export;
mod following;
mod lms;
mod robustness;
mod schedule;
mod times;

use jiff::tz::TimeZone;
use lectern_calendar::{Calendar, Entry, read};
use lectern_course::terms::DateKind;

/// A calendar with these lines of its own, and an entry for each of `events`. `|` stands for a line's end.
fn ics(head: &str, events: &[&str]) -> String {
    let events: String = events.iter().map(|event| format!("BEGIN:VEVENT|{event}|END:VEVENT|")).collect();
    format!("BEGIN:VCALENDAR|VERSION:2.0|{head}|{events}END:VCALENDAR|").replace("||", "|").replace('|', "\r\n")
}

fn calendar(head: &str, events: &[&str]) -> Calendar {
    read(&ics(head, events)).unwrap()
}

fn oslo() -> TimeZone {
    TimeZone::get("Europe/Oslo").unwrap()
}

/// Each as a line, on the clock of Oslo.
fn shown(entries: &[Entry]) -> Vec<String> {
    let line = |entry: &Entry| {
        let part = entry.part.as_ref().map(|part| format!("{part} / ")).unwrap_or_default();
        let exam = if entry.kind == DateKind::Exam { " (exam)" } else { "" };
        format!("{part}{}{exam}: {}", entry.title, entry.start.on_clock(&oslo()))
    };
    entries.iter().map(line).collect()
}

#[track_caller]
fn check(head: &str, events: &[&str], expected: &[&str]) {
    assert_eq!(shown(&calendar(head, events).entries), expected);
}
