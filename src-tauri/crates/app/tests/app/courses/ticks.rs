use lectern_app::DateKind;
use lectern_app::WorkState::{self, Done, InProgress, NotStarted};

use super::{STUDENT, Term, edit};

const LAB: &str = "# Lab 3\n\n- The Lab 3 proposal is due 2027-02-19\n- The Lab 3 report is due 2027-03-05\n";

fn with_two_deadlines() -> Term {
    let term = Term::begin();
    term.labs.commit(&[("lab3.md", LAB)]);
    term.sync();
    term
}

fn tick(term: &Term, deadline: usize, done: bool) {
    term.desk.app.courses.tick_deadline(term.id, term.course().deadlines.remove(deadline).id, done).unwrap();
}

/// The boxes of Lab 3's deadlines, and its state.
fn lab_3(term: &Term) -> (Vec<bool>, WorkState) {
    (term.course().deadlines.iter().skip(2).map(|it| it.done).collect(), term.states()[2])
}

#[test]
fn an_assignment_is_done_once_all_its_deadlines_are_and_a_new_one_opens_it_again() {
    let term = with_two_deadlines();
    tick(&term, 2, true);
    assert_eq!(lab_3(&term), (vec![true, false], InProgress));
    tick(&term, 3, true);
    assert_eq!((lab_3(&term), term.course().progress[2].ticked), ((vec![true, true], Done), Some(true)));

    term.labs.commit(&[("lab3.md", format!("{LAB}- The Lab 3 presentation is due 2027-03-12\n"))]);
    term.sync();
    assert_eq!(lab_3(&term), (vec![true, true, false], InProgress));
}

#[test]
fn an_assignments_tick_covers_its_deadlines_and_each_can_be_taken_back() {
    let term = with_two_deadlines();
    let tick_all = |done| term.desk.app.courses.tick_assignment(term.id, "lab-3".to_owned(), done).unwrap();
    tick_all(Some(true));
    assert_eq!(lab_3(&term), (vec![true, true], Done));
    tick(&term, 3, false);
    assert_eq!(lab_3(&term), (vec![true, false], InProgress));
    tick(&term, 3, true);
    tick_all(Some(false));
    assert_eq!(lab_3(&term), (vec![false, false], NotStarted));
}

#[test]
fn a_box_that_the_estimate_ticked_can_be_cleared() {
    let term = Term::begin();
    term.commit_as(STUDENT, &term.fork(), &[("lab1/clock.go", "package clock\n\nfunc Tick() {}\n")]);
    term.at("2027-01-25T09:00:00Z");
    term.sync();
    assert!(term.course().deadlines[0].done && term.course().progress[0].estimated);
    tick(&term, 0, false);
    assert_eq!((term.course().deadlines[0].done, term.states()[0]), (false, InProgress));
}

#[test]
fn a_tick_stops_the_reminders_of_that_deadline_alone() {
    let term = Term::begin();
    for title in ["Sign up", "Survey"] {
        term.desk.app.courses.add_date(term.id, DateKind::Deadline, edit(title, "2027-01-13", None)).unwrap();
    }
    let survey = term.course().deadlines.iter().position(|it| it.title == "Survey").unwrap();
    tick(&term, survey, true);
    assert_eq!(term.nudges().iter().map(|it| &it.title).collect::<Vec<_>>(), ["Sign up"]);
}
