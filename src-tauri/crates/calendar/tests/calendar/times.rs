//! Zones, whole days and repeats.

use lectern_calendar::dates;

use crate::{calendar, check, ics, oslo};

#[track_caller]
fn starts(head: &str, start: &str, expected: &str) {
    check(head, &[&format!("SUMMARY:Essay due|DTSTART{start}")], &[&format!("Essay: {expected}")]);
}

#[test]
fn every_instant_is_put_on_the_clock_of_the_course() {
    starts("", ":20260220T225900Z", "Fri 20 Feb 2026 23:59");
    starts("", ":20260620T225900Z", "Sun 21 Jun 2026 00:59");
    starts("", ";TZID=America/New_York:20260220T120000", "Fri 20 Feb 2026 18:00");
    starts("", ";TZID=America/Argentina/Cordoba:20260220T120000", "Fri 20 Feb 2026 16:00");
    starts("", ";TZID=/mozilla.org/20050126_1/Europe/London:20260220T120000", "Fri 20 Feb 2026 13:00");
    starts("", ";TZID=\"Pacific Standard Time\":20260620T120000", "Sat 20 Jun 2026 21:00");
}

#[test]
fn a_floating_time_and_a_whole_day_stay_as_they_are() {
    starts("", ":20260220T120000", "Fri 20 Feb 2026 12:00");
    starts("", ";VALUE=DATE:20260220|DTEND;VALUE=DATE:20260221", "Fri 20 Feb 2026");
    starts("", ":20260220", "Fri 20 Feb 2026");
}

#[test]
fn a_zone_that_only_the_calendar_defines_follows_its_own_rules() {
    let zone = "BEGIN:VTIMEZONE|TZID:Campus\\, east|\
        BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0400|TZOFFSETTO:-0500|\
        RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11|END:STANDARD|\
        BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:-0500|TZOFFSETTO:-0400|\
        RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE";
    starts(zone, ";TZID=\"Campus, east\":20260307T120000", "Sat 7 Mar 2026 18:00");
    starts(zone, ";TZID=\"Campus, east\":20260308T120000", "Sun 8 Mar 2026 17:00");
}

#[test]
fn a_zone_that_nothing_defines_is_marked_as_unsure() {
    let entries = calendar("", &["SUMMARY:Essay due|DTSTART;TZID=Campus:20260220T120000"]).entries;
    assert_eq!(entries[0].start.on_clock(&oslo()).shown(&oslo()), "Fri 20 Feb 2026 12:00 Campus, time zone unsure");
}

#[test]
fn work_that_is_open_for_days_is_due_at_their_end_and_an_exam_is_at_its_start() {
    starts("", ";VALUE=DATE:20260216|DTEND;VALUE=DATE:20260221", "Fri 20 Feb 2026");
    starts("", ":20260216T080000|DURATION:P4DT4H", "Fri 20 Feb 2026 12:00");
    starts("", ":20260220T120000|DTEND:20260220T130000", "Fri 20 Feb 2026 12:00");
    let exam = "SUMMARY:Final exam|DTSTART:20260518T090000|DTEND:20260521T120000";
    check("", &[exam], &["Final exam (exam): Mon 18 May 2026 09:00"]);
}

#[test]
fn a_task_is_a_deadline_whatever_its_title() {
    let tasks = "BEGIN:VTODO|SUMMARY:Read chapter 4|DTSTART:20260201T080000|DUE:20260220T120000|END:VTODO|\
        BEGIN:VTODO|SUMMARY:Buy the book|END:VTODO|BEGIN:VTODO|SUMMARY:Poster|DUE;VALUE=DATE:20260301|END:VTODO";
    check(tasks, &[], &["Read chapter 4: Fri 20 Feb 2026 12:00", "Poster: Sun 1 Mar 2026"]);
}

#[test]
fn a_series_keeps_its_hour_in_summer_time_and_has_exceptions() {
    let events = [
        "UID:a|SUMMARY:Reading due|DTSTART;TZID=Europe/Oslo:20260313T120000|RRULE:FREQ=WEEKLY;UNTIL=20260417T100000Z|\
         EXDATE:20260320T110000Z",
        "UID:a|SUMMARY:Long reading due|RECURRENCE-ID;TZID=Europe/Oslo:20260403T120000|DTSTART:20260406T090000",
        "UID:a|SUMMARY:Reading due|RECURRENCE-ID:20260410T100000Z|DTSTART:20260410T100000Z|STATUS:CANCELLED",
    ];
    let expected = [
        "Reading: Fri 13 Mar 2026 12:00",
        "Reading: Fri 27 Mar 2026 12:00",
        "Long reading: Mon 6 Apr 2026 09:00",
        "Reading: Fri 17 Apr 2026 12:00",
    ];
    check("", &events, &expected);
}

#[test]
fn a_series_ends_by_count_by_day_or_after_a_year() {
    let times = |rest: &str| calendar("", &[&format!("SUMMARY:Log due|DTSTART:20260105T120000Z|{rest}")]).entries.len();
    assert_eq!(times("RRULE:FREQ=WEEKLY;BYDAY=MO,TH;COUNT=5"), 5);
    assert_eq!(times("RRULE:FREQ=WEEKLY;UNTIL=20260119|EXDATE;VALUE=DATE:20260112"), 2);
    assert_eq!(times("RRULE:FREQ=MONTHLY;BYDAY=1MO"), 13);
    assert_eq!(times("RRULE:FREQ=DAILY;COUNT=4000000000"), 400);
    assert_eq!(times("RDATE:20260106T120000Z,20260107T120000Z/PT1H,20260105T120000Z"), 3);
}

#[test]
fn a_lecture_that_is_turned_into_an_exam_counts() {
    let events = [
        "UID:a|SUMMARY:Lecture|DTSTART:20260302T100000|DTEND:20260302T120000|RRULE:FREQ=WEEKLY",
        "UID:a|SUMMARY:Midterm|RECURRENCE-ID:20260316T100000|DTSTART:20260316T100000",
    ];
    check("", &events, &["Midterm (exam): Mon 16 Mar 2026 10:00"]);
}

#[test]
fn a_cancelled_entry_and_an_older_version_are_left_out() {
    let events = [
        "UID:a|SUMMARY:Essay due|DTSTART:20260220|STATUS:CANCELLED",
        "UID:b|SUMMARY:Report due|DTSTART:20260227|SEQUENCE:2",
        "UID:b|SUMMARY:Report due|DTSTART:20260220|SEQUENCE:1",
    ];
    check("", &events, &["Report: Fri 27 Feb 2026"]);
}

#[test]
fn a_file_of_a_course_gives_dates_with_their_lines_and_zones() {
    let events = ["DTSTART:20260221T045900Z|SUMMARY:Essay| 1 due", "SUMMARY:Midterm|DTSTART;VALUE=DATE:20260302"];
    let text = ics("X-WR-TIMEZONE:America/New_York", &events);

    let own = dates("plan.ics", &text, None).unwrap();
    let essay = &own.deadlines[0];
    assert_eq!((essay.line, essay.title.as_str(), essay.date.to_string()), (6, "Essay1", "2026-02-20".into()));
    assert_eq!((essay.time.as_deref(), essay.zone.as_deref()), (Some("23:59"), Some("America/New_York")));
    assert_eq!((own.exams[0].line, own.exams[0].path.as_str()), (10, "plan.ics"));
    assert_eq!(dates("plan.ics", &text, Some(&oslo())).unwrap().deadlines[0].time.as_deref(), Some("05:59"));
}
