use std::collections::HashSet;
use std::path::Path;
use std::{env, fs};

use jiff::civil::{Time, date};
use jiff::tz::TimeZone;
use lectern_course::dates::{self, Dated, Reading};
use lectern_course::documents::{Document, Field};
use lectern_course::schedule::{Indexed, Schedule, Statement};
use lectern_course::terms::DateKind;
use lectern_course::when::When;
use lectern_course::{CourseFile, Evidence, Scan, scan};
use lectern_types::RepoId;

use super::generate::{Language, pick, words};
use super::run::run;

const SEEDS: &[&str] = &[
    "---\ntitle: \"Lab 3: Raft (Spring 2025)\"\ndue: 2025-03-03T23:59:00+01:00\n---\nDue {{ page.due }}. Weight: 10%\n",
    "# Assignment 2\n\n**Deadline:** Friday, March 7th at 5 p.m. EST, extended to 10 March (noon).\n\n## Requirements\n\n\
     - Work in groups of 2-3.\n- Submit on Moodle by 14/3, 23:59 AoE.\n",
    "| Week | Date | Topic | HW due |\n|---|---|---|---|\n| 1 | Mon Jan 13 | [Intro](lab1.md) | 1 |\n\
     | 2 | Jan 20-22 | Midterm exam, 2-4pm | ~~Lab 1~~ Lab 2 |\n",
    "<table><tr><th>Month<th>Day<th>Mon<th colspan=2>Due\n<tr><td rowspan=2>March<td>3<td>Quiz 1<td>Lab 2 due<br>9:00\n\
     <tr><td>10<td>Final exam</table>\n",
    "# Klausur WS 24/25\n\nDatum: Mo, 3.2.2025\n\nZeit: 9.00 - 11.00 Uhr\n\nAbgabe des 3. Blattes bis 5. März, 12 Uhr.\n",
    "+------+-----------+\n| Date | Work      |\n+======+===========+\n| 3/4  | - Lab due |\n+------+-----------+\n\n\
     Date   Due\n-----  -----\nMar 3  Lab 1\n\n```{note} Exam\nOn 3-5 May\n```\n",
    "---\ndays:\n  - date: Mar 3\n    name: Lab 1\n    \"**HW 1**{: .label }\": due\n---\nMar 4\n: Project 1 due\n",
    "# DS300 syllabus\n\nLecturer: N. N.\nCredits: 7.5 ECTS\n\n## Grading\n\n| Exam | 60% |\n|-|-|\n| Labs | 40 % |\n\n\
     !!! note\n    Labs are due on Fridays at 17:00 UTC+2. <!-- old: 1 May -->\n",
    "[Page 1]\nLecture 4: Quorums\n• A **quorum** is a majority.\n[Page 2]\nReadings\nChapter 2.10\n[Cell 3: code]\nx\n",
];
const PIECES: &str = "due Deadline exam Final Lab Project Milestone Week by from to and before extended at not March mar \
    mai Mon Fri 3 03 2025 th de kl h pm a.m. noon midnight UTC + . , : / - ( ) → | \n \n\n \n# \n- \n> ~~ ** ` <br> <!-- \
    --> <table> <tr> <td> </table> <ul> <h2> [a](b) 3.3. 5/6 2025-03-03 9:00 23:59 {{ }} {% Date: Time: % #";
const PATHS: &[&str] = &["lab3/README.md", "exam.md", "2024-fall/syllabus.md", "project.md", "lectures/04.pdf"];

/// Stretches of the Markdown below the folder that `FUZZ_COURSES` names, as further seeds.
fn stretches(path: &Path) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flatten().flat_map(|entry| stretches(&entry.path())).collect();
    }
    let text =
        lectern_course::paths::is_markdown(&path.to_string_lossy()).then(|| fs::read_to_string(path).ok()).flatten();
    text.unwrap_or_default().lines().collect::<Vec<_>>().chunks(15).map(|lines| lines.join("\n")).collect()
}

