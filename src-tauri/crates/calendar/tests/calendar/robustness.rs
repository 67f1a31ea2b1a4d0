//! Files as they are really saved, and those that are no calendars.

use lectern_calendar::{read, with_whole_characters};
use lectern_types::Code;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{calendar, ics, shown};

const ESSAY: &str = "UID:a|SUMMARY:Essay\\, på norsk\\; del 1 due|DTSTART;TZID=Europe/Oslo:20260220T120000";

#[test]
fn line_ends_folds_letter_case_and_stray_lines_change_nothing() {
    let clean = ics("", &[ESSAY]);
    for saved in [
        clean.replace("\r\n", "\n"),
        clean.replace("\r\n", "\r\r\n"),
        format!("\u{feff}\n{clean}\n\n"),
        format!("<b>Notice</b>: an old function\n{clean}{clean}"),
        clean.replace("norsk", "no\r\n rs\r\n\tk").replace("Europe/", "Euro\r\n pe/"),
        clean.replace("SUMMARY", "summary").replace("BEGIN:VEVENT", "Begin:VEvent").replace("TZID", "tzid"),
        clean.replace("UID:a", "DESCRIPTION:One line\r\nand another, not folded\r\nUID:a"),
        clean.replace("UID:a", "BEGIN:VALARM\r\nSUMMARY:Wake up\r\nEND:VALARM\r\nUID:a"),
        clean.replace("BEGIN:VEVENT", "BEGIN:VEVENT\r\nSUMMARY:Lecture\r\nBEGIN:VEVENT"),
    ] {
        assert_eq!(shown(&read(&saved).unwrap().entries), ["Essay, på norsk; del 1: Fri 20 Feb 2026 12:00"], "{saved}");
    }
}

#[test]
fn a_fold_inside_a_character_is_taken_out() {
    assert_eq!(with_whole_characters(b"p\xC3\r\n \xA5 no\r\n rsk"), "på no\r\n rsk".as_bytes());
}

#[test]
fn what_is_no_whole_calendar_is_refused_with_the_cause() {
    let whole = ics("", &[ESSAY]);
    for (text, cause) in [
        ("", "empty"),
        ("<!DOCTYPE html><title>Log in</title>", "login page"),
        ("Invalid authentication", "not a calendar"),
        (&whole[..whole.len() - 16], "cut off"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.code == Code::InvalidCalendar && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_date_or_a_rule_that_cannot_be_read_is_reported_and_spoils_no_other() {
    let events = ["SUMMARY:Log due|DTSTART:20260230", "SUMMARY:Quiz due|DTSTART:20260221|RRULE:FREQ=SECONDLY", ESSAY];
    let read = calendar("", &events);
    let unreadable: Vec<&str> = read.skipped.iter().filter(|it| it.unreadable).map(|it| it.title.as_str()).collect();
    assert_eq!((unreadable, read.entries.len()), (vec!["Log due", "Quiz due"], 2));
}

#[test]
fn only_a_web_address_is_kept_as_a_link() {
    let link = |url: &str| calendar("", &[&format!("{ESSAY}|URL:{url}")]).entries.remove(0).url;
    assert_eq!(link("https://lms.example.edu/a?b=1,2"), Some("https://lms.example.edu/a?b=1,2".into()));
    assert_eq!([link("javascript:alert(1)"), link("file:///notes")], [None, None]);
}

#[test]
fn a_calendar_past_a_limit_is_refused() {
    let refused = |text: String| read(&text).unwrap_err().code;
    assert_eq!(refused(ics("", &["SUMMARY:Log due|DTSTART:20260105|RRULE:FREQ=DAILY"; 30])), Code::TooLarge);
    let never = "SUMMARY:Log due|DTSTART:20260105|RRULE:FREQ=YEARLY;INTERVAL=50;BYMONTH=2;BYMONTHDAY=30";
    assert_eq!(refused(ics("", &[never; 1000])), Code::TooLarge);
    assert_eq!(refused(" ".repeat(17 << 20)), Code::TooLarge);
    assert_eq!(refused(format!("BEGIN:VCALENDAR\n{}", "BEGIN:X\n".repeat(100_000))), Code::InvalidCalendar);
}

fn line() -> impl Strategy<Value = String> {
    prop_oneof![
        "(BEGIN|END):(VEVENT|VTODO|VTIMEZONE|STANDARD)",
        "(DTSTART|DTEND|DUE|EXDATE|RDATE|RECURRENCE-ID)(;TZID=(A|UTC|/é/|\"))?:(1601|2026|2999|9999)(0229|1231)(T235960Z?)?",
        "RRULE:FREQ=(DAILY|WEEKLY|MONTHLY|YEARLY)(;(COUNT|INTERVAL|BYDAY|BYSETPOS|BYWEEKNO|BYMONTH)=-?[0-9]{1,2}(MO)?){0,2}",
        "(SUMMARY|CATEGORIES):[\\[\\](é,\\\\ ]{0,4}(due|Exam|:)?[\\]) ]{0,2}",
        "(TZID:A|TZOFFSETTO:[+-][0-9]{4}|DURATION:-?P[0-9]{1,8}[DW]|UID:event-assignment-override-1)",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::with_cases(400) })]

    #[test]
    fn any_lines_give_entries_in_the_file_or_a_limit(lines in prop::collection::vec(line(), 0..12)) {
        let text = ics("", &[&format!("{}|SUMMARY:Log due|DTSTART:20260105", lines.join("|"))]);
        match read(&text) {
            Ok(read) => prop_assert!(read.entries.iter().all(|it| !it.title.is_empty() && it.line <= text.lines().count())),
            Err(error) => prop_assert_eq!(error.code, Code::TooLarge),
        }
    }
}
