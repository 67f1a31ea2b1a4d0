use lectern_app::NudgeKind::DeadlineNear;
use lectern_app::{CourseRole, DateKind, DeadlineChange, DeadlineEdit};
use lectern_store::{NudgeDetail, NudgeRow, Store};
use lectern_types::{Code, Error};

use super::{STUDENT, Term, lab, one};

/// The texts that a sync at this time raises.
fn at(term: &Term, time: &str) -> Vec<String> {
    term.at(time);
    term.sync().into_iter().map(|(_, text)| text).collect()
}

#[test]
fn a_deadline_is_reminded_of_three_days_before_and_on_its_eve_without_any_work_repository() {
    let term = Term::begin();
    for (time, days) in [
        ("2027-01-18T23:59:00+01:00", None),
        ("2027-01-19T00:00:00+01:00", Some("in 3 days")),
        ("2027-01-20T23:59:00+01:00", None),
        ("2027-01-21T08:00:00+01:00", Some("tomorrow")),
        ("2027-01-22T23:00:00+01:00", None),
    ] {
        let expected = days.map(|days| format!("Lab 1: Clocks is due {days} (Fri 22 Jan 2027 23:59)."));
        assert_eq!(at(&term, time), Vec::from_iter(expected), "{time}");
    }
}

#[test]
fn an_exam_is_reminded_of_a_week_before_too_and_only_the_latest_stage_is_raised() {
    let term = Term::begin();
    term.info.commit(&[("exam.md", "# Exam\n\nThe exam is on 2027-05-20 at 09:00.\n")]);
    term.sync();
    assert_eq!(at(&term, "2027-05-12T12:00:00Z"), [""; 0], "the labs' times have passed");
    assert_eq!(at(&term, "2027-05-13T12:00:00Z"), ["Exam is in 7 days (Thu 20 May 2027 09:00)."]);
    assert_eq!(at(&term, "2027-05-20T05:00:00Z"), ["Exam is today (Thu 20 May 2027 09:00)."]);
}

#[test]
fn what_is_done_or_dismissed_is_not_reminded_of_and_the_students_own_date_is() {
    let term = Term::begin();
    let app = &term.desk.app;
    app.courses.tick_assignment(term.id, "lab-1".to_owned(), Some(true)).unwrap();
    app.courses.edit_deadline(term.id, "lab-2".to_owned(), DeadlineChange::Dismiss(true)).unwrap();
    app.courses
        .add_date(
            term.id,
            DateKind::Deadline,
            DeadlineEdit { title: "Demo".into(), date: "2027-02-05".into(), time: None },
        )
        .unwrap();
    assert_eq!(at(&term, "2027-01-21T12:00:00Z"), [""; 0]);
    assert_eq!(at(&term, "2027-02-04T12:00:00Z"), ["Demo is due tomorrow (Fri 5 Feb 2027)."]);
}

#[test]
fn idleness_is_that_of_the_assignment_and_is_claimed_only_of_work_that_was_just_pulled() {
    let term = Term::begin();
    let work = term.fork();
    term.commit_as(STUDENT, &work, &[("lab2/raft.go", "begun early")]);
    term.at("2027-01-18T12:00:00Z");
    term.commit_as(STUDENT, &work, &[("lab2/raft.go", "and more")]);
    let lab1 = |rest: &str| format!("Lab 1: Clocks is due {rest}");
    assert_eq!(at(&term, "2027-01-19T12:00:00Z"), [lab1("in 3 days (Fri 22 Jan 2027 23:59), and not started.")]);

    let away = work.path().with_extension("away");
    std::fs::rename(work.path(), &away).unwrap();
    assert_eq!(at(&term, "2027-01-21T12:00:00Z"), [lab1("tomorrow (Fri 22 Jan 2027 23:59).")]);

    std::fs::rename(&away, work.path()).unwrap();
    term.at("2027-02-01T12:00:00Z");
    term.commit_as(STUDENT, &work, &[("lab1/clock.go", "late")]);
    let idle = "Lab 2: Raft is due in 3 days (Fri 5 Feb 2027 23:59). You have not touched it for 15 days.";
    assert_eq!(at(&term, "2027-02-02T12:00:00Z"), [idle]);
    term.commit_as(STUDENT, &work, &[("lab2/raft.go", "back at it")]);
    assert_eq!(at(&term, "2027-02-04T12:00:00Z"), ["Lab 2: Raft is due tomorrow (Fri 5 Feb 2027 23:59)."]);
}

