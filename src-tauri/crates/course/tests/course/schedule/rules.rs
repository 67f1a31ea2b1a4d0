//! Reading a file again, and recognising a course.

use jiff::civil::{Date, date};
use lectern_course::indexing::Known;
use lectern_course::recognition::{CourseOffer, course_name, guess_code};
use lectern_course::terms::Role;
use lectern_course::{CourseFile, Evidence, dates};

use super::indexed;

const LAB: &str = "# Lab 1\n\nDue:   March 3\n";

fn committed(day: Date) -> Evidence<'static> {
    Evidence { name: "course", committed: Some(day), written: None, first_week: None }
}

#[test]
fn a_read_file_quotes_its_dates_and_notices_another_year() {
    let lab = &indexed(&[("lab1.md", LAB)])[0];
    let as_of = |day| crate::find(&[CourseFile { path: "lab1.md", text: LAB }], committed(day));
    assert_eq!(lab.dates[0].quote, "Due: March 3");
    assert!(lab.has_dates(&as_of(date(2027, 1, 11))));
    assert!(!lab.has_dates(&as_of(date(2028, 1, 11))));
}

#[test]
fn a_late_commit_moves_the_year_only_with_a_new_date() {
    let (first, late) = (date(2027, 1, 11), date(2027, 12, 1));
    let before = indexed(&[("lab1.md", LAB)]);
    let known = Known { documents: &[&before[0]], committed: Some(first) };
    for (text, due, evidence) in [
        ("# Lab 1!\n\nDue: March 3\n", date(2027, 3, 3), first),
        ("# Lab 1\n\nDue: March 10\n", date(2028, 3, 10), late),
    ] {
        let (dates, day) = known.settle(
            &[("lab1.md", &dates::read(&lectern_course::CourseFile { path: "lab1.md", text }.tree()))],
            committed(late),
        );
        assert_eq!((dates.deadlines[0].date, day), (due, Some(evidence)), "{text}");
    }
}

#[test]
fn one_sign_does_not_make_a_course() {
    let found = |files| CourseOffer::of("labs", &indexed(files)).map(|it| (it.role, it.found));
    assert_eq!(found(&[("README.md", "# A web shop\n")]), None);
    assert_eq!(found(&[("lab1.md", "# Lab 1\n")]), None);
    assert_eq!(found(&[("lab1.md", LAB)]), Some((Role::Assignments, "1 assignment and 1 deadline".to_owned())));
    assert_eq!(
        found(&[("lab1.md", "# Lab 1\n"), ("syllabus.md", "# Syllabus\n")]),
        Some((Role::CourseInfo, "1 assignment and a syllabus".to_owned()))
    );
}

#[test]
fn a_code_is_letters_and_a_number_that_is_no_year() {
    for (name, code) in [("ds300-2026 labs", "DS300"), ("uni cs-61a", "CS61A"), ("fall2026 notes", "notes")] {
        assert_eq!(guess_code(name), code);
    }
}

#[test]
fn the_syllabus_nearest_the_top_names_the_course() {
    let files = [("extra/syllabus.md", "# Syllabus: Compilers\n"), ("syllabus.md", "# Syllabus: Databases\n")];
    assert_eq!(course_name(&indexed(&files)).as_deref(), Some("Databases"));
    assert_eq!(course_name(&indexed(&[("lab1.md", LAB)])), None);
}
