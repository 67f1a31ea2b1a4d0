//! `lectern course`.

mod args;
mod text;

use lectern_app::{App, Course, CourseEdit, CourseSettingsEdit, Deadline, DeadlineEdit, Membership};
use lectern_types::{CourseId, Result};
use serde_json::{Value, json};

pub use self::args::CourseCommand;
use self::args::{Choices, DeadlineCommand};
use crate::output::{Output, inert, warning};
use crate::waiting::{INTERRUPT, pulling};

pub fn run(app: &App, command: CourseCommand, output: Output) -> Result<()> {
    let id = |code: &str| app.course(code).map(|course| course.id);
    match command {
        CourseCommand::Scan { folder } => {
            let (scan, unread) = app.scan_course(&folder)?;
            unread.iter().for_each(|problem| warning(&problem.message));
            let mut result = json!(scan);
            result["problems"] = unread.iter().map(|error| json!({ "error": error })).collect();
            output.result(&result, || inert(&text::scan(&scan)))?;
        }
        CourseCommand::Add { code, repo, role, label, choices } => {
            let edits = checked_edits(choices)?;
            let repo = app.global_repo(&repo)?;
            let course = app.tie(repo.id, Membership { code, role: role.into(), label })?;
            edits.into_iter().try_for_each(|edit| app.edit_course(course, edit))?;
            let course = app.course_by_id(course)?;
            output
                .result(&course, || format!("{} is part of {}. Next: lectern course sync", repo.alias, course.code))?;
        }
        CourseCommand::Sync { .. } => sync(app, output)?,
        CourseCommand::Show { code, .. } => show(app, id(&code)?, output)?,
        CourseCommand::List { .. } => {
            let courses = app.courses()?.courses;
            output.result(&courses, || inert(&text::list(&courses)))?;
        }
        CourseCommand::Documents { code } => {
            let documents = app.course_documents(read(app, id(&code)?)?.id)?;
            output.result(&documents, || inert(&text::documents(&documents)))?;
        }
        CourseCommand::Set { code, choices } => {
            let course = id(&code)?;
            checked_edits(choices)?.into_iter().try_for_each(|edit| app.edit_course(course, edit))?;
            show(app, course, output)?;
        }
        CourseCommand::Deadline(command) => show(app, deadline(app, command)?, output)?,
        CourseCommand::Tick { code, id: assignment, state } => {
            app.tick_assignment(id(&code)?, assignment, state.into())?;
            show(app, id(&code)?, output)?;
        }
        CourseCommand::ModelSummaries { on } => {
            app.edit_course_settings(vec![CourseSettingsEdit::ModelSummaries(on)])?;
            let said =
                if on { "From the next sync on, the model writes summaries." } else { "Summaries are extracts." };
            output.result(&json!({ "model_summaries": on }), || said.to_owned())?;
        }
        CourseCommand::Calendar { code } => {
            let (calendar, entries) = app.calendar(code.as_deref().map(id).transpose()?)?;
            output.result(&json!({ "calendar": calendar, "entries": entries }), || calendar.clone())?;
        }
        CourseCommand::Remove { code, repo } => {
            match &repo {
                Some(alias) => app.untrack_repo(id(&code)?, app.global_repo(alias)?.id),
                None => app.remove_course(id(&code)?),
            }?;
            let removed = repo.unwrap_or(code);
            output.result(&json!({ "removed": removed }), || format!("{removed} is no longer tracked."))?;
        }
    }
    Ok(())
}

/// A repository that fails is a warning: the others' news must still get through.
fn sync(app: &App, output: Output) -> Result<()> {
    let report = app.sync_all(&INTERRUPT, &mut |repo| drop(pulling(app, |watch| app.pull_watched(repo, watch))))?;
    let all = app.courses()?;
    let problems: Vec<Value> = all.courses.iter().flat_map(warn).collect();
    all.summary_problem.inspect(|error| warning(&format!("Some summaries are extracts. {error}")));
    app.report_nudges(|events| {
        let result = json!({ "events": events, "problems": problems, "files_read": report.files_read });
        output.deliver(&result, || events.iter().map(|it| inert(&format!("{}: {}\n", it.course, it.text))).collect())
    })
}