#[test]
fn a_repository_for_one_lab_says_nothing_of_another() {
    let term = Term::begin();
    term.desk.git.repo("classroom/lab2-student").commit(&[("raft.go", "starter")]);
    term.join(&term.desk.git.url("classroom/lab2-student"), CourseRole::StudentWork);
    assert_eq!(at(&term, "2027-01-21T12:00:00Z"), ["Lab 1: Clocks is due tomorrow (Fri 22 Jan 2027 23:59)."]);
}

/// Format 6 had one reminder for each deadline, raised at any time in its last three days.
#[test]
fn a_reminder_of_format_6_is_not_raised_again() {
    for (raised, on_the_eve) in [("2027-01-20T09:00:00Z", 1), ("2027-01-21T09:00:00Z", 0)] {
        let term = Term::begin();
        let detail: NudgeDetail = serde_json::from_str(r#"{"title": "Lab 1: Clocks", "text": "It is near."}"#).unwrap();
        let (key, time) = (format!("{}/near/lab-1/2027-01-22", term.id), raised.parse().unwrap());
        let old = NudgeRow { key, course: term.id, kind: DeadlineNear, detail, at: time, read: false, has_diff: false };
        let store = Store::open(&term.desk.home.path().join("lectern.db")).unwrap();
        store.write(|tx| tx.add_nudge(&old, None::<&()>)).unwrap();
        assert_eq!(at(&term, raised), ["It is near."]);
        assert_eq!(at(&term, "2027-01-21T20:00:00Z").len(), on_the_eve);
    }
}

#[test]
fn a_nudge_that_was_not_printed_comes_again_as_it_then_holds() {
    let term = Term::begin();
    let app = &term.desk.app;
    term.labs.commit(&[("lab3.md", lab(3, "Paxos", "2027-02-19"))]);
    term.at("2027-01-19T12:00:00Z");
    term.files_read_by_sync();
    assert!(app.courses.report_nudges(|_| Err(Error::new(Code::Storage, "The disk is full."))).is_err());
    term.at("2027-01-21T12:00:00Z");
    term.files_read_by_sync();
    app.courses.report_nudges(|_| Ok(false)).unwrap();
    assert_eq!(
        at(&term, "2027-01-22T12:00:00Z"),
        ["Lab 3: Paxos is out, due Fri 19 Feb 2027.", "Lab 1: Clocks is due today (Fri 22 Jan 2027 23:59)."]
    );
}

#[test]
fn a_reminder_says_that_its_zone_is_unsure() {
    let term = Term::begin();
    term.labs.commit(&[("lab3.md", lab(3, "Paxos", "2027-03-19 17:00 IST"))]);
    term.sync();
    term.at("2027-03-18T12:00:00Z");
    let text = "Lab 3: Paxos is due tomorrow (Fri 19 Mar 2027 17:00 IST, time zone unsure).";
    assert_eq!(term.sync(), one(DeadlineNear, text));
    let stated = term.course().deadlines.pop().unwrap();
    assert_eq!((stated.guessed_zone.as_deref(), &*stated.due), (Some("Asia/Kolkata"), "2027-03-19T11:30:00Z"));
    assert!(term.desk.app.courses.calendar(None).unwrap().0.contains("SUMMARY:DS300: Lab 3: Paxos (time zone unsure)"));
}
