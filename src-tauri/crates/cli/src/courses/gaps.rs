//! `lectern course gap`.

use lectern_app::{App, DateKind, DeadlineEdit};
use lectern_types::Result;

use super::args::GapCommand;
use super::show;
use crate::output::Output;

pub fn run(app: &App, command: GapCommand, output: Output) -> Result<()> {
    let (GapCommand::Date { code, .. } | GapCommand::Dismiss { code, .. } | GapCommand::Reopen { code, .. }) = &command;
    let course = app.courses.id_of(code)?;
    match command {
        GapCommand::Date { id, date, time, title, exam, .. } => {
            let date = DeadlineEdit { title: title.unwrap_or_default(), date, time };
            app.courses.date_gap(course, id, exam.then_some(DateKind::Exam), date).map(drop)
        }
        GapCommand::Dismiss { id, .. } => app.courses.dismiss_gap(course, id),
        GapCommand::Reopen { id, .. } => app.courses.reopen_gap(course, id),
    }?;
    show(app, course, output)
}
