//! The export, read back.

use jiff::Timestamp;
use lectern_calendar::export::{Item, revise, text};
use lectern_calendar::{Start, dates, read};
use lectern_course::terms::DateKind;
use lectern_types::CourseId;

fn at(day: &str) -> Timestamp {
    format!("2026-{day}T12:00:00Z").parse().unwrap()
}

fn item(uid: &str, start: Start) -> Item {
    Item {
        uid: uid.into(),
        kind: DateKind::Deadline,
        title: "Essay due".into(),
        notes: String::new(),
        url: None,
        start,
        alarms: vec![3, 1],
    }
}

fn timed(uid: &str, day: &str) -> Item {
    item(uid, Start::Instant { at: at(day), zone: None })
}

#[test]
fn alarms_come_days_before_and_for_a_whole_day_in_the_morning() {
    let items = vec![timed("a", "02-20"), item("b", Start::Day("2026-02-27".parse().unwrap()))];
    let text = text(&revise(&[], items, at("02-01")));
    let triggers: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("TRIGGER:")).collect();
    assert_eq!(triggers, ["-P3D", "-P1D", "-P2DT15H", "-P0DT15H"]);
}

#[test]
fn only_what_has_changed_gets_a_higher_sequence() {
    let first = revise(&[], vec![timed("a", "02-20"), timed("b", "02-20")], at("02-01"));
    assert_eq!(text(&revise(&first, vec![timed("a", "02-20"), timed("b", "02-20")], at("02-09"))), text(&first));

    let second = revise(&first, vec![timed("a", "02-20"), timed("b", "02-27")], at("02-01"));
    assert_eq!((&second[0], second[1].sequence), (&first[0], first[1].sequence + 1));
}

#[test]
fn what_is_gone_is_cancelled_without_alarms_until_it_is_back_or_long_past() {
    let first = revise(&[], vec![timed("a", "02-20")], at("02-01"));
    let gone = revise(&first, Vec::new(), at("02-02"));
    let written = text(&gone);
    assert!(written.contains("STATUS:CANCELLED") && written.contains("UID:a\r\n") && !written.contains("VALARM"));

    let back = revise(&gone, vec![timed("a", "02-20")], at("02-02"));
    assert!(!back[0].cancelled && back[0].sequence > gone[0].sequence && gone[0].sequence > first[0].sequence);
    assert_eq!([revise(&gone, Vec::new(), at("05-20")), revise(&gone, Vec::new(), at("05-22"))], [gone, Vec::new()]);
}

#[test]
fn an_export_can_be_followed_but_is_no_document_of_a_course() {
    let item = Item { title: "DS300: Poster".into(), ..timed(&Item::uid("poster", CourseId::random()), "02-20") };
    let written = text(&revise(&[], vec![item], at("02-01")));
    assert_eq!(read(&written).unwrap().entries[0].title, "DS300: Poster");
    assert_eq!(dates("mine.ics", &written, None).unwrap().deadlines, []);
}

#[test]
fn a_title_stays_text() {
    let title = format!("Essay; a, b\\c\r\nEND:VEVENT\nBEGIN:VEVENT {} due", "ø".repeat(60));
    let written = text(&revise(&[], vec![Item { title, ..timed("a", "02-20") }], at("02-01")));
    let entries = read(&written).unwrap().entries;
    assert_eq!(entries.len(), 1);
    assert_eq!(entries[0].title, format!("Essay; a, b\\c END:VEVENT BEGIN:VEVENT {}", "ø".repeat(60)));
    assert!(written.lines().all(|line| line.len() <= 75));
}
