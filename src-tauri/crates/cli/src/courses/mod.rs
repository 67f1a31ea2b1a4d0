//! `lectern course`.

mod args;
mod calendars;
mod gaps;
mod syllabus;
mod text;

use lectern_app::{
    App, Course, CourseEdit, CourseSettingsEdit, DateKind, Deadline, DeadlineChange, DeadlineEdit, Membership,
};
use lectern_types::{CourseId, Error, Result};
use serde_json::{Value, json};

pub use self::args::CourseCommand;
use self::args::{Choices, DeadlineCommand, Tick};
use crate::asking::unlock;
use crate::output::{Output, inert, warning};
use crate::waiting::with_bar;

pub fn run(app: &App, command: CourseCommand, output: Output) -> Result<()> {
    let id = |code: &str| app.courses.id_of(code);
    match command {
        CourseCommand::Scan { folder } => {
            let (scan, unread) = app.courses.scan_course(&folder)?;
            unread.iter().for_each(|problem| warning(&problem.message));
            let mut result = json!(scan);
            result["problems"] = unread.iter().map(|error| json!({ "error": error })).collect();
            let pages = if output.json { Default::default() } else { app.courses.scanned_pages(&folder, &scan)? };
            output.result(&result, || inert(&text::scan(&scan, &pages)))
        }
        CourseCommand::Add { code, repo, role, label, choices } => {
            let repo = app.repos.global_repo(&repo)?;
            let course = app.tracking.track_repo(repo.id, Membership { code, role, label }, edits(choices))?;
            let course = app.courses.course_by_id(course)?;
            output.result(&course, || format!("{} is part of {}. Next: lectern course sync", repo.alias, course.code))
        }
        CourseCommand::Syllabus { file, code: None, .. } => syllabus::offer(app, file, output),
        CourseCommand::Syllabus { file, code: Some(code), name, replace } => {
            let replaces = replace.map(|alias| app.repos.global_repo(&alias)).transpose()?.map(|repo| repo.id);
            show(app, app.tracking.add_syllabus(file, code, name, replaces)?, output)
        }
        CourseCommand::Sync { .. } => sync(app, output),
        CourseCommand::Show { code, .. } => show(app, id(&code)?, output),
        CourseCommand::List { .. } => {
            let courses = app.courses.courses()?.courses;
            output.result(&courses, || inert(&text::list(&courses)))
        }
        CourseCommand::Documents { code } => {
            let documents = app.courses.course_documents(read(app, id(&code)?)?.id)?;
            output.result(&documents, || inert(&text::documents(&documents)))
        }
        CourseCommand::Set { code, choices } => {
            let course = id(&code)?;
            app.courses.edit_course(course, edits(choices))?;
            show(app, course, output)
        }
        CourseCommand::Deadline(command) => show(app, deadline(app, command)?, output),
        CourseCommand::Gap(command) => gaps::run(app, command, output),
        CourseCommand::Tick { code, id: assignment, state } => {
            let done = (state != Tick::Estimate).then_some(state == Tick::Done);
            app.courses.tick_assignment(id(&code)?, assignment, done)?;
            show(app, id(&code)?, output)
        }
        CourseCommand::ModelSummaries { on } => {
            app.tracking.edit_course_settings(vec![CourseSettingsEdit::ModelSummaries(on)])?;
            let said =
                if on { "From the next sync on, the model writes summaries." } else { "Summaries are extracts." };
            output.result(&json!({ "model_summaries": on }), || said.to_owned())
        }
        CourseCommand::Calendar(export) => calendars::export(app, export, output),
        CourseCommand::Feed(command) => calendars::feed(app, command, output),
        CourseCommand::Remove { code, repo } => {
            match &repo {
                Some(alias) => app.courses.untrack_repo(id(&code)?, app.repos.global_repo(alias)?.id),
                None => app.courses.remove_course(id(&code)?),
            }?;
            let removed = repo.unwrap_or(code);
            output.result(&json!({ "removed": removed }), || format!("{removed} is no longer tracked."))
        }
    }
}

