//! `lectern course gap`.

use std::fs::File;
use std::io;
use std::path::Path;

use lectern_app::{App, DateKind, DeadlineEdit, GapAnswer, Input, PromptText};
use lectern_types::{CourseId, Error, Result, counted};
use serde_json::json;

use super::args::GapCommand;
use super::{show, text};
use crate::asking::unlocking;
use crate::output::{Output, aside, inert, warning};
use crate::prompts;
use crate::waiting::INTERRUPT;

pub fn run(app: &App, command: GapCommand, output: Output) -> Result<()> {
    let (GapCommand::Date { code, .. }
    | GapCommand::Dismiss { code, .. }
    | GapCommand::Reopen { code, .. }
    | GapCommand::Read { code, .. }
    | GapCommand::Confirm { code, .. }
    | GapCommand::Decline { code, .. }) = &command;
    let course = app.courses.id_of(code)?;
    match command {
        GapCommand::Date { id, date, time, title, exam, .. } => {
            let date = DeadlineEdit { title: title.unwrap_or_default(), date, time };
            app.courses.date_gap(course, id, exam.then_some(DateKind::Exam), date).map(drop)
        }
        GapCommand::Dismiss { id, .. } => app.courses.dismiss_gap(course, id),
        GapCommand::Reopen { id, .. } => app.courses.reopen_gap(course, id),
        GapCommand::Read { send, answer, .. } => return read(app, course, send, answer.as_deref(), output),
        GapCommand::Confirm { proposal, .. } => app.courses.confirm_proposal(course, proposal).map(drop),
        GapCommand::Decline { proposal, .. } => app.courses.decline_proposal(course, proposal),
    }?;
    show(app, course, output)
}

fn read(app: &App, course: CourseId, send: bool, answer: Option<&Path>, output: Output) -> Result<()> {
    let prompt = app.courses.gap_prompt(course)?;
    let checked = match answer {
        Some(path) => app.courses.paste_gap_answer(course, prompt.id, pasted(path)?)?,
        None if send => {
            prompt.left_out.iter().for_each(|sentence| warning(sentence));
            unlocking(app, || app.courses.ask_about_gaps(course, prompt.id.clone(), &INTERRUPT))?
        }
        None if output.json => return output.result(&prompt, String::new),
        None => {
            let model = prompt
                .model
                .zip(prompt.server)
                .map(|(model, server)| format!(" --send sends it to {model} at {server}."));
            aside(
                "note",
                &format!("Nothing was sent.{} --answer takes another chat's answer.", model.unwrap_or_default()),
            );
            prompt.left_out.iter().for_each(|sentence| warning(sentence));
            // What its notices say is among what was left out.
            return prompts::print(&PromptText { text: prompt.text, manifest: Default::default() }, output);
        }
    };
    report(app, course, &checked, output)
}

fn pasted(path: &Path) -> Result<String> {
    if path == Path::new("-") {
        return Input::Answer.read_text(io::stdin());
    }
    Input::Answer.read_text(File::open(path).map_err(|cause| Error::io("open", path, cause))?)
}

fn report(app: &App, course: CourseId, GapAnswer { proposed, rejected }: &GapAnswer, output: Output) -> Result<()> {
    let proposals = app.courses.course_by_id(course)?.proposals;
    output.result(&json!({ "proposed": proposed, "rejected": rejected, "proposals": proposals }), || {
        let reasons: String = rejected.iter().map(|it| format!("Rejected: {}. {}\n", it.title, it.why)).collect();
        let waiting = text::proposals(&proposals).unwrap_or_default();
        inert(&format!("{} proposed, and {} rejected.\n{reasons}{waiting}", counted(*proposed, "date"), rejected.len()))
    })
}
