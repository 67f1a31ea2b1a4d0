use lectern_app::CourseRole;
use lectern_app::NudgeKind::{DeadlineChanged, DeadlineNear, NewAssignment, NewContent};
use lectern_app::WorkState::{Done, InProgress, NotStarted};
use lectern_prompt::citation::RowKind;

use super::{PLAN, STUDENT, SYLLABUS, Term, lab, one};

#[test]
fn a_term_raises_each_event_once_and_keeps_the_right_progress() {
    let term = Term::begin();
    let work = term.fork();
    assert_eq!(term.sync(), []);
    assert_eq!((term.states(), term.course().summary.as_str()), (vec![NotStarted, NotStarted], "0/2 finished"));

    term.at("2027-01-18T10:00:00Z");
    term.commit_as(STUDENT, &work, &[("lab1/clock.go", "package clock // ticks\n")]);
    term.at("2027-01-21T10:00:00Z");
    assert_eq!(term.sync(), one(DeadlineNear, "Lab 1: Clocks is due tomorrow (Fri 22 Jan 2027 23:59)."));
    assert_eq!(term.course().summary, "0/2 finished · working on Clocks · active Monday");

    term.at("2027-01-25T10:00:00Z");
    term.labs.commit(&[
        ("lab3/README.md", lab(3, "Paxos", "2027-02-19 23:59").as_str()),
        ("lab3/paxos.go", "package paxos\n"),
    ]);
    term.info.commit(&[("plan.md", format!("{PLAN}| Lab 3 | 2027-02-19 |\n"))]);
    term.merge_labs(&work);
    assert_eq!(term.sync(), one(NewAssignment, "Lab 3: Paxos is out, due Fri 19 Feb 2027 23:59."));
    assert_eq!(term.states(), [Done, NotStarted, NotStarted]);
    assert!(term.course().progress[0].estimated);

    term.at("2027-02-01T22:58:00Z");
    assert_eq!(term.sync(), []);
    term.at("2027-02-03T10:00:00Z");
    let near = "Lab 2: Raft is due in 2 days (Fri 5 Feb 2027 23:59), and not started.";
    assert_eq!(term.sync(), one(DeadlineNear, near));
    term.at("2027-02-03T20:00:00Z");
    assert_eq!(term.sync(), []);

    term.labs.commit(&[("lab2/README.md", lab(2, "Raft", "2027-02-12 23:59"))]);
    let moved = "Lab 2: Raft: Fri 5 Feb 2027 23:59 → Fri 12 Feb 2027 23:59. plan.md still says Fri 5 Feb 2027.";
    assert_eq!(term.sync(), one(DeadlineChanged, moved));
    let disputed = &term.course().deadlines[1];
    assert_eq!((disputed.disputed, disputed.date.as_str(), disputed.sources.len()), (true, "2027-02-05", 2));

    term.info.commit(&[("plan.md", format!("{}| Lab 3 | 2027-02-19 |\n", PLAN.replace("02-05", "02-12")))]);
    assert_eq!(term.sync(), []);
    let settled = &term.course().deadlines[1];
    assert_eq!((settled.disputed, settled.due.as_str(), &settled.id), (false, "2027-02-12T22:59:00Z", &disputed.id));

    term.at("2027-02-08T10:00:00Z");
    term.commit_as(STUDENT, &work, &[("lab2/raft.go", "package raft // elects\n")]);
    term.at("2027-02-11T10:00:00Z");
    assert_eq!(term.sync(), one(DeadlineNear, "Lab 2: Raft is due tomorrow (Fri 12 Feb 2027 23:59)."));
    term.info.commit(&[("exam.md", "# Exam\n\nThe exam is on 2027-05-20 at 09:00. It lasts 4 hours.\n")]);
    assert_eq!(term.sync(), one(NewContent, "Exam is set for Thu 20 May 2027 09:00."));
    assert_eq!(term.states(), [Done, InProgress, NotStarted]);
    assert_eq!(term.course().summary, "1/3 finished · working on Raft · active Monday");
    assert_eq!(term.desk.app.courses.courses().unwrap().inbox.len(), 6);
}

#[test]
fn a_moved_deadline_comes_with_its_diff_each_time_it_moves() {
    let term = Term::begin();
    for (from, to) in [("05", "12"), ("12", "05"), ("05", "12")] {
        term.labs.commit(&[("lab2/README.md", lab(2, "Raft", &format!("2027-02-{to} 23:59")))]);
        term.info.commit(&[("plan.md", PLAN.replace("02-05", &format!("02-{to}")))]);
        let [nudge] = &term.nudges()[..] else { panic!("one nudge for a move from {from} to {to}") };
        let rows = term.desk.app.courses.nudge_diff(nudge.id.clone()).unwrap();
        let says = |kind, day| rows.iter().any(|row| row.kind == kind && row.text.contains(&format!("2027-02-{day}")));
        assert!(nudge.has_diff && says(RowKind::Removed, from) && says(RowKind::Added, to), "{rows:?}");
    }
}