fn show(app: &App, course: CourseId, output: Output) -> Result<()> {
    let course = read(app, course)?;
    let (mut result, dates) = (json!(course), course.deadlines.iter().chain(&course.exams));
    result["deadlines"] = course.deadlines.iter().filter(|it| !it.dismissed).map(with_source).collect();
    result["exams"] = course.exams.iter().filter(|it| !it.dismissed).map(with_source).collect();
    result["dismissed"] = dates.filter(|it| it.dismissed).map(with_source).collect();
    output.result(&result, || inert(&text::course(&course)))
}

/// With the `path` and `line` that `scan` gives.
fn with_source(deadline: &Deadline) -> Value {
    let (mut value, source) = (json!(deadline), deadline.sources.first());
    (value["path"], value["line"]) = (json!(source.map(|it| &it.place.path)), json!(source.map(|it| it.line)));
    value
}

/// A local folder may have changed, and a course that was just added has not been read.
fn read(app: &App, course: CourseId) -> Result<Course> {
    app.read_course(course)?;
    app.course_by_id(course).inspect(|course| drop(warn(course)))
}

fn warn(course: &Course) -> Vec<Value> {
    let failed = course
        .repos
        .iter()
        .flat_map(|repo| repo.error.iter().chain(&repo.unread).map(move |error| (&repo.alias, error)));
    let problems = failed.map(|(alias, error)| {
        warning(format!("{}, {alias}: {error} {}", course.code, error.hint).trim_end());
        json!({ "course": course.code, "alias": alias, "error": error })
    });
    problems.collect()
}

fn deadline(app: &App, command: DeadlineCommand) -> Result<CourseId> {
    let (DeadlineCommand::Add { code, .. }
    | DeadlineCommand::Correct { code, .. }
    | DeadlineCommand::Dismiss { code, .. }
    | DeadlineCommand::Reset { code, .. }) = &command;
    let Course { id: course, deadlines, exams, .. } = app.course(code)?;
    match command {
        DeadlineCommand::Add { title, date, time, .. } => {
            app.add_deadline(course, DeadlineEdit { title, date, time }).map(drop)
        }
        DeadlineCommand::Correct { id, date, time, title, .. } => {
            let known = deadlines.iter().chain(&exams).find(|it| it.id == id);
            let date = date.or_else(|| Some(known?.date.clone())).unwrap_or_default();
            // A new title for the same day leaves the time alone.
            let time = time.or_else(|| known.filter(|it| title.is_some() && it.date == date)?.time.clone());
            let title = title.or_else(|| Some(known?.title.clone())).unwrap_or_default();
            app.correct_deadline(course, id, Some(DeadlineEdit { title, date, time }))
        }
        DeadlineCommand::Dismiss { id, .. } => app.dismiss_deadline(course, id, true),
        DeadlineCommand::Reset { id, .. } => {
            app.dismiss_deadline(course, id.clone(), false).and_then(|()| app.correct_deadline(course, id, None))
        }
    }
    .map(|()| course)
}

/// All are checked before any is made, so that one bad choice changes nothing.
fn checked_edits(Choices { time_zone, hints, pages_url, authors, mute }: Choices) -> Result<Vec<CourseEdit>> {
    let addresses: Vec<String> = authors.iter().filter(|email| !email.is_empty()).cloned().collect();
    let edits = [
        time_zone.map(CourseEdit::TimeZone),
        (!hints.is_empty()).then(|| CourseEdit::DeadlineHints(hints.join("\n"))),
        pages_url.map(|url| CourseEdit::PagesUrl(Some(url))),
        (!authors.is_empty()).then(|| CourseEdit::Authors(Some(addresses).filter(|all| !all.is_empty()))),
        mute.map(CourseEdit::Muted),
    ];
    edits.into_iter().flatten().map(CourseEdit::checked).collect()
}
