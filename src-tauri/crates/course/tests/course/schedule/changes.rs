//! Extensions, new numbers and new names.

use jiff::tz::TimeZone;
use lectern_course::names::{is_about_studies, is_course_matter};

use super::{assignments, dates, next, of};

const RAFT: (&str, &str) = ("lab2.md", "# Lab 2: Raft\n\nDue: 2027-02-20\n");

#[test]
fn a_stated_zone_goes_before_the_course_s() {
    let schedule = of(&[("lab1.md", "# Lab 1\n\nDue: 2027-02-05 23:59 AoE\n")]);
    let when = schedule.dates[0].when();
    assert_eq!(when.instant(&TimeZone::UTC).to_string(), "2027-02-06T11:59:00Z");
    assert_eq!(when.to_string(), "Fri 5 Feb 2027 23:59 UTC-12");
}

#[test]
fn an_extension_in_another_file_replaces_the_date() {
    let news = ("news.md", "The deadline for Lab 2 has been extended to 2027-02-27.\n");
    assert_eq!(dates(&next(&of(&[RAFT]), &[RAFT, news])), ["lab-2 2027-02-27 1"]);
    let again = ("lab2.md", "# Lab 2: Raft\n\nDue: 2027-03-06\n");
    assert_eq!(dates(&of(&[again, news])), ["lab-2 2027-02-27 2!"]);
}

#[test]
fn a_lecture_does_not_dispute_the_work_s_own_page() {
    let said = "Lab 2 is due 2027-02-13.\n";
    assert_eq!(dates(&of(&[RAFT, ("slides/lec3.md", said)])), ["lab-2 2027-02-20 1"]);
    assert_eq!(dates(&of(&[RAFT, ("weeks/week3.md", said)])), ["lab-2 2027-02-13 2!"]);
}

#[test]
fn a_lab_keeps_its_id_under_a_new_number() {
    let files = [("lab2.md", "# Lab 2: RPC\n\nDue: 2027-02-10\n"), ("lab3.md", "# Lab 3: Raft\n\nDue: 2027-02-20\n")];
    assert_eq!(dates(&next(&of(&[RAFT]), &files)), ["lab-2.2 2027-02-10 1", "lab-2 2027-02-20 1"]);
}

#[test]
fn work_without_a_number_keeps_its_id_under_a_longer_title() {
    let before = of(&[("labs/raft.md", "# Raft\n")]);
    assert_eq!(assignments(&next(&before, &[("labs/consensus.md", "# Raft consensus\n")])), [("raft", 1)]);
}

#[test]
fn a_letter_or_a_week_tells_namesakes_apart() {
    let plan = ("plan.md", "Lab 4b is due 2027-02-12.\n");
    let lettered =
        of(&[("lab4a.md", "# Lab 4a\n\nDue: 2027-02-05\n"), ("lab4b.md", "# Lab 4b\n\nDue: 2027-02-12\n"), plan]);
    assert_eq!(dates(&lettered), ["lab-4a 2027-02-05 1", "lab-4b 2027-02-12 2"]);

    let second = ("week2/exercise1.md", "# Exercise 1\n\nDue: 2027-02-12\n");
    let weekly = next(&of(&[second]), &[("week1/exercise1.md", "# Exercise 1\n\nDue: 2027-02-05\n"), second]);
    assert_eq!(dates(&weekly), ["exercise-1.2 2027-02-05 1", "exercise-1 2027-02-12 1"]);
}

#[test]
fn another_word_names_the_same_work_only_if_dates_agree() {
    let first = ("lab1.md", "# Lab 1\n\nDue: 2027-02-01\n");
    let same = ("plan.md", "- Assignment 1 is due 2027-02-01\n- Assignment 2 is due 2027-02-22\n");
    assert_eq!(dates(&of(&[first, RAFT, same])), ["lab-1 2027-02-01 2", "lab-2 2027-02-20 2!"]);
    let other = ("plan.md", "- Assignment 1 is due 2027-02-03\n- Assignment 2 is due 2027-02-22\n");
    assert_eq!(of(&[first, RAFT, other]).assignments.len(), 4);
}

#[test]
fn the_exam_is_the_final_exam() {
    let syllabus = ("syllabus.md", "The midterm exam is on 2027-04-20.\n\nThe final exam is on 2027-05-20.\n");
    let schedule = of(&[syllabus, ("exam.md", "# Exam\n\nDate: 2027-05-27\n")]);
    assert_eq!(dates(&schedule), ["exam-midterm 2027-04-20 1", "exam 2027-05-20 2!"]);
}