#[test]
fn renamed_files_and_a_newly_added_repository_are_no_news() {
    let term = Term::begin();
    let before: Vec<_> = term.course().deadlines.into_iter().map(|deadline| deadline.id).collect();
    term.labs.git(&["mv", "lab2", "raft"]);
    term.labs.commit(&[("raft/README.md", lab(2, "Raft", "2027-02-05 23:59") + "\nGood luck.\n")]);
    term.info.git(&["mv", "syllabus.md", "course-description.md"]);
    term.info.git(&["mv", "plan.md", "schedule.md"]);
    term.info.commit(&[("logo.svg", "<svg/>")]);
    term.desk.git.repo("ds300/more").commit(&[("lab9.md", lab(9, "Extra", "2027-04-01"))]);
    term.join(&term.desk.git.url("ds300/more"), CourseRole::Assignments);

    assert_eq!(term.sync(), []);
    let after: Vec<_> = term.course().deadlines.into_iter().map(|deadline| deadline.id).collect();
    assert_eq!(after, [before, vec!["lab-9".to_owned()]].concat());
}

#[test]
fn a_changed_syllabus_is_news_and_a_mended_typo_or_link_is_not() {
    let term = Term::begin();
    term.info
        .commit(&[("syllabus.md", SYLLABUS.replace("written", "writen") + "\n<https://example.org/2027/a.html>\n")]);
    assert_eq!(term.sync(), []);

    term.info.commit(&[("syllabus.md", SYLLABUS.replace("60%", "70%").replace("40%", "30%"))]);
    assert_eq!(term.sync(), one(NewContent, "Syllabus has changed: grading."));
}

#[test]
fn a_deadline_that_is_set_or_withdrawn_later_is_news() {
    let term = Term::begin();
    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "to be announced"))]);
    assert_eq!(term.sync(), one(NewAssignment, "Lab 3: Paxos is out, with no deadline yet."));
    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "2027-02-19"))]);
    assert_eq!(term.sync(), one(DeadlineChanged, "Lab 3: Paxos has a new deadline: Fri 19 Feb 2027."));
    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "~~2027-02-19~~"))]);
    assert_eq!(term.sync(), one(DeadlineChanged, "Lab 3: Paxos: Fri 19 Feb 2027 → no date in lab3/README.md."));
}

#[test]
fn no_progress_is_claimed_without_a_work_repository() {
    let course = Term::begin().course();
    assert!(course.activity.is_none() && course.progress.iter().all(|assignment| !assignment.known));
    assert_eq!(course.summary, "2 assignments");
}

#[test]
fn a_syllabus_that_repeats_a_new_lab_or_a_moved_date_raises_nothing_more() {
    let term = Term::begin();
    let syllabus = |rows: &str| format!("{SYLLABUS}\n## Labs\n\n- Lab 2 is due 2027-02-05\n{rows}");
    term.info.commit(&[("syllabus.md", syllabus(""))]);
    term.sync();
    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "2027-02-19"))]);
    term.info.commit(&[("syllabus.md", syllabus("- Lab 3 is due 2027-02-19\n- Lab 3 is on Paxos, in 2 parts\n"))]);
    assert_eq!(term.sync(), one(NewAssignment, "Lab 3: Paxos is out, due Fri 19 Feb 2027."));
    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "2027-02-26"))]);
    assert_eq!(term.sync().len(), 1);
    term.info.commit(&[("syllabus.md", syllabus("- Lab 3 is due 2027-02-26\n- Lab 3 is on Paxos, in 2 parts\n"))]);
    assert_eq!(term.sync(), []);
}

#[test]
fn what_the_student_was_last_told_is_put_right() {
    let term = Term::begin();
    let set = |number, due: &str| {
        term.labs.commit(&[(&format!("lab{number}/README.md"), lab(number, "Raft", due))]);
        term.sync()
    };
    set(2, "2027-02-12");
    assert_eq!(set(2, "2027-02-05"), one(DeadlineChanged, "Lab 2: Raft: Fri 12 Feb 2027 → Fri 5 Feb 2027."));
    set(3, "2027-02-19");
    set(3, "to be announced");
    assert_eq!(set(3, "2027-02-19"), one(DeadlineChanged, "Lab 3: Raft: no date → Fri 19 Feb 2027."));
}

#[test]
fn a_late_commit_moves_no_deadline_to_the_next_year() {
    let term = Term::begin();
    let other = term.desk.git.repo("ds300/extra");
    let commit = |text: &str, day: &str| {
        other.commit(&[("lab7.md", format!("# Lab 7\n\nDeadline: February 1\n\n{text}\n"))]);
        let mut git = std::process::Command::new("git");
        git.args([
            "-c",
            "user.name=Staff",
            "-c",
            "user.email=staff@example.org",
            "commit",
            "-q",
            "--amend",
            "--no-edit",
        ]);
        git.current_dir(other.path()).env("HOME", other.path()).env("GIT_COMMITTER_DATE", format!("{day}T12:00:00Z"));
        assert!(git.status().unwrap().success());
    };
    commit("Wirte it.", "2027-01-10");
    term.join(&term.desk.git.url("ds300/extra"), CourseRole::Assignments);
    term.sync();
    commit("Write it.", "2027-11-20");
    assert_eq!((term.sync(), term.course().deadlines[1].date.as_str()), (vec![], "2027-02-01"));
}

#[test]
fn a_renamed_and_retitled_document_is_no_news() {
    let term = Term::begin();
    term.info.git(&["mv", "syllabus.md", "course-description.md"]);
    term.info.commit(&[("course-description.md", SYLLABUS.replace("# Syllabus", "# Course description"))]);
    assert_eq!(term.sync(), []);
}
