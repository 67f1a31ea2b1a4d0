//! Courses as plain text.

use std::collections::HashSet;

use itertools::Itertools;
use lectern_app::{Assignment, Course, CourseDocument, DateKind, Deadline, Scan, WorkState};
use lectern_types::counted;

use crate::output::table;

pub fn scan(scan: &Scan) -> String {
    let (deadlines, exams) = (&scan.dates.deadlines, &scan.dates.exams);
    let all = deadlines.iter().map(|dated| ("due", dated)).chain(exams.iter().map(|dated| ("exam", dated)));
    let rows = all.map(|(kind, dated)| {
        let when = when(&dated.date.to_string(), &dated.time, &dated.zone);
        let source = format!("{}:{}{}", dated.path, dated.line, if dated.inferred { " (date inferred)" } else { "" });
        [when, kind.to_owned(), dated.title.clone(), source]
    });
    let found = [(deadlines.len(), "deadline"), (exams.len(), "exam date"), (scan.docs.len(), "document")];
    let [deadlines, exams, documents] = found.map(|(number, noun)| counted(number, noun));
    format!("{}{deadlines} and {exams} in {documents}.", table(rows.sorted()))
}

pub fn list(courses: &[Course]) -> String {
    if courses.is_empty() {
        return "No course is tracked. See: lectern course add --help".to_owned();
    }
    let rows = courses.iter().map(|course| {
        let done: HashSet<_> =
            course.progress.iter().filter(|it| it.state == WorkState::Done).map(|it| &it.id).collect();
        let is_done = |it: &Deadline| it.assignment.as_ref().is_some_and(|id| done.contains(id));
        let next = course.deadlines.iter().find(|it| !it.dismissed && !it.passed && !is_done(it)).map(|it| {
            let unsure = if it.guessed_zone.is_some() { " (time zone unsure)" } else { "" };
            format!("next: {} {}{unsure}", it.title, when(&it.date, &it.time, &it.zone))
        });
        [course.code.clone(), course.summary.clone(), next.unwrap_or_default()]
    });
    table(rows)
}

pub fn documents(documents: &[CourseDocument]) -> String {
    let row = |it: &CourseDocument| {
        let r#type = serde_json::json!(it.r#type).as_str().unwrap_or_default().to_owned();
        [r#type, format!("{}/{}", it.place.alias, it.place.path), it.title.clone()]
    };
    table(documents.iter().map(row))
}

pub fn course(course: &Course) -> String {
    let dates = table(course.deadlines.iter().chain(&course.exams).sorted_by_key(|it| &it.due).flat_map(deadline));
    let progress = table(course.progress.iter().map(assignment));
    let name = course.name.iter().map(|name| format!(" ({name})")).collect::<String>();
    let mut parts = vec![format!("{}{name}: {}\n", course.code, course.summary)];
    parts.extend((!dates.is_empty()).then(|| format!("Dates, on the clock of {}\n{dates}", course.time_zone)));
    parts.extend((!progress.is_empty()).then(|| format!("Assignments\n{progress}")));
    for activity in course.activity.iter().filter(|activity| !activity.commits.is_empty()) {
        let commits = activity.commits.iter().map(|it| [it.at.clone(), it.subject.clone(), it.files.join(" ")]);
        parts.push(format!("Your last commits\n{}", table(commits)));
        if !activity.confirmed && activity.authors.len() > 1 {
            let mine = activity.authors.iter().filter(|it| it.mine).map(|it| &it.email).join(", ");
            parts.push(format!("Taken to be you: {mine}. To say otherwise: lectern course set --author\n"));
        }
    }
    parts.join("\n")
}

/// A row for it, and one more for each source that says otherwise.
fn deadline(deadline: &Deadline) -> Vec<[String; 4]> {
    let unsure = deadline.guessed_zone.as_ref().map(|zone| format!("time zone unsure, taken as {zone}"));
    let marks = [
        (deadline.kind == DateKind::Exam, "exam"),
        (deadline.dismissed, "dismissed"),
        (deadline.corrected, "your date"),
        (deadline.retitled, "your title"),
        (deadline.moved_since, "changed since"),
        (deadline.disputed, "sources disagree"),
        (deadline.inferred, "date inferred"),
        (unsure.is_some(), unsure.as_deref().unwrap_or_default()),
    ];
    let marks = marks.iter().filter(|(holds, _)| *holds).map(|(_, mark)| mark).join(", ");
    let title = if marks.is_empty() { deadline.title.clone() } else { format!("{} ({marks})", deadline.title) };
    let mut rows =
        vec![[when(&deadline.date, &deadline.time, &deadline.zone), title, deadline.id.clone(), String::new()]];
    for source in &deadline.sources {
        let place = format!("{}/{}:{}", source.place.alias, source.place.path, source.line);
        if source.date != deadline.date || (source.time.is_some() && source.time != deadline.time) {
            let other = format!("  or {}", when(&source.date, &source.time, &source.zone));
            rows.push([String::new(), other, String::new(), place]);
        } else if rows[0][3].is_empty() {
            rows[0][3] = place;
        }
    }
    rows
}

fn assignment(assignment: &Assignment) -> [String; 3] {
    let state = match assignment.state {
        _ if !assignment.known => "-",
        WorkState::Done if assignment.estimated => "done (estimate)",
        WorkState::Done => "done",
        WorkState::InProgress => "in progress",
        WorkState::NotStarted => "not started",
    };
    [state.to_owned(), assignment.title.clone(), assignment.id.clone()]
}

fn when(date: &str, time: &Option<String>, zone: &Option<String>) -> String {
    [Some(date), time.as_deref(), zone.as_deref()].into_iter().flatten().join(" ")
}
