//! From documents to assignments and deadlines, each once.

mod changes;
mod gaps;
mod links;
mod news;
mod repositories;
mod rivals;
mod rules;

use jiff::civil::date;
use lectern_course::schedule::{Indexed, Schedule};
use lectern_course::{CourseFile, Evidence};
use lectern_types::RepoId;

fn next(before: &Schedule, files: &[(&str, &str)]) -> Schedule {
    before.next(&indexed(files), &[], jiff::civil::date(2027, 1, 11), |_| true)
}

fn indexed(files: &[(&str, &str)]) -> Vec<Indexed> {
    let repo: RepoId = "00000000-0000-4000-8000-000000000000".parse().unwrap();
    let sources: Vec<_> = files.iter().map(|&(path, text)| CourseFile { path, text }).collect();
    let evidence = Evidence { name: "course", committed: Some(date(2027, 1, 11)), written: None, first_week: None };
    lectern_course::crawl_texts(repo, &sources, evidence).documents
}

fn of(files: &[(&str, &str)]) -> Schedule {
    next(&Schedule::default(), files)
}

/// Each as `id date sources`, with `!` for a disagreement.
fn dates(schedule: &Schedule) -> Vec<String> {
    let all = schedule.dates.iter();
    all.map(|it| {
        format!("{} {} {}{}", it.id, it.when().date, it.sources.len(), if it.is_disputed() { "!" } else { "" })
    })
    .collect()
}

fn assignments(schedule: &Schedule) -> Vec<(&str, usize)> {
    schedule.assignments.iter().map(|it| (it.id.as_str(), it.documents.len())).collect()
}

#[test]
fn spellings_of_one_name_are_one_deadline() {
    for (path, title, listed, id) in [
        ("hw/hw03.md", "Graphs", "Homework 3", "homework-3"),
        ("a1/README.md", "Assignment 1: Shell", "Assignment #1", "assignment-1"),
        ("assignments/03-raft.md", "Lab 2: Raft", "lab02", "lab-2"),
        ("work/assignment07.md", "Assignment 7: Assembly", "Assignment A07", "assignment-7"),
        ("lab2.md", "Lab 2: Routing with P4", "Lab 2", "lab-2"),
        ("oblig3.md", "Obligatorisk oppgave 3", "Oblig 3", "oblig-3"),
        ("aufgaben/blatt04.md", "4. Übungsblatt", "Blatt 4", "blatt-4"),
        ("labs/raft/README.md", "Raft", "Raft lab", "raft"),
    ] {
        let page = format!("# {title}\n\nDeadline: 2027-02-05 12:00\n");
        let plan = format!("# Plan\n\n| Work | Deadline |\n|---|---|\n| {listed} | 2027-02-05 |\n");
        let schedule = of(&[(path, &page), ("plan.md", &plan)]);
        assert_eq!(dates(&schedule), [format!("{id} 2027-02-05 2")], "{path}");
        assert_eq!((schedule.dates[0].when().time.as_deref(), assignments(&schedule)), (Some("12:00"), vec![(id, 1)]));
    }
}

#[test]
fn two_files_that_differ_in_day_or_time_disagree() {
    for (said, shown) in
        [("2027-02-12 12:00", "2027-02-05"), ("2027-02-05 23:59", "2027-02-05"), ("2027-02-01", "2027-02-01")]
    {
        let schedule =
            of(&[("lab1.md", "# Lab 1\n\nDue: 2027-02-05 12:00\n"), ("news.md", &format!("Lab 1 is due {said}.\n"))]);
        assert_eq!(dates(&schedule), [format!("lab-1 {shown} 2!")]);
    }
}

#[test]
fn stages_series_and_other_terms_are_no_disagreement() {
    let stages = [("lab1.md", "# Lab 1\n\nDue: 2027-02-05\n"), ("plan.md", "- Lab 1 peer review is due 2027-02-09\n")];
    assert_eq!(dates(&of(&stages)), ["lab-1 2027-02-05 1", "lab-1-review 2027-02-09 1"]);

    let series =
        [("week1.md", "The reflection is due 2027-01-15.\n"), ("week2.md", "The reflection is due 2027-01-22.\n")];
    assert_eq!(dates(&of(&series)), ["reflection 2027-01-15 1", "reflection.2 2027-01-22 1"]);

    let terms = [("lab1.md", "# Lab 1\n\nDue: 2027-02-05\n"), ("plan.md", "Lab 1 is due 2027-09-05.\n")];
    assert_eq!(dates(&of(&terms)), ["lab-1 2027-02-05 1", "lab-1.2 2027-09-05 1"]);
}

#[test]
fn different_work_on_one_day_stays_apart() {
    let plan = "- Lab 1 is due 2027-02-05\n- Homework 1 is due 2027-02-05\n- The essay is due 2027-02-05\n";
    assert_eq!(of(&[("plan.md", plan)]).dates.len(), 3);
}

