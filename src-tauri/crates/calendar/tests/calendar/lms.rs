//! Which entries are deadlines and exams, and of which course.

use lectern_calendar::parts::Counts;
use lectern_course::terms::DateKind::{Deadline, Exam};

use crate::{calendar, check};

const MOODLE: &str = "PRODID:-//Moodle Pty Ltd//NONSGML Moodle Version 2024100700//EN";

#[test]
fn canvas_names_the_course_in_brackets_and_writes_23_59_as_a_whole_day() {
    let events = [
        "UID:event-assignment-1|DTSTART;VALUE=DATE;VALUE=DATE:20260220|SUMMARY:Consensus [draft] [DS 300 [A] S26]",
        "UID:event-assignment-override-9|DTSTART:20260223T110000Z|SUMMARY:Lab 2 (Section 4) [DS 300 [A] S26]|\
         URL;VALUE=URI:https://lms.example.edu/calendar?include_contexts=course_5#assignment_2",
        "UID:event-assignment-3|DTSTART:20260302T090000Z|SUMMARY:Midterm 1 [Art History]",
        "UID:event-assignment-4|DTSTART:20260303T090000Z|SUMMARY:Practice midterm [Art History]",
        "UID:event-calendar-event-5|DTSTART:20260304T090000Z|DTEND:20260304T110000Z|SUMMARY:Lab 3 [Art History]",
        "UID:event-calendar-event-6|DTSTART;VALUE=DATE:20260520|SUMMARY:Final Exam [Art History]",
    ];
    let expected = [
        "DS 300 [A] S26 / Consensus [draft]: Fri 20 Feb 2026 23:59",
        "DS 300 [A] S26 / Lab 2: Mon 23 Feb 2026 12:00",
        "Art History / Midterm 1 (exam): Mon 2 Mar 2026 10:00",
        "Art History / Practice midterm: Tue 3 Mar 2026 10:00",
        "Art History / Final Exam (exam): Wed 20 May 2026",
    ];
    check("PRODID:icalendar-ruby", &events, &expected);
    let read = calendar("X-WR-CALNAME:A Student Calendar (Canvas)", &events);
    assert_eq!((read.name.as_str(), read.entries[1].uid.as_str()), ("Canvas calendar", "event-assignment-2"));
    assert_eq!(read.parts()["Art History"], Counts { deadlines: 1, exams: 2, others: 1 });
}

#[test]
fn moodle_names_the_course_as_a_category_and_the_event_in_the_title() {
    let events = [
        "UID:1|SUMMARY:Poster is due|DTSTART:20260220T110000Z|CATEGORIES:Art\\, modern",
        "UID:2|SUMMARY:Poster is due to be graded|DTSTART:20260227T110000Z|CATEGORIES:Art\\, modern",
        "UID:3|SUMMARY:Quiz 2 opens|DTSTART:20260221T110000Z|CATEGORIES:DS300",
        "UID:4|SUMMARY:Quiz 2 closes|DTSTART:20260222T110000Z|CATEGORIES:DS300",
        "UID:5|SUMMARY:Blatt 3 ist fällig.|DTSTART:20260223T110000Z|CATEGORIES:DS300",
        "UID:6|SUMMARY:Vencimiento de Cartel|DTSTART:20260224T110000Z|CATEGORIES:DS300",
        "UID:7|SUMMARY:Attendance|DTSTART:20260225T110000Z|DTEND:20260225T130000Z|CATEGORIES:Exam",
    ];
    let expected = [
        "Art, modern / Poster: Fri 20 Feb 2026 12:00",
        "DS300 / Quiz 2: Sun 22 Feb 2026 12:00",
        "DS300 / Blatt 3: Mon 23 Feb 2026 12:00",
        "DS300 / Cartel: Tue 24 Feb 2026 12:00",
    ];
    check(MOODLE, &events, &expected);
}

