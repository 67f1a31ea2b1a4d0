use lectern_app::{CourseEdit, CourseGap, DateKind, DeadlineChange, GapKind, Point, RepoEdit};
use lectern_types::Code;
use serde_json::json;

use super::{PLAN, Term, edit, lab};

const GARBLED: [u8; 7] = [0, 159, 1, 2, 0, 0, 7];
const UNDATED: &str = "# Lab 3: Paxos\n\n## Submission\n\nPush your code and a report to your repository.\n";

/// A course whose one gap is a page that cannot be read.
fn with_unread_page() -> (Term, CourseGap) {
    let term = Term::begin();
    assert!(term.course().gaps.is_empty());
    term.info.commit(&[("spring.md", GARBLED)]);
    term.sync();
    let [gap] = term.course().gaps.try_into().unwrap();
    (term, gap)
}

/// The titles and dates after the two labs that every term has.
fn later_dates(term: &Term) -> Vec<String> {
    let course = term.course();
    let later = course.deadlines.iter().skip(2).chain(&course.exams);
    later.map(|it| format!("{} {}", it.title, it.date)).collect()
}

pub fn overview(term: &Term) -> String {
    term.desk.ask(term.desk.app.canvas.add_chat_from(vec![], Point::default()).unwrap(), "What is due in DS300?");
    term.desk.received().remove(0).1
}

/// Lab 3's handout has no deadline, and Lab 4's has one.
pub fn with_undated_lab() -> (Term, CourseGap) {
    let term = Term::begin();
    term.labs.commit(&[("lab3/README.md", UNDATED.to_owned()), ("lab4/README.md", lab(4, "Gossip", "2027-03-19"))]);
    term.sync();
    let [gap] = term.course().gaps.try_into().unwrap();
    (term, gap)
}

#[test]
fn an_undated_assignment_gets_the_students_date_and_later_the_documents() {
    let (term, gap) = with_undated_lab();
    assert_eq!((gap.kind, gap.assignment.as_deref()), (GapKind::Undated, Some("lab-3")));
    term.desk.app.courses.date_gap(term.id, gap.id, None, edit("The hard one", "2027-02-26", None)).unwrap();
    let course = term.course();
    assert_eq!((course.gaps.len(), course.progress[2].due.as_deref()), (0, Some("2027-02-26T22:59:59Z")));

    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "2027-03-05"))]);
    term.sync();
    assert_eq!(later_dates(&term), ["Lab 3: Paxos 2027-03-05", "Lab 4: Gossip 2027-03-19"]);
}

#[test]
fn an_unread_file_is_a_gap_that_opens_and_stays_dismissed_until_it_is_reopened() {
    let (mut term, gap) = with_unread_page();
    assert_eq!((gap.kind, gap.path.as_deref()), (GapKind::Unread, Some("spring.md")));
    let place = gap.place.unwrap();
    assert_eq!(term.desk.app.courses.course_text(term.id, place.repo, place.path).unwrap().rows[0].text, gap.text);

    term.desk.app.courses.dismiss_gap(term.id, gap.id.clone()).unwrap();
    term.info.commit(&[("spring.md", GARBLED.repeat(2))]);
    term.sync();
    term.desk.restart();
    let course = term.course();
    assert_eq!((course.gaps.len(), &course.dismissed_gaps[0].id, &course.repos[0].unread), (0, &gap.id, &None));

    term.desk.app.courses.reopen_gap(term.id, gap.id.clone()).unwrap();
    assert_eq!((&term.course().gaps[0].id, term.course().dismissed_gaps.len()), (&gap.id, 0));
    assert_eq!(term.desk.app.courses.dismiss_gap(term.id, "lab-9".to_owned()).unwrap_err().code, Code::NotFound);
    assert_eq!(term.desk.app.courses.reopen_gap(term.id, "lab-9".to_owned()).unwrap_err().code, Code::NotFound);
}

#[test]
fn a_date_closes_its_gap_and_deleting_it_opens_the_gap_again() {
    let (term, gap) = with_unread_page();
    let courses = &term.desk.app.courses;
    let date = || courses.date_gap(term.id, gap.id.clone(), Some(DateKind::Exam), edit("Midterm", "2027-03-01", None));
    let id = date().unwrap();
    assert_eq!((term.course().gaps.len(), &term.course().exams[0].id), (0, &id));
    courses.edit_deadline(term.id, id, DeadlineChange::Reset).unwrap();
    assert_eq!((term.course().gaps.len(), term.course().exams.len()), (1, 0));

    date().unwrap();
    courses.reopen_gap(term.id, gap.id.clone()).unwrap();
    assert_eq!((term.course().gaps.len(), term.course().exams.len()), (1, 0));
}

