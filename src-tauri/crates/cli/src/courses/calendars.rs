//! `lectern course feed` and `lectern course calendar`.

use clap::{Args, Subcommand};
use itertools::Itertools;
use lectern_app::{App, Course, CourseEdit, CourseFeed, FeedCounts, FeedPreview, FeedSelection};
use lectern_types::{Code, Error, Result, Secret, counted};
use serde_json::{Value, json};

use crate::asking::{secret_input, unlocking};
use crate::output::{Output, inert, table, warning};
use crate::waiting::INTERRUPT;

#[derive(Subcommand)]
pub enum FeedCommand {
    /// Follow a calendar in a course, which is made if it is new. It is fetched again at each sync
    Add {
        code: String,
        /// Its address or an .ics file. The address is a secret: with - it is asked for, or read from standard input
        #[arg(value_name = "URL|FILE")]
        source: String,
        /// Which of the calendar's courses to follow [default: the one that matches CODE, or the only one]
        #[arg(long, value_name = "NAME")]
        course: Option<String>,
        /// Follow the whole calendar
        #[arg(long, conflicts_with = "course")]
        all: bool,
        /// The course's clock, such as Europe/Oslo [default: this computer's]
        #[arg(long, value_name = "ZONE")]
        time_zone: Option<String>,
    },
    /// List the courses that a calendar holds; stores nothing
    Preview {
        #[arg(value_name = "URL|FILE")]
        source: String,
    },
    /// List the calendars that one course follows, or that all do
    List { code: Option<String> },
    /// Stop following a calendar. Its entries go, and its address is erased
    Remove {
        code: String,
        /// As `list` gives it; needed if the course follows several
        id: Option<String>,
    },
}

#[derive(Args)]
pub struct Export {
    code: Option<String>,
    /// Write it to this file, now and whenever its entries change
    #[arg(long, value_name = "FILE")]
    keep: Option<String>,
    /// Stop keeping that file up to date. It stays
    #[arg(long, conflicts_with = "keep")]
    stop: bool,
}

pub fn feed(app: &App, command: FeedCommand, output: Output) -> Result<()> {
    let by_code = |code: &str| app.courses.course_by_id(app.courses.id_of(code)?);
    match command {
        FeedCommand::Add { code, source, course, all, time_zone } => {
            let source = typed(source)?;
            let selection =
                if all { FeedSelection::Whole } else { course.map_or(FeedSelection::ByCode, FeedSelection::Named) };
            let edits = Vec::from_iter(time_zone.map(CourseEdit::TimeZone));
            let follow = || app.tracking.follow_feed_as(&source, &code, &selection, &edits, &INTERRUPT);
            let course = unlocking(app, follow).map_err(|error| match error.code {
                Code::ChoiceNeeded => error.hint("Choose one with --course NAME, or follow all of it with --all."),
                _ => error,
            })?;
            let course = app.courses.course_by_id(course)?;
            output.result(&course, || inert(&followed(&course)))
        }
        FeedCommand::Preview { source } => {
            let preview = app.tracking.preview_feed(typed(source)?, None)?;
            output.result(&preview, || inert(&previewed(&preview)))
        }
        FeedCommand::List { code } => {
            let courses = match code {
                Some(code) => vec![by_code(&code)?],
                None => app.courses.courses()?.courses,
            };
            let feeds = || courses.iter().flat_map(|course| course.feeds.iter().map(move |feed| (course, feed)));
            let with_code = |(course, feed): (&Course, &CourseFeed)| {
                let mut value = json!(feed);
                value["course"] = json!(course.code);
                value
            };
            output.result(&feeds().map(with_code).collect::<Vec<_>>(), || match feeds().next() {
                Some(_) => inert(&table(feeds().map(row))),
                None => "No calendar is followed. See: lectern course feed add --help".to_owned(),
            })
        }
        FeedCommand::Remove { code, id } => {
            let course = by_code(&code)?;
            let feed = chosen(&course, id.as_deref())?;
            app.tracking.unfollow_feed(course.id, feed.id)?;
            let said = format!("{} no longer follows {}.", course.code, feed.name);
            output.result(&json!({ "removed": feed.id }), || inert(&said))
        }
    }
}

