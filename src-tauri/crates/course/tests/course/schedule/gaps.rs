//! What a course says that it may have missed.

use lectern_course::gaps::GapKind::{self, *};

use super::of;

const LABS: &str = "# Plan\n\n- Lab 1 is due 2027-02-01\n- Lab 2 is due 2027-02-08\n";

/// Each as its kind, its title and its place.
fn gaps(files: &[(&str, &str)]) -> Vec<(GapKind, String, String)> {
    let place = |gap: &lectern_course::gaps::Gap| format!("{}:{}", gap.place.as_ref().unwrap().path, gap.line.unwrap());
    of(files).gaps.iter().map(|gap| (gap.kind, gap.title.clone().unwrap_or_default(), place(gap))).collect()
}

fn one(kind: GapKind, title: &str, place: &str) -> [(GapKind, String, String); 1] {
    [(kind, title.to_owned(), place.to_owned())]
}

#[test]
fn a_course_with_all_its_dates_is_quiet() {
    let news =
        "# News\n\nLab 2 is due next Friday. Submit it on Canvas by the deadline.\n\nMidterm: 2027-03-01, room TBD\n";
    let grading = "# Syllabus\n\n- Labs: 60%\n- Midterm: 40%\n";
    assert_eq!(gaps(&[("plan.md", LABS), ("news.md", news), ("syllabus.md", grading)]), []);
}

#[test]
fn an_assignment_with_no_date() {
    assert_eq!(gaps(&[("plan.md", LABS), ("lab3.md", "# Lab 3\n\nBuild a heap.")]), one(Undated, "Lab 3", "lab3.md:1"));
}

#[test]
fn exercises_that_are_never_handed_in_need_no_date() {
    assert_eq!(gaps(&[("plan.md", LABS), ("exercise1.md", "# Exercise 1\n\nBuild a heap.")]), []);
}

#[test]
fn a_number_that_is_passed_over() {
    assert_eq!(gaps(&[("plan.md", &format!("{LABS}- Lab 4 is due 2027-02-22\n"))]), one(Skipped, "Lab 3", "plan.md:4"));
}

#[test]
fn two_numbers_on_one_line_pass_none_over() {
    let plan = "- Labs 1 and 2 are due 2027-02-01\n- Lab 1 is due 2027-02-01\n- Lab 3 is due 2027-02-22\n";
    assert_eq!(gaps(&[("plan.md", plan)]), []);
}

#[test]
fn a_date_that_is_to_be_announced() {
    let table = format!("{LABS}\n| Exam | Date |\n|-|-|\n| Final exam | TBA |\n");
    assert_eq!(gaps(&[("plan.md", &table)]), one(ToBeAnnounced, "Final exam", "plan.md:8"));
    assert_eq!(gaps(&[("plan.md", &format!("{LABS}- Lab 3 due: TBD\n"))]), one(ToBeAnnounced, "Lab 3", "plan.md:5"));
}

#[test]
fn a_phrase_that_has_no_day() {
    let files = [("plan.md", LABS), ("lab3.md", "# Lab 3\n\nThis lab is due next Friday.")];
    assert_eq!(gaps(&files), one(Unplaced, "Lab 3", "lab3.md:3"));
}

#[test]
fn a_date_whose_weekday_fits_no_year() {
    let plan = "# Plan\n\n- Lab 1 is due Monday, February 1\n- Lab 2 is due Monday, February 8\n- Lab 3 is due Monday, February 18\n";
    assert_eq!(gaps(&[("plan.md", plan)]), one(Unplaced, "Lab 3", "plan.md:5"));
}

#[test]
fn an_exam_that_is_graded_and_not_dated() {
    let syllabus = "# Syllabus\n\n- Labs: 60%\n- Final exam: 40%\n";
    assert_eq!(gaps(&[("plan.md", LABS), ("syllabus.md", syllabus)]), one(Undated, "Final exam", "syllabus.md:4"));
}

#[test]
fn a_schedule_that_is_a_picture_or_lies_elsewhere() {
    for text in ["# Course\n\n## Schedule\n\n![](plan.png)", "# Course\n\nWelcome.\n\nAll due dates are on Canvas."] {
        assert_eq!(gaps(&[("README.md", text)]), one(Elsewhere, "", "README.md:5"), "{text}");
    }
}

#[test]
fn the_first_week_is_asked_for_once() {
    let plan = "# Plan\n\nLab 1 is due Friday of week 2.\n\nLab 2 is due Friday of week 4.";
    assert_eq!(gaps(&[("plan.md", plan)]), one(NoFirstWeek, "", "plan.md:3"));
}

#[test]
fn an_empty_calendar_is_never_silent() {
    let gaps = of(&[("notes.md", "# Heaps\n\nA heap is a tree.")]).gaps;
    assert_eq!(gaps.iter().map(|gap| gap.kind).collect::<Vec<_>>(), [Undated]);
}

#[test]
fn work_beside_a_date_that_may_not_be_its_deadline() {
    let syllabus = "# Syllabus\n\nHomework 1: 2027-02-03\n";
    assert_eq!(gaps(&[("plan.md", LABS), ("syllabus.md", syllabus)]), one(Unplaced, "Homework 1", "syllabus.md:3"));
}