#[test]
fn the_documents_date_takes_the_place_of_the_students_for_as_long_as_they_state_it() {
    let (term, gap) = with_unread_page();
    let courses = &term.desk.app.courses;
    let own = courses.date_gap(term.id, gap.id, None, edit("Lab 3", "2027-02-19", Some("5pm"))).unwrap();
    courses.tick_deadline(term.id, own, true).unwrap();
    let state = |due: &str| {
        term.labs.commit(&[("lab3.md", lab(3, "Paxos", due))]);
        term.sync();
        let [it] = term.course().deadlines.split_off(2).try_into().unwrap();
        assert!(it.done && !it.added && !it.moved_since);
        (it.due, it.own_date_was)
    };
    assert_eq!(state("2027-04-02"), ("2027-04-02T21:59:59Z".to_owned(), Some("Fri 19 Feb 2027 17:00".to_owned())));
    assert_eq!(state("2027-02-19"), ("2027-02-19T16:00:00Z".to_owned(), None));

    term.labs.commit(&[("lab3.md", "# Lab 3: Paxos\n\n## Submission\n\nPush your code.\n")]);
    term.sync();
    let course = term.course();
    assert_eq!((later_dates(&term), course.gaps.len()), (vec!["Lab 3 2027-02-19".to_owned()], 0));
    assert_eq!(course.deadlines[2].assignment.as_deref(), Some("lab-3"));
}

#[test]
fn only_a_date_for_the_same_work_takes_that_place() {
    let (term, gap) = with_unread_page();
    for (kind, title, date) in
        [(DateKind::Deadline, "Lab 3 report", "2027-04-20"), (DateKind::Exam, "Midterm", "2027-05-03")]
    {
        term.desk.app.courses.date_gap(term.id, gap.id.clone(), Some(kind), edit(title, date, None)).unwrap();
    }
    term.labs.commit(&[("lab3.md", "# Lab 3\n\nThe Lab 3 proposal is due 2027-02-19.\n")]);
    term.info
        .commit(&[("exams.md", "# Exams\n\nThe final exam is on 2027-05-10.\n\nThe midterm exam is on 2027-03-01.\n")]);
    term.sync();
    let days: Vec<_> = later_dates(&term).iter().map(|it| it.rsplit(' ').next().unwrap().to_owned()).collect();
    assert_eq!(days, ["2027-02-19", "2027-04-20", "2027-03-01", "2027-05-10"], "{:?}", later_dates(&term));
}

#[test]
fn the_model_hears_of_open_gaps_but_not_of_a_hidden_files_name() {
    let (term, gap) = with_unread_page();
    let told = overview(&term);
    assert!(
        told.contains("- This list may be incomplete") && told.contains(&format!("- Gap: “{}”", gap.text)),
        "{told}"
    );

    term.desk.edit(gap.place.unwrap().repo, RepoEdit::Rules("!spring.md".to_owned()));
    let told = overview(&term);
    assert!(told.contains("may be incomplete") && !told.contains("spring"), "{told}");

    term.desk.app.courses.dismiss_gap(term.id, gap.id).unwrap();
    assert!(!overview(&term).contains("may be incomplete"));
}

#[test]
fn a_new_first_week_reads_the_course_again_and_raises_no_news() {
    let term = Term::begin();
    let set = |day: &str| term.desk.app.courses.edit_course(term.id, vec![CourseEdit::FirstWeek(Some(day.to_owned()))]);
    set("2027-01-13").unwrap();
    assert_eq!((term.course().first_week.as_deref(), term.sync()), (Some("2027-01-13"), vec![]));
    assert_eq!(set("next week").unwrap_err().code, Code::InvalidInput);
    set("").unwrap();
    assert_eq!(term.course().first_week, None);
}

#[test]
fn a_weeks_number_is_a_gap_until_the_first_week_is_set() {
    let term = Term::begin();
    term.info.commit(&[("plan.md", format!("{PLAN}\nLab 3 is due Friday of week 6.\n"))]);
    term.sync();
    let kinds = || term.course().gaps.iter().map(|gap| json!(gap.kind)).collect::<Vec<_>>();
    assert_eq!((kinds(), later_dates(&term).len()), (vec![json!("no-first-week")], 0));

    term.desk.app.courses.edit_course(term.id, vec![CourseEdit::FirstWeek(Some("2027-01-13".to_owned()))]).unwrap();
    assert_eq!((kinds().len(), later_dates(&term)), (0, vec!["Lab 3 2027-02-19".to_owned()]));
    assert!(term.course().deadlines[2].derived);
}

#[test]
fn a_place_in_a_notebook_is_its_cell_also_after_other_files_have_changed() {
    let term = Term::begin();
    let cells = ["# Lab 3: Paxos", "Read the paper first.", "Weight: 20%", "Deadline: 2027-02-19"];
    let cells = cells.map(|text| json!({ "cell_type": "markdown", "metadata": {}, "source": text }));
    let notebook = json!({ "nbformat": 4, "metadata": {}, "cells": cells }).to_string();
    term.labs.commit(&[("lab3.ipynb", &notebook)]);
    for number in 0..2 {
        term.labs.commit(&[("README.md", format!("# Labs\n\nVersion {number}\n"))]);
        term.sync();
        let documents = term.desk.app.courses.course_documents(term.id).unwrap();
        let notebook = documents.iter().find(|it| it.place.path == "lab3.ipynb").unwrap();
        let weight = notebook.fields.iter().find(|field| field.key == "weight").unwrap();
        assert_eq!(weight.values[0].location, "cell 3");
        assert_eq!(term.course().deadlines[2].sources[0].location, "cell 4");
    }
    term.labs.commit(&[("lab3.ipynb", notebook.replace("02-19", "02-26"))]);
    assert_eq!(term.nudges()[0].location.as_deref(), Some("cell 4"));
    assert!(term.course().deadlines[0].sources.iter().all(|it| it.location == format!("line {}", it.line)));
}