fn check(text: &str) {
    let path = PATHS[text.len() % PATHS.len()];
    let evidence = Evidence {
        name: "ds300",
        committed: text.len().is_multiple_of(2).then(|| date(2025, 2, 1)),
        written: None,
        first_week: None,
    };
    let found = scan(&[CourseFile { path, text }], evidence);
    for Dated { line, title, date, time, zone, .. } in found.dates.deadlines.iter().chain(&found.dates.exams) {
        assert!((1..=text.split('\n').count()).contains(line), "line {line}");
        assert!(!title.is_empty() && title.chars().count() < 300, "{title:?}");
        assert!(time.as_ref().is_none_or(|time| time.parse::<Time>().is_ok()), "{time:?}");
        let when = When { date: *date, time: time.clone(), zone: zone.clone() };
        let is_known_as_unsure = matches!(zone.as_deref(), Some("CST" | "IST" | "AST" | "another zone"));
        assert_eq!(when.guessed_zone(&TimeZone::UTC).is_some(), is_known_as_unsure, "{zone:?}");
    }
    let Document { title, fields, summary, .. } = &found.docs[0];
    assert!((1..300).contains(&title.chars().count()) && summary.chars().count() < 1500, "{title:?} {summary:?}");
    for stated in fields.values().flat_map(Field::all) {
        assert!((1..=text.split('\n').count()).contains(&stated.line), "{stated:?}");
        assert!(stated.value.as_text().is_none_or(|value| value.chars().count() <= 501), "{stated:?}");
    }

    // The cache holds a reading as JSON.
    if lectern_course::paths::is_markdown(path) {
        let kept: Reading =
            serde_json::from_str(&serde_json::to_string(&dates::read(&CourseFile { path, text }.tree())).unwrap())
                .unwrap();
        let again = dates::settle(&[(path, &kept)], evidence);
        assert_eq!((&again.deadlines, &again.exams), (&found.dates.deadlines, &found.dates.exams));
    }
    check_schedule(found);
}

/// A sync that finds nothing new changes nothing.
fn check_schedule(Scan { mut docs, dates }: Scan) {
    let (repo, document) = (RepoId::random(), docs.remove(0));
    let stated = |kind, dated| Statement::of(repo, kind, dated);
    let deadlines = dates.deadlines.into_iter().map(|dated| stated(DateKind::Deadline, dated));
    let dates = deadlines.chain(dates.exams.into_iter().map(|dated| stated(DateKind::Exam, dated))).collect();
    let indexed = [Indexed {
        repo,
        blob: String::new(),
        document,
        dates,
        doubts: Vec::new(),
        announcements: Vec::new(),
        fingerprint: Default::default(),
        changed_at: None,
    }];
    let first = Schedule::default().next(&indexed, &[], jiff::civil::date(2027, 1, 11), |_| true);
    assert_eq!(first.dates.iter().map(|date| &date.id).collect::<HashSet<_>>().len(), first.dates.len());
    assert!(
        first.next(&indexed, &[], jiff::civil::date(2027, 1, 11), |_| true) == first,
        "a second sync changed the schedule"
    );
}

#[test]
fn any_document_gives_real_dates_on_its_own_lines_and_a_steady_schedule() {
    let real = env::var_os("FUZZ_COURSES").map(|folder| stretches(Path::new(&folder))).unwrap_or_default();
    let (pieces, real) = (words(PIECES), real.iter().map(String::as_str).collect::<Vec<_>>());
    let generate = |rng: &mut fastrand::Rng| {
        let seeds = if real.is_empty() { SEEDS } else { *pick(rng, &[SEEDS, &real]) };
        // A document reaches this crate with LF line ends.
        Language { seeds, pieces: &pieces }.text(rng).replace('\r', "\n")
    };
    run(300, generate, check);
}

#[test]
fn a_heading_of_any_length_gives_a_short_field() {
    let text = format!("# Lab 3: {}\n\nDue 3 March 2025.\n", "b".repeat(30_000));
    let found = scan(
        &[CourseFile { path: PATHS[0], text: &text }],
        Evidence { name: "ds300", committed: None, written: None, first_week: None },
    );
    assert_eq!(found.docs[0].fields["title"].all()[0].value.as_text(), Some(&*format!("Lab 3: {}…", "b".repeat(493))));
}
