//! Courses as plain text.

use std::collections::HashMap;

use itertools::Itertools;
use lectern_app::{
    Assignment, Course, CourseDocument, CourseGap, CoursePlace, DateKind, DateProposal, Deadline, GapKind, Scan,
    WorkState,
};
use lectern_types::{Format, LineRange, Pages, counted};

use crate::output::table;

pub fn scan(scan: &Scan, pages: &HashMap<String, Pages>) -> String {
    let (deadlines, exams) = (&scan.dates.deadlines, &scan.dates.exams);
    let all = deadlines.iter().map(|dated| ("due", dated)).chain(exams.iter().map(|dated| ("exam", dated)));
    let rows = all.map(|(kind, dated)| {
        let when = when(&dated.date.to_string(), &dated.time, &dated.zone);
        let doubt = how_dated(dated.derived, dated.inferred).map(|doubt| format!(" ({doubt})")).unwrap_or_default();
        let line = LineRange { first: dated.line, last: dated.line };
        let source = match pages.get(&dated.path) {
            Some(pages) => format!("{}, {}{doubt}", dated.path, pages.division.spell(pages.holding(line))),
            None => format!("{}:{}{doubt}", dated.path, dated.line),
        };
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
        let next = course.deadlines.iter().find(|it| !it.dismissed && !it.passed && !it.done).map(|it| {
            let unsure = if it.guessed_zone.is_some() { " (time zone unsure)" } else { "" };
            format!("next: {} {}{unsure}", it.title, when(&it.date, &it.time, &it.zone))
        });
        let gaps = (!course.gaps.is_empty()).then(|| format!("({})", counted(course.gaps.len(), "gap")));
        [course.code.clone(), course.summary.clone(), next.into_iter().chain(gaps).join(" ")]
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
    let gaps: String = course.gaps.iter().map(|it| gap(course, it)).collect();
    parts.extend((!gaps.is_empty()).then(|| format!("Dates may be missing. See: lectern course gap --help\n{gaps}")));
    parts.extend(proposals(&course.proposals));
    let dismissed: String = course.dismissed_gaps.iter().map(|it| format!("{}  {}\n", it.id, it.text)).collect();
    parts.extend((!dismissed.is_empty()).then(|| format!("Dismissed gaps\n{dismissed}")));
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

/// Absent if there are none.
pub fn proposals(all: &[DateProposal]) -> Option<String> {
    let one = |it: &DateProposal| {
        let marks = [(it.kind == DateKind::Exam, "exam, "), (it.derived, "date derived, ")];
        let marks: String = marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect();
        let (date, place) =
            (when(&it.date, &it.time, &None), located(&it.source.place, it.source.line, &it.source.location));
        format!(
            "{}  {date}  {} ({marks}read by {})\n  {place}: “{}”\n",
            it.id, it.title, it.proposed_by, it.source.quote
        )
    };
    let listed: String = all.iter().map(one).collect();
    (!all.is_empty())
        .then(|| format!("Proposed dates. Each counts only after: lectern course gap confirm CODE ID\n{listed}"))
}

fn gap(course: &Course, gap: &CourseGap) -> String {
    let place = gap.place.as_ref().zip(gap.line).zip(gap.location.as_ref());
    let place = place.map(|((place, line), location)| format!("  {}", located(place, line, location)));
    let answer = (gap.kind == GapKind::NoFirstWeek)
        .then(|| format!("\n  To say when week 1 is: lectern course set {:?} --first-week DATE", course.code));
    format!("{}  {}{}{}\n", gap.id, gap.text, place.unwrap_or_default(), answer.unwrap_or_default())
}

/// `labs/plan.md:7`, as editors take it, or `info/syllabus.pdf, page 3`.
fn located(CoursePlace { alias, path, calendar, .. }: &CoursePlace, line: usize, location: &str) -> String {
    match Format::of(path).division() {
        _ if *calendar => alias.clone(),
        Some(_) => format!("{alias}/{path}, {location}"),
        None => format!("{alias}/{path}:{line}"),
    }
}

fn how_dated(derived: bool, inferred: bool) -> Option<&'static str> {
    derived.then_some("date derived").or(inferred.then_some("date inferred"))
}

/// A row for it, and one more for each source that says otherwise.
fn deadline(deadline: &Deadline) -> Vec<[String; 4]> {
    let unsure = deadline.guessed_zone.as_ref().map(|zone| format!("time zone unsure, taken as {zone}"));
    let own = deadline.proposed_by.as_ref().map_or("your date".to_owned(), |it| format!("read by {it}"));
    let replaced = deadline.own_date_was.as_ref().map(|own| format!("you had {own}"));
    let marks = [
        (deadline.kind == DateKind::Exam).then_some("exam"),
        deadline.done.then_some("done"),
        deadline.dismissed.then_some("dismissed"),
        deadline.corrected.then_some(own.as_str()),
        replaced.as_deref(),
        deadline.retitled.then_some("your title"),
        deadline.moved_since.then_some("changed since"),
        deadline.disputed.then_some("sources disagree"),
        how_dated(deadline.derived, deadline.inferred),
        unsure.as_deref(),
    ];
    let marks = marks.into_iter().flatten().join(", ");
    let title = if marks.is_empty() { deadline.title.clone() } else { format!("{} ({marks})", deadline.title) };
    let mut rows =
        vec![[when(&deadline.date, &deadline.time, &deadline.zone), title, deadline.id.clone(), String::new()]];
    for source in &deadline.sources {
        let place = located(&source.place, source.line, &source.location);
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