#[test]
fn a_cause_is_no_deadline_question() {
    assert!(is_course_matter("when is it due?") && !is_course_matter("it fails due to a linker error"));
    assert!(is_course_matter("how do I submit?") && !is_about_studies("how do I submit?"));
    assert!(is_about_studies("Wann ist die Klausur?") && !is_about_studies("context deadline exceeded"));
}

#[test]
fn a_deadline_in_a_program_is_not_the_student_s() {
    for question in [
        "Why is `deadline` null?",
        "Fix this:\n```sql\nSELECT due FROM tasks\n```",
        "Why does this hang?\ndeadline = time.time() + 5",
        "Sort by due_date, then call ctx.Deadline()",
        "Add a due date column to my todo app",
        "Explain earliest deadline first",
    ] {
        assert!(!is_course_matter(question), "{question}");
    }
    for question in ["When is `lab2` due?", "What`s due?", "Is lab_2 (the Raft one) overdue?", "x = 1;\nAnd my exam..."]
    {
        assert!(is_about_studies(question), "{question}");
    }
}

#[test]
fn a_zone_with_several_meanings_is_a_marked_guess_unless_it_is_the_course_s() {
    for (written, course, instant, guess) in [
        ("UTC+5:30", "UTC", "11:30", None),
        ("UTC-3:30", "UTC", "20:30", None),
        ("MST", "Europe/Oslo", "00:00", None),
        ("IST", "Europe/Oslo", "11:30", Some("Asia/Kolkata")),
        ("IST", "Asia/Kolkata", "11:30", None),
        ("IST", "Asia/Jerusalem", "15:00", None),
        ("IST", "Europe/Dublin", "17:00", None),
        ("CST", "America/New_York", "23:00", Some("America/Chicago")),
        ("CST", "Asia/Shanghai", "09:00", None),
        ("Asia/Thimphu", "Europe/Oslo", "16:00", Some("Europe/Oslo")),
    ] {
        let schedule = of(&[("lab1.md", &format!("# Lab 1\n\nDue: 2027-02-05 17:00 {written}\n"))]);
        let (when, course) = (schedule.dates[0].when(), TimeZone::get(course).unwrap());
        assert_eq!(when.instant(&course).strftime("%H:%M").to_string(), instant, "{written}");
        assert_eq!(when.guessed_zone(&course).as_deref(), guess, "{written}");
        assert_eq!(when.shown(&course).ends_with("time zone unsure"), guess.is_some(), "{written}");
    }
}

#[test]
fn other_work_under_an_old_number_gets_a_new_id_and_an_edit_does_not() {
    const ELECT: &str = "Elect a leader, replicate its log to every follower, and show that no committed entry is lost \
        when two of five servers crash.";
    const FIT: &str = "Fit some lines through the housing data, plot their residuals, then explain which features \
        predict prices best in each city.";
    let page = |(title, due, text): (&str, &str, &str)| format!("# {title}\n\nDue: {due}\n\n{text}\n");
    let (raft, bare) = (("Lab 3: Raft", "2027-02-05", ELECT), ("Lab 3", "2027-02-05", ELECT));
    for (old, new, is_same) in [
        (raft, ("Lab 3: Consensus", "2027-02-12", ELECT), true),
        (raft, ("Lab 3: Raft in Go", "2027-02-05", FIT), true),
        (raft, ("Lab 3: Raft", "2028-02-05", ELECT), true),
        (("Lab 3", "2027-02-05", "To come."), ("Lab 3: Raft", "2027-02-12", ELECT), true),
        (raft, ("Lab 3: Regression", "2027-02-05", FIT), false),
        (raft, ("Lab 3: Regression", "2027-09-05", ELECT), false),
        (bare, ("Lab 3", "2027-09-05", FIT), false),
        (bare, ("Lab 3", "2027-02-12", FIT), false),
        (("Lab 3: Raft", "2027-02-05", ""), ("Lab 3: Regression", "2027-02-12", ""), false),
    ] {
        let before = of(&[("lab3.md", &page(old))]);
        // Also when the page was gone in between.
        for before in [next(&before, &[]), before] {
            let after = next(&before, &[("lab3.md", &page(new))]);
            let id = if is_same { "lab-3" } else { "lab-3.2" };
            assert_eq!([&*after.assignments[0].id, &*after.dates[0].id], [id; 2], "{old:?} to {new:?}");
        }
    }
}
