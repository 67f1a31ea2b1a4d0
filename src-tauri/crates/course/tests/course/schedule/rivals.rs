//! Dates that a course has outgrown: those given earlier for the same work, and those of earlier terms.

use super::{dates, of};

const HANDED_OUT: &str = "---\ntitle: Week 03\n---\n\nThu 2/4\n: **Project 2** [Joins](p2)\n  : Due Wed 2/17, 5pm\n";

#[test]
fn a_calendar_s_two_lines_for_one_project_are_one_deadline() {
    let due = "---\ntitle: Week 05\n---\n\nWed 2/17\n: **Lecture 9** Keys (Contd.); Joins\n\t: Demo\n: **Project 2** Due, 5pm\n";
    let schedule = of(&[("_modules/week-03.md", HANDED_OUT), ("_modules/week-05.md", due)]);
    assert_eq!(dates(&schedule), ["project-2 2027-02-17 2"]);
}

#[test]
fn the_day_that_a_calendar_gives_last_holds() {
    let due = "---\ntitle: Week 06\n---\n\nWed 2/24\n: **Project 2** Due, 5pm\n";
    let schedule = of(&[("_modules/week-03.md", HANDED_OUT), ("_modules/week-06.md", due)]);
    assert_eq!(dates(&schedule), ["project-2 2027-02-24 1"]);
}

#[test]
fn two_days_on_one_page_both_stand() {
    let plan = "## Feb 1\n\n- Sprint 2 due Feb 10\n\n## Feb 3\n\n- Sprint 2 due Feb 17\n";
    assert_eq!(of(&[("plan.md", plan)]).dates.len(), 2);
}

#[test]
fn an_earlier_term_s_pages_give_no_dates() {
    let term = |year| (1..=3).map(|lab| format!("- Lab {lab} is due {year}-02-0{lab}\n")).collect::<String>();
    let schedule = of(&[("a/plan.md", &term(2026)), ("b/plan.md", &term(2027))]);
    assert_eq!(dates(&schedule), ["lab-1 2027-02-01 1", "lab-2 2027-02-02 1", "lab-3 2027-02-03 1"]);
}

#[test]
fn one_late_date_does_not_end_the_term() {
    let plan = "- Lab 1 is due 2027-02-01\n- Lab 2 is due 2027-02-08\n- Lab 3 is due 2027-02-15\n";
    assert_eq!(of(&[("plan.md", plan), ("resit.md", "The resit is on 2027-08-20.")]).dates.len(), 4);
}

#[test]
fn a_page_that_is_named_after_the_term_before_gives_no_dates() {
    let plan = |month| (1..=3).map(|lab| format!("- Lab {lab} is due {month}-0{lab}\n")).collect::<String>();
    let schedule = of(&[("Fa26 plan.md", &plan("2026-12")), ("plan.md", &plan("2027-02"))]);
    assert_eq!(dates(&schedule), ["lab-1 2027-02-01 1", "lab-2 2027-02-02 1", "lab-3 2027-02-03 1"]);
}

#[test]
fn a_coming_date_is_never_taken_for_an_earlier_term_s() {
    let plan = |month| (1..=3).map(|lab| format!("- Essay {lab} is due {month}-0{lab}\n")).collect::<String>();
    assert_eq!(of(&[("a/plan.md", &plan("2027-02")), ("b/plan.md", &plan("2027-10"))]).dates.len(), 6);
}

#[test]
fn a_weekday_that_fits_both_orders_follows_the_page_s_other_weekdays() {
    // 1 December 2026 is a Tuesday too.
    let plan = "- Lab 1 is due Tue 1/12\n- Lab 2 is due Thu 2/4\n";
    assert_eq!(dates(&of(&[("plan.md", plan)])), ["lab-1 2027-01-12 1", "lab-2 2027-02-04 1"]);
}

#[test]
fn a_course_s_own_code_names_one_piece_of_work() {
    let files = [
        ("assignments/XP2.md", "# Databases\n\nDue 2027-02-08"),
        ("lectures/1.md", "# Lecture 1\n\nXP2 is due 2027-02-07."),
    ];
    assert_eq!(dates(&of(&files)), ["xp-2 2027-02-08 1"]);
}

#[test]
fn each_week_may_have_its_first_exercise() {
    let week = |start, due| format!("# Week of {start}\n\nExercise 1 is due {due}.");
    let files = [("week3.md", &*week("2027-01-25", "2027-01-29")), ("week4.md", &*week("2027-02-01", "2027-02-05"))];
    assert_eq!(of(&files).dates.len(), 2);
}

#[test]
fn a_lab_about_backups_is_no_backup() {
    let lab = ("lab2-primary-backup.md", "Due 2027-03-17");
    assert_eq!(dates(&of(&[lab])), ["lab-2 2027-03-17 1"]);
    assert_eq!(dates(&of(&[lab, ("lab2.md", "Due 2027-03-24")])), ["lab-2 2027-03-24 1"]);
}
