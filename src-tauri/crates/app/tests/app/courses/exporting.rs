//! The export's alarms and cancellations, and the file that is kept up to date.

use std::fs;
use std::path::Path;

use lectern_app::{DateKind, DeadlineChange, Watch};
use lectern_types::Code;

use super::feeds::{QUIZ, canvas};
use super::{PLAN, Term, edit, lab};

/// For each entry: its title, its status and its alarms.
fn entries(text: &str) -> Vec<String> {
    let entry = |event: &str| {
        let values = |key| event.lines().filter_map(move |line| line.strip_prefix(key));
        values("SUMMARY:DS300: ").chain(values("STATUS:")).chain(values("TRIGGER:")).collect::<Vec<_>>().join(" ")
    };
    text.split("BEGIN:VEVENT").skip(1).map(entry).collect()
}

fn keep(term: &Term, path: &Path) -> lectern_types::Result<()> {
    term.desk.app.courses.keep_calendar(None, Some(path.to_str().unwrap().to_owned()))
}

#[test]
fn alarms_are_on_the_days_of_the_reminders_and_end_with_a_tick() {
    let term = Term::begin();
    let courses = &term.desk.app.courses;
    courses.add_date(term.id, DateKind::Exam, edit("Oral", "2027-05-20", Some("09:00"))).unwrap();
    courses.tick_deadline(term.id, "lab-1".into(), true).unwrap();

    let expected = ["Lab 1: Clocks CONFIRMED", "Lab 2: Raft CONFIRMED -P3D -P1D", "Oral CONFIRMED -P7D -P3D -P1D"];
    assert_eq!(entries(&courses.calendar(None).unwrap().0), expected);
}

#[test]
fn only_what_was_exported_before_is_cancelled() {
    let term = Term::begin();
    let courses = &term.desk.app.courses;
    courses.edit_deadline(term.id, "lab-1".into(), DeadlineChange::Dismiss(true)).unwrap();
    let (first, _) = courses.calendar(Some(term.id)).unwrap();
    assert_eq!(entries(&first), ["Lab 2: Raft CONFIRMED -P3D -P1D"]);

    term.labs.commit(&[("lab2/README.md", lab(2, "Raft", "to be announced"))]);
    term.info.commit(&[("plan.md", PLAN.replace("| Lab 2 | 2027-02-05 |\n", ""))]);
    term.sync();
    let (second, count) = courses.calendar(None).unwrap();
    let uid = |text: &str| text.lines().find(|line| line.starts_with("UID:")).unwrap().to_owned();
    assert_eq!((entries(&second), count, uid(&second)), (vec!["Lab 2: Raft CANCELLED".into()], 0, uid(&first)));
}

#[test]
fn a_kept_file_is_rewritten_when_and_only_when_its_entries_change() {
    let term = Term::begin();
    let folder = tempfile::tempdir().unwrap();
    let [path, feed] = ["term.ics", "feed.ics"].map(|name| folder.path().join(name));
    fs::write(&feed, canvas(&[QUIZ])).unwrap();
    keep(&term, &path).unwrap();
    let courses = &term.desk.app.courses;
    let written_at = || courses.kept_calendars().unwrap()[0].written_at.clone();
    let kept = || entries(&fs::read_to_string(&path).unwrap());

    term.at("2027-01-12T09:00:00Z");
    term.info.commit(&[("notes.md", "# Notes\n")]);
    term.sync();
    assert_eq!(written_at(), "2027-01-11T09:00:00Z");

    term.follow(feed.to_str().unwrap(), &[("DS300", "DS 300 Spring")]).unwrap();
    assert_eq!((kept().len(), written_at().as_str()), (3, "2027-01-12T09:00:00Z"));
    fs::write(&feed, canvas(&[(3, QUIZ.1, "20270119T110000Z")])).unwrap();
    term.desk.another_process().tracking.sync_courses(Watch::default(), |_| false).unwrap();
    assert!(fs::read_to_string(&path).unwrap().contains("DTSTART:20270119T110000Z"));

    assert_eq!(keep(&term, &feed).unwrap_err().code, Code::InvalidInput);
    courses.remove_course(term.id).unwrap();
    assert!(kept().len() == 3 && kept().iter().all(|entry| entry.ends_with("CANCELLED")));
    courses.keep_calendar(None, None).unwrap();
    courses.restore_course(term.id).unwrap();
    assert!(kept()[0].ends_with("CANCELLED") && courses.kept_calendars().unwrap().is_empty());
}

#[test]
fn a_file_that_cannot_be_written_is_shown_and_stops_no_edit() {
    let term = Term::begin();
    let folder = tempfile::tempdir().unwrap();
    let drive = folder.path().join("drive");
    let courses = &term.desk.app.courses;
    assert_eq!(keep(&term, &drive.join("term.ics")).unwrap_err().code, Code::Storage);
    fs::create_dir(&drive).unwrap();
    keep(&term, &drive.join("term.ics")).unwrap();
    let error = || courses.courses().unwrap().kept_calendars[0].error.as_ref().map(|error| error.code);

    fs::remove_dir_all(&drive).unwrap();
    courses.add_date(term.id, DateKind::Deadline, edit("Poster", "2027-03-01", None)).unwrap();
    assert_eq!(error(), Some(Code::Storage));

    fs::create_dir(&drive).unwrap();
    term.sync();
    assert_eq!((error(), entries(&fs::read_to_string(drive.join("term.ics")).unwrap()).len()), (None, 3));
}

#[test]
fn only_an_empty_file_or_an_export_is_replaced_at_first_and_later() {
    let term = Term::begin();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ics");
    let courses = &term.desk.app.courses;
    let (export, _) = courses.calendar(None).unwrap();
    let added_to = export.replace("END:VCALENDAR", "BEGIN:VEVENT\r\nUID:dentist\r\nEND:VEVENT\r\nEND:VCALENDAR");
    let held = || fs::read_to_string(&path).unwrap();
    for other in [canvas(&[QUIZ]), canvas(&[]), added_to.clone(), "My notes".to_owned()] {
        fs::write(&path, &other).unwrap();
        let error = keep(&term, &path).unwrap_err();
        assert!(error.code == Code::InvalidInput && error.message.contains("mine.ics"), "{error}");
        assert_eq!((held(), courses.kept_calendars().unwrap().len()), (other, 0));
    }
    for own in [String::new(), lectern_calendar::export::text(&[]), export.replace("Raft", "Paxos")] {
        fs::write(&path, own).unwrap();
        keep(&term, &path).unwrap();
        assert_eq!(held(), export);
    }

    let error = || courses.kept_calendars().unwrap()[0].error.as_ref().map(|error| error.code);
    fs::write(&path, &added_to).unwrap();
    courses.add_date(term.id, DateKind::Deadline, edit("Poster", "2027-03-01", None)).unwrap();
    assert_eq!((error(), held()), (Some(Code::InvalidInput), added_to));
    fs::remove_file(&path).unwrap();
    term.sync();
    assert_eq!((error(), entries(&held()).len()), (None, 3));
}
