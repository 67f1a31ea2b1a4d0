//! Days that follow from a week's number, a weekday or a rule, and times that follow from a habit.

use jiff::civil::date;
use lectern_course::dates::DoubtKind;
use lectern_course::{CourseFile, Evidence};

use super::{course, page, summary};

const WEEKS: &str = "| Week | Date |\n|-|-|\n| 1 | Jan 13 |\n| 2 | Jan 20 |\n\n";

super::cases! {
    a_weekday_in_a_numbered_week: &format!("{WEEKS}Lab 2 is due Friday of week 4 at 5pm.") => "2025-02-07 17:00",
    a_week_takes_the_weekday_of_a_rule: &format!("{WEEKS}Labs are due on Thursdays.\n\nLab 2 is due in week 3.") => "2025-01-30",
    a_week_alone_is_no_day: &format!("{WEEKS}Lab 2 is due in week 3.") => "",
    the_first_day_of_class_places_week_one: "Classes begin on Tuesday, January 14.\n\nThe midterm is on Monday of week 8." => "exam 2025-03-03",
    a_break_leaves_the_weeks_around_it_unplaced:
        "## Week 1 (Jan 13)\n\n## Week 5 (Feb 17)\n\n## Work\n\nLab 1 is due Friday of week 3.\n\nLab 2 is due Friday of week 6." => "2025-02-28",
    a_high_number_is_the_calendar_s_week: "# Vår 2025\n\nOblig 3 har frist fredag uke 22." => "2025-05-30",
    what_an_exam_covers_is_not_its_week: &format!("{WEEKS}The midterm on Monday covers week 2.") => "",
    work_is_due_in_the_week_after_it_is_handed_out:
        "Homework is due Sunday of the following week at midnight.\n\n| Week of | Work |\n|-|-|\n| Mar 3 | HW 1 |\n| Mar 10 | HW 2 |"
        => "2025-03-16 23:59, 2025-03-23 23:59",
    a_week_s_entry_takes_the_rule_s_weekday:
        "Problem sets are due Fridays at noon.\n\n| Week of | Work |\n|-|-|\n| Mar 3 | HW 1 due |" => "2025-03-07 12:00",
    a_column_s_own_weekday: "| Week of | Homework (due Thursday 6pm) |\n|-|-|\n| Mar 3 | HW 1 |" => "2025-03-06 18:00",
    a_weekday_in_a_column_of_its_own: "| Week of | Day | What |\n|-|-|-|\n| Mar 3 | Mon | Heaps |\n| | Wed | Lab 1 due |" => "2025-03-05",
    the_week_s_one_class: "- Week 1 (Feb 28): Heaps\n- Week 2 (Mar 7): Midterm exam" => "exam 2025-03-07",
    an_announcement_s_tomorrow: "---\ndate: 2025-03-03\n---\n\nLab 2 is due tomorrow at 9am." => "2025-03-04 09:00",
    an_announcement_s_next_friday_is_two_days: "---\ndate: 2025-03-03\n---\n\nLab 2 is due next Friday." => "",
    a_written_day_overrides_a_worked_out_one:
        "## March 3\n\n- Lab 2 is due Friday\n\n## Labs\n\nLab 2 is due March 14." => "2025-03-14",
    a_misspelt_month_is_not_the_next_weekday: "## March 3\n\n- Lab 2 is due Friday, Marhc 14th" => "",
    the_start_of_class: "Lectures: MW 10:30-11:45am\n\nHW 1 is due March 3 at the start of class." => "2025-03-03 10:30",
    office_hours_are_not_the_class: "Office hours: Mondays 2-3pm\n\nHW 1 is due March 3 at the start of class." => "2025-03-03",
    a_rule_for_quizzes_is_none_for_labs: "Quizzes are due at 9am.\n\nLab 1 is due March 3." => "2025-03-03",
    a_minute_before_twelve_is_at_night: "Lab 1 is due March 3 at 11:59.\n\nLab 2 is due March 4 at 11:59 am." => "2025-03-03 23:59, 2025-03-04 11:59",
}

#[test]
fn a_worked_out_day_is_marked() {
    let dates = page(&format!("{WEEKS}Lab 1 is due March 3, 2025.\n\nLab 2 is due Friday of week 9."));
    assert_eq!(dates.deadlines.iter().map(|it| it.derived).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn the_student_s_first_week_places_the_others() {
    let files = [CourseFile { path: "plan.md", text: "Lab 2 is due Friday of week 3." }];
    let with = |first_week| crate::find(&files, Evidence { first_week, ..Evidence::default() });
    assert_eq!(with(None).doubts.iter().map(|it| it.kind).collect::<Vec<_>>(), [DoubtKind::NoFirstWeek]);
    assert_eq!(summary(&with(Some(date(2025, 1, 15)))), "2025-01-31");
}

#[test]
fn a_syllabus_s_hour_holds_for_the_course_unless_the_work_has_its_own() {
    let files = [
        ("syllabus.md", "All assignments have a 10pm deadline."),
        ("lab1.md", "Due March 3"),
        ("lab2.md", "Due March 10 at noon"),
        ("plan.md", "Lab 2 is due March 10."),
    ];
    assert_eq!(summary(&course("algorithms", &files)), "2025-03-03 22:00, 2025-03-10 12:00, 2025-03-10");
}

#[test]
fn one_page_s_hour_stays_on_that_page() {
    let files = [("lab1.md", "This lab is due at 9am."), ("lab2.md", "Due March 10")];
    assert_eq!(summary(&course("algorithms", &files)), "2025-03-10");
}

super::cases! {
    one_dated_stage_hides_no_other:
        &format!("{WEEKS}Project 1 proposal is due February 5.\n\nProject 1 report is due Friday of week 9.") => "2025-02-05, 2025-03-14",
    a_rule_for_other_work_gives_no_time: "Discussion posts are due at 9am.\n\nHomework 1 is due March 3.\n\nThe paper is due March 5." => "2025-03-03, 2025-03-05",
    a_rule_is_no_deadline: "Week 1 begins January 13.\n\nHomework is due on Fridays." => "",
    a_rule_with_two_weekdays_gives_none: &format!("{WEEKS}Labs are due Tuesdays or Thursdays.\n\nLab 2 is due in week 3.") => "",
    a_weekday_before_the_one_that_weeks_begin_on:
        "| Week | Dates |\n|-|-|\n| 1 | Jan 15 - Jan 21 |\n| 2 | Jan 22 - Jan 28 |\n\nLab 1 is due Tuesday of week 2." => "",
}

#[test]
fn an_earlier_term_s_weeks_and_habits_are_not_this_one_s() {
    let files = [
        (
            "fa24/plan.md",
            "All labs are due at 9am.\n\n## Week 2 (September 2, 2024)\n\nLab 2 is due September 6, 2024.",
        ),
        ("plan.md", "Week 1 begins January 13, 2025.\n\nLab 2 is due Friday of week 2.\n\nLab 3 is due March 3, 2025."),
    ];
    assert_eq!(summary(&course("algorithms", &files)), "2024-09-06 09:00, 2025-01-24, 2025-03-03");
}