#[test]
fn lists_help_pages_and_parts_are_no_assignments_of_their_own() {
    let schedule = of(&[
        (
            "labs/README.md",
            "# Labs\n\n- Lab 1 is due 2027-01-22\n- Lab 2 is due 2027-02-05\n- Lab 10 is due 2027-04-05\n",
        ),
        ("labs/style.md", "# Style\n\nIndent with tabs.\n"),
        ("labs/lab1/README.md", "# Lab 1\n\nWrite a clock.\n"),
        ("labs/lab1/exercise2.md", "# Exercise 2\n\nMake it tick.\n"),
        ("labs/lab2.md", "# Lab 2\n\nWrite Raft.\n"),
        ("project/README.md", "# Final project\n\n- Milestone 1 is due 2027-03-01\n- Milestone 2 is due 2027-04-01\n"),
        ("project/ideas.md", "# Project ideas\n\nA bank.\n"),
    ]);
    assert_eq!(assignments(&schedule), [("lab-1", 2), ("lab-2", 1), ("lab-10", 0), ("final-project", 2)]);
    assert_eq!(schedule.dates.iter().filter(|it| it.assignment.as_deref() == Some("final-project")).count(), 2);
}

#[test]
fn a_series_that_grows_keeps_its_ids() {
    let plan =
        |days: &[u8]| days.iter().map(|day| format!("- The reflection is due 2027-02-{day}\n")).collect::<String>();
    let first = of(&[("plan.md", &plan(&[12, 19]))]);
    let second = next(&first, &[("plan.md", &plan(&[10, 12, 19]))]);
    assert_eq!(dates(&second), ["reflection.3 2027-02-10 1", "reflection 2027-02-12 1", "reflection.2 2027-02-19 1"]);
}

#[test]
fn files_and_questions_find_their_assignment() {
    let schedule = of(&[
        ("lab1/README.md", "# Lab 1: Clocks\n"),
        ("lab3/README.md", "# Lab 3: Paxos\n"),
        ("project.md", "# Project\n"),
    ]);
    for (path, label, expected) in [
        ("lab3/src/main.go", "work", Some("lab-3")),
        ("solutions/Lab01.java", "work", Some("lab-1")),
        ("exercise1.py", "lab3-student", Some("lab-3")),
        ("paxos/acceptor.go", "work", Some("lab-3")),
        ("src/paxos/acceptor.go", "work", Some("lab-3")),
        ("project/main.go", "work", Some("project")),
        ("notes/misc.txt", "work", None),
        ("lab2/main.go", "work", None),
    ] {
        assert_eq!(schedule.assignment_of_file(path, label).map(|it| it.id.as_str()), expected, "{path}");
    }
    for (question, loosely, expected) in [
        ("what do I hand in for exercise 3?", true, Some("lab-3")),
        ("what do I hand in for exercise 3?", false, None),
        ("is a 3 node cluster enough for lab01?", false, Some("lab-1")),
        ("when is the Paxos one due", false, Some("lab-3")),
        ("how do I exit vim", true, None),
    ] {
        assert_eq!(schedule.assignment_in(question, loosely).map(|it| it.id.as_str()), expected, "{question}");
    }
}

#[test]
fn copies_from_another_term_dispute_nothing() {
    let schedule = of(&[
        ("labs/lab1.md", "# Lab 1\n\nDue: 2027-02-05\n"),
        ("backup_labs/lab1.md", "# Lab 1\n\nDue: 2027-01-29\n"),
        ("old/lab2.md", "# Lab 2\n"),
    ]);
    assert_eq!((dates(&schedule), assignments(&schedule)), (vec!["lab-1 2027-02-05 1".into()], vec![("lab-1", 1)]));
}

#[test]
fn a_deadline_s_title_names_its_work_once() {
    let schedule = of(&[
        ("hw/h01.md", "---\ndesc: Owls\ndue: 2027-02-01\n---\n"),
        ("project.md", "# Project description\n\n- Proposal due 2027-02-02\n- Final report due 2027-02-03\n"),
        ("plan.md", "- Lab 2.1 is due 2027-02-04\n- Lab 2.2 is due 2027-02-05\n"),
    ]);
    let titles: Vec<_> = schedule.dates.iter().map(|it| it.title.as_str()).collect();
    assert_eq!(titles, ["h01: Owls", "Project: Proposal", "Project: Final report", "Lab 2.1", "Lab 2.2"]);
}

#[test]
fn assignments_without_names_or_dates_are_in_the_order_of_their_paths() {
    let schedule = of(&[("labs/part-10-mice/README.md", "# Mice\n"), ("labs/part-9-barn-owls/README.md", "# Owls\n")]);
    assert_eq!(schedule.assignments.iter().map(|it| it.title.as_str()).collect::<Vec<_>>(), ["Owls", "Mice"]);
}