pub fn export(app: &App, Export { code, keep, stop }: Export, output: Output) -> Result<()> {
    let course = code.map(|code| app.courses.id_of(&code)).transpose()?;
    if keep.is_none() && !stop {
        let (calendar, entries) = app.courses.calendar(course)?;
        return output.result(&json!({ "calendar": calendar, "entries": entries }), || calendar.clone());
    }
    app.courses.keep_calendar(course, keep)?;
    let kept = app.courses.kept_calendars()?.into_iter().find(|kept| kept.course == course);
    output.result(&json!({ "kept": kept }), || match &kept {
        Some(kept) => inert(&format!("{} is written, and is kept up to date from now on.", kept.path)),
        None => "That calendar is no longer kept up to date in a file.".to_owned(),
    })
}

/// Warns of the course's calendars that could not be fetched, and gives them as `sync`'s problems.
pub fn warn_of_feeds(course: &Course) -> Vec<Value> {
    let failed = course.feeds.iter().filter_map(|feed| Some((feed, feed.error.as_ref()?)));
    let warn = |(feed, error): (&CourseFeed, &Error)| {
        warning(&format!("{}, {}: {}", course.code, feed.name, error.with_its_hint()));
        json!({ "course": course.code, "alias": feed.name, "feed": feed.id, "error": error })
    };
    failed.map(warn).collect()
}

/// The same for the files that could not be kept up to date.
pub fn warn_of_kept(app: &App) -> Result<Vec<Value>> {
    let failed = app.courses.kept_calendars()?.into_iter().filter_map(|kept| Some((kept.path, kept.error?)));
    let warn = |(path, error): (String, Error)| {
        warning(&format!("The exported calendar is out of date. {}", error.with_its_hint()));
        json!({ "path": path, "error": error })
    };
    Ok(failed.map(warn).collect())
}

fn typed(source: String) -> Result<Secret> {
    if source == "-" { secret_input("The calendar's address") } else { Ok(source.into()) }
}

/// `id` may be the beginning of one.
fn chosen<'a>(course: &'a Course, id: Option<&str>) -> Result<&'a CourseFeed> {
    let fitting = course.feeds.iter().filter(|feed| feed.id.to_string().starts_with(id.unwrap_or_default()));
    fitting.exactly_one().map_err(|fitting| {
        let (code, what) = match fitting.count() {
            0 if id.is_some() => (Code::NotFound, "no calendar with that id"),
            0 => (Code::NotFound, "no calendar"),
            _ => (Code::ChoiceNeeded, "several calendars"),
        };
        let hint = format!("`lectern course feed list {}` gives their ids.", course.code);
        let error = Error::new(code, format!("{} follows {what}.", course.code));
        if course.feeds.is_empty() { error } else { error.hint(hint) }
    })
}

fn followed(course: &Course) -> String {
    let line = |feed: &CourseFeed| {
        let part = feed.part.as_ref().map_or_else(|| "all of".to_owned(), |part| format!("“{part}” in"));
        format!("{} follows {part} {}: {}.\n", course.code, feed.name, counted(feed.entries, "date"))
    };
    let lines: String = course.feeds.iter().map(line).collect();
    format!("{lines}Times are on the clock of {}. Next: lectern course show {}", course.time_zone, course.code)
}

fn previewed(preview: &FeedPreview) -> String {
    let row = |name: &str, FeedCounts { deadlines, exams, others }: FeedCounts| {
        [name.to_owned(), counted(deadlines, "deadline"), counted(exams, "exam"), format!("{others} left out")]
    };
    let parts = preview.parts.iter().map(|part| row(&part.name, part.counts));
    table(parts.chain([row(&format!("All of {}", preview.name), preview.whole)]))
}

fn row((course, feed): (&Course, &CourseFeed)) -> [String; 6] {
    let name = feed.part.as_ref().map_or_else(|| feed.name.clone(), |part| format!("{}: {part}", feed.name));
    let failed = feed.error.as_ref().map(|error| format!(", then: {error}")).unwrap_or_default();
    [
        course.code.clone(),
        feed.id.to_string()[..8].to_owned(),
        name,
        feed.host.clone().or(feed.file.clone()).unwrap_or_default(),
        counted(feed.entries, "date"),
        format!("read {}{failed}", feed.fetched_at),
    ]
}