/// A repository that fails is a warning: the others' news must still get through.
fn sync(app: &App, output: Output) -> Result<()> {
    let files_read = with_bar(|bar| {
        let unlock = |error: &Error| unlock(app, error).inspect_err(|error| warning(&error.message)) == Ok(true);
        bar.watching(|watch| app.tracking.sync_courses(watch, |error| bar.hidden_during(|| unlock(error))))
    })?;
    let all = app.courses.courses()?;
    let problems: Vec<Value> = all.courses.iter().flat_map(warn).chain(calendars::warn_of_kept(app)?).collect();
    all.summary_problem.inspect(|error| warning(&format!("Some summaries are extracts. {error}")));
    app.courses.report_nudges(|events| {
        let result = json!({ "events": events, "problems": problems, "files_read": files_read });
        output.deliver(&result, || events.iter().map(|it| inert(&format!("{}: {}\n", it.course, it.text))).collect())
    })
}

fn show(app: &App, course: CourseId, output: Output) -> Result<()> {
    let course = read(app, course)?;
    calendars::warn_of_kept(app)?;
    let mut result = json!(course);
    let dates = course.deadlines.iter().chain(&course.exams);
    result["deadlines"] = course.deadlines.iter().filter(|it| !it.dismissed).map(with_source).collect();
    result["exams"] = course.exams.iter().filter(|it| !it.dismissed).map(with_source).collect();
    result["dismissed"] = dates.filter(|it| it.dismissed).map(with_source).collect();
    output.result(&result, || inert(&text::course(&course)))
}

/// With the `path` and `line` that `scan` gives.
fn with_source(deadline: &Deadline) -> Value {
    let mut value = json!(deadline);
    value["path"] = json!(deadline.sources.first().map(|source| &source.place.path));
    value["line"] = json!(deadline.sources.first().map(|source| source.line));
    value
}

fn read(app: &App, course: CourseId) -> Result<Course> {
    app.courses.read_and_show(course).inspect(|course| drop(warn(course)))
}

fn warn(course: &Course) -> Vec<Value> {
    let mut problems = calendars::warn_of_feeds(course);
    for repo in &course.repos {
        for error in repo.error.iter().chain(&repo.unread) {
            warning(&format!("{}, {}: {}", course.code, repo.alias, error.with_its_hint()));
            problems.push(json!({ "course": course.code, "alias": repo.alias, "error": error }));
        }
    }
    problems
}

fn deadline(app: &App, command: DeadlineCommand) -> Result<CourseId> {
    let (DeadlineCommand::Add { code, .. }
    | DeadlineCommand::Correct { code, .. }
    | DeadlineCommand::Tick { code, .. }
    | DeadlineCommand::Untick { code, .. }
    | DeadlineCommand::Dismiss { code, .. }
    | DeadlineCommand::Reset { code, .. }) = &command;
    let course = app.courses.id_of(code)?;
    match command {
        DeadlineCommand::Add { title, date, time, exam, .. } => {
            let kind = if exam { DateKind::Exam } else { DateKind::Deadline };
            app.courses.add_date(course, kind, DeadlineEdit { title, date, time }).map(drop)
        }
        DeadlineCommand::Correct { id, date, time, title, .. } => {
            app.courses.edit_deadline(course, id, DeadlineChange::Amend { title, date, time })
        }
        DeadlineCommand::Tick { id, .. } => app.courses.tick_deadline(course, id, true),
        DeadlineCommand::Untick { id, .. } => app.courses.tick_deadline(course, id, false),
        DeadlineCommand::Dismiss { id, .. } => app.courses.edit_deadline(course, id, DeadlineChange::Dismiss(true)),
        DeadlineCommand::Reset { id, .. } => app.courses.edit_deadline(course, id, DeadlineChange::Reset),
    }
    .map(|()| course)
}

fn edits(choices: Choices) -> Vec<CourseEdit> {
    let Choices { name, color, first_week, time_zone, hints, pages_url, authors, mute } = choices;
    let addresses: Vec<String> = authors.iter().filter(|email| !email.is_empty()).cloned().collect();
    let edits = [
        name.map(|name| CourseEdit::Name(Some(name))),
        color.map(CourseEdit::Color),
        first_week.map(|day| CourseEdit::FirstWeek(Some(day))),
        time_zone.map(CourseEdit::TimeZone),
        (!hints.is_empty()).then(|| CourseEdit::DeadlineHints(hints.join("\n"))),
        pages_url.map(|url| CourseEdit::PagesUrl(Some(url))),
        (!authors.is_empty()).then(|| CourseEdit::Authors(Some(addresses).filter(|all| !all.is_empty()))),
        mute.map(CourseEdit::Muted),
    ];
    edits.into_iter().flatten().collect()
}