#[test]
fn an_exam_in_moodle_is_at_its_opening_unless_it_is_open_for_days() {
    let events = [
        "UID:1|SUMMARY:Midterm opens|DTSTART:20260302T080000Z",
        "UID:2|SUMMARY:Midterm closes|DTSTART:20260302T100000Z",
        "UID:3|SUMMARY:Final exam opens|DTSTART:20260518T080000Z",
        "UID:4|SUMMARY:Final exam closes|DTSTART:20260522T100000Z",
    ];
    check(MOODLE, &events, &["Midterm (exam): Mon 2 Mar 2026 09:00", "Final exam (exam): Fri 22 May 2026 12:00"]);
}

#[test]
fn blackboard_marks_graded_work_by_its_id_and_names_no_course() {
    let events = [
        "UID:20260101T101010Z-_blackboard.platform.gradebook2.GradableItem-_7_1@app3|SUMMARY:Case study|DTSTART:20260220T110000Z",
        "UID:_blackboard.data.calendar.CalendarEntry-_8_1|SUMMARY:Field trip|DTSTART:20260221T110000Z",
    ];
    check("PRODID:-//Blackboard//EN", &events, &["Case study: Fri 20 Feb 2026 12:00"]);
    let read = calendar("", &events);
    assert_eq!(read.entries[0].uid, "_blackboard.platform.gradebook2.GradableItem-_7_1");
    assert!(read.parts().is_empty());
}

#[test]
fn any_other_entry_goes_by_its_title() {
    let read = |title: &str| {
        let event = format!("SUMMARY:{title}|DTSTART:20260220T100000|DTEND:20260220T120000");
        calendar("", &[&event]).entries.pop().map(|entry| (entry.kind, entry.title))
    };
    for (title, kind, shown) in [
        ("Lab 3 is due", Deadline, "Lab 3"),
        ("Deadline: Essay 2", Deadline, "Essay 2"),
        ("Week 3 reading response due", Deadline, "Week 3 reading response"),
        ("Homework 4: Trees", Deadline, "Homework 4: Trees"),
        ("Homework 5: Open addressing", Deadline, "Homework 5: Open addressing"),
        ("Project proposal", Deadline, "Project proposal"),
        ("Innleveringsfrist oblig 2", Deadline, "Innleveringsfrist oblig 2"),
        ("DS300 Distributed Systems Final Exam", Exam, "DS300 Distributed Systems Final Exam"),
        ("Klausur", Exam, "Klausur"),
    ] {
        assert_eq!(read(title), Some((kind, shown.to_owned())), "{title}");
    }
    for title in [
        "Lecture 4: Deadline scheduling",
        "Office hours",
        "Quiz 2 opens",
        "Lab 3",
        "Homework 4 released",
        "Homework 4 help session",
        "Midterm review",
        "Exam week",
        "CANCELLED: Midterm",
        "Add/drop deadline",
        "Project presentations",
    ] {
        assert_eq!(read(title), None, "{title}");
    }
}

#[test]
fn a_lab_that_takes_no_time_is_a_deadline_and_a_category_may_say_what_an_entry_is() {
    let events = ["SUMMARY:Lab 3|DTSTART:20260220T235900", "SUMMARY:Algebra|DTSTART:20260520|CATEGORIES:Spring,Exam"];
    check("", &events, &["Lab 3: Fri 20 Feb 2026 23:59", "Algebra (exam): Wed 20 May 2026"]);
}

#[test]
fn a_code_chooses_the_one_part_that_holds_it() {
    let of = |parts: &[&str]| {
        let event = |part: &&str| format!("SUMMARY:Essay is due|DTSTART:20260220|CATEGORIES:{part}");
        let events: Vec<String> = parts.iter().map(event).collect();
        calendar(MOODLE, &events.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let many = of(&["2026S_cs101-002", "CS 1010", "ECS 101", "MA 20", "MA 20 Lab", "BI 1 A", "BI 1 B"]);
    assert_eq!(many.part_for(Some("CS 101")), Some("2026S_cs101-002"));
    assert_eq!(many.part_for(Some("ma20")), Some("MA 20"));
    assert_eq!([many.part_for(Some("BI1")), many.part_for(Some("PH 7")), many.part_for(None)], [None; 3]);
    assert_eq!(of(&["Art History"]).part_for(Some("AH1")), Some("Art History"));
}
